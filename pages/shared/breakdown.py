"""A breakdown with its controls, and the rows behind it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics import Evaluation
from metrics.analyses.breakdown import sections
from metrics.analyses.breakdown.choice import choices, opening_column
from metrics.analyses.breakdown.tenths import TENTH, Tenths
from metrics.analyses.breakdown.view import Breakdown
from metrics.present.rows import Rows
from pages.shared import blocks, choose, filters, show
from pages.shared.session import Visit


def rows_and_filter(
    visit: Visit, rows: Rows, label: str, conditions: tuple[str, ...], model: str | None = None
) -> None:
    if conditions:
        narrowed = tuple(dict.fromkeys([*(visit.settings.filter or ()), *conditions]))
        st.button(
            "Use as a filter on every page",
            icon=":material/filter_alt:",
            on_click=filters.use,
            args=(visit, narrowed, model),
        )
    show.rows(rows, "segment rows", f"Where {label}")


def by_column(visit: Visit, result: Evaluation, column: str | None = None) -> None:
    """The visitor picks the column, unless it is given. Their pick is an option, so that the report follows it."""
    controls = st.container(horizontal=True)
    with controls:
        place = st.empty() if column is None else None
        model = choose.model(visit, result)
        if place is not None:
            column = _column(visit, result, model, place)
    assert column is not None
    found = result.breakdown(column, model=model)
    metric = None if isinstance(found, Tenths) else _metric(visit, result, controls)
    blocks.draw(sections.answer(result, found, model, metric))

    shown, against = st.columns([3, 1])
    with shown:
        usual, offered = found.usual_metrics(model, metric), [one.key for one in result.available()]
        state = choose.remembered(visit, f"breakdown metrics {usual}", usual, offered)
        keys = st.multiselect("In the table", offered, format_func=choose.metric_names(result), **state)
    with against:
        _reference(visit, found)
    blocks.draw(sections.tables(found, model, keys or usual))
    if metric and len(result.names) > 1 and st.toggle("Every model", **choose.remembered(visit, "every model", False)):
        show.figures(found.table(metric), "by model")

    labels = [level.label for level in found.levels]
    label = st.selectbox("See the rows of", labels, width=280, **choose.remembered(visit, "part", None, labels))
    if label is not None:
        rows_and_filter(visit, found.rows(label), f"{column} is {label}", found.level(label).conditions)


def _column(visit: Visit, result: Evaluation, model: str, place: DeltaGenerator) -> str:
    options, opening = choices(result, model), opening_column(result, model)
    state = choose.bound(visit, "by", opening if opening in options else options[0], lambda name: visit.change(by=name))
    fitted = choose.fitted(options, 280)
    is_own = result.data.table.find(TENTH) is not None

    def named(option: str) -> str:
        return "Tenth of the prediction" if option == TENTH and not is_own else fitted(option)

    column: str = place.selectbox("Break down by", options, format_func=named, width=280, **state)
    return column


def _metric(visit: Visit, result: Evaluation, place: DeltaGenerator) -> str:
    first = result.metric.key if visit.settings.metric else result.segments().metric.key
    keys = list(dict.fromkeys([first, *(metric.key for metric in result.available())]))
    with place:
        return choose.one_of(
            visit, "breakdown metric", "Metric", keys, format_func=choose.metric_names(result), width=220
        )


def _reference(visit: Visit, found: Breakdown) -> None:
    column, labels = found.column, [level.label for level in found.levels]
    chosen = found.reference.label if found.reference else None
    state = choose.bound(visit, "reference level", chosen, lambda label: visit.change(by=column, reference_level=label))
    st.selectbox("Reference level", labels, None, choose.fitted(labels, 220), placeholder="None", **state)
