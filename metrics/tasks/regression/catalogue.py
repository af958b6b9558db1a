"""Metrics for predicted amounts. A residual is actual − predicted."""

import numpy as np

from metrics.base.arrays import Floats, ratio
from metrics.base.sums import Sums
from metrics.base.text import counted
from metrics.scoring.catalogue import Catalogue
from metrics.scoring.estimators import FromSums, Mean, Total
from metrics.scoring.metric import ANY, POSITIVE, SIGNED_UNIT, UP_TO_ONE, Direction, Metric
from metrics.scoring.terms import ROWS, WEIGHT, Term
from metrics.tasks.regression import fields, terms
from metrics.tasks.regression.quantiles import LargestError, MedianError
from metrics.tasks.regression.ranges.catalogue import PINBALL_AT, RANGE_METRICS
from metrics.tasks.regression.scorer import PREDICTORS, AmountScorer
from metrics.tasks.regression.time.scaled import SCALED

# Each is a centred value and its square.
_ACTUAL = (terms.CENTRED_ACTUAL, terms.CENTRED_ACTUAL_SQUARED)
_PREDICTED = (terms.CENTRED_PREDICTED, terms.CENTRED_PREDICTED_SQUARED)
_ERROR = (terms.CENTRED_ERROR, terms.CENTRED_ERROR_SQUARED)


def _variation(s: Sums, of: tuple[Term, Term]) -> Floats:
    """The sum of squares around the mean: exactly zero for constant values, whatever the rounding."""
    total, squares = s[of[0]], s[of[1]]
    variation = squares - ratio(total**2, s[WEIGHT])
    return np.where(variation <= 1e-10 * squares, 0.0, variation)


def _zeros_left_out(scorer: AmountScorer) -> str | None:
    zeros = len(scorer.data) - int(np.count_nonzero(scorer.data.actual))
    return f"Leaves out {counted(zeros, 'row')} whose actual value is 0. WMAPE uses every row." if zeros else None


def _bias(s: Sums) -> Floats:
    """Errors that cancel give exactly zero, not the rounding that is left of them."""
    return ratio(np.where(np.abs(s[terms.ERROR]) <= 1e-13 * s[terms.ABSOLUTE_ERROR], 0.0, s[terms.ERROR]), s[WEIGHT])


def _unexplained(s: Sums) -> Floats:
    return ratio(s[terms.SQUARED_ERROR], _variation(s, _ACTUAL))


def _adjusted_r2(s: Sums) -> Floats:
    predictors = ratio(s[terms.PREDICTORS_IN_EACH_ROW], s[ROWS])
    return 1 - _unexplained(s) * ratio(s[ROWS] - 1, np.maximum(s[ROWS] - predictors - 1, 0))


def _correlation(s: Sums) -> Floats:
    covariation = s[terms.CENTRED_PRODUCT] - ratio(s[terms.CENTRED_ACTUAL] * s[terms.CENTRED_PREDICTED], s[WEIGHT])
    return np.clip(ratio(covariation, np.sqrt(_variation(s, _ACTUAL)) * np.sqrt(_variation(s, _PREDICTED))), -1, 1)


_ALL_EQUAL = "All the actual values are equal, so there is no variation to explain."
_ALL_ZERO = "Every actual value is zero."

_DECLARED = (
    Metric(
        key="rmse",
        name="RMSE",
        aliases=("root mean squared error",),
        formula="√(Σ(y − ŷ)² / n)",
        estimator=FromSums(lambda s: np.sqrt(ratio(np.maximum(s[terms.SQUARED_ERROR], 0), s[WEIGHT]))),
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
        estimator=Mean(terms.ABSOLUTE_ERROR),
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
        estimator=FromSums(lambda s: 1 - _unexplained(s)),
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
        estimator=Mean(terms.ABSOLUTE_ERROR, per=terms.ABSOLUTE_ACTUAL),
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
        estimator=FromSums(_bias),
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
        estimator=Mean(terms.SQUARED_ERROR),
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
        estimator=MedianError(),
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
        estimator=LargestError(),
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
        estimator=Mean(terms.ABSOLUTE_RELATIVE_ERROR, per=terms.NONZERO_ACTUAL),
        caveat=_zeros_left_out,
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
        estimator=Mean(terms.SYMMETRIC_ERROR),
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
        estimator=Mean(terms.RELATIVE_ERROR, per=terms.NONZERO_ACTUAL),
        caveat=_zeros_left_out,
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
        estimator=FromSums(_adjusted_r2),
        range=UP_TO_ONE,
        direction=Direction.HIGHER,
        needs=PREDICTORS,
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
        estimator=FromSums(lambda s: np.sqrt(ratio(_variation(s, _ERROR) * s[ROWS], s[WEIGHT] * (s[ROWS] - 1)))),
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
        estimator=FromSums(_correlation),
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
        estimator=Total(lambda s: s[terms.SQUARED_ERROR]),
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
        estimator=Total(lambda s: _variation(s, _PREDICTED) + ratio(s[terms.ERROR] ** 2, s[WEIGHT])),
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
        estimator=Total(lambda s: _variation(s, _ACTUAL)),
        range=POSITIVE,
        direction=Direction.NONE,
        meaning="the squared error of always guessing the mean.",
        prefer="as the yardstick for SSE.",
        misleads="if taken for a property of the model: it is the same for all of them.",
        lesson="r-squared",
    ),
)
METRICS = Catalogue(
    [*_DECLARED, fields.OBSERVED_TO_EXPECTED],
    [fields.TWEEDIE, PINBALL_AT],
    [*fields.ON_REQUEST, *SCALED, *RANGE_METRICS],
)
