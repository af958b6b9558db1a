"""One model on one set of rows: its sums, and the value of any metric."""

from abc import ABC, abstractmethod

import numpy as np

from metrics.base.arrays import Array, Floats, add_up, median, read_only, weighted
from metrics.base.memo import memo
from metrics.base.sums import Partition, Sums
from metrics.base.text import counted
from metrics.intake.predictions import Model, Predictions
from metrics.scoring.metric import ErrorQuantile, FromSums, Metric, Needs, Proportion
from metrics.tasks.regression import catalogue as regression


class Scorer(ABC):
    def __init__(self, data: Predictions, model: Model, blocks: Partition) -> None:
        """Totals are added up from `blocks`, so that a score and its interval share one pass over the rows."""
        self.data = data
        self.model = model
        self.name = model.name
        self._blocks = blocks

    @memo
    def sums(self, partition: Partition) -> Sums:
        return self.sums_by(partition)

    def sums_by(self, partition: Partition) -> Sums:
        """Like `sums`, for a partition that is used once and should not be remembered."""
        return Sums(lambda name: self._sum(name, partition))

    @memo
    def totals(self) -> Sums:
        return self.sums(self._blocks).total()

    @memo
    def value(self, metric: Metric) -> float | None:
        if not self.supplies(metric.needs):
            return None
        method = metric.method
        with np.errstate(all="ignore"):
            value = (
                float(method.formula(self.totals()))
                if isinstance(method, FromSums | Proportion)
                else self._special(metric)
            )
        if metric.range[1] == 1 and abs(value - 1) < 1e-13:  # perfect, but for rounding
            return 1.0
        return value + 0.0 if np.isfinite(value) else None  # adding 0.0 turns −0 into 0

    def note(self, metric: Metric) -> str | None:
        """Why the value is undefined, or what to know when reading it."""
        if not self.supplies(metric.needs):
            return metric.needs.value
        return metric.undefined if self.value(metric) is None else self._caveat(metric)

    def _sum(self, name: str, partition: Partition) -> Floats:
        weights = self.data.weights
        if name in ("rows", "weight"):
            return add_up(partition.codes, weights if name == "weight" else None, partition.count)
        total = np.zeros(partition.count)
        for part in partition.chunks():
            terms = weighted(self._term(name, part), None if weights is None else weights[part])
            total += add_up(partition.codes[part], terms, partition.count)
        return total

    @property
    @abstractmethod
    def setting(self) -> float | None:
        """The model's number of predictors, or its threshold."""

    @abstractmethod
    def supplies(self, needs: Needs) -> bool: ...

    @abstractmethod
    def output(self, metric: Metric) -> Array | None:
        """What the metric reads of the model. Two models with the same output are equivalent."""

    @abstractmethod
    def losses(self) -> Floats:
        """How wrong each row is: the absolute error, or 1 for a wrong label."""

    @abstractmethod
    def _term(self, name: str, part: slice) -> Array: ...

    @abstractmethod
    def _special(self, metric: Metric) -> float:
        """The value of a metric that is not a function of sums."""

    @abstractmethod
    def _caveat(self, metric: Metric) -> str | None: ...


class RegressionScorer(Scorer):
    def __init__(self, data: Predictions, model: Model, blocks: Partition, predictors: float | None = None) -> None:
        super().__init__(data, model, blocks)
        assert model.predicted is not None
        self.predicted: Floats = model.predicted
        self.predictors = predictors

    @property
    def setting(self) -> float | None:
        return self.predictors

    def supplies(self, needs: Needs) -> bool:
        return needs != Needs.PREDICTORS or self.predictors is not None

    def output(self, metric: Metric) -> Array | None:
        return None if metric.needs == Needs.PREDICTORS else self.predicted

    def residuals(self) -> Floats:
        return np.asarray(self.data.actual - self.predicted)

    def losses(self) -> Floats:
        residuals = self.residuals()
        return np.abs(residuals, out=residuals)

    @memo
    def sorted_losses(self) -> Floats:
        losses = self.losses()
        losses.sort()
        read_only(losses)
        return losses

    @memo
    def rounding(self) -> float:
        """Residuals closer together than this differ only by the rounding of their operands."""
        sizes = [
            abs(float(end)) for values in (self.data.actual, self.predicted) for end in (values.min(), values.max())
        ]
        return 4 * float(np.spacing(max(sizes)))

    @memo
    def _centres(self) -> tuple[float, float]:
        return float(np.average(self.data.actual, weights=self.data.weights)), float(
            np.average(self.predicted, weights=self.data.weights)
        )

    def _sum(self, name: str, partition: Partition) -> Floats:
        if name == "predictors":  # as a sum over rows, so that it survives adding and removing blocks
            return (self.predictors or 0) * super()._sum("rows", partition)
        return super()._sum(name, partition)

    def _term(self, name: str, part: slice) -> Array:
        return regression.TERMS[name](regression.Rows(self.data.actual[part], self.predicted[part], *self._centres()))

    def _special(self, metric: Metric) -> float:
        assert isinstance(metric.method, ErrorQuantile)
        if metric.method.is_median and self.data.weights is not None:
            return median(self.losses(), self.data.weights)
        losses = self.sorted_losses()
        return float(
            (losses[len(losses) // 2] + losses[(len(losses) - 1) // 2]) / 2 if metric.method.is_median else losses[-1]
        )

    def _caveat(self, metric: Metric) -> str | None:
        zeros = len(self.data) - np.count_nonzero(self.data.actual) if metric.key in ("mape", "mpe") else 0
        return (
            f"Leaves out {counted(int(zeros), 'row')} whose actual value is 0. WMAPE uses every row." if zeros else None
        )
