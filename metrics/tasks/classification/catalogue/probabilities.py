"""Metrics for scores and probabilities, which need no threshold."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from metrics.base.arrays import Floats, Ints
from metrics.base.text import counted
from metrics.scoring.estimators import Mean
from metrics.scoring.metric import POSITIVE, UNIT, Direction, Metric
from metrics.scoring.terms import row_term
from metrics.tasks.classification.catalogue.estimators import Auc, AveragePrecision, absent_classes
from metrics.tasks.classification.scorer import PROBABILITIES, SCORES, ScoreScorer

EPSILON = float(np.finfo(np.float64).eps)


def chance_of_class(probabilities: Floats, actual: Ints) -> Floats:
    """`probabilities` are the positive class's (with `actual` 0 or 1), or classes × rows."""
    if probabilities.ndim == 1:
        return np.abs(probabilities - (1 - actual))
    return probabilities[actual, np.arange(len(actual))]


def surprise(probabilities: Floats, actual: Ints) -> Floats:
    return -np.log(np.clip(chance_of_class(probabilities, actual), EPSILON, 1))


def squared_miss(probabilities: Floats, actual: Ints) -> Floats:
    if probabilities.ndim == 1:
        return (probabilities - actual) ** 2
    squares: Floats = np.einsum("cr,cr->r", probabilities, probabilities)
    return np.maximum(squares - 2 * chance_of_class(probabilities, actual) + 1, 0)


def _mean(of_rows: Callable[[Floats, Ints], Floats]) -> Mean:
    return Mean(row_term(lambda scorer, part: of_rows(scorer.scores[..., part], scorer.data.actual[part])))


def _clipped_rows(scorer: ScoreScorer) -> str | None:
    certain = int(np.count_nonzero(chance_of_class(scorer.scores, scorer.data.actual) == 0))
    return f"{counted(certain, 'row was', 'rows were')} certain and wrong, and clipped." if certain else None


_ONE_CLASS = "Only one class occurs among the actual values."

AUC = Metric(
    key="auc",
    name="AUC",
    aliases=("ROC AUC", "area under the ROC curve", "c-statistic"),
    formula="P(a positive scores above a negative), with half credit for ties",
    estimator=Auc(),
    caveat=absent_classes,
    range=UNIT,
    direction=Direction.HIGHER,
    needs=SCORES,
    meaning="the chance that a random positive row scores above a random negative one. Guessing scores 0.5.",
    prefer="to compare rankings before a threshold is chosen.",
    misleads="when positives are rare, where a high value can hide poor precision. It is blind to calibration.",
    undefined=_ONE_CLASS,
    lesson="threshold",
)
AVERAGE_PRECISION = Metric(
    key="average_precision",
    name="Average precision",
    aliases=("AP", "area under the precision-recall curve", "PR AUC"),
    formula="Σ (step in recall × precision) over the thresholds, tied scores forming one",
    estimator=AveragePrecision(),
    caveat=absent_classes,
    range=UNIT,
    direction=Direction.HIGHER,
    needs=SCORES,
    meaning="precision averaged over every level of recall. Guessing scores the prevalence.",
    prefer="when positives are rare and the top of the ranking matters.",
    misleads="between data sets with different prevalence, and with few positives.",
    undefined=_ONE_CLASS,
    lesson="threshold",
)
LOG_LOSS = Metric(
    key="log_loss",
    name="Log loss",
    aliases=("cross-entropy", "negative log-likelihood"),
    formula="mean of −ln(probability given to the actual class), clipped at machine epsilon",
    estimator=_mean(surprise),
    caveat=_clipped_rows,
    range=POSITIVE,
    direction=Direction.LOWER,
    needs=PROBABILITIES,
    meaning="the average surprise at what happened. It rewards honest probabilities.",
    prefer="when the probabilities themselves are used, and confident mistakes are costly.",
    misleads="with rounded probabilities: one row that is certain and wrong adds 36 to the sum.",
    lesson="likelihood",
)
BRIER = Metric(
    key="brier",
    name="Brier score",
    formula="mean of (probability − outcome)²",
    estimator=_mean(squared_miss),
    is_named_after_someone=True,
    range=UNIT,
    direction=Direction.LOWER,
    needs=PROBABILITIES,
    meaning="the mean squared error of the probabilities.",
    prefer="to judge probabilities without letting one confident mistake dominate.",
    misleads="when a class is rare: guessing the class shares already scores near 0.",
    lesson="likelihood",
)

_EACH_CLASS = " Computed for each class that occurs against the rest, then averaged."
FOR_MANY_CLASSES = (
    replace(AUC, meaning=AUC.meaning + _EACH_CLASS),
    replace(AVERAGE_PRECISION, meaning=AVERAGE_PRECISION.meaning + _EACH_CLASS),
    LOG_LOSS,
    replace(BRIER, formula="mean of Σ over the classes (probability − outcome)²", range=(0.0, 2.0)),
)
