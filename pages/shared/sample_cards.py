"""A card that opens each sample."""

from base64 import b64encode
from collections.abc import Sequence

import streamlit as st

from metrics.samples import SAMPLES
from pages.shared import session, show


def sample_cards(keys: Sequence[str] = tuple(SAMPLES)) -> None:
    with st.grid(4, min_column_width=210):
        for key in keys:
            sample = SAMPLES[key]
            with st.container(border=True, height="stretch", key=f"sample-{key}", gap="xxsmall"):
                drawing = b64encode(sample.picture.read_bytes()).decode()
                st.html(f'<img alt="" src="data:image/svg+xml;base64,{drawing}">')
                st.button(sample.title, on_click=session.open_sample, args=(key,), type="tertiary")
                show.quiet(sample.about)
