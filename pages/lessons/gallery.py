"""Every lesson, by theme."""

import streamlit as st

from metrics.present import html
from metrics.teaching.catalogue import LESSONS, by_theme
from metrics.teaching.charts.thumbnail import thumbnail
from pages.shared import links, show


def render() -> None:
    show.title("Learn", ["Each lesson answers one question with the dashboard's own numbers. None needs a file."])
    themes = by_theme()
    with st.grid(len(themes), min_column_width=205):
        for theme, lessons in themes.items():
            with st.container(gap="xsmall"):
                st.html(html.fragment("theme_name", theme.value))
                for lesson in lessons:
                    with st.container(border=True, key=f"card-{lesson.key}", gap="xxsmall"):
                        show.picture(_cover(lesson.key))
                        links.to_lesson(lesson.title, lesson.key)
                        show.quiet(lesson.question)


@st.cache_resource(show_spinner=False)
def _cover(key: str) -> bytes:
    return thumbnail(LESSONS[key].view().picture().charts[0]).encode()
