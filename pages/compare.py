"""Whether the differences between models are real."""

from typing import Any

import streamlit as st

from metrics import Evaluation
from metrics.analyses.sections import DUEL
from metrics.base.text import from_points, to_points
from pages.shared import choose, findings, opening, sections, show
from pages.shared.session import Visit

_MARGIN_HELP = "Two models count as equivalent when the whole interval of their difference lies within this margin."


def margin(visit: Visit, result: Evaluation) -> None:
    """Typed in the unit in which the differences are shown."""
    box: dict[str, Any] = {"format": "%g", "placeholder": "No margin", "help": _MARGIN_HELP, "width": 280}
    if result.metric.is_percent:
        state = choose.bound(
            visit, "margin in points", to_points(result.margin), lambda points: visit.change(margin=from_points(points))
        )
        st.number_input("Too small to matter (percentage points)", 0.0, 99.0, step=1.0, **box, **state)
    else:
        state = choose.bound(visit, "margin", result.margin, lambda size: visit.change(margin=size))
        st.number_input("Too small to matter", 0.0, step=0.01, **box, **state)


def controls(visit: Visit, result: Evaluation) -> str:
    with st.container(horizontal=True):
        choose.ranking_metric(visit, result)
        choose.parameters(visit, result, [result.metric.key])
        reference = choose.one_of(
            visit, choose.REFERENCE, "Reference", [scorer.name for scorer in result.in_order()], width=220
        )
        margin(visit, result)
    return reference


def head_to_head(visit: Visit, result: Evaluation, reference: str) -> None:
    comparison = result.comparison()
    rival = choose.one_of(
        visit, "against", "Against", [one.name for one in result.in_order() if one.name != reference], width=220
    )
    duel = comparison.duel(reference, rival)
    show.text(f"{comparison.explain(result.between(reference, rival))} {duel.sentence()}")
    chart, rows = st.columns(2, gap="large")
    with chart:
        selected = duel.selected(show.chart(duel.chart(), can_pick=True))
    with rows:
        if selected is not None:
            show.rows(selected, "selected rows", "Selected")
        else:
            winner = choose.one_of(visit, "rows won by", "Rows won by", [reference, rival])
            won, about = duel.rows_won_by(winner)
            show.rows(won, "rows won", about)


def main() -> None:
    visit, result = opening.open_results("Compare")
    findings.verdict(result)
    if notice := result.comparison().depends_on_metric():
        show.notice(notice)
    reference = controls(visit, result)
    sections.as_tabs(visit, result, "compare", reference, {DUEL: lambda: head_to_head(visit, result, reference)})


main()
