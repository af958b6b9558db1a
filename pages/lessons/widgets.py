"""A widget for each kind of control. Every value lives in the address, so that a link reproduces the picture."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from metrics.teaching.controls import Choice, Control, Count, Slider, Switch
from metrics.teaching.lesson import Lesson, View, next_seed, seed_from

_MOST_LISTED = 4  # views; more go in a menu


def _in_address(key: str) -> dict[str, Any]:
    return {"key": key, "bind": "query-params"}


def view_of(lesson: Lesson) -> View:
    titles = [view.title for view in lesson.views]
    if len(titles) == 1:
        return lesson.view()
    widget: Any = st.radio if len(titles) <= _MOST_LISTED else st.selectbox
    return lesson.view(widget("View", titles, label_visibility="collapsed", **_in_address("view")))


def wants_own_data() -> bool:
    return st.toggle("Use the loaded data", **_in_address("own"))


def values_of(controls: Sequence[Control]) -> dict[str, object]:
    """Switches are read first, since they can disable the others, but each control keeps its place."""
    places = {control: st.container() for control in controls}
    chosen: dict[str, object] = {}
    overridden: list[str] = []
    for control in sorted(controls, key=lambda control: not isinstance(control, Switch)):
        with places[control]:
            chosen[control.key] = _widget(control, disabled=control.key in overridden, **_in_address(control.key))
        if isinstance(control, Switch) and chosen[control.key]:
            overridden += control.overrides
    return chosen


def _widget(control: Control, **common: Any) -> object:
    if isinstance(control, Count):
        return st.number_input(control.label, int(control.low), int(control.high), int(control.default), **common)
    if isinstance(control, Slider):
        shown = "%g" + control.unit.replace("%", "%%")
        return st.slider(control.label, control.low, control.high, control.default, control.step, shown, **common)
    if isinstance(control, Choice):
        return st.pills(control.label, control.options, default=control.default, required=True, **common)
    return st.toggle(control.label, control.default, **common)


def seed() -> int:
    return seed_from(st.query_params.get("draw"))


def draw_again() -> None:
    st.query_params["draw"] = str(next_seed(seed()))
