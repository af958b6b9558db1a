"""What surrounds every page."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import Route
from streamlit import net_util
from streamlit.navigation.page import StreamlitPage
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from metrics import InputError
from metrics.capacity import release_memory
from metrics.present.tables import STYLE
from pages.shared import loading, routes, session, show

_HERE = Path(__file__).resolve().parent
_TIDY_SECONDS = 10
_BROWSING = (
    "<style>.stElementContainer:has(script) { display: none; }</style>"
    f"<script>{(_HERE / 'browsing.js').read_text(encoding='utf-8')}</script>"
)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    MultiPartParser.spool_max_size = sys.maxsize  # Starlette would write an upload over 1 MB to a temporary file
    # On seeing a foreign origin, Streamlit would ask an outside service for this machine's address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    gc.freeze()  # the libraries never go away, so collections need not look through them
    tidying = asyncio.create_task(_keep_tidy())
    yield
    tidying.cancel()


async def _keep_tidy() -> None:
    """Dropped data is still held by the last page's widgets for a moment, so it is collected on a timer."""
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        # Streamlit drops a visitor who left long ago only when another one leaves.
        Runtime.instance()._session_mgr._session_storage._cache.expire()  # type: ignore[attr-defined]
        await asyncio.to_thread(release_memory)


def pages() -> list[StreamlitPage]:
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
    st.html(_BROWSING, unsafe_allow_javascript=True)
    _forget_departed_widgets()
    session.follow_address()
    with st.container(key="arrival"):
        loading.read_what_arrived()


def _forget_departed_widgets() -> None:
    """Streamlit keeps the callbacks of every widget that it has ever drawn, and with them the data that they saw."""
    was_cleared = st.session_state.pop("cleared", False)  # there may be no next click, so the last page's go too
    if context := get_script_run_ctx():
        with context.session_state._lock:
            state = context.session_state._state
            widgets = state._new_widget_state
            present = set() if was_cleared else widgets.states.keys() | state._old_state.keys()
            for key in widgets.widget_metadata.keys() - present:
                del widgets.widget_metadata[key]


def show_failure(error: Exception) -> bool:
    """No traceback reaches a page. Streamlit has already logged it to the terminal."""
    unexpected = (
        "Something went wrong while drawing this page. Your data is still loaded; the terminal has the details."
    )
    show.notice(str(error) if isinstance(error, InputError) else unexpected, "problem")
    return True
