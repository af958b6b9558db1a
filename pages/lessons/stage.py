"""One lesson on one screen: its controls on the left, and what they give on the right."""

from collections.abc import Hashable

import streamlit as st

from metrics.present import html
from metrics.present.blocks import Sentence, Tone
from metrics.teaching.catalogue import following
from metrics.teaching.lesson import Lesson, View
from metrics.teaching.picture import Picture
from pages.lessons import own_data, quiz, widgets
from pages.lessons.own_data import Subject
from pages.shared import links, show
from pages.shared.panes.live import Scene, Values


def render(lesson: Lesson) -> None:
    _heading(lesson)
    left, right = st.columns([1, 3.3], gap="medium")
    stage = right.container(key="stage", gap="xsmall")
    controls = left.container(key="controls", gap=12)
    with controls:
        view, subject = _view_and_subject(lesson)
    if view.reads is not None and not subject():
        with stage:
            own_data.offer_some(view.reads)
        return
    shown, seed = view.controls_for(subject()), widgets.seed()
    widgets.forget_other_sliders(lesson, shown)
    with controls:
        chosen = widgets.values_of(shown)
    picture = view.picture(chosen, seed, subject())
    with _scene(view, chosen, seed, subject) as scene:
        with controls:
            _beside(view, picture, scene)
        with stage:
            scene.draw("picture", Picture.blocks)
            if picture.quiz is not None:
                quiz.ask(picture.quiz, f"{lesson.key} {seed}")


def _scene(view: View, chosen: Values, seed: int, subject: Subject) -> Scene[Picture]:
    def simulation(values: Values) -> Hashable:
        return view, seed, *values.values()

    return Scene(lambda values: view.picture(values, seed, subject()), chosen, None if view.reads else simulation)


def _heading(lesson: Lesson) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show.title(lesson.question, [lesson.title])
        links.to_lesson("All lessons", icon=":material/grid_view:")
        if (after := following(lesson)) is not None:
            links.to_lesson("Next", after.key, icon=":material/arrow_forward:", icon_position="right")


def _view_and_subject(lesson: Lesson) -> tuple[View, Subject]:
    own = lesson.on_own_data
    if own is not None and own.reads is not None and widgets.wants_own_data():
        return own, own_data.subject(own.reads)
    own_data.leave_address()
    return widgets.view_of(lesson), tuple


def _beside(view: View, picture: Picture, scene: Scene[Picture]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        if view.is_random:
            st.button("Draw again", on_click=widgets.draw_again, icon=":material/casino:", type="primary")
        with st.popover("Formula"):
            _formulas(view)
    scene.draw("notes", lambda moved: [Sentence(words, Tone.QUIET) for words in (moved.note, view.about) if words])
    if (rows := picture.exercise) is not None:
        show.download(lambda: rows, f"exercise {widgets.seed()}", label="These rows as a CSV exercise")


def _formulas(view: View) -> None:
    st.html(html.fragment("formulas", view.formulas))
