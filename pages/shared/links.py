"""Links into the lessons."""

from typing import Any

import streamlit as st

from pages.shared import routes


def to_lesson(label: str, lesson: str | None = None, view: str | None = None, **link: Any) -> None:
    """Without a lesson, to the gallery. The sample is in the link so that it also opens in a new tab."""
    address = {"lesson": lesson, "view": view, "sample": st.query_params.get("sample")}
    parameters = {name: value for name, value in address.items() if value}
    st.page_link(routes.script("learn"), label=label, query_params=parameters, **link)
