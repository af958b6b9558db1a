"""Every lesson, by theme."""

from base64 import b64encode

import streamlit as st

from metrics.teaching.catalogue import LESSONS, by_theme
from metrics.teaching.charts.thumbnail import thumbnail
from pages.shared import links, show


def render() -> None:
    show.title("Learn", ["Each lesson answers one question with the dashboard's own numbers. None needs a file."])
    themes = by_theme()
    with st.grid(len(themes), min_column_width=205):
        for theme, lessons in themes.items():
            with st.container(gap="xsmall"):
                st.html(f'<h2 class="theme-name">{theme.value}</h2>')
                for lesson in lessons:
                    with st.container(border=True, key=f"card-{lesson.key}", gap="xxsmall"):
                        st.html(_cover(lesson.key))
                        links.to_lesson(lesson.title, lesson.key)
                        show.quiet(lesson.question)


@st.cache_resource(show_spinner=False)
def _cover(key: str) -> str:
    drawing = thumbnail(LESSONS[key].view().picture().charts[0])
    return f'<img alt="" src="data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}">'
