"""Covariance against correlation, and what neither can see."""

import math

import numpy as np
from numpy.random import Generator

from metrics.analyses.distribution.numbers import association
from metrics.base.arrays import Floats
from metrics.base.text import amount, counted, listing, number
from metrics.charts import theme
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, plot
from metrics.teaching.controls import Choice, Slider, Switch
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout

PEOPLE = 120
DAYS = 200
PER_METRE = {"m": 1.0, "cm": 100.0, "in": 1 / 0.0254}
PER_KILOGRAM = {"kg": 1.0, "g": 1000.0, "lb": 1 / 0.45359237}

# F. J. Anscombe (1973), "Graphs in Statistical Analysis", The American Statistician 27(1).
_X = (10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5)
QUARTET = {
    "I: a noisy line": (_X, (8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68)),
    "II: a curve": (_X, (9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74)),
    "III: one outlier": (_X, (7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73)),
    "IV: one far point": (
        (8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8),
        (6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89),
    ),
}


def change_the_units(rng: Generator, link: float, length: str, mass: str) -> Picture:
    first, second = rng.standard_normal((2, PEOPLE))
    metres, kilograms = 1.7 + 0.09 * first, 72 + 11 * (link * first + math.sqrt(1 - link**2) * second)
    x, y = metres * PER_METRE[length], kilograms * PER_KILOGRAM[mass]
    found = association(x, y)
    other_length, other_mass = ("cm", "g") if (length, mass) == ("m", "kg") else ("m", "kg")
    other = association(metres * PER_METRE[other_length], kilograms * PER_KILOGRAM[other_mass])
    agree = (x - x.mean()) * (y - y.mean()) > 0
    traces = [
        marks.dots(x[agree], y[agree], "Same side of both means: adds", marks.BLUE),
        marks.dots(x[~agree], y[~agree], "Opposite sides: subtracts", marks.ORANGE, symbol="diamond"),
    ]
    means = [theme.rule(x=x.mean()), theme.rule(y=y.mean())]
    return Picture(
        f"In {length} and {mass} the covariance is {number(found.covariance)}; in {other_length} and {other_mass} "
        f"it is {number(other.covariance)}. The correlation is {number(found.correlation)} either way, because "
        "dividing by both SDs cancels the units.",
        [plot(f"{PEOPLE} simulated people", traces, f"Height ({length})", f"Weight ({mass})", shapes=means)],
        [
            readout("Covariance", found.covariance, f"{length} × {mass}"),
            readout("SD of height", x.std(ddof=1), length),
            readout("SD of weight", y.std(ddof=1), mass),
            readout("Correlation", found.correlation, "no units"),
        ],
    )


def _most_influential(x: Floats, y: Floats) -> int:
    """The point without which the correlation changes most, or ceases to exist."""
    whole = association(x, y).correlation or 0.0
    without = [association(np.delete(x, i), np.delete(y, i)).correlation for i in range(len(x))]
    return int(np.argmax([math.inf if r is None else abs(r - whole) for r in without]))


def anscombes_quartet(drops_one: bool) -> Picture:
    charts, readouts = [], []
    ends = np.array([2, 20])
    for numeral, (name, pair) in zip(("I", "II", "III", "IV"), QUARTET.items(), strict=True):
        x, y = np.array(pair, np.float64)
        kept = np.ones(len(x), bool)
        if drops_one:
            kept[_most_influential(x, y)] = False
        r = association(x[kept], y[kept]).correlation
        traces = [marks.dots(x[kept], y[kept], size=11), marks.dots(x[~kept], y[~kept], "", marks.RED, 12, symbol="x")]
        line = "x no longer varies"
        if r is not None:
            slope, intercept = scoring.fitted_line(x[kept], y[kept])
            traces.insert(0, marks.curve(ends, intercept + slope * ends, colour=marks.ORANGE))
            line = f"ŷ = {intercept:.2f} + {slope:.2f}x"
        charts.append(plot(name, traces, axis("x", ends), axis("", (2, 14))))
        readouts.append(readout(f"Correlation of {numeral}", r, line))
    values = listing([number(one.value, 2) for one in readouts])
    said = (
        f"Leave out one point from each, and the correlations become {values}. In the fourth set, that point was the "
        "whole relationship."
        if drops_one
        else f"The four sets have correlations of {values}, and the same fitted line. Only the first is what those "
        "numbers suggest. Correlation sees straight lines alone, so look at the plot first."
    )
    return Picture(said, charts, readouts)


def errors_over_time(rng: Generator, persistence: float) -> Picture:
    errors = rng.standard_normal(DAYS)
    for day in range(1, DAYS):
        errors[day] = persistence * errors[day - 1] + math.sqrt(1 - persistence**2) * errors[day]
    found = association(errors[:-1], errors[1:])
    crossings = int(np.count_nonzero(np.diff(errors > 0)))
    span, zero = (min(-3, errors.min() - 0.2), max(3, errors.max() + 0.2)), [theme.rule(y=0)]
    in_order, paired = [marks.curve(np.arange(1, DAYS + 1), errors, width=2)], [marks.dots(errors[:-1], errors[1:])]
    meaning = (
        "Errors that persist come in runs: part of each could have been foreseen, and each row is less evidence."
        if persistence
        else "These errors are independent, so one says nothing about the next."
    )
    return Picture(
        f"Each error has a correlation of {number(found.correlation, 2)} with the one before. They cross zero "
        f"{counted(crossings, 'time')}, where independent errors would about {DAYS // 2} times. {meaning}",
        [
            plot("The errors in order", in_order, "Day", axis("Error", span), shapes=zero),
            plot("Each against the one before", paired, axis("Error the day before", span), axis("Error", span)),
        ],
        [
            readout("Autocorrelation", found.correlation, "one day apart"),
            readout("Crossings of zero", crossings, show=amount),
        ],
    )


_FORMULAS = {"Covariance": "Σ(x − x̄)(y − ȳ) / (n − 1)", "Correlation": "r = covariance / (SD of x × SD of y)"}

LESSON = Lesson(
    "correlation",
    "Covariance and correlation",
    "What does a correlation say, and what does it hide?",
    Theme.FIT,
    (
        View(
            "Change the units",
            change_the_units,
            (
                Slider("link", "Correlation in the population", -1.0, 1.0, 0.6, 0.05),
                Choice("length", "Height in", (*PER_METRE,), "m"),
                Choice("mass", "Weight in", (*PER_KILOGRAM,), "kg"),
            ),
            _FORMULAS,
            "The dashed lines are the two means.",
        ),
        View(
            "Anscombe's quartet",
            anscombes_quartet,
            (Switch("drop", "Leave out the most influential point"),),
            _FORMULAS,
            "Data: F. J. Anscombe, “Graphs in Statistical Analysis”, 1973.",
            is_random=False,
        ),
        View(
            "Errors over time",
            errors_over_time,
            (Slider("persistence", "Share carried over", 0.0, 0.95, 0.9, 0.05),),
            _FORMULAS | {"Autocorrelation": "the correlation of each value with an earlier one of the same series"},
            "The errors have the same SD in the long run at every setting, so RMSE cannot see this.",
        ),
    ),
)
