"""A breakdown with its controls, and the rows behind it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics import Evaluation
from metrics.analyses.breakdown import sections
from metrics.analyses.breakdown.choice import choices, opening_column
from metrics.analyses.breakdown.columns import period_names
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


def by_column(visit: Visit, result: Evaluation, is_by_period: bool = False) -> None:
    controls = st.container(horizontal=True)
    with controls:
        place = st.empty() if not is_by_period or len(period_names(result.data)) > 1 else None
        model = choose.model(visit, result)
    if place is None:
        column = period_names(result.data)[0]
    else:
        column = (_period if is_by_period else _column)(visit, result, model, place)
    found = result.breakdown(column, model=model)
    with controls:
        metric = None if isinstance(found, Tenths) else _metric(visit, result, found, model)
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
    """The pick is an option, so that the report follows it."""
    options, opening = choices(result, model), opening_column(result, model)
    state = choose.bound(visit, "by", opening if opening in options else options[0], lambda name: visit.change(by=name))
    fitted = choose.fitted(options, 280)
    is_own = result.data.table.find(TENTH) is not None

    def named(option: str) -> str:
        return "Tenth of the prediction" if option == TENTH and not is_own else fitted(option)

    column: str = place.selectbox("Break down by", options, format_func=named, width=280, **state)
    return column


def _period(visit: Visit, result: Evaluation, model: str, place: DeltaGenerator) -> str:
    options = period_names(result.data)
    state = choose.remembered(visit, "period column", sections.opening_period(result, model), options)
    column: str = place.selectbox("Periods of", options, format_func=choose.fitted(options, 280), width=280, **state)
    return column


def _metric(visit: Visit, result: Evaluation, found: Breakdown, model: str) -> str:
    usual = found.usual_metrics(model, found.opening_metric(model))
    keys = list(dict.fromkeys([*usual, *(metric.key for metric in result.available())]))
    name = "period metric" if found.is_over_time else "breakdown metric"
    return choose.one_of(visit, name, "Metric", keys, format_func=choose.metric_names(result), width=220)


def _reference(visit: Visit, found: Breakdown) -> None:
    column, labels = found.column, [level.label for level in found.levels]
    chosen = found.reference.label if found.reference else None
    state = choose.bound(visit, "reference level", chosen, lambda label: visit.change(by=column, reference_level=label))
    unset = "First period, for PSI" if found.is_over_time else "Choose one"
    st.selectbox("Reference level", labels, None, choose.fitted(labels, 220), placeholder=unset, **state)
