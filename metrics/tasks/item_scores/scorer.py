"""One model's item scores on one set of rows."""

import numpy as np

from metrics.base.arrays import Array, Floats, add_up
from metrics.base.memo import memo
from metrics.inference.design import Design
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.tasks.item_scores.outputs import ItemModel, ItemScores


class ItemScorer(Scorer):
    data: ItemScores

    def __init__(self, data: ItemScores, model: ItemModel, design: Design) -> None:
        super().__init__(data, model, design)
        self.scores = model.scores

    def output(self, metric: Metric) -> Array:
        return self.scores

    def losses(self) -> Floats:
        """How far each score is from the best in the file: 1 for a fail."""
        return np.abs(self.scores - self.data.scale.best)

    @memo
    def item_losses(self) -> Floats:
        """The mean over each item's tries, rounded so that their order cannot break a tie."""
        if not self.data.has_tries:
            return self.losses()
        items, count = self.data.items(), self.data.item_count
        return np.round(add_up(items, self.losses(), count) / add_up(items, None, count), 12)
