"""Where a regression model misses."""

from functools import partial

import streamlit as st

from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.tasks.regression.residuals.view import Residuals
from metrics.tasks.regression.sections import AGAINST_A_COLUMN, INTERVALS, PAGE, RESIDUALS
from pages.shared import choose, opening, routes, scrolling, sections, show
from pages.shared.intervals import prediction_intervals
from pages.shared.session import Visit


def main_chart(residuals: Residuals) -> None:
    if selection := show.chart(residuals.chart(), can_pick=True):
        with scrolling.into_view():
            show.rows(residuals.selected(selection), "selected rows", "Selected")
    else:
        show.quiet(
            "A healthy model leaves an even, shapeless band around zero. Click a point, or drag a box, to see its rows."
        )


def against_a_column(visit: Visit, residuals: Residuals) -> None:
    show.chart(
        residuals.chart_against(
            choose.one_of(visit, "residuals against", "Column", residuals.other_columns(), width=280)
        )
    )


def main() -> None:
    visit, result = opening.open_task_page("Residuals", PAGE, RegressionEvaluation)
    sentence, picker = st.columns([3, 1], vertical_alignment="center")
    with picker:
        model = choose.model(visit, result)
    residuals = result.residuals(model)
    with sentence:
        show.lead(residuals.sentence())
    by_hand = {
        RESIDUALS: partial(main_chart, residuals),
        AGAINST_A_COLUMN: partial(against_a_column, visit, residuals),
        INTERVALS: partial(prediction_intervals, visit, result, model),
    }
    sections.as_tabs(visit, result, PAGE, model, by_hand)
    if result.data.time is not None:
        st.page_link(routes.script("forecast"), label="See the errors over time", icon=":material/arrow_forward:")


main()
