"""The gallery of lessons, or the one that the address names."""

import streamlit as st

from metrics.teaching.catalogue import LESSONS
from pages.lessons import gallery, stage, style
from pages.shared import show

style.apply()
key = st.query_params.get("lesson")
if key in LESSONS:
    stage.render(LESSONS[key])
else:
    if key:
        show.notice("The address names a lesson that does not exist. These do.")
    gallery.render()
