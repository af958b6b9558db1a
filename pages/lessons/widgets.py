"""A widget for each kind of control. Every value lives in the address, so that a link reproduces the picture."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from metrics.teaching.controls import Choice, Control, Count, Slider, Switch
from metrics.teaching.lesson import Lesson, View, next_seed, seed_from
from pages.shared.panes import live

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
            chosen[control.key] = _widget(control, control.key in overridden)
        if isinstance(control, Switch) and chosen[control.key]:
            overridden += control.overrides
    return chosen


def _widget(control: Control, is_disabled: bool) -> object:
    common: dict[str, Any] = _in_address(control.key) | {"disabled": is_disabled}
    if isinstance(control, Count):
        return st.number_input(control.label, int(control.low), int(control.high), int(control.default), **common)
    if isinstance(control, Slider):
        return _slider(control, is_disabled)
    if isinstance(control, Choice):
        return st.pills(control.label, control.options, default=control.default, required=True, **common)
    return st.toggle(control.label, control.default, **common)


def _slider(control: Slider, is_disabled: bool) -> float:
    value = control.read(st.query_params.get(control.key))
    write = partial(_write, control)
    write(value)
    address = {"default": control.default}
    live.slider(control.key, control.label, control.stops(), value, write, is_disabled=is_disabled, address=address)
    return value


def _write(control: Slider, value: float) -> None:
    if value == control.default:
        st.query_params.pop(control.key, None)
    elif control.read(st.query_params.get(control.key)) != value:
        st.query_params[control.key] = str(value)


def forget_other_sliders(lesson: Lesson, shown: Sequence[Control]) -> None:
    """The address holds only what is on the screen."""
    keys = {
        one.key for view in (*lesson.views, lesson.on_own_data) if view for one in view.controls if type(one) is Slider
    }
    for key in keys - {one.key for one in shown}:
        st.query_params.pop(key, None)


def seed() -> int:
    return seed_from(st.query_params.get("draw"))


def draw_again() -> None:
    st.query_params["draw"] = str(next_seed(seed()))
