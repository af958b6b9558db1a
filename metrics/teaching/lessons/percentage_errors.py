"""MAPE, MPE and WMAPE near zero and under bias."""

import numpy as np
from numpy.random import Generator

from metrics.base.arrays import Floats, ratio
from metrics.base.sums import Sums
from metrics.base.text import percent
from metrics.charts import theme
from metrics.charts.scatter import Trace
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, plot, share_axis
from metrics.teaching.controls import Slider
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture

MONTHS = 12
MISS = 10
ITEMS = 300
_QUIET_MONTH = 7
_COLOURS = {"mape": marks.ORANGE, "wmape": marks.GREEN, "mpe": marks.PINK}
_LEAN = 60  # per cent, either way


def _curves(x: Floats, sums: Sums, position: int, at: float) -> list[Trace]:
    """A curve for each score. Its marked point is drawn at `at`, so that it shows even where `x` has a gap."""
    traces = []
    for key, colour in _COLOURS.items():
        scores = scoring.score(key, sums)
        traces += [marks.curve(x, scores, scoring.metric(key).name, colour), marks.here(at, scores[position], colour)]
    return traces


def near_zero(rng: Generator, smallest: int) -> Picture:
    months, levels = np.arange(1, MONTHS + 1), np.arange(51.0)
    is_quiet = months == _QUIET_MONTH
    actuals = np.where(is_quiet, levels[:, None], rng.integers(70, 130, MONTHS))
    forecasts = actuals + np.where(is_quiet, MISS, rng.normal(0, 9, MONTHS).round())
    sums, actual, forecast = scoring.each_case(actuals, forecasts), actuals[smallest], forecasts[smallest]
    found = {key: scoring.score(key, sums)[smallest] for key in (*_COLOURS, "mae")}
    shares = ratio(np.abs(actual - forecast), actual)
    said = (
        f"A miss of {MISS} on an actual value of {smallest} is an error of {percent(MISS / smallest)}, and makes up "
        f"{percent(shares[is_quiet][0] / shares.sum(), 2)} of the MAPE of {percent(found['mape'])}."
        if smallest
        else f"An actual value of 0 has no percentage error, so MAPE leaves that month out: {percent(found['mape'])}."
    )
    sales = [
        marks.bars(months, actual, "", [marks.RED if quiet else marks.BLUE for quiet in is_quiet]),
        marks.dots(months, forecast, "Forecast", marks.ORANGE, 11, symbol="diamond"),
    ]
    return Picture(
        f"{said} WMAPE divides the total miss by the total sold, and barely moves: {percent(found['wmape'])}.",
        [
            plot("A year of sales", sales, axis("Month", dtick=1), axis("Units sold", (0, 155))),
            plot(
                "The scores as one month nears zero",
                _curves(np.where(levels > 0, levels, np.nan), sums, smallest, smallest),
                f"Units sold in month {_QUIET_MONTH}",
                share_axis("Score", None),
                shapes=[theme.rule(y=0)],
            ),
        ],
        [scoring.metric_readout(key, value) for key, value in found.items()],
    )


def under_bias(rng: Generator, lean: int, scatter: float) -> Picture:
    expected = rng.uniform(50, 150, ITEMS)
    actual = expected * rng.lognormal(0, scatter, ITEMS)
    unbiased = expected * actual.sum() / expected.sum()
    leans = np.arange(-_LEAN, _LEAN + 1) / 100
    sums, position = scoring.each_case(actual, unbiased * (1 + leans[:, None])), lean + _LEAN
    found = {key: scoring.score(key, sums)[position] for key in (*_COLOURS, "bias")}
    mape = scoring.score("mape", sums)
    best = int(mape.argmin()) - _LEAN
    favours = (
        f"MAPE is lowest, {percent(mape.min())}, for forecasts that {_leaning(best)}: dividing by the actual value "
        "gives most weight to the items that turn out small."
        if best < 0
        else f"With so little scatter, MAPE is lowest for forecasts that {_leaning(best)}."
    )
    top = float(actual.max())
    points = [
        marks.curve([0, top], [0, top], "Perfect forecast", marks.GREY, "dash", width=2),
        marks.dots(actual, unbiased * (1 + lean / 100), "", marks.BLUE, 6, opacity=0.6),
    ]
    return Picture(
        f"Forecasts that {_leaning(lean)} have a MAPE of {percent(found['mape'])} and an MPE of "
        f"{percent(found['mpe'])}. {favours}",
        [
            plot(f"{ITEMS} items", points, "Actual", axis("Forecast", (0, 330))),
            plot(
                "The scores as the forecasts lean",
                _curves(leans, sums, position, lean / 100),
                share_axis("Lean (below 0: too low)", None),
                share_axis("Score", None),
                shapes=[theme.rule(x=best / 100, colour=marks.ORANGE, dash="dot"), theme.rule(y=0)],
            ),
        ],
        [scoring.metric_readout(key, value) for key, value in found.items()],
        note="The dotted line marks the lowest MAPE.",
    )


def _leaning(lean: int) -> str:
    return f"run {abs(lean)}% too {'high' if lean > 0 else 'low'}" if lean else "are right in total"


_FORMULAS = scoring.formulas_of(*_COLOURS)

LESSON = Lesson(
    "percentage-errors",
    "Percentage errors",
    "When does a percentage error mislead?",
    Theme.ERRORS,
    (
        View(
            "Near zero",
            near_zero,
            (Slider("smallest", f"Units sold in month {_QUIET_MONTH}", 0, 50, 2),),
            _FORMULAS,
            f"That month's forecast is always {MISS} too high, so MAE never moves.",
        ),
        View(
            "Under bias",
            under_bias,
            (
                Slider("lean", "Lean of the forecasts", -_LEAN, _LEAN, 0, unit="%"),
                Slider("scatter", "Scatter of the actual values", 0.05, 0.7, 0.45, 0.05),
            ),
            _FORMULAS,
            "MPE averages signed sizes. A negative one means forecasts too high, in percentage terms.",
        ),
    ),
)
