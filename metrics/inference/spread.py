"""The one mechanism: how much each block moves an estimate.

Every method ends in deviations whose squares sum to the variance. They line up across models, so
subtracting two models' deviations gives the paired test.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from metrics.base.arrays import Floats, dot
from metrics.base.sums import Sums
from metrics.inference.design import Blocks, Design

LEVEL = 0.95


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
    others: tuple["Uncertainty", ...] = ()  # narrower ways to measure it; a p-value is the largest of them all

    @classmethod
    def of(cls, spreads: list[Spread]) -> "Uncertainty | None":
        """With both groups and time: the widest of each alone and of their sum, less the row noise counted twice."""
        each = [cls(spread.error, spread.degrees, spread.units) for spread in spreads]
        if not each or not all(math.isfinite(one.error) for one in each):
            return None
        if len(each) == 1:
            return each[0]
        groups, time, rows = each
        both = groups.plus(time)
        both = replace(both, error=both.error * math.sqrt(max(1 - (rows.error / (both.error or 1)) ** 2, 0)))
        *others, widest = sorted((groups, time, both), key=lambda one: one.reach)
        return replace(widest, others=tuple(one for one in others if one.error))

    def plus(self, other: "Uncertainty") -> "Uncertainty":
        """Of the sum of two independent errors, with Satterthwaite's degrees of freedom."""
        error = math.hypot(self.error, other.error)
        degrees = 1 / (sum((one.error / (error or 1)) ** 4 / one.degrees for one in (self, other)) or 1e-300)
        return Uncertainty(error, degrees, min(self.units, other.units))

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
