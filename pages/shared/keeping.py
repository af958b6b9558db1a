"""How long work is kept, why it is gone, and the way back to what is still there."""

import os

import streamlit as st

from metrics.base.escaping import for_markdown
from metrics.base.text import shortened
from metrics.launch import LOOPBACK, PATIENCE_VARIABLE
from metrics.present.blocks import Tone
from metrics.samples import SAMPLES
from pages.shared import session, show
from pages.shared.store import GIVES_WAY_AFTER, STORE, Loss

_ON_A_SHARED_SERVER = 30  # minutes


def patience() -> float | None:
    """The minutes for which work without a tab is kept. None is for as long as there is room."""
    if chosen := os.environ.get(PATIENCE_VARIABLE):
        return float(chosen)
    names = {st.get_option("server.address"), *(st.get_option("server.allowedHosts") or ["*"])}
    return None if names <= set(LOOPBACK) else _ON_A_SHARED_SERVER


def rule() -> str:
    minutes = patience()
    until = "its room is needed" if minutes is None else f"you have been away for {_in_minutes(minutes)}"
    return (
        "It stays in this server's memory, for this browser only, and is never written to disk. "
        f"It survives a reload, until you clear it, the server stops, or {until}."
    )


def say_if_gone() -> bool:
    """For a page that has no data to show."""
    if (token := session.latest_token()) is None or session.arrived():
        return False
    why = {
        Loss.CLEARED: "This analysis was cleared.",
        Loss.REPLACED: "This analysis was replaced by other data.",
        Loss.EXPIRED: f"This analysis was dropped after {_in_minutes(patience() or 0)} without an open tab.",
        Loss.GAVE_WAY: f"This analysis gave way to another file, after {GIVES_WAY_AFTER} minutes without an open tab.",
        Loss.UNKNOWN: "This analysis is not available: the server was restarted, or it belongs to another browser.",
    }[STORE.loss_of(token, session.owner())]
    show.notice(f"{why} To go on, drop in the files again, or a saved analysis.", Tone.WARNING)
    return True


def offer_earlier_work() -> None:
    uploads = {token: work for token, work in STORE.owned_by(session.owner()).items() if work.digest not in SAMPLES}
    for token in reversed([token for token in uploads if token != session.latest_token()]):
        with st.container(horizontal=True, vertical_alignment="center"):
            label = f"Continue with {for_markdown(shortened(uploads[token].workspace.dataset.name, 60))}"
            st.button(label, key=f"continue {token}", icon=":material/history:", on_click=session.resume, args=(token,))
            st.button("Clear", key=f"clear {token}", type="tertiary", on_click=session.discard, args=(token,))


def _in_minutes(minutes: float) -> str:
    return "1 minute" if minutes == 1 else f"{minutes:g} minutes"
