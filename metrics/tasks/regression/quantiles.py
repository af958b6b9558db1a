"""The median and the largest of the absolute errors, which are no functions of sums."""

import math
from functools import lru_cache

import numpy as np
from scipy import special

from metrics.base.arrays import Floats, Ints, add_up, count_below, median
from metrics.inference.bootstrap import spread_of, times_drawn
from metrics.inference.design import Design
from metrics.inference.intervals import Interval
from metrics.inference.spread import LEVEL, Spread
from metrics.scoring.estimators import Estimator
from metrics.tasks.regression.scorer import AmountScorer

_STEPS = 255
_STRIDE = 16  # steps


class LargestError(Estimator[AmountScorer]):
    has_interval = False

    def value(self, scorer: AmountScorer) -> float:
        return float(scorer.sorted_losses()[-1])


class MedianError(Estimator[AmountScorer]):
    def value(self, scorer: AmountScorer) -> float:
        if scorer.data.weights is not None:
            return median(scorer.losses(), scorer.data.weights)
        losses = scorer.sorted_losses()
        return float((losses[len(losses) // 2] + losses[(len(losses) - 1) // 2]) / 2)

    def interval(self, value: float, bounds: Interval, scorer: AmountScorer, design: Design) -> Interval | None:
        if design.is_plain:
            return _order_statistics(scorer.sorted_losses())
        return super().interval(value, bounds, scorer, design)

    def _spreads(self, scorer: AmountScorer, design: Design, is_paired: bool) -> list[Spread]:
        """Blocks drawn with replacement, since the jackknife fails for a quantile. The same draws serve every model."""
        ordered, found = scorer.sorted_losses(), []
        # Steps are finest at the median, where nearly all of the draws land.
        levels = 0.5 + np.sinh(np.linspace(-6, 6, _STEPS)) / (2 * math.sinh(6))
        steps = np.unique(ordered[np.round(np.clip(levels, 0, 1) * (len(ordered) - 1)).astype(np.int64)])
        step_of_row = count_below(steps, scorer.losses())
        for blocks in design.blockings:
            mass = add_up(blocks.codes * len(steps) + step_of_row, scorer.data.weights, blocks.count * len(steps))
            medians = steps[_halfway(times_drawn(blocks.count), mass.reshape(blocks.count, -1))]
            found.append(spread_of(medians, blocks.count))
        return found


def _halfway(draws: Floats, mass: Floats) -> Ints:
    """The step at which each draw of the blocks has half its mass. Strides first show which steps are in question."""
    strides = np.cumsum(draws @ np.add.reduceat(mass, np.arange(0, mass.shape[1], _STRIDE), axis=1), axis=1)
    half = strides[:, -1:] / 2
    places = np.count_nonzero(strides < half, axis=1)
    first, end = places.min() * _STRIDE, (places.max() + 1) * _STRIDE
    before = strides[:, [places.min() - 1]] if first else 0
    reached = before + np.cumsum(draws @ mass[:, first:end], axis=1)
    return np.asarray(first + np.count_nonzero(reached[:, :-1] < half, axis=1))


def _order_statistics(ordered: Floats) -> Interval | None:
    place = _last_safe_place(len(ordered))
    return None if place is None else (float(ordered[place]), float(ordered[-1 - place]))


@lru_cache(maxsize=16)
def _last_safe_place(count: int) -> int | None:
    nearby = np.arange(max(0, int(count / 2 - math.sqrt(count)) - 2), count // 2 + 1)
    safe = nearby[special.bdtr(nearby, count, 0.5) <= (1 - LEVEL) / 2]
    return int(safe[-1]) if len(safe) else None
