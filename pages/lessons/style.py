"""The style sheet of the Learn and Glossary pages."""

from pathlib import Path

import streamlit as st


def apply() -> None:
    st.html(Path(__file__).resolve().with_suffix(".css"))
