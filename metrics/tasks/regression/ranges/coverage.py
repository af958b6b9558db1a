"""How often a model's intervals hold the truth, and its quantiles lie above it."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from metrics.base.arrays import Ints
from metrics.base.memo import memo
from metrics.base.text import exact
from metrics.inference.design import FEWEST_BLOCKS, time_steps
from metrics.inference.intervals import Estimate
from metrics.roles import Role
from metrics.scoring.metric import Metric
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.study import RegressionStudy

MOST_HORIZONS = 24
_SLIGHT = 0.2  # of the promised share of misses


class Reading(StrEnum):
    TOO_FEW = "too few"
    TOO_MANY = "too many"
    TIED = "tied"  # too many only if the values on a bound count
    UNDECIDED = "undecided"
    UNTESTED = "untested"

    @property
    def is_fault(self) -> bool:
        return self in (Reading.TOO_FEW, Reading.TOO_MANY)


@dataclass(frozen=True)
class Share:
    """Of the actual values, beside the share that was promised. Counts often fall on a bound, and may go either way."""

    promised: float | None
    with_ties: Estimate
    without_ties: Estimate

    @classmethod
    def of(cls, scorer: AmountScorer, promised: float | None, metrics: tuple[Metric, Metric]) -> "Share":
        return cls(promised, *map(scorer.estimate, metrics))

    @property
    def ties(self) -> float:
        return (self.with_ties.value or 0) - (self.without_ties.value or 0)

    @property
    def is_slight(self) -> bool:
        promised = self.promised or 0
        return abs((self.with_ties.value or 0) - promised) < _SLIGHT * (1 - promised)

    @property
    def reading(self) -> Reading:
        found = self.with_ties
        if self.promised is None or found.low is None or found.high is None:
            return Reading.UNTESTED
        if found.high < self.promised:
            return Reading.TOO_FEW
        if found.low <= self.promised:
            return Reading.UNDECIDED
        return Reading.TOO_MANY if (self.without_ties.low or 0) > self.promised else Reading.TIED


@dataclass(frozen=True)
class Horizon:
    label: str
    study: RegressionStudy
    has_few_times: bool  # so its intervals come from its series or rows, and say nothing of other times


@memo(most=2)
def horizons_of(study: RegressionStudy, models: tuple[str, ...]) -> list[Horizon]:
    """Each horizon, or runs of them where they are many. Empty unless there are several."""
    data, name = study.data.of_models(models), study.data.spec.column_for(Role.HORIZON)
    if name is None:
        return []
    column = data.table.column(name)
    numbers = column.numbers()
    places, count = time_steps(data.of_these_rows(numbers.values)) if numbers else (np.empty(0, np.int64), 0)
    if numbers is None or count < 2:
        return []
    steps, runs, found = data.of_these_rows(numbers.values), places // -(-count // MOST_HORIZONS), []
    for run in range(int(runs.max()) + 1):
        rows: Ints = np.flatnonzero(runs == run)
        part = data.take(rows)
        has_few_times = part.time is not None and time_steps(part.time.values)[1] < FEWEST_BLOCKS
        label = "–".join(map(exact, dict.fromkeys([float(steps[rows].min()), float(steps[rows].max())])))
        found.append(Horizon(label, study.of(replace(part, time=None) if has_few_times else part), has_few_times))
    return found
