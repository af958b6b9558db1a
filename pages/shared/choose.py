"""Widgets whose values live in the visit, so that they survive every page switch and reset with new data."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from metrics import Evaluation
from metrics.base.text import from_points, to_points
from metrics.charts.labels import characters_in, short_names
from metrics.scoring.catalogue import Factory
from metrics.settings import OPTIONS
from pages.shared.session import Visit

Choice = TypeVar("Choice")

# The choices that several pages share. Any other name is used in one file.
MODEL, REFERENCE, DESCRIBED = "model", "reference", "described"


def bound(visit: Visit, name: str, value: object, apply: Callable[[Any], None]) -> dict[str, Any]:
    """Keywords that make a widget show `value`, and hand any change to `apply`."""
    key = f"{visit.token} {name}"
    st.session_state[key] = value

    def on_change() -> None:
        visit.touch()
        apply(st.session_state[key])

    return {"key": key, "on_change": on_change}


def remembered(visit: Visit, name: str, default: object, options: Sequence[object] | None = None) -> dict[str, Any]:
    """For a choice that changes only a view. It falls back to the default once it is no longer an option."""
    value = visit.choices.get(name, default)
    if options is not None and isinstance(value, list):
        value = [item for item in value if item in options]
    elif options is not None and value not in options:
        value = default
    return bound(visit, name, value, lambda chosen: visit.choices.update({name: chosen}))


def fitted(options: Sequence[object], width: int) -> Callable[[object], str]:
    """A select box cuts off the end of a long name, which may be all that sets it apart."""
    short = dict(zip(options, short_names(list(map(str, options)), characters_in(width)), strict=True))
    return lambda option: short.get(option, str(option))


def one_of(visit: Visit, name: str, label: str, options: Sequence[Choice], **widget: Any) -> Choice:
    widget.setdefault("format_func", fitted(options, widget.get("width", 280)))
    choice: Choice = st.selectbox(label, options, **remembered(visit, name, options[0], options), **widget)
    return choice


def switch(visit: Visit, name: str, label: str, options: Sequence[Choice], **widget: Any) -> Choice:
    """Options are rendered as Markdown, so they must be the product's own words."""
    state = remembered(visit, name, options[0], options)
    choice: Choice = st.segmented_control(label, options, required=True, **state, **widget)
    return choice


def tabs(visit: Visit, page: str, labels: Mapping[str, str]) -> tuple[str, Any]:
    """The key of the open tab, and its container. Only that one is computed."""
    keys = {label: key for key, label in labels.items()}
    label = labels.get(visit.choices.get(f"{page} tab", ""), next(iter(keys)))
    state = bound(visit, f"{page} tab", label, lambda chosen: open_tab(visit, page, keys[chosen]))
    return next((key, tab) for key, tab in zip(labels, st.tabs(list(keys), **state), strict=True) if tab.open)


def open_tab(visit: Visit, page: str, key: str) -> None:
    visit.choices[f"{page} tab"] = key


def metric_names(result: Evaluation) -> Callable[[str], str]:
    """For a widget, which would keep the result alive if it were given that."""
    return {key: metric.name for key, metric in result.metrics.with_every_kind().items()}.__getitem__


def model(visit: Visit, result: Evaluation, width: int = 240) -> str:
    """The model in view, which is the same on every page. It starts as the leader."""
    if visit.choices.get(MODEL) not in result.names:
        visit.choices[MODEL] = result.scorer().name  # pinned, since moving a threshold can change the leader
    if len(result.names) == 1:
        return result.names[0]
    return one_of(visit, MODEL, "Model", result.names, width=width)


def ranking_metric(visit: Visit, result: Evaluation) -> None:
    keys = [metric.key for metric in result.offered() if metric.ranks]
    state = bound(visit, "metric", result.metric.key, lambda key: visit.change(metric=key))
    st.selectbox("Rank by", keys, format_func=metric_names(result), help=result.metric.help, width=220, **state)


def parameters(visit: Visit, result: Evaluation, keys: Sequence[str]) -> None:
    """A box for the number of each of these metrics that takes one."""
    for key in keys:
        if (made := result.metrics.made_by(key)) is None:
            continue
        (factory, number), name = made, result.metrics[key].name
        shown = result.settings.show and tuple(result.scoreboard().shown())
        apply = partial(_set_parameter, visit, factory, key, result.metric.key == key, shown)
        state = bound(visit, f"parameter {key}", number, apply)
        st.number_input(f"{factory.parameter} of {name}", step=factory.step, format="%g", width=220, **state)
        if refusal := visit.choices.pop(f"refused {key}", None):
            st.caption(refusal, width=220)


def _set_parameter(
    visit: Visit, factory: Factory, key: str, ranks: bool, shown: Sequence[str] | None, number: float
) -> None:
    try:
        new = factory.at(round(number, 12)).key
    except ValueError as error:
        visit.choices[f"refused {key}"] = str(error)
        return
    visit.change(**{"metric": new} if ranks else {}, show=shown and [new if one == key else one for one in shown])


def percentage(visit: Visit, name: str, share: float | None, placeholder: str | None = None) -> None:
    """An option that is a share, typed as a percentage."""
    state = bound(visit, name, to_points(share), lambda points: visit.change(**{name: from_points(points)}))
    label = f"{OPTIONS[name].label} (%)"
    st.number_input(label, 0.001, 100.0, None, step=1.0, format="%g", placeholder=placeholder, width=220, **state)
