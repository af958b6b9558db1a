"""How a metric is worked out. An estimator owns its value, its interval, and any exact test."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

import numpy as np

from metrics.base.arrays import Floats, ratio
from metrics.base.sums import Partition, Sums
from metrics.inference.design import Design
from metrics.inference.intervals import Interval, Z, on_natural_scale, wilson
from metrics.inference.spread import Spread, Uncertainty, jackknife
from metrics.scoring.terms import WEIGHT, Term

if TYPE_CHECKING:
    from metrics.scoring.scorer import Scorer

Formula = Callable[[Sums], Floats]
Scored = TypeVar("Scored", bound="Scorer")


class Estimator(ABC, Generic[Scored]):
    has_interval = True

    @abstractmethod
    def value(self, scorer: Scored) -> float:
        """NaN where it is undefined."""

    def spreads(self, scorer: Scored, design: Design, is_paired: bool = False) -> list[Spread]:
        """One for each way of blocking the rows; none where there is no method, or the rows are too few."""
        found = self._spreads(scorer, design, is_paired) if design.has_enough else []
        return [one.widened(blocks) for one, blocks in zip(found, design.blockings, strict=False)]

    def interval(self, value: float, bounds: Interval, scorer: Scored, design: Design) -> Interval | None:
        if not design.has_enough:
            return None
        return self._from_spreads(value, bounds, scorer, design) or self._at_a_bound(value, bounds, scorer, design)

    def values_by(self, scorer: Scored, partition: Partition) -> Floats | None:
        """For all parts at once; None where each must be scored as a data set of its own."""
        return None

    def interval_caveat(self, scorer: Scored) -> str | None:
        return None

    def exact_p(self, a: Scored, b: Scored, design: Design) -> float | None:
        """Of the difference between two models, where a test exists that needs no approximation."""
        return None

    def _spreads(self, scorer: Scored, design: Design, is_paired: bool) -> list[Spread]:
        return []

    def _from_spreads(self, value: float, bounds: Interval, scorer: Scored, design: Design) -> Interval | None:
        uncertainty = Uncertainty.of(self.spreads(scorer, design))
        if uncertainty is None or _is_flat(value, bounds, uncertainty):
            return None
        return on_natural_scale(value, uncertainty.reach, bounds)

    def _at_a_bound(self, value: float, bounds: Interval, scorer: Scored, design: Design) -> Interval | None:
        """A perfect score has no spread, so it gets the interval of that many successes in a row."""
        if bounds not in ((0, 1), (-1, 1)) or value not in bounds:
            return None
        low, high = bounds
        ends = wilson((value - low) / (high - low), scorer.fewest_rows() * design.effective_share)
        return low + (high - low) * ends[0], low + (high - low) * ends[1]


class FromSums(Estimator["Scorer"]):
    """One formula over sums, which gives the value over all rows, and the jackknife over all blocks but one."""

    def __init__(self, formula: Formula) -> None:
        self.formula = formula

    def value(self, scorer: Scorer) -> float:
        with np.errstate(all="ignore"):
            return float(self.formula(scorer.totals()))

    def values_by(self, scorer: Scorer, partition: Partition) -> Floats:
        with np.errstate(all="ignore"):
            return self.formula(scorer.sums(partition))

    def _spreads(self, scorer: Scorer, design: Design, is_paired: bool) -> list[Spread]:
        return [jackknife(self.formula, scorer.sums(blocks)) for blocks in design.blockings]


class Mean(FromSums):
    def __init__(self, term: Term, per: Term = WEIGHT) -> None:
        super().__init__(lambda sums: ratio(sums[term], sums[per]))

    def _at_a_bound(self, value: float, bounds: Interval, scorer: Scorer, design: Design) -> Interval | None:
        return None  # its terms are sizes, not successes


class BareMean(Mean):
    """It describes the rows as they are, as a mean prediction does, and so has no interval."""

    has_interval = False


class Total(FromSums):
    """A count or a sum. It grows with the rows, so it has no interval."""

    has_interval = False

    def _spreads(self, scorer: Scorer, design: Design, is_paired: bool) -> list[Spread]:
        # A total, unlike a mean, shrinks with the block that is deleted.
        found = super()._spreads(scorer, design, is_paired)
        return [Spread(one.deviations * one.units / (one.units - 1), one.degrees, one.units) for one in found]


class Proportion(FromSums):
    def __init__(self, successes: Formula, trials: Formula) -> None:
        super().__init__(lambda sums: ratio(successes(sums), trials(sums)))
        self._trials = trials

    def interval(self, value: float, bounds: Interval, scorer: Scorer, design: Design) -> Interval | None:
        """Wilson's; with weights, groups or time, at the number of trials that the jackknife implies."""
        trials = float(self._trials(scorer.totals()) / scorer.totals()[WEIGHT]) * len(scorer.data)
        if design.is_plain:
            return wilson(value, trials)
        if not design.has_enough:
            return None
        trials *= design.effective_share
        uncertainty = Uncertainty.of(self.spreads(scorer, design))
        if uncertainty is not None and not _is_flat(value, bounds, uncertainty):
            trials = min(trials, value * (1 - value) / uncertainty.error**2)
        return wilson(value, trials, Z if uncertainty is None else uncertainty.quantile)


def _is_flat(value: float, bounds: Interval, uncertainty: Uncertainty) -> bool:
    return uncertainty.error <= 1e-12 * abs(value) or not bounds[0] < value < bounds[1]
