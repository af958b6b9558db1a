"""What a classifier must beat. Both guesses are fitted on the scored rows, which makes them a little hard to beat."""

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, add_up
from metrics.base.memo import memo
from metrics.base.sums import Partition
from metrics.inference.design import Design
from metrics.scoring.metric import Metric, Need
from metrics.tasks.classification.outputs import Classes, LabelModel, ScoreModel
from metrics.tasks.classification.ranks import ManyClassRanks, TwoClassRanks
from metrics.tasks.classification.scorer import PROBABILITIES, SCORES, ClassScorer, LabelScorer, ScoreScorer


def baselines(data: Classes, design: Design) -> list[ClassScorer]:
    sizes = add_up(data.actual, data.weights, len(data.classes))
    labels = np.broadcast_to(np.int32(max(data.listed, key=sizes.__getitem__)), len(data))
    majority = LabelModel("majority class", labels, guess="always guessing the commonest class")
    return [LabelScorer(data, majority, design), _RandomGuesser(data, design, sizes / sizes.sum())]


class _RandomGuesser(ScoreScorer):
    """Its labels are drawn at random in the class shares, and scored by their expected counts."""

    has_losses = False

    def __init__(self, data: Classes, design: Design, shares: Floats) -> None:
        each_class = np.broadcast_to(shares[:, None], (len(shares), len(data)))
        scores = each_class[1] if data.is_binary else each_class
        model = ScoreModel("class shares", scores, are_probabilities=True, guess="guessing by the class shares")
        super().__init__(data, model, design, (TwoClassRanks if data.is_binary else ManyClassRanks)(data, scores))
        self._shares = shares

    def supplies(self, need: Need) -> bool:
        """Its scores count only where some model has scores to compare."""
        return need not in (SCORES, PROBABILITIES) or any(isinstance(model, ScoreModel) for model in self.data.models)

    def output(self, metric: Metric) -> Array | None:
        return None if metric.needs.reads_setting else self.scores

    def called(self) -> Ints:
        raise TypeError("A random guesser has no labels. Work a metric of labels out from `counts` or `looked_up`.")

    def looked_up(self, table: Floats) -> Floats:
        drawn = self._shares > 0
        return (table[:, drawn] @ self._shares[drawn])[self.data.actual]

    @memo
    def counts(self, partition: Partition) -> Floats:
        count = len(self.data.classes)
        support = add_up(partition.codes * count + self.data.actual, self.data.weights, partition.count * count)
        support = support.reshape(partition.count, count)
        others = support.sum(axis=1, keepdims=True) - support
        return np.stack([support * self._shares, support * (1 - self._shares), others * self._shares])
