"""Metrics for amounts that particular fields expect: counts, claims and sales, which are never negative."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy import special

from metrics.base.arrays import Floats, ratio
from metrics.base.memo import memo
from metrics.base.sums import Sums
from metrics.base.text import counted
from metrics.scoring.catalogue import Factory
from metrics.scoring.estimators import FromSums, Mean
from metrics.scoring.metric import POSITIVE, Direction, Metric
from metrics.scoring.terms import WEIGHT, Term, of_truth
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.terms import amount_term

# The values that a metric cannot take: in words, and as a test.
Barred = tuple[str, Callable[[Floats], np.ndarray]]
_NONE: Barred = ("", lambda values: np.zeros(len(values), bool))
_NEGATIVE: Barred = ("negative", lambda values: values < 0)
_NOT_POSITIVE: Barred = ("0 or less", lambda values: values <= 0)
_NO_LOGARITHM: Barred = ("−1 or less", lambda values: values <= -1)


@memo
def _outside(scorer: AmountScorer, actual: Barred, predicted: Barred) -> str | None:
    sides = (("actual value", scorer.data.actual, actual), ("prediction", scorer.predicted, predicted))
    for noun, values, (words, test) in sides:
        if count := int(np.count_nonzero(test(values))):
            return f"{counted(count, f'{noun} is', f'{noun}s are')} {words}, which this metric cannot take."
    return None


def _within(loss: Callable[[Floats, Floats], Floats], actual: Barred, predicted: Barred) -> Term:
    """A barred row leaves its part of the data undefined."""
    return amount_term(
        lambda rows: np.where(
            actual[1](rows.actual) | predicted[1](rows.predicted), np.nan, loss(rows.actual, rows.predicted)
        )
    )


def _unit_deviance(y: Floats, mean: Floats, power: float) -> Floats:
    if power == 0:
        return (y - mean) ** 2
    if power == 1:
        half = special.xlogy(y, y / mean) - y + mean
    elif power == 2:
        half = np.log(mean / y) + y / mean - 1
    else:
        one, two = 1 - power, 2 - power
        half = np.maximum(y, 0) ** two / (one * two) - y * mean**one / one + mean**two / two
    return np.where(y == mean, 0.0, 2 * np.maximum(half, 0))


def _tweedie(power: float) -> Metric:
    if 0 < power < 1:
        raise ValueError("No Tweedie distribution has a power between 0 and 1.")
    actual = _NONE if power <= 0 else _NEGATIVE if power < 2 else _NOT_POSITIVE
    predicted = _NOT_POSITIVE if power else _NONE
    return Metric(
        key="tweedie",
        name=f"Tweedie deviance at {power:.15g}",
        is_named_after_someone=True,
        formula="mean of 2·(y^(2−P) / ((1−P)(2−P)) − y·ŷ^(1−P) / (1−P) + ŷ^(2−P) / (2−P))",
        estimator=Mean(_within(lambda y, mean: _unit_deviance(y, mean, power), actual, predicted)),
        obstacle=lambda scorer: _outside(scorer, actual, predicted),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="the average miss where the variance grows as the mean to a power P: 0 is MSE, 1 Poisson and 2 gamma.",
        prefer="with P between 1 and 2 for amounts that are often exactly zero, such as the cost of claims.",
        misleads="between powers or units, which change its scale.",
        undefined="It is too large to work out.",
        lesson="likelihood",
    )


TWEEDIE = Factory("tweedie", _tweedie, 1.5, "Power", 0.1)
_SQUARED_LOG_ERROR = _within(lambda y, mean: (np.log1p(y) - np.log1p(mean)) ** 2, _NO_LOGARITHM, _NO_LOGARITHM)

ON_REQUEST = (
    Metric(
        key="rmsle",
        name="RMSLE",
        aliases=("root mean squared logarithmic error",),
        formula="√(Σ(ln(1 + y) − ln(1 + ŷ))² / n)",
        estimator=FromSums(lambda s: np.sqrt(ratio(np.maximum(s[_SQUARED_LOG_ERROR], 0), s[WEIGHT]))),
        obstacle=lambda scorer: _outside(scorer, _NO_LOGARITHM, _NO_LOGARITHM),
        range=POSITIVE,
        direction=Direction.LOWER,
        meaning="RMSE on the scale of logarithms, so that a miss counts by its ratio. 0.1 is a miss of about 10%.",
        prefer="when amounts span orders of magnitude and may be zero.",
        misleads="when predictions are added up: it favours those below the mean. It also changes with the unit.",
        lesson="percentage-errors",
    ),
    replace(
        _tweedie(1),
        key="poisson_deviance",
        name="Poisson deviance",
        formula="mean of 2·(y·ln(y / ŷ) − y + ŷ)",
        meaning="the average miss where the variance grows with the mean, as it does for counts.",
        prefer="for counts and frequencies, such as claims or visits.",
        misleads="when a prediction is near 0 and the event happens: that one row can dominate.",
    ),
    replace(
        _tweedie(2),
        key="gamma_deviance",
        name="Gamma deviance",
        is_named_after_someone=False,
        formula="mean of 2·(ln(ŷ / y) + y / ŷ − 1)",
        meaning="the average miss where errors grow in proportion to the amount. It has no unit.",
        prefer="for positive, skewed amounts, such as the size of a claim.",
        misleads="when a prediction is far too low, which costs much more than one as many times too high.",
    ),
)

_OBSERVED = of_truth(amount_term(lambda rows: rows.actual))
_EXPECTED = amount_term(lambda rows: rows.predicted)


def _observed_to_expected(s: Sums) -> Floats:
    return np.where((s[_OBSERVED] >= 0) & (s[_EXPECTED] > 0), ratio(s[_OBSERVED], s[_EXPECTED]), np.nan)


_NO_TOTALS = "Needs predictions that add up to more than 0, and actual values that add up to 0 or more."
OBSERVED_TO_EXPECTED = Metric(
    key="observed_to_expected",
    name="Observed to expected",
    aliases=("O/E", "actual to expected"),
    formula="Σy / Σŷ",
    estimator=FromSums(_observed_to_expected),
    obstacle=lambda scorer: _NO_TOTALS if np.isnan(_observed_to_expected(scorer.totals())) else None,
    range=POSITIVE,
    direction=Direction.NEAREST_ONE,
    meaning="the actual total over the predicted total. Above 1, the model under-predicts.",
    prefer="to check the overall level of counts or costs, in all rows or in one group or period.",
    misleads="as a measure of accuracy, since misses cancel; and for amounts that can be negative.",
    lesson="residuals",
)
