"""Where each model does worse."""

from functools import partial

import streamlit as st

from metrics import Evaluation, InputError
from metrics.analyses.sections import BY_COLUMN, WEAK_SEGMENTS
from metrics.analyses.segments.view import Segments
from pages.shared import blocks, choose, filters, opening, questions, sections, show
from pages.shared.session import Visit


def rows_and_filter(
    visit: Visit, segments: Segments, label: str, conditions: tuple[str, ...], model: str | None = None
) -> None:
    narrowed = tuple(dict.fromkeys([*(visit.settings.filter or ()), *conditions]))
    st.button(
        "Use as a filter on every page",
        icon=":material/filter_alt:",
        on_click=filters.use,
        args=(visit, narrowed, model),
    )
    show.rows(segments.rows(conditions), "segment rows", f"Where {label}")


def weak_segments(visit: Visit, result: Evaluation, segments: Segments) -> None:
    blocks.draw(WEAK_SEGMENTS.blocks_for(result))
    if found := {segment.label: segment for segment in segments.distinct()}:
        label = choose.one_of(visit, "segment", "See the rows where", list(found), width=520)
        rows_and_filter(visit, segments, label, found[label].conditions, found[label].model)
    state = choose.bound(
        visit, "segments", list(visit.settings.segments or ()), lambda names: visit.change(segments=names or None)
    )
    options = list(dict.fromkeys([*segments.searchable_columns(), *(visit.settings.segments or ())]))
    st.multiselect(
        "Columns to search",
        options,
        placeholder="All but ids, the truth, the predictions and their by-products",
        **state,
    )


def by_column(visit: Visit, result: Evaluation, segments: Segments) -> None:
    keys = list(
        dict.fromkeys(
            [
                result.metric.key if visit.settings.metric else segments.metric.key,
                *(metric.key for metric in result.available()),
            ]
        )
    )
    with st.container(horizontal=True):
        column = choose.one_of(visit, "breakdown column", "Break down by", segments.columns(), width=280)
        key = choose.one_of(
            visit, "breakdown metric", "Metric", keys, format_func=choose.metric_names(result), width=220
        )
    breakdown = segments.by(column, key)
    show.chart(breakdown.chart())
    caption = "These intervals do not allow for looking at many parts: about one in twenty will miss."
    show.figures(breakdown.table(), "by column", caption)
    parts = {part.label: part.conditions for part in breakdown.levels if part.conditions}
    label = st.selectbox(
        "See the rows of", list(parts), width=280, **choose.remembered(visit, "part", None, list(parts))
    )
    if label is not None:
        rows_and_filter(visit, segments, f"{column} is {label}", parts[label])


def main() -> None:
    visit, result = opening.open_results("Segments")
    segments = result.segments()
    by_hand = {
        WEAK_SEGMENTS: partial(weak_segments, visit, result, segments),
        BY_COLUMN: partial(by_column, visit, result, segments),
    }
    try:
        with st.spinner("Searching for weak segments…"):
            sentence = segments.sentence()
        show.lead(sentence)
        visit.choices.setdefault("segments tab", (WEAK_SEGMENTS if segments.found() else BY_COLUMN).key)
        sections.as_tabs(visit, result, "segments", None, by_hand)
    except InputError as error:
        questions.ask(visit, error)


main()
