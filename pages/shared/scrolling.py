"""Scrolling that Streamlit and Plotly do not offer. No text from a file ever enters its script."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

import streamlit as st

_SHOW_PICKED = """
{
  const picked = document.querySelector(".st-key-picked");
  const growth = new ResizeObserver(() => picked.scrollIntoView({ block: "nearest", behavior: "smooth" }));
  growth.observe(picked);  // a table gets its height only once it has loaded
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => growth.disconnect(), { once: true });
}
"""


@contextmanager
def into_view(now: bool = True) -> Iterator[None]:
    """For what a click on a chart opens below it."""
    with st.container(key="picked"):
        yield
        if now:
            # A script runs again only when its text changes, and is dropped unless an element precedes it.
            st.html(f"<span></span><script>{_SHOW_PICKED} // {uuid4()}</script>", unsafe_allow_javascript=True)
