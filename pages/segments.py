"""Where each model does worse."""

from functools import partial

import streamlit as st

from metrics import Evaluation, InputError
from metrics.analyses.breakdown.sections import BY_COLUMN, BY_PERIOD
from metrics.analyses.sections import WEAK_SEGMENTS
from metrics.analyses.segments.view import Segments
from pages.shared import blocks, breakdown, choose, opening, questions, sections, show
from pages.shared.session import Visit


def weak_segments(visit: Visit, result: Evaluation, segments: Segments) -> None:
    blocks.draw(WEAK_SEGMENTS.blocks_for(result))
    if found := {segment.label: segment for segment in segments.distinct()}:
        label = choose.one_of(visit, "segment", "See the rows where", list(found), width=520)
        conditions = found[label].conditions
        breakdown.rows_and_filter(visit, segments.rows(conditions), label, conditions, found[label].model)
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


def main() -> None:
    visit, result = opening.open_results("Segments")
    segments = result.segments()
    by_hand = {
        WEAK_SEGMENTS: partial(weak_segments, visit, result, segments),
        BY_COLUMN: partial(breakdown.by_column, visit, result),
        BY_PERIOD: partial(breakdown.by_column, visit, result, is_by_period=True),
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
