"""Where a regression model misses."""

import streamlit as st

from metrics.task_names import TaskName
from metrics.tasks.regression.coverage import Coverage
from metrics.tasks.regression.residuals.view import Residuals
from metrics.tasks.regression.time.view import Forecast
from pages.shared import choose, opening, scrolling, show
from pages.shared.session import Visit


def main_chart(visit: Visit, residuals: Residuals) -> None:
    if selection := show.chart(residuals.chart(), f"{visit.token} residuals"):
        with scrolling.into_view():
            show.rows(residuals.selected(selection), "selected rows", "Selected")
    else:
        show.quiet(
            "A healthy model leaves an even, shapeless band around zero. Click a point, or drag a box, to see its rows."
        )


def over_time(visit: Visit, forecast: Forecast) -> None:
    series = None
    if names := list(forecast.series()):
        state = choose.remembered(visit, "Series", names[0], [None, *names])
        series = st.selectbox(
            "Series, most error first",
            names,
            None,
            choose.fitted(names, 280),
            placeholder="All, averaged",
            width=280,
            **state,
        )
    show.chart(forecast.chart(series))
    show.charts([forecast.error_chart(series), forecast.autocorrelation_chart()])


def last_value(forecast: Forecast) -> None:
    if (found := forecast.against_last_value()) is None:
        show.notice(
            "There is no last value to compare with: each series needs one actual value at each of several times."
        )
        return
    show.text(found[0])
    show.figures(found[1], "against the last value")


def prediction_intervals(visit: Visit, coverage: Coverage, model: str) -> None:
    show.text(coverage.sentence(model))
    if coverage.needs_level:
        choose.percentage(visit, "interval_level", visit.settings.interval_level, placeholder="Such as 80")
    show.figures(coverage.table(), "prediction intervals")


visit, result = opening.open_results("Residuals", [TaskName.REGRESSION], instead="classification")
sentence, picker = st.columns([3, 1], vertical_alignment="center")
with picker:
    residuals = result.residuals(choose.model(visit, result))
with sentence:
    show.lead(residuals.sentence())

forecast = result.forecast(residuals.name)
labels = ["Residuals", "Predicted against actual", "Spread", "Against a column", "Worst rows"]
labels += ["Over time", "Against the last value"] if forecast else []
labels += ["Prediction intervals"] if result.coverage().bands else []
tab, container = choose.tabs(visit, "residuals", labels)
with container:
    if tab == "Residuals":
        main_chart(visit, residuals)
    elif tab == "Predicted against actual":
        show.chart(residuals.fit_chart())
    elif tab == "Spread":
        show.chart(residuals.spread_chart())
    elif tab == "Against a column":
        show.chart(residuals.chart_against(choose.one_of(visit, "Column", residuals.other_columns(), width=280)))
    elif tab == "Worst rows":
        show.rows(residuals.worst_rows(), "worst rows", "Largest misses first")
    elif tab == "Prediction intervals":
        prediction_intervals(visit, result.coverage(), residuals.name)
    elif forecast is not None and tab == "Over time":
        over_time(visit, forecast)
    elif forecast is not None:
        last_value(forecast)
