"""The estimators of Gini and KS, which say how far apart two classes' scores lie."""

import math
from dataclasses import replace

import numpy as np
from scipy import special

from metrics.base.arrays import Floats, Ints, add_up, ratio
from metrics.base.memo import memo
from metrics.inference.bootstrap import spread_of, times_drawn
from metrics.inference.design import Blocks, Design
from metrics.inference.intervals import Interval, Z, on_natural_scale
from metrics.inference.significance import ALPHA
from metrics.inference.spread import Spread, Uncertainty
from metrics.scoring.estimators import Estimator
from metrics.tasks.classification.catalogue.probabilities import AUC
from metrics.tasks.classification.ranking import Ranking
from metrics.tasks.classification.scorer import ScoreScorer

_CUTS = 100  # for each class, at which the bootstrap looks for the largest gap


class Gini(Estimator[ScoreScorer]):
    """AUC on another scale, so the two always give the same verdict."""

    def value(self, scorer: ScoreScorer) -> float:
        return 2 * AUC.estimator.value(scorer) - 1

    def interval(self, value: float, bounds: Interval, scorer: ScoreScorer, design: Design) -> Interval | None:
        auc = scorer.estimate(AUC)
        return None if auc.low is None or auc.high is None else (2 * auc.low - 1, 2 * auc.high - 1)

    def spreads(self, scorer: ScoreScorer, design: Design, is_paired: bool = False) -> list[Spread]:
        return [replace(one, deviations=2 * one.deviations) for one in AUC.estimator.spreads(scorer, design, is_paired)]


class LargestGap(Estimator[ScoreScorer]):
    def value(self, scorer: ScoreScorer) -> float:
        ranking = scorer.ranks.against_rest(1)
        return float(_gaps(ranking.tp, ranking.fp).max())

    def exact_p(self, a: ScoreScorer, b: ScoreScorer, design: Design) -> float | None:
        """Against a constant score it is Kolmogorov and Smirnov's test, since noise alone gives a KS above 0."""
        varying = [one for one in (a, b) if len(one.ranks.against_rest(1).thresholds) > 1]
        return self._p_of_noise(varying[0], design) if len(varying) == 1 else None

    def _p_of_noise(self, scorer: ScoreScorer, design: Design) -> float | None:
        if (of_auc := Uncertainty.of(scorer.spreads(AUC))) is None:
            return None
        by_rows = math.sqrt((1 / scorer.data.class_rows()).sum() / design.effective_share)
        by_blocks = 0 if design.is_plain else math.sqrt(12) * of_auc.reach / Z  # for noise, the two are equal
        return float(special.kolmogorov(self.value(scorer) / max(by_rows, by_blocks)))

    def _spreads(self, scorer: ScoreScorer, design: Design, is_paired: bool) -> list[Spread]:
        if scorer.fewest_rows() < 2:
            return []
        most = scorer.fewest_rows() - 1
        found = [spread_of(_excess(scorer, blocks), blocks.count) for blocks in design.blockings]
        return [replace(one, degrees=min(one.degrees, most)) for one in found]

    def _from_spreads(self, value: float, bounds: Interval, scorer: ScoreScorer, design: Design) -> Interval | None:
        """It reaches further down than up, since the best of many cuts flatters."""
        uncertainty = Uncertainty.of(self.spreads(scorer, design))
        if uncertainty is None or value in bounds:
            return None
        high, error = on_natural_scale(value, uncertainty.reach, bounds)[1], uncertainty.error
        if (self._p_of_noise(scorer, design) or 0) >= ALPHA:
            return 0.0, high
        flattery = error * min(1, error / value) ** (1 / 3)  # that of a maximum falls as n^(−2/3)
        scarcity = value * Z**2 / (2 * scorer.fewest_rows() * design.effective_share)  # as Wilson's pull to the middle
        return value - uncertainty.reach - flattery - scarcity, high

    def _at_a_bound(self, value: float, bounds: Interval, scorer: ScoreScorer, design: Design) -> Interval | None:
        return super()._at_a_bound(value, bounds, scorer, design) if value else None  # a constant score has no luck


def _gaps(tp: Floats, fp: Floats) -> Floats:
    """From running totals along the last axis."""
    return np.abs(ratio(tp, tp[..., -1:]) - ratio(fp, fp[..., -1:]))


def _cuts(ranking: Ranking) -> Ints:
    """Steps that are evenly spaced within each class, with the best one and the last."""
    levels = np.linspace(0, 1, _CUTS)
    spaced = [np.searchsorted(running, levels * running[-1]) for running in (ranking.tp, ranking.fp)]
    return np.unique(np.concatenate([*spaced, [_gaps(ranking.tp, ranking.fp).argmax(), len(ranking.thresholds)]]))


@memo
def _excess(scorer: ScoreScorer, blocks: Blocks) -> Floats:
    """Each draw's KS less that of the rows themselves. A draw that lacks a class counts as no different."""
    ranking, data = scorer.ranks.against_rest(1), scorer.data
    cuts = _cuts(ranking)
    cut_of_row = ranking.unsorted(np.searchsorted(cuts, ranking.steps).astype(np.float64)).astype(np.int64)
    cells = (2 * blocks.codes + data.actual) * len(cuts) + cut_of_row
    mass = add_up(cells, data.weights, 2 * blocks.count * len(cuts)).reshape(blocks.count, -1)
    running = np.cumsum((times_drawn(blocks.count) @ mass).reshape(-1, 2, len(cuts)), axis=-1)
    drawn: Floats = _gaps(running[:, 1], running[:, 0]).max(axis=-1)
    return np.nan_to_num(drawn - float(_gaps(ranking.tp, ranking.fp).max()))
