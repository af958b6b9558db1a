"""Navigation. Start it with `predlens`, or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from pages.shared import shell
from pages.shared.owner import OwnerCookie
from pages.shared.panes import live


def main() -> None:
    shell.prepare()
    st.navigation(shell.pages(), position="top").run()


# As an App, a deep link on a fresh server goes through main() too, and not straight to a file in pages/.
app = st.App(
    main,
    on_script_error=shell.show_failure,
    lifespan=shell.lifespan,
    routes=[*shell.redirects(), *live.routes()],
    exception_handlers={ClientDisconnect: lambda *_: Response(status_code=400)},  # an upload was cut off
    middleware=[Middleware(OwnerCookie)],
)
