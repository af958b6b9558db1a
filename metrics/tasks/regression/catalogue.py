"""Metrics for predicted amounts. A residual is actual − predicted."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Array, Floats, ratio
from metrics.base.sums import Sums
from metrics.scoring.metric import (
    ANY,
    POSITIVE,
    SIGNED_UNIT,
    UP_TO_ONE,
    Direction,
    ErrorQuantile,
    FromSums,
    Metric,
    Needs,
    Total,
)


@dataclass(frozen=True)
class Rows:
    """A stretch of rows. Squares are taken around the centres, so that a large offset costs no precision."""

    actual: Floats
    predicted: Floats
    actual_centre: float
    predicted_centre: float

    @property
    def error(self) -> Floats:
        return self.actual - self.predicted

    @property
    def centred_actual(self) -> Floats:
        return self.actual - self.actual_centre

    @property
    def centred_predicted(self) -> Floats:
        return self.predicted - self.predicted_centre

    @property
    def centred_error(self) -> Floats:
        return self.error - (self.actual_centre - self.predicted_centre)


def _share(part: Floats, whole: Floats) -> Floats:
    """A row whose whole is zero adds nothing."""
    with np.errstate(over="ignore"):
        return np.divide(part, whole, out=np.zeros(len(whole)), where=whole != 0)


TERMS: dict[str, Callable[[Rows], Array]] = {
    "error": lambda rows: rows.error,
    "absolute_error": lambda rows: np.abs(rows.error),
    "squared_error": lambda rows: rows.error**2,
    "absolute_actual": lambda rows: np.abs(rows.actual),
    "nonzero_actual": lambda rows: rows.actual != 0,
    "relative_error": lambda rows: _share(rows.error, np.abs(rows.actual)),
    "absolute_relative_error": lambda rows: np.abs(_share(rows.error, rows.actual)),
    "symmetric_error": lambda rows: _share(2 * np.abs(rows.error), np.abs(rows.actual) + np.abs(rows.predicted)),
    "centred_actual": lambda rows: rows.centred_actual,
    "centred_actual²": lambda rows: rows.centred_actual**2,
    "centred_predicted": lambda rows: rows.centred_predicted,
    "centred_predicted²": lambda rows: rows.centred_predicted**2,
    "centred_error": lambda rows: rows.centred_error,
    "centred_error²": lambda rows: rows.centred_error**2,
    "centred_product": lambda rows: rows.centred_actual * rows.centred_predicted,
}


def _mean(term: str, per: str = "weight") -> FromSums:
    return FromSums(lambda s: ratio(s[term], s[per]))


def _variation(s: Sums, of: str) -> Floats:
    """The sum of squares around the mean: exactly zero for constant values, whatever the rounding."""
    squares = s[f"centred_{of}²"]
    variation = squares - ratio(s[f"centred_{of}"] ** 2, s["weight"])
    return np.where(variation <= 1e-10 * squares, 0.0, variation)


def _bias(s: Sums) -> Floats:
    """Errors that cancel give exactly zero, not the rounding that is left of them."""
    return ratio(np.where(np.abs(s["error"]) <= 1e-13 * s["absolute_error"], 0.0, s["error"]), s["weight"])


def _unexplained(s: Sums) -> Floats:
    return ratio(s["squared_error"], _variation(s, "actual"))


def _adjusted_r2(s: Sums) -> Floats:
    return 1 - _unexplained(s) * ratio(s["rows"] - 1, np.maximum(s["rows"] - ratio(s["predictors"], s["rows"]) - 1, 0))


def _correlation(s: Sums) -> Floats:
    covariation = s["centred_product"] - ratio(s["centred_actual"] * s["centred_predicted"], s["weight"])
    return np.clip(ratio(covariation, np.sqrt(_variation(s, "actual")) * np.sqrt(_variation(s, "predicted"))), -1, 1)


_ALL_EQUAL = "All the actual values are equal, so there is no variation to explain."
_ALL_ZERO = "Every actual value is zero."

METRICS = (
    Metric(
        key="rmse",
        name="RMSE",
        aliases=("root mean squared error",),
        formula="√(Σ(y − ŷ)² / n)",
        method=FromSums(lambda s: np.sqrt(ratio(np.maximum(s["squared_error"], 0), s["weight"]))),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="the size of a typical miss in the data's units, with large misses counting extra. Never below MAE.",
        prefer="when one large miss costs more than several small ones, or the model aims at the mean.",
        misleads="when a few outliers carry most of it.",
        lesson="outliers",
    ),
    Metric(
        key="mae",
        name="MAE",
        aliases=("mean absolute error",),
        formula="Σ|y − ŷ| / n",
        method=_mean("absolute_error"),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="the average miss, in the data's units.",
        prefer="when a miss twice as large costs twice as much.",
        misleads="if read as a bound: it is an average, and many rows miss by more.",
        lesson="outliers",
    ),
    Metric(
        key="r2",
        name="R²",
        aliases=("coefficient of determination", "R squared"),
        formula="1 − SSE / SST",
        method=FromSums(lambda s: 1 - _unexplained(s)),
        range=UP_TO_ONE,
        direction=Direction.HIGHER,
        meaning="the share of squared error saved over guessing the mean. Negative when the model is worse than that.",
        prefer="for a figure without units. It is not clipped, and is not the squared correlation.",
        misleads="across data sets: what is good depends on the field and on how much the actual values vary.",
        undefined=_ALL_EQUAL,
        lesson="r-squared",
    ),
    Metric(
        key="wmape",
        name="WMAPE",
        aliases=("weighted mean absolute percentage error", "WAPE"),
        formula="Σ|y − ŷ| / Σ|y|",
        method=_mean("absolute_error", per="absolute_actual"),
        range=POSITIVE,
        direction=Direction.LOWER,
        is_percent=True,
        meaning="the total miss as a share of the total actual amount.",
        prefer="for a percentage when some actual values are zero or small, as in demand.",
        misleads="when small items matter as much as large ones, or zero is an arbitrary point, as in °C.",
        undefined=_ALL_ZERO,
        lesson="percentage-errors",
    ),
    Metric(
        key="bias",
        name="Bias",
        aliases=("mean error", "mean residual"),
        formula="Σ(y − ŷ) / n",
        method=FromSums(_bias),
        range=ANY,
        direction=Direction.NEAREST_ZERO,
        meaning="the average of actual − predicted. Positive means that the model under-predicts.",
        prefer="when predictions are added up, as in a budget.",
        misleads="as a measure of accuracy: large misses in both directions cancel.",
        lesson="residuals",
    ),
    Metric(
        key="mse",
        name="MSE",
        aliases=("mean squared error",),
        formula="Σ(y − ŷ)² / n",
        method=_mean("squared_error"),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="the average squared miss. It ranks models exactly as RMSE does.",
        prefer="when errors must be split into parts, such as squared bias and variance.",
        misleads="beside MAE: its units are squared, so neither is the larger.",
        lesson="outliers",
    ),
    Metric(
        key="median_ae",
        name="Median error",
        aliases=("median absolute error", "MedAE"),
        formula="median of |y − ŷ|",
        method=ErrorQuantile(is_median=True),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="the miss that half of the rows stay under.",
        prefer="for the typical row when outliers should not count.",
        misleads="when the bad rows matter: it ignores how bad the worse half is.",
        lesson="outliers",
    ),
    Metric(
        key="max_error",
        name="Largest error",
        aliases=("maximum error",),
        formula="max |y − ŷ|",
        method=ErrorQuantile(is_median=False),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="the worst miss among these rows.",
        prefer="to check a tolerance that no row may break.",
        misleads="as a promise or a ranking: it rests on one row, and grows as rows are added.",
        lesson="outliers",
    ),
    Metric(
        key="mape",
        name="MAPE",
        aliases=("mean absolute percentage error",),
        formula="mean of |y − ŷ| / |y|, over rows with y ≠ 0",
        method=_mean("absolute_relative_error", per="nonzero_actual"),
        range=POSITIVE,
        direction=Direction.LOWER,
        is_percent=True,
        meaning="the average miss as a share of each actual value.",
        prefer="when every actual value is well above zero and relative misses matter.",
        misleads="near zero, where a few small actual values dominate it. It also favours predicting too low.",
        undefined=_ALL_ZERO,
        lesson="percentage-errors",
    ),
    Metric(
        key="smape",
        name="sMAPE",
        aliases=("symmetric mean absolute percentage error",),
        formula="mean of 2|y − ŷ| / (|y| + |ŷ|), with 0/0 as 0",
        method=_mean("symmetric_error"),
        range=(0.0, 2.0),
        direction=Direction.LOWER,
        is_percent=True,
        meaning="the average miss as a share of the midpoint of actual and predicted.",
        prefer="to compare with forecasting studies that report it.",
        misleads="at zero, where any miss scores 200%. Despite its name, too low costs more than too high.",
        lesson="percentage-errors",
    ),
    Metric(
        key="mpe",
        name="MPE",
        aliases=("mean percentage error",),
        formula="mean of (y − ŷ) / |y|, over rows with y ≠ 0",
        method=_mean("relative_error", per="nonzero_actual"),
        range=ANY,
        direction=Direction.NEAREST_ZERO,
        is_percent=True,
        meaning="the average signed miss as a share of each actual value. Positive means under-predicting.",
        prefer="to see whether a model leans high or low in relative terms.",
        misleads="if read as a count of high and low rows: it averages sizes, and small actual values dominate.",
        undefined=_ALL_ZERO,
        lesson="percentage-errors",
    ),
    Metric(
        key="adjusted_r2",
        name="Adjusted R²",
        formula="1 − (1 − R²)(n − 1) / (n − p − 1)",
        method=FromSums(_adjusted_r2),
        range=UP_TO_ONE,
        direction=Direction.HIGHER,
        needs=Needs.PREDICTORS,
        meaning="R² less a charge for each of the model's p predictors.",
        prefer="for least-squares fits scored on their own training rows. Held-out rows need no adjustment.",
        misleads="as a test of a new predictor: pure noise raises it about a third of the time.",
        undefined="Needs more rows than predictors + 1, and actual values that vary.",
        lesson="overfitting",
    ),
    Metric(
        key="residual_sd",
        name="Residual SD",
        aliases=("standard deviation of the residuals",),
        formula="√(Σ(e − ē)² / (n − 1)), where e = y − ŷ",
        method=FromSums(lambda s: np.sqrt(ratio(_variation(s, "error") * s["rows"], s["weight"] * (s["rows"] - 1)))),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="how much the misses scatter once their average is removed.",
        prefer="to see what would remain if the bias were corrected.",
        misleads="on its own: a model that is always 100 too high scores 0.",
        lesson="residuals",
    ),
    Metric(
        key="correlation",
        name="Correlation",
        aliases=("Pearson's r",),
        formula="cov(y, ŷ) / (SD of y × SD of ŷ)",
        method=FromSums(_correlation),
        range=SIGNED_UNIT,
        direction=Direction.HIGHER,
        meaning="how closely actual and predicted values follow some straight line.",
        prefer="when predictions will be rescaled before use.",
        misleads="as accuracy: predictions that are all doubled or shifted score the same.",
        undefined="The actual or the predicted values do not vary.",
        lesson="correlation",
    ),
    Metric(
        key="sse",
        name="SSE",
        aliases=("sum of squared errors", "residual sum of squares", "RSS"),
        formula="Σ(y − ŷ)²",
        method=Total(lambda s: s["squared_error"]),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="the squared error that the model leaves.",
        prefer="as a step towards R² or an F test.",
        misleads="between data sets of different sizes. Some books call it SSR.",
        lesson="r-squared",
    ),
    Metric(
        key="ssr",
        name="SSR",
        aliases=("regression sum of squares", "explained sum of squares"),
        formula="Σ(ŷ − ȳ)²",
        method=Total(lambda s: _variation(s, "predicted") + ratio(s["error"] ** 2, s["weight"])),
        range=POSITIVE,
        direction=Direction.NONE,
        meaning="how far the predictions spread around the mean of the actual values.",
        prefer="for least squares with an intercept on its training rows, where SST = SSR + SSE.",
        misleads="anywhere else: wild predictions have a large SSR and explain nothing.",
        lesson="r-squared",
    ),
    Metric(
        key="sst",
        name="SST",
        aliases=("total sum of squares", "TSS"),
        formula="Σ(y − ȳ)²",
        method=Total(lambda s: _variation(s, "actual")),
        range=POSITIVE,
        direction=Direction.NONE,
        meaning="the squared error of always guessing the mean.",
        prefer="as the yardstick for SSE.",
        misleads="if taken for a property of the model: it is the same for all of them.",
        lesson="r-squared",
    ),
)
