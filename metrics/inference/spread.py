"""The one mechanism: how much each block moves an estimate.

Every method ends in deviations whose squares sum to the variance. They line up across models, so
subtracting two models' deviations gives the paired test.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from scipy import special

from metrics.arrays import Floats, add_up, dot
from metrics.inference.design import FEWEST_BLOCKS, Blocks, Design
from metrics.scores import probabilities
from metrics.scores.class_scorer import ClassScorer
from metrics.scores.metric import ErrorQuantile, Metric, Ranked, Total
from metrics.scores.scorer import RegressionScorer, Scorer
from metrics.scores.sums import Sums

LEVEL = 0.95
_DRAWS = 500
_MEDIAN_STEPS = 255


@dataclass(frozen=True, eq=False)
class Spread:
    deviations: Floats
    degrees: float  # of freedom
    units: int  # how many independent pieces of evidence stand behind it

    @property
    def error(self) -> float:
        return math.sqrt(dot(self.deviations, self.deviations))

    def combined(self, other: "Spread", sign: int) -> "Spread":
        return Spread(self.deviations + sign * other.deviations, self.degrees, self.units)

    def widened(self, blocks: Blocks) -> "Spread":
        """With the allowance that groups and runs of time need, since they are neither normal nor independent."""
        if blocks.widening == 1 and blocks.most_degrees >= self.degrees:
            return self
        return Spread(self.deviations * blocks.widening, min(self.degrees, blocks.most_degrees), self.units)


@dataclass(frozen=True)
class Uncertainty:
    error: float
    degrees: float
    units: int
    others: tuple["Uncertainty", ...] = ()  # that a test must satisfy as well

    @classmethod
    def of(cls, spreads: list[Spread]) -> "Uncertainty | None":
        """With both groups and time: the widest of each alone and of their sum, less the row noise counted twice."""
        each = [cls(spread.error, spread.degrees, spread.units) for spread in spreads]
        if not each or not all(math.isfinite(one.error) for one in each):
            return None
        if len(each) == 1:
            return each[0]
        groups, time, _ = each
        shares = [one.error / (math.hypot(groups.error, time.error) or 1) for one in each]
        left = max(1 - shares[2] ** 2, 0)
        degrees = 1 / (shares[0] ** 4 / groups.degrees + shares[1] ** 4 / time.degrees or 1)  # Satterthwaite's
        both = cls(math.hypot(groups.error, time.error) * math.sqrt(left), degrees, min(groups.units, time.units))
        *others, widest = sorted((groups, time, both), key=lambda one: one.reach)
        return replace(widest, others=tuple(one for one in others if one.error))

    @property
    def quantile(self) -> float:
        return float(special.stdtrit(self.degrees, (1 + LEVEL) / 2))

    @property
    def reach(self) -> float:
        """Half the width of the interval."""
        return self.quantile * self.error

    def p_value(self, estimate: float) -> float:
        """Two-sided, against zero."""
        if estimate == 0:
            return 1.0
        if self.error <= 1e-9 * abs(estimate):  # every unit says the same, so all that is left is the sign test
            return min(1.0, 0.5 ** min(self.units - 1, 1000))
        own = float(2 * special.stdtr(self.degrees, -abs(estimate) / self.error))
        return max([own, *(other.p_value(estimate) for other in self.others)])


def jackknife(formula: Callable[[Sums], Floats], sums: Sums) -> Spread:
    """Delete one block at a time."""
    with np.errstate(all="ignore"):
        replicates = formula(sums.all_but_one())
        count = len(replicates)
        return Spread((replicates.mean() - replicates) * math.sqrt((count - 1) / count), count - 1, count)


def uncertainty_of(formula: Callable[[Sums], Floats], sums: list[Sums], design: Design) -> Uncertainty | None:
    """For a figure that is no metric. `sums` are by block, for each of the design's blockings."""
    return Uncertainty.of(
        [jackknife(formula, one).widened(blocks) for one, blocks in zip(sums, design.blockings, strict=True)]
    )


def spreads(metric: Metric, scorer: Scorer, design: Design, paired: bool = False) -> list[Spread]:
    """One for each way of blocking the rows; none where the metric has no method or the rows are too few."""
    found = _by_method(metric, scorer, design, paired)
    return [one.widened(blocks) for one, blocks in zip(found, design.blockings, strict=False)]


def _by_method(metric: Metric, scorer: Scorer, design: Design, paired: bool) -> list[Spread]:
    method = metric.method
    if not design.has_enough or scorer.value(metric) is None:
        return []
    if isinstance(method, Ranked):
        assert isinstance(scorer, ClassScorer)
        return _by_influence(method, scorer, design, paired)
    if isinstance(method, ErrorQuantile):
        assert isinstance(scorer, RegressionScorer)
        return list(_median_bootstrap(scorer, design)) if method.is_median else []
    found = [jackknife(method.formula, scorer.sums(blocks)) for blocks in design.blockings]
    if isinstance(method, Total):  # a total, unlike a mean, shrinks with the block that is deleted
        return [Spread(one.deviations * one.units / (one.units - 1), one.degrees, one.units) for one in found]
    return found


def _by_influence(method: Ranked, scorer: ClassScorer, design: Design, paired: bool) -> list[Spread]:
    rows = scorer.ranks.class_rows()
    scarcest = int(rows.min() if scorer.is_binary else len(scorer.data) - rows.max())
    if scarcest < 2:
        return []
    influence = scorer.ranks.influence(method, in_row_order=paired or not design.is_plain)
    degrees = math.inf if scarcest >= 10 else scarcest - 1
    if design.is_plain:
        return [Spread(influence, degrees, scarcest)]
    # The few groups at the top of one ranking decide its average precision, and influence understates their pull.
    kept = 2 / 3 if scorer.is_binary and method == probabilities.AVERAGE_PRECISION.method else 1
    return [
        Spread(
            add_up(blocks.codes, influence, blocks.count) * math.sqrt(blocks.count / (blocks.count - 1)),
            min(degrees, blocks.count - 1, max(FEWEST_BLOCKS - 1, kept * blocks.most_degrees)),
            min(scarcest, blocks.count),
        )
        for blocks in design.blockings
    ]


def _median_bootstrap(scorer: RegressionScorer, design: Design) -> Iterator[Spread]:
    """Blocks drawn with replacement, since the jackknife fails for a quantile. The same draws serve every model."""
    ordered = scorer.sorted_losses()
    # Steps are finest at the median, where nearly all of the draws land.
    levels = 0.5 + np.sinh(np.linspace(-6, 6, _MEDIAN_STEPS)) / (2 * math.sinh(6))
    steps = np.unique(ordered[np.round(np.clip(levels, 0, 1) * (len(ordered) - 1)).astype(np.int64)])
    step_of_row = np.searchsorted(steps, scorer.losses())
    for blocks in design.blockings:
        mass = add_up(blocks.codes * len(steps) + step_of_row, scorer.data.weights, blocks.count * len(steps))
        reached = np.cumsum(_times_drawn(blocks.count) @ mass.reshape(blocks.count, -1), axis=1)
        medians = steps[np.argmax(reached >= reached[:, -1:] / 2, axis=1)]
        scale = math.sqrt(blocks.count / (blocks.count - 1) / (_DRAWS - 1))
        yield Spread((medians - medians.mean()) * scale, blocks.count - 1, blocks.count)


@lru_cache(maxsize=3)
def _times_drawn(blocks: int) -> Floats:
    draws = np.random.default_rng(0).integers(blocks, size=(_DRAWS, blocks)) + blocks * np.arange(_DRAWS)[:, None]
    return add_up(draws.ravel(), None, draws.size).reshape(draws.shape)
