"""Serving the scripts beside this file, and putting one on a page."""

import gzip
import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from metrics.present.panes import chart_library

_FOLDER = "predlens"


def route(path: str, answer: Callable[[Request], Any], method: str = "GET") -> Route:
    """Under any base path, since the scripts ask relative to their page."""
    return Route(f"/{{base:path}}{_FOLDER}/{path}", answer, methods=[method])


def mount(name: str, data: dict[str, Any], key: str, **callbacks: Any) -> Any:
    """Calls the default export of the script `name`, and again whenever `data` or the theme changes."""
    loader = f"""const loading = import(new URL("{_FOLDER}/{_version()}/{name}.js", location.href));
        export default async (component) => (await loading).default(component);"""
    component = st.components.v2.component(f"predlens_{name}", js=loader, isolate_styles=False)
    return component(data=data, key=key, **callbacks)


def serve(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _sources():
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_packed(name), headers=headers, media_type="text/javascript")


@cache
def _sources() -> dict[str, bytes]:
    own = {path.name: path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.js"))}
    return own | {"plotly.js": chart_library().encode()}


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(_sources()[name], 3)


@cache
def _version() -> str:
    """In every address, so that a browser can keep the scripts for good."""
    return hashlib.sha256(b"".join(_sources().values())).hexdigest()[:12]
