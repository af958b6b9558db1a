"""ROC and precision-recall curves, thinned for drawing."""

from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Floats, Ints, ratio
from metrics.base.memo import memo
from metrics.tasks.classification.ranking import Ranking
from metrics.tasks.classification.ranks import Ranks

POINT_BUDGET = 3_000  # for all the curves of one chart


@dataclass(frozen=True, eq=False)
class Curve:
    """From calling nothing positive to calling everything positive."""

    thresholds: Floats
    fpr: Floats
    recall: Floats
    precision: Floats
    auc: float
    average_precision: float
    prevalence: float
    is_thinned: bool

    @property
    def flagged(self) -> Floats:
        return self.prevalence * self.recall + (1 - self.prevalence) * self.fpr

    @property
    def lift(self) -> Floats:
        return self.precision / self.prevalence


def curve(ranking: Ranking, sharing_with: int = 1) -> Curve:
    steps = drawn_steps(ranking, min(600, POINT_BUDGET // sharing_with))
    tp, fp = ranking.tp[steps], ranking.fp[steps]
    precision = ratio(tp, tp + fp)
    precision[0] = precision[1]
    return Curve(
        np.append(np.inf, ranking.thresholds[steps[1:] - 1]),
        ratio(fp, ranking.negatives),
        ratio(tp, ranking.positives),
        precision,
        ranking.auc(),
        ranking.average_precision(),
        ranking.positives / (ranking.positives + ranking.negatives),
        len(steps) < len(ranking.tp),
    )


def drawn_steps(ranking: Ranking, most: int) -> Ints:
    """Positions spread evenly along both axes, with extra ones at the top, where precision moves fastest."""
    count = len(ranking.tp)
    if count <= most:
        return np.arange(count)
    along = [
        np.searchsorted(axis, np.linspace(0, axis[-1], 2 * most // 5, dtype=axis.dtype))
        for axis in (ranking.tp, ranking.fp)
    ]
    top = np.geomspace(1, count - 1, most // 5).astype(np.int64)
    return np.unique(np.minimum(np.concatenate([*along, top, [0, count - 1]]), count - 1))


@memo(most=32)
def class_curve(ranks: Ranks, code: int, sharing_with: int) -> Curve:
    return curve(ranks.against_rest(code), sharing_with)
