"""A model of amounts on one set of rows. A residual is actual − predicted."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Array, Floats, read_only
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.inference.design import Design
from metrics.scoring.metric import Metric, Need
from metrics.scoring.scorer import Scorer
from metrics.tasks.regression.outputs import AmountModel, Amounts

PREDICTORS = Need("Needs the number of predictors.", reads_setting=True, can_be_given=True)
DATES = Need("Needs a time column.")


@dataclass(frozen=True, eq=False, kw_only=True)
class OtherOutputs(Need):
    """Of a metric that reads a model's quantiles in place of its predictions."""

    of: Callable[[AmountModel], list[Floats] | None]  # None for a model that lacks them


class AmountScorer(Scorer):
    data: Amounts
    model: AmountModel

    def __init__(self, data: Amounts, model: AmountModel, design: Design, predictors: float | None = None) -> None:
        super().__init__(data, model, design)
        self.predicted = model.predicted
        self.predictors = predictors
        self.unmasked = data  # the rows with their own weights, where some were given none to leave them out

    @property
    def setting(self) -> float | None:
        return self.predictors

    def supplies(self, need: Need) -> bool:
        if isinstance(need, OtherOutputs):
            return need.of(self.model) is not None
        if need is DATES:
            return self.data.time is not None
        return need is not PREDICTORS or self.predictors is not None

    def output(self, metric: Metric) -> Array | None:
        if isinstance(metric.needs, OtherOutputs):
            return np.array(metric.needs.of(self.model))
        return None if metric.needs is PREDICTORS else self.predicted

    def residuals(self) -> Floats:
        return self.data.actual - self.predicted

    def by_row(self, function: Callable[[Array, Array], Floats], reads_probabilities: bool) -> Floats:
        if reads_probabilities:
            raise InputError("Needs probabilities, and these are amounts.")
        return function(self.data.actual, self.predicted)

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
        ends = [end for values in (self.data.actual, self.predicted) for end in (values.min(), values.max())]
        return 4 * float(np.spacing(max(abs(float(end)) for end in ends)))

    @memo
    def centres(self) -> tuple[float, float]:
        """The mean actual and predicted amounts."""
        weights = self.data.weights
        return float(np.average(self.data.actual, weights=weights)), float(np.average(self.predicted, weights=weights))
