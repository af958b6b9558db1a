"""What surrounds every page."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import Route

from metrics import InputError
from metrics.capacity import release_memory
from metrics.present.blocks import Tone
from metrics.present.html import STYLE
from pages.shared import address, internals, invitations, keeping, loading, pickers, routes, show
from pages.shared.panes import pane
from pages.shared.store import STORE

_HERE = Path(__file__).resolve().parent
_TIDY_SECONDS = 10
_BROWSING = "<style>.stElementContainer:has(script) { display: none; }</style>" + "".join(
    f"<script>{(_HERE / name).read_text(encoding='utf-8')}</script>" for name in ("browsing.js", "carrying.js")
)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    internals.guard_privacy()
    gc.freeze()  # the libraries never go away, so collections need not look through them
    invitations.listen()
    tidying = asyncio.create_task(_keep_tidy())
    yield
    tidying.cancel()


async def _keep_tidy() -> None:
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        STORE.expire(keeping.patience())
        await asyncio.to_thread(release_memory)


def pages() -> list[st.Page]:
    return [
        st.Page(routes.script(key), title=key.capitalize(), url_path=key, default=key == routes.UPLOAD)
        for key in routes.KEYS
    ]


def redirects() -> list[Route]:
    """Streamlit serves the first page only at the root, and not under its own name."""

    async def to_root(request: Request) -> RedirectResponse:
        return RedirectResponse(f"./?{request.url.query}".removesuffix("?"))

    return [Route(f"/{routes.UPLOAD}", to_root)]


def prepare() -> None:
    icon = str(_HERE / "icon.svg")  # a Material icon here would be fetched from a font host
    st.set_page_config(page_icon=icon, layout="wide")
    st.logo(icon)
    st.html(STYLE)
    st.html(_HERE / "style.css")
    pane.begin_page()
    st.html(_BROWSING, unsafe_allow_javascript=True)
    address.follow()
    invitations.accept()
    pickers.take_files()
    pickers.carriers()
    address.write()  # a reload in mid-read finds the new files
    with st.container(key="arrival"):
        loading.read_what_arrived()
    address.write()


def show_failure(error: Exception) -> bool:
    """No traceback reaches a page. Streamlit has already logged it to the terminal."""
    unexpected = (
        "Something went wrong while drawing this page. Your data is still loaded; the terminal has the details."
    )
    show.notice(str(error) if isinstance(error, InputError) else unexpected, Tone.PROBLEM)
    return True
