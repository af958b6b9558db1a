"""A model's scores, sorted once for each class."""

from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Floats, Ints
from metrics.base.memo import memo
from metrics.intake.predictions import Model, Predictions
from metrics.scoring.metric import Ranked
from metrics.task_names import TaskName
from metrics.tasks.classification.catalogue import probabilities
from metrics.tasks.classification.ranking import Ranking


@dataclass(frozen=True, eq=False)
class Ranks:
    """A model's sorted scores. Kept apart from its threshold, so that moving that never sorts again."""

    data: Predictions
    model: Model

    @memo
    def actual(self) -> Ints:
        """Class codes, with a binary task's positive class as 1."""
        is_flipped = self.data.task == TaskName.BINARY and self.data.positive == 0
        return 1 - self.data.actual if is_flipped else self.data.actual

    @memo
    def class_rows(self) -> Ints:
        if self.data.task == TaskName.BINARY:
            positives = np.count_nonzero(self.actual())
            return np.array([len(self.data) - positives, positives])
        return np.bincount(self.actual(), minlength=len(self.data.classes))

    @memo
    def binary(self) -> Ranking:
        assert self.model.scores is not None
        return Ranking.of(self.model.scores, self.actual() == 1, self.data.weights)

    def against_rest(self, code: int) -> Ranking:
        """Not remembered for many classes, where a thousand rankings would fill the memory."""
        assert self.model.scores is not None
        if self.data.task == TaskName.BINARY:
            return self.binary()
        return Ranking.of(self.model.scores[code], self.actual() == code, self.data.weights)

    def ranked_classes(self) -> list[int]:
        return [1] if self.data.task == TaskName.BINARY else np.flatnonzero(self.class_rows()).tolist()

    def values(self, method: Ranked) -> Floats:
        """The metric for each of the ranked classes."""
        if self.data.task == TaskName.BINARY:
            return np.array([method.value(self.binary())])
        return self._each_class()[method][0]

    def influence(self, method: Ranked, in_row_order: bool) -> Floats:
        """A lone variance does not care about the order, and restoring it is the slow part."""
        if self.data.task != TaskName.BINARY:
            return self._each_class()[method][1]
        influence = method.influence(self.binary())
        return self.binary().unsorted(influence) if in_row_order else influence

    @memo
    def _each_class(self) -> dict[Ranked, tuple[Floats, Floats]]:
        """Every rank metric and its influence, while each class's sort is at hand."""
        codes = self.ranked_classes()
        methods = [metric.method for metric in probabilities.FOR_MANY_CLASSES if isinstance(metric.method, Ranked)]
        found = {method: (np.full(len(codes), np.nan), np.zeros(len(self.data))) for method in methods}
        for position, code in enumerate(codes if len(codes) > 1 else []):
            ranking = self.against_rest(code)
            for method, (values, influence) in found.items():
                values[position] = method.value(ranking)
                influence += ranking.unsorted(method.influence(ranking)) / len(codes)
        return found
