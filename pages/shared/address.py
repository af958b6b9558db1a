"""The address names a tab's work, so that a reload, a new connection or a new tab finds it again."""

import streamlit as st

from metrics.samples import SAMPLES
from pages.shared import session
from pages.shared.session import ANALYSIS, SAMPLE


def follow() -> None:
    """A tab never drops an upload for an old address, such as one that the Back button brings."""
    token, key = st.query_params.get(ANALYSIS), st.query_params.get(SAMPLE)
    if token and not session.current() and not session.arrived():
        session.resume(token)
    visit = session.current()
    for held in filter(None, (visit, session.arrived())):
        held.attend()
    if key not in SAMPLES or session.arrived():
        return
    if visit is None and session.latest_token() and "lesson" not in st.query_params:  # a lesson's address says it all
        st.toast("The choices that were made on this sample are not available, so it opens as it comes.")
    if visit is None or (visit.digest in SAMPLES and visit.digest != key):
        session.open_sample(key)


def write() -> None:
    for name, value in parameters().items():
        if value is None:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != value:
            st.query_params[name] = value


def parameters() -> dict[str, str | None]:
    visit = session.current()
    is_plain_sample = visit and visit.is_as_it_comes and not session.arrived()
    return {
        SAMPLE: visit.digest if visit and visit.digest in SAMPLES else None,
        ANALYSIS: None if is_plain_sample else session.latest_token(),
    }
