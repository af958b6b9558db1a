"""Scrolling that Streamlit and Plotly do not offer. No text from a file ever enters these scripts."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

# Plotly cancels any touch that it sees. Without it a swipe scrolls, and a tap still arrives as a click.
_KEEP_TOUCHES_FROM_CHARTS = """
window.keepTouchFromChart ??= event => { if (event.target.closest(".stPlotlyChart")) event.stopPropagation(); };
document.addEventListener("touchstart", window.keepTouchFromChart, { capture: true, passive: true });
"""
_SHOW_PICKED = """
{
  const picked = document.querySelector(".st-key-picked");
  const growth = new ResizeObserver(() => picked.scrollIntoView({ block: "nearest", behavior: "smooth" }));
  growth.observe(picked);  // a table gets its height only once it has loaded
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => growth.disconnect(), { once: true });
}
"""


def let_fingers_scroll() -> None:
    _run(_KEEP_TOUCHES_FROM_CHARTS)


@contextmanager
def into_view(now: bool = True) -> Iterator[None]:
    """For what a click on a chart opens below it."""
    with st.container(key="picked"):
        yield
        if now:
            _run(f"{_SHOW_PICKED} // {uuid4()}")  # a script runs again only when its text changes


def sideways(name: str) -> DeltaGenerator:
    """For a chart that is wider than a phone."""
    return st.container(key=f"wide-{hashlib.sha256(name.encode()).hexdigest()}")


def _run(script: str) -> None:
    st.html(f'<span class="unseen"></span><script>{script}</script>', unsafe_allow_javascript=True)
