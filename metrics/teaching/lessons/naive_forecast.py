"""Why a forecast is judged against the last value, and not against the mean."""

import math

import numpy as np
from numpy.random import Generator

from metrics.base.arrays import Floats
from metrics.base.text import counted, percent
from metrics.charts.theme import Figure
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, plot
from metrics.teaching.controls import Slider
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout, roughly

DAYS = 730
FURTHEST = 30  # days ahead
MONTHS = 240
YEAR = 12
_SD = 10.0  # of the daily series, however much of it carries over
_DRAWN = 60  # times


def _daily(rng: Generator, carried: float) -> Floats:
    values = rng.standard_normal(DAYS)
    for day in range(1, DAYS):
        values[day] = carried * values[day - 1] + math.sqrt(1 - carried**2) * values[day]
    return np.asarray(100 + _SD * (values - values.mean()) / values.std())


def _scores(key: str, actual: Floats, *forecasts: Floats) -> list[float]:
    return [float(score) for score in scoring.score(key, scoring.each_case(actual, forecasts))]


def _over_time(unit: str, actual: Floats, forecasts: dict[str, Floats], drawn: int = _DRAWN) -> Figure:
    times = np.arange(1, drawn + 1)
    lines = [
        marks.curve(times, values[-drawn:], name, colour, width=2)
        for (name, values), colour in zip(forecasts.items(), (marks.BLUE, marks.ORANGE), strict=True)
    ]
    truth = marks.curve(times, actual[-drawn:], "Actual", marks.GREY, width=4)
    return plot(f"The last {counted(drawn, unit)}", [truth, *lines], unit.capitalize(), "Value")


def _ranking(title: str, name: str, errors: dict[str, float], third: str) -> Figure:
    bars = marks.bars(list(errors), list(errors.values()), colour=(marks.BLUE, marks.ORANGE, third))
    return plot(title, [bars], axis(type="category"), name)


def _against(error: float, rival: float) -> str:
    return f"{percent(abs(error / rival - 1))} {'less' if error < rival else 'more'}"


def beat_yesterday(rng: Generator, carried: float, miss: float) -> Picture:
    series = _daily(rng, carried)
    actual, naive = series[1:], series[:-1]
    model = actual + rng.normal(0, miss, len(actual))
    of_model, of_naive, of_mean = _scores("rmse", actual, model, naive, np.full(len(actual), actual.mean()))
    r2, naive_r2 = _scores("r2", actual, model, naive)
    if of_naive > of_mean:
        moral = "So little carries over that the mean is the harder one to beat."
    elif of_model < of_naive:
        moral = "The second figure is what the model adds."
    else:
        moral = "Yesterday's value costs nothing, so one day ahead this model is not worth having."
    errors = {"Model": of_model, "Yesterday": of_naive, "The mean": of_mean}
    return Picture(
        f"The model's RMSE is {_against(of_model, of_mean)} than that of guessing the mean, and "
        f"{_against(of_model, of_naive)} than that of repeating yesterday. {moral}",
        [
            _over_time("day", actual, {"Model": model, "Yesterday": naive}),
            _ranking(f"Error over {len(actual)} days", "RMSE", errors, marks.GREY),
        ],
        [
            scoring.metric_readout("r2", r2, "against the mean", "R² of the model"),
            scoring.metric_readout("r2", naive_r2, "with no model at all", "R² of yesterday"),
            readout("RMSSE", of_model / of_naive, "under 1 beats yesterday", roughly),
        ],
    )


def look_further(rng: Generator, horizon: int) -> Picture:
    series = _daily(rng, 0.98)
    actual, horizons = series[FURTHEST:], np.arange(1, FURTHEST + 1)
    model = actual + rng.normal(0, _SD / 2, len(actual))
    naives = [series[FURTHEST - ahead : -ahead] for ahead in horizons]
    of_model, *of_naive = _scores("rmse", actual, model, *naives)
    lost = [ahead for ahead, error in zip(horizons, of_naive, strict=True) if error <= of_model]
    first_won = int(max(lost, default=0)) + 1
    wins = f"It wins from {counted(first_won, 'day')} on" if first_won <= FURTHEST else "It loses even a month ahead"
    traces = [
        *marks.tracked(horizons, np.full(FURTHEST, of_model), horizon - 1, "Model", marks.BLUE),
        *marks.tracked(horizons, of_naive, horizon - 1, "Last known value", marks.ORANGE),
    ]
    return Picture(
        f"Looking {counted(horizon, 'day')} ahead, the model's RMSE is {_against(of_model, of_naive[horizon - 1])} "
        f"than that of the last known value. {wins}. A fair baseline sees only what the forecast could see.",
        [
            _over_time("day", actual, {"Model": model, "Last known value": naives[horizon - 1]}),
            plot("Error by horizon", traces, "Days ahead", axis("RMSE", (0, 1.1 * max(of_model, *of_naive)))),
        ],
        [
            scoring.metric_readout("rmse", of_model, label="RMSE of the model"),
            scoring.metric_readout("rmse", of_naive[horizon - 1], label="RMSE of the last value"),
        ],
    )


def add_a_season(rng: Generator, swing: float) -> Picture:
    level = 100 + np.cumsum(rng.normal(0, 1, MONTHS))
    series = level + swing * np.sin(2 * np.pi * np.arange(MONTHS) / YEAR) + rng.normal(0, 1, MONTHS)
    actual, last_month, last_year = series[YEAR:], series[YEAR - 1 : -1], series[:-YEAR]
    model = actual + rng.normal(0, 6, len(actual))
    of_model, of_month, of_year = _scores("mae", actual, model, last_month, last_year)
    harder = "the same month last year" if of_year < of_month else "last month"
    errors = {"Model": of_model, "Last year": of_year, "Last month": of_month}
    return Picture(
        f"The model's MAE is {_against(of_model, of_month)} than that of repeating last month, and "
        f"{_against(of_model, of_year)} than that of repeating the same month last year. Judge it against the "
        f"harder of the two: here, {harder}.",
        [
            _over_time("month", actual, {"Model": model, "Last year": last_year}, 3 * YEAR),
            _ranking(f"Error over {len(actual)} months", "MAE", errors, marks.GREEN),
        ],
        [
            readout("MASE, season 1", of_model / of_month, "against last month", roughly),
            readout("MASE, season 12", of_model / of_year, "against last year", roughly),
        ],
    )


_NAIVE = {"Naive forecast": "ŷ(t + h) = y(t), the last value known at the cutoff t"}

LESSON = Lesson(
    "naive-forecast",
    "The naive forecast",
    "Why must a forecast beat the last value?",
    Theme.ERRORS,
    (
        View(
            "Beat yesterday",
            beat_yesterday,
            (
                Slider("carried", "Share of today left tomorrow", 0.0, 0.99, 0.98, 0.01),
                Slider("model-miss", "SD of the model's errors", 0.5, 8.0, 3.0, 0.5),
            ),
            _NAIVE | scoring.formulas_of("rmse", "r2") | {"RMSSE": "RMSE / RMSE of the naive forecast, one step ahead"},
            "The series has the same SD at every setting, so the model's R² cannot see how much carries over.",
        ),
        View(
            "Look further ahead",
            look_further,
            (Slider("days-ahead", "Days ahead", 1, FURTHEST, 14),),
            _NAIVE | scoring.formulas_of("rmse"),
            "This model works from causes known in advance, so it is as good at every horizon. Most get worse.",
        ),
        View(
            "Add a season",
            add_a_season,
            (Slider("swing", "Size of the yearly swing", 0, 40, 24, 2),),
            {
                "Seasonal naive forecast": "ŷ(t) = y(t − m), for a season of m steps",
                "MASE": "MAE / mean of |y(t) − y(t − m)|",
            },
            "The model's errors are the same at every setting. A MASE means little until you know its season.",
        ),
    ),
)
