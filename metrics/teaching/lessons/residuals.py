"""What a residual plot shows that a score does not."""

from enum import StrEnum

import numpy as np
import pandas as pd
from numpy.random import Generator

from metrics.base.text import number
from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, enlarged, plot
from metrics.teaching.controls import Choice, Slider
from metrics.teaching.lesson import FIRST_DRAW, Lesson, Theme, View, seed_of
from metrics.teaching.picture import Picture, Quiz, readout


class Fault(StrEnum):
    NONE = "No fault"
    BIAS = "Bias"
    CURVATURE = "Curvature"
    GROWING_SPREAD = "Growing spread"
    OUTLIERS = "Outliers"


ROWS = 200
SIGNS: dict[str, str] = {
    Fault.NONE: "A healthy model leaves an even, shapeless band around zero.",
    Fault.BIAS: "Bias moves the whole band off zero.",
    Fault.CURVATURE: "Curvature bends the band.",
    Fault.GROWING_SPREAD: "Growing spread opens the band into a fan.",
    Fault.OUTLIERS: "Outliers stand far outside the band.",
}
FAULTS = tuple(fault.value for fault in Fault)
_NOISE = 5.0
_TRUE_SLOPE, _TRUE_INTERCEPT = 2.0, 10.0
_MOST_POINTS = 100


def planted(rng: Generator, fault: str, strength: float) -> RegressionEvaluation:
    """`strength` runs from 0 to 1."""
    level, noise = rng.uniform(-1, 1, ROWS), rng.normal(0, _NOISE, ROWS)
    if fault == Fault.BIAS:
        noise += 8 * strength
    elif fault == Fault.CURVATURE:
        noise += 20 * strength * (level**2 - 1 / 3)
    elif fault == Fault.GROWING_SPREAD:
        noise *= 1 + 0.95 * strength * level
    elif fault == Fault.OUTLIERS:
        level[:3] = rng.uniform([-1, -0.2, 0.6], [-0.6, 0.2, 1])  # apart, or they would pass for uneven spread
        noise[:3] += strength * np.array([80, -65, 70])
    predicted = 120 + 50 * level
    return scoring.evaluated(scoring.amounts((predicted + noise).round(2), predicted.round(2)))


def _reported(result: RegressionEvaluation, has_fault: bool) -> str:
    if findings := result.findings():
        return f"The checks on this model say: “{' '.join(finding.text for finding in findings[:2])}”"
    if has_fault:
        return f"Here it is too faint for a finding. The Residuals page says: “{result.residuals().sentence()}”"
    return "The checks report nothing."


def _rows(result: RegressionEvaluation) -> pd.DataFrame:
    return pd.DataFrame({"actual": result.data.actual, "predicted": result.data.models[0].predicted})


def plant_a_fault(rng: Generator, fault: str, strength: int) -> Picture:
    fault = fault if strength else Fault.NONE
    result = planted(rng, fault, strength / 100)
    return Picture(
        f"{SIGNS[fault]} {_reported(result, fault != Fault.NONE)}",
        [enlarged(result.residuals().chart())],
        scoring.readouts_of(result.scorer(), "bias", "mae", "rmse", "residual_sd", "r2"),
        exercise=_rows(result),
    )


def name_the_fault(rng: Generator, strength: int) -> Picture:
    lap, place = divmod(seed_of(rng) - FIRST_DRAW, len(FAULTS))  # each lap asks about every fault once
    fault = FAULTS[np.random.default_rng(FIRST_DRAW + lap).permutation(len(FAULTS))[place]]
    result = planted(rng, fault, strength / 100)
    return Picture(
        f"This model has an R² of {number(result.scorer().value(scoring.metric('r2')))}, which does not say what is "
        "wrong with it. Read the plot and name its fault, if it has one.",
        [enlarged(result.residuals().chart())],
        quiz=Quiz(FAULTS, fault, f"{SIGNS[fault]} {_reported(result, fault != Fault.NONE)}"),
        exercise=_rows(result),
    )


def error_or_residual(rng: Generator, count: int) -> Picture:
    x = (np.arange(count) + 0.5) * 10 / count
    errors = rng.normal(0, _NOISE, _MOST_POINTS)[:count]
    truth = _TRUE_INTERCEPT + _TRUE_SLOPE * x
    y = truth + errors
    slope, intercept = scoring.fitted_line(x, y)
    fitted = intercept + slope * x
    sums = scoring.each_case(y, [truth, fitted])
    (mean_error, mean_residual), (of_errors, of_residuals) = (scoring.score(key, sums) for key in ("bias", "sse"))
    ends = np.array([0, 10])
    true_line = marks.curve(ends, _TRUE_INTERCEPT + _TRUE_SLOPE * ends, "True line", marks.GREEN, "dash")
    fit_line = marks.curve(ends, intercept + slope * ends, "Fitted line", marks.ORANGE)
    charts = [
        plot(
            title,
            [marks.sticks(x, line, y, colour=colour), true_line, fit_line, marks.dots(x, y)],
            axis("x", ends),
            axis("y", (min(5, y.min() - 2), max(35, y.max() + 2))),
        )
        for title, line, colour in (
            ("Errors: from the true line", truth, marks.GREEN),
            ("Residuals: from the fitted line", fitted, marks.ORANGE),
        )
    ]
    return Picture(
        "An error is measured from the true line, which real data never shows; a residual, from the fitted one. "
        f"The fit leans towards its own {count} points, so the residuals average {number(mean_residual)} and their "
        f"squares add up to {number(of_residuals)}, against {number(of_errors)} for the errors.",
        charts,
        [
            readout("Mean error", mean_error),
            readout("Mean residual", mean_residual),
            readout("Sum of squared errors", of_errors),
            readout("Sum of squared residuals", of_residuals),
        ],
    )


_FORMULAS = {"Residual": "y − ŷ, so above 0 means predicted too low", **scoring.formulas_of("bias", "residual_sd")}

LESSON = Lesson(
    "residuals",
    "Residuals",
    "What can a residual plot show that a score cannot?",
    Theme.ERRORS,
    (
        View(
            "Plant a fault",
            plant_a_fault,
            (
                Choice("fault", "Fault", FAULTS, Fault.CURVATURE.value),
                Slider("strength", "Strength", 0, 100, 70, 5, "%"),
            ),
            _FORMULAS,
            "The plot and the checks are those of the Residuals page.",
        ),
        View(
            "Error or residual",
            error_or_residual,
            (Slider("points", "Points", 3, _MOST_POINTS, 4),),
            {"Error": "ε = y − (true line at x)", "Residual": "e = y − (fitted line at x)"},
            "Add points, and the two lines close in. In scores such as MAE, “error” loosely means the residual.",
        ),
        View(
            "Name the fault",
            name_the_fault,
            (Slider("clue", "Strength of the fault", 20, 100, 80, 5, "%"),),
            _FORMULAS,
            "Draw again for the next question.",
        ),
    ),
)
