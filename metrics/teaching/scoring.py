"""Scoring simulated rows with the machinery that scores a file."""

import math

import numpy as np
from numpy.typing import ArrayLike

from metrics.base.arrays import Floats
from metrics.base.sums import Partition, Sums
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.settings import Settings
from metrics.tasks.classification.task import BINARY
from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.tasks.regression.outputs import AmountModel, Amounts
from metrics.tasks.regression.study import RegressionStudy
from metrics.tasks.regression.task import REGRESSION
from metrics.teaching.picture import Readout

MODEL = "the model"
_METRICS = {**REGRESSION.metrics, **BINARY.metrics}


def amounts(actual: Floats, predicted: Floats, training: Amounts | None = None) -> Amounts:
    return Amounts("actual", actual, (AmountModel(MODEL, predicted),), training=training)


def evaluated(data: Amounts) -> RegressionEvaluation:
    return RegressionEvaluation(REGRESSION, RegressionStudy(data), Settings())


def each_case(actual: ArrayLike, predicted: ArrayLike) -> Sums:
    """The sums of many versions of the same rows at once. Broadcast together, the arguments are cases × rows."""
    truths, guesses = np.broadcast_arrays(np.asarray(actual, np.float64), np.asarray(predicted, np.float64))
    cases = Partition(np.repeat(np.arange(len(truths)), truths.shape[1]), len(truths))
    data = amounts(truths.flatten(), guesses.flatten())
    return RegressionStudy(data).scorer(MODEL).sums(cases)


def metric(key: str) -> Metric:
    return _METRICS[key]


def score(key: str, sums: Sums) -> Floats:
    with np.errstate(all="ignore"):
        return metric(key).of(sums)


def metric_readout(key: str, value: float | Floats | None, detail: str = "", label: str = "") -> Readout:
    about = metric(key)
    known = None if value is None or not math.isfinite(value) else float(value)
    why = about.undefined if known is None else detail
    return Readout(label or about.name, about.show(known), why, about.help, known)


def readouts_of(scorer: Scorer, *keys: str) -> list[Readout]:
    return [metric_readout(key, scorer.value(metric(key))) for key in keys]


def formulas_of(*keys: str) -> dict[str, str]:
    return {metric(key).name: metric(key).formula for key in keys}


def fitted_line(x: Floats, y: Floats) -> tuple[float, float]:
    """The least-squares slope and intercept."""
    centred = x - x.mean()
    slope = float(centred @ y / (centred @ centred))
    return slope, float(y.mean() - slope * x.mean())
