"""Forecasts over time, by horizon and by series."""

from functools import partial
from itertools import islice

import streamlit as st

from metrics.present.blocks import SortableTable
from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.tasks.regression.sections import DATED_INTERVALS
from metrics.tasks.regression.time.sections import BY_SERIES, OVER_TIME, PAGE
from metrics.tasks.regression.time.view import Forecast
from pages.shared import blocks, choose, findings, opening, sections, show
from pages.shared.intervals import prediction_intervals
from pages.shared.session import Visit

_SERIES = "series"
_MOST_OFFERED = 1_000  # the table of series leads to the others
_SAMPLES = ("backtest", "forecast")


def over_time(visit: Visit, forecast: Forecast) -> None:
    series = cutoff = None
    with st.container(horizontal=True):
        if names := forecast.series():
            chosen = [name for name in [visit.choices.get(_SERIES)] if name in names]
            offered = list(dict.fromkeys([*islice(names, _MOST_OFFERED), *chosen]))
            series = choose.one_of(visit, _SERIES, "Series, worst first", offered, width=280)
        if cutoffs := list(forecast.cutoffs(series)):
            state = choose.remembered(visit, "cutoff drawn", None, cutoffs)
            cutoff = st.selectbox("Cutoff", cutoffs, None, placeholder="All", width=220, **state)
    show.chart(forecast.chart(series, cutoff))


def open_series(visit: Visit, name: str) -> None:
    visit.choices[_SERIES] = name
    choose.open_tab(visit, PAGE, OVER_TIME.key)


def by_series(visit: Visit, result: RegressionEvaluation, model: str) -> None:
    *words, table = BY_SERIES.blocks_for(result, model)
    assert isinstance(table, SortableTable)
    blocks.draw(words)
    show.frame(
        table.frame,
        table.name,
        caption=table.caption,
        percents=table.percents,
        aligns_decimals=True,
        missing="–",
        on_row=partial(open_series, visit),
    )


def season(visit: Visit, result: RegressionEvaluation) -> None:
    suggested = result.suggested_season()
    state = choose.bound(visit, "season", visit.settings.season, lambda steps: visit.change(season=steps))
    about = "Scaled errors compare with the value this many steps earlier, and a seasonal baseline joins the others."
    placeholder = f"1; try {suggested}" if suggested else "1"
    st.number_input("Steps in a season", 1, 1_000_000, None, placeholder=placeholder, help=about, width=150, **state)


def main() -> None:
    visit, result = opening.open_task_page("Forecast", PAGE, RegressionEvaluation, samples=_SAMPLES)
    if result.data.time is None:
        show.lead("This page needs a column that says when each row happened, and none was found.")
        opening.offer_a_way_on("Choose the time column, or another file", _SAMPLES)
    show.lead(result.verdict_parts()[0])  # the tabs give its details
    with st.container(horizontal=True, vertical_alignment="bottom", key="forecast-controls"):
        model = choose.model(visit, result, width=190)
        if result.study.is_forecast():
            season(visit, result)
        findings.cautions(result)
    forecast = result.forecast(model)
    assert forecast is not None
    by_hand = {
        OVER_TIME: partial(over_time, visit, forecast),
        BY_SERIES: partial(by_series, visit, result, model),
        DATED_INTERVALS: partial(prediction_intervals, visit, result, model),
    }
    sections.as_tabs(visit, result, PAGE, model, by_hand)


main()
