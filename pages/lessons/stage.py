"""One lesson on one screen: its controls on the left, and what they give on the right."""

from collections.abc import Hashable

import streamlit as st

from metrics.present import html
from metrics.teaching.catalogue import following
from metrics.teaching.lesson import Lesson, View
from metrics.teaching.picture import Picture
from pages.lessons import own_data, quiz, widgets
from pages.shared import links, show


def render(lesson: Lesson) -> None:
    _heading(lesson)
    left, right = st.columns([1, 3.3], gap="medium")
    stage = right.container(key="stage", gap="xsmall")
    with left, st.container(key="controls", gap=12):
        view, subject = _view_and_subject(lesson)
        if view.reads is not None and not subject:
            with stage:
                own_data.offer_some(view.reads)
            return
        chosen = widgets.values_of(view.controls_for(subject))
        picture = view.picture(chosen, widgets.seed(), subject)
        _beside(view, picture)
    with stage:
        _show(picture)
        if picture.quiz is not None:
            quiz.ask(picture.quiz, f"{lesson.key} {widgets.seed()}")


def _heading(lesson: Lesson) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show.title(lesson.question, [lesson.title])
        links.to_lesson("All lessons", icon=":material/grid_view:")
        if (after := following(lesson)) is not None:
            links.to_lesson("Next", after.key, icon=":material/arrow_forward:", icon_position="right")


def _view_and_subject(lesson: Lesson) -> tuple[View, tuple[Hashable, ...]]:
    own = lesson.on_own_data
    if own is not None and own.reads is not None and widgets.wants_own_data():
        return own, own_data.subject(own.reads)
    own_data.leave_address()
    return widgets.view_of(lesson), ()


def _beside(view: View, picture: Picture) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        if view.is_random:
            st.button("Draw again", on_click=widgets.draw_again, icon=":material/casino:", type="primary")
        with st.popover("Formula"):
            _formulas(view)
    for words in filter(None, (picture.note, view.about)):
        show.quiet(words)
    if (rows := picture.exercise) is not None:
        show.download(lambda: rows, f"exercise {widgets.seed()}", label="These rows as a CSV exercise")


def _formulas(view: View) -> None:
    st.html(html.fragment("formulas", view.formulas))


def _show(picture: Picture) -> None:
    with st.container(key="takeaway"):
        show.lead(picture.takeaway)
    if picture.charts:
        show.charts(picture.charts)
    if picture.table is not None:
        st.html(picture.table.to_html())
    if picture.readouts:
        show.headlines(picture.readouts, compact=True)
