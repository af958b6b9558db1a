"""One model on one set of rows: its sums, and the value and interval of any metric."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

from metrics.base.arrays import Array, Floats
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.sums import Partition, Sums
from metrics.inference.design import Design
from metrics.inference.intervals import Estimate
from metrics.inference.spread import Spread
from metrics.intake.predictions import Model, Predictions
from metrics.scoring.metric import Metric, Need


class Scorer(ABC):
    has_losses = True  # a random guesser has none: it is scored by what it would get on average

    def __init__(self, data: Predictions, model: Model, design: Design) -> None:
        self.data = data
        self.model = model
        self.design = design
        self.name = model.name
        self.is_baseline = bool(model.guess)

    @property
    def setting(self) -> float | None:
        """The one number that can be chosen for each model, such as its threshold."""
        return None

    def supplies(self, need: Need) -> bool:
        return True

    def obstacle(self, metric: Metric) -> str | None:
        """Why the metric does not apply to this model on these rows."""
        if not self.supplies(metric.needs):
            return metric.needs.reason
        return metric.obstacle(self) if metric.obstacle else None

    @abstractmethod
    def output(self, metric: Metric) -> Array | None:
        """What the metric reads of the model. Two models with the same output are equivalent."""

    @abstractmethod
    def losses(self) -> Floats:
        """How wrong each row is, from 0 up."""

    def by_row(self, function: Callable[[Array, Array], Floats], reads_probabilities: bool) -> Floats:
        """A user's function of the actual and predicted values. Raises `InputError` where the model has none."""
        raise InputError("A metric of your own needs actual and predicted values, which these data lack.")

    def fewest_rows(self) -> int:
        """How many rows a perfect score rests on."""
        return len(self.data)

    @memo
    def sums(self, partition: Partition) -> Sums:
        return Sums(lambda term: term.summed(self, partition))

    @memo
    def totals(self) -> Sums:
        """Added up from the blocks, so that a score and its interval share one pass over the rows."""
        return self.sums(self.design.blockings[0]).total()

    @memo
    def value(self, metric: Metric) -> float | None:
        if self.obstacle(metric) is not None:
            return None
        value = metric.estimator.value(self)
        if 1 in (metric.range[1], metric.direction.ideal) and abs(value - 1) < 1e-13:  # perfect, but for rounding
            return 1.0
        return value + 0.0 if math.isfinite(value) else None  # adding 0.0 turns −0 into 0

    def note(self, metric: Metric) -> str | None:
        """Why the value is undefined, or what to know when reading it."""
        if (obstacle := self.obstacle(metric)) is not None:
            return obstacle
        if self.value(metric) is None:
            return metric.undefined
        return (metric.caveat and metric.caveat(self)) or self._caveat(metric)

    @memo
    def estimate(self, metric: Metric) -> Estimate:
        """The value with a 95% interval, which stays inside the metric's range and never has zero width."""
        value, note, estimator = self.value(metric), self.note(metric), metric.estimator
        if value is None or not estimator.has_interval:
            return Estimate(value, note=note)
        interval = estimator.interval(value, metric.range, self, self.design)
        if interval is None or not interval[0] < interval[1] or not all(map(math.isfinite, interval)):
            return Estimate(value, note=note or self._why_no_interval())
        low, high = max(metric.range[0], min(interval[0], value)), min(metric.range[1], max(interval[1], value))
        return Estimate(value, low, high, note or estimator.interval_caveat(self))

    def spreads(self, metric: Metric, is_paired: bool = False) -> list[Spread]:
        return [] if self.value(metric) is None else metric.estimator.spreads(self, self.design, is_paired)

    def spreads_by_fit(self, metric: Metric) -> list[Spread]:
        design = self.design.by_fit()
        return [] if design is None or self.value(metric) is None else metric.estimator.spreads(self, design, True)

    def _caveat(self, metric: Metric) -> str | None:
        """One that is due to this scorer, whatever the metric."""
        return None

    def _why_no_interval(self) -> str | None:
        if self.is_baseline:  # whose value is often fixed by construction
            return None
        why = "the rows are too alike, or one unit decides the value" if self.design.has_enough else "too few units"
        return f"No interval: {why}."
