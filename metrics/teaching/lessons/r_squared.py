"""The three sums of squares, and when they add up."""

import numpy as np
from numpy.random import Generator

from metrics.base.text import number, percent
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, plot
from metrics.teaching.controls import Slider, Switch
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout

ROWS = 14
_MIDDLE = 5.0


def tilt_a_line(rng: Generator, slope: float, height: float, snapped: bool) -> Picture:
    x = np.linspace(0.5, 2 * _MIDDLE - 0.5, ROWS)
    y = 20 + 2 * (x - _MIDDLE) + rng.normal(0, 3.5, ROWS)
    if snapped:
        slope, intercept = scoring.fitted_line(x, y)
    else:
        intercept = height - slope * _MIDDLE
    line, mean = intercept + slope * x, float(y.mean())
    sums = scoring.each_case([y], [line])
    sst, ssr, sse, r2 = (float(scoring.score(key, sums)[0]) for key in ("sst", "ssr", "sse", "r2"))
    remainder = sst - ssr - sse if abs(sst - ssr - sse) > 1e-9 * sst else 0.0
    ends = np.array([0, 2 * _MIDDLE])
    span = (y.min() - 4, y.max() + 4)
    scene = [
        marks.curve(ends, [mean, mean], "Mean", marks.GREY, "dash", width=2),
        marks.curve(ends, intercept + slope * ends, "Line", marks.ORANGE),
        marks.dots(x, y),
    ]
    charts = [
        plot(title, [marks.sticks(x, start, end, colour=colour, width=3), *scene], axis("x", ends), axis("y", span))
        for title, start, end, colour in (
            ("SSE: points to the line", line, y, marks.RED),
            ("SSR: the line to the mean", mean, line, marks.GREEN),
            ("SST: points to the mean", mean, y, marks.PINK),
        )
    ]
    return Picture(
        f"{_standing(r2, snapped)} {_adding_up(sst, ssr + sse, remainder)}",
        charts,
        [
            scoring.metric_readout("sse", sse, "left by the line"),
            scoring.metric_readout("ssr", ssr, "spread of the line"),
            scoring.metric_readout("sst", sst, "left by the mean"),
            readout("Remainder", remainder, "SST − SSR − SSE"),
            scoring.metric_readout("r2", r2, "1 − SSE / SST"),
        ],
        note=f"The line is ŷ = {number(intercept)} {'−' if slope < 0 else '+'} {number(abs(slope))}x.",
    )


def _standing(r2: float, snapped: bool) -> str:
    if r2 < 0:
        return f"Your line leaves more squared error than guessing the mean does, so R² is negative: {number(r2)}."
    saves = f"saves {percent(r2)} of the squared error of guessing the mean, so R² is {number(r2)}."
    return f"The least-squares line {saves} No line does better on these points." if snapped else f"Your line {saves}"


def _adding_up(sst: float, parts: float, remainder: float) -> str:
    if not remainder:
        return f"Here SSR and SSE add up to SST, {number(sst)}."
    return f"SSR and SSE add up to {number(parts)}, against an SST of {number(sst)}. Least squares makes them agree."


LESSON = Lesson(
    "r-squared",
    "R² and sums of squares",
    "What does R² measure, and how can it be negative?",
    Theme.FIT,
    (
        View(
            "Tilt a line",
            tilt_a_line,
            (
                Slider("slope", "Slope", -4.0, 4.0, 0.8, 0.1),
                Slider("height", "Height in the middle", 10.0, 30.0, 22.0, 0.5),
                Switch("snap", "Snap to least squares", overrides=("slope", "height")),
            ),
            scoring.formulas_of("sse", "ssr", "sst", "r2") | {"Remainder": "2·Σ(y − ŷ)(ŷ − ȳ), 0 for least squares"},
            "Each sum squares the coloured lengths and adds them. Tilt the line downhill to take R² below zero.",
        ),
    ),
)
