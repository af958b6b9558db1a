"""The estimators that classifiers need beyond sums."""

import math
from collections.abc import Callable

import numpy as np
import scipy  # which loads its submodules on first use

from metrics.base.arrays import Array, Floats
from metrics.base.text import counted
from metrics.inference.design import FEW_ROWS, FEWEST_BLOCKS, Blocks, Design
from metrics.inference.intervals import Interval, Z
from metrics.inference.significance import sign_test
from metrics.inference.spread import Spread
from metrics.scoring.estimators import Estimator, Proportion
from metrics.scoring.scorer import Scorer
from metrics.tasks.classification.ranks import AREA_UNDER_PRECISION, AREA_UNDER_ROC, RankStatistic
from metrics.tasks.classification.scorer import ClassScorer, ScoreScorer

_FEW_FOR_DELONG = 50


def absent_classes(scorer: ClassScorer) -> str | None:
    """The caveat of every average over classes."""
    absent = int(np.count_nonzero(scorer.data.class_rows() == 0))
    return f"Leaves out {counted(absent, 'class', 'classes')} with no actual rows." if absent else None


class ShareRight(Proportion):
    def exact_p(self, a: Scorer, b: Scorer, design: Design) -> float | None:
        """McNemar's, on the rows that only one of them gets right."""
        if not design.is_plain or not (a.has_losses and b.has_losses):
            return None
        return mcnemar(a.losses() - b.losses())


def mcnemar(gaps: Array) -> float:
    """`gaps` are below zero in the rows that only one model gets right, and above it for the other."""
    return sign_test(int(np.count_nonzero(gaps < 0)), int(np.count_nonzero(gaps > 0)))


def from_influence(
    influence: Floats, scarcest: int, design: Design, most_degrees: Callable[[Blocks], float] = lambda _: math.inf
) -> list[Spread]:
    """`scarcest` is the number of rows on the rarer side."""
    degrees = math.inf if scarcest >= 10 else scarcest - 1
    if design.is_plain:
        return [Spread(influence, degrees, scarcest)]
    return [
        Spread(
            blocks.totals(influence) * math.sqrt(blocks.count / (blocks.count - 1)),
            min(degrees, blocks.count - 1, most_degrees(blocks)),
            min(scarcest, blocks.count),
        )
        for blocks in design.blockings
    ]


class FromRanks(Estimator[ScoreScorer]):
    """From the order of the scores; with several classes, the mean over each class against the rest."""

    def __init__(self, statistic: RankStatistic) -> None:
        self.statistic = statistic

    def value(self, scorer: ScoreScorer) -> float:
        return float(scorer.ranks.values(self.statistic).mean())

    def _spreads(self, scorer: ScoreScorer, design: Design, is_paired: bool) -> list[Spread]:
        scarcest = int(len(scorer.data) - scorer.data.class_rows().max())
        if scarcest < 2:
            return []
        influence = scorer.ranks.influence(self.statistic, in_row_order=is_paired or not design.is_plain)
        return from_influence(influence, scarcest, design, lambda blocks: self._most_degrees(scorer, blocks))

    def _most_degrees(self, scorer: ScoreScorer, blocks: Blocks) -> float:
        return math.inf


class AveragePrecision(FromRanks):
    def __init__(self) -> None:
        super().__init__(AREA_UNDER_PRECISION)

    def _most_degrees(self, scorer: ScoreScorer, blocks: Blocks) -> float:
        """The few groups at the top of one ranking decide it, and their influence understates their pull."""
        return max(FEWEST_BLOCKS - 1, 2 / 3 * blocks.most_degrees) if scorer.data.is_binary else math.inf

    def interval_caveat(self, scorer: ScoreScorer) -> str | None:
        is_rough = scorer.data.class_rows()[scorer.ranks.ranked_classes()].min() < FEW_ROWS
        return f"Under {FEW_ROWS} positive rows: the interval is rough." if is_rough else None


class Auc(FromRanks):
    def __init__(self) -> None:
        super().__init__(AREA_UNDER_ROC)

    def interval(self, value: float, bounds: Interval, scorer: ScoreScorer, design: Design) -> Interval | None:
        """DeLong's. That is too narrow for a scarce class or a perfect score, so there Newcombe's widens it."""
        if not design.has_enough and not design.is_plain:
            return None
        usual = self._from_spreads(value, bounds, scorer, design) or self._at_a_bound(value, bounds, scorer, design)
        if not scorer.data.is_binary or (scorer.fewest_rows() >= _FEW_FOR_DELONG and 0 < value < 1):
            return usual
        negatives, positives = scorer.data.class_rows() * design.effective_share
        wide = _newcombe(value, negatives, positives)
        return (min(wide[0], usual[0]), max(wide[1], usual[1])) if usual and 0 < value < 1 else wide


def _newcombe(auc: float, negatives: float, positives: float) -> Interval:
    """The true values from which the observed AUC is within reach, by Newcombe's (2006) variance."""
    others = max(0, (negatives + positives) / 2 - 1)

    def beyond_reach(theta: float) -> float:
        spread = 1 + others * (1 - theta) / (2 - theta) + others * theta / (1 + theta)
        return (auc - theta) ** 2 - Z**2 * theta * (1 - theta) * spread / (negatives * positives)

    inside = min(max(auc, 1e-14), 1 - 1e-14)  # a perfect score is itself a root, but not the one that is wanted

    def edge(end: float) -> float:
        return float(scipy.optimize.brentq(beyond_reach, end, inside, xtol=1e-15)) if auc != end else end

    return edge(0.0), edge(1.0)
