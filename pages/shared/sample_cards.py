"""A card that opens each sample."""

from collections.abc import Sequence

import streamlit as st

from metrics.samples import SAMPLES
from pages.shared import session, show


def sample_cards(keys: Sequence[str] = tuple(SAMPLES)) -> None:
    with st.grid(len(SAMPLES), min_column_width=135):
        for key in keys:
            sample = SAMPLES[key]
            with st.container(border=True, height="stretch", key=f"sample-{key}", gap="xxsmall"):
                show.picture(sample.picture.read_bytes())
                st.button(sample.title, on_click=session.open_sample, args=(key,), type="tertiary")
                show.quiet(sample.about)
