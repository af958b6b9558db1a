"""A classifier on one set of rows."""

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, add_up, read_only
from metrics.base.memo import memo
from metrics.base.sums import Partition, Sums
from metrics.base.text import counted, exact
from metrics.scoring.metric import Metric, Needs, Ranked
from metrics.scoring.scorer import Scorer
from metrics.task_names import TaskName
from metrics.tasks.classification.catalogue import labels, probabilities
from metrics.tasks.classification.catalogue.binary import confusion_sums
from metrics.tasks.classification.ranks import Ranks

_COUNTS = ("hits", "misses", "false_alarms")


class ClassScorer(Scorer):
    def __init__(self, ranks: Ranks, blocks: Partition, threshold: float | None = None, tuned: bool = False) -> None:
        super().__init__(ranks.data, ranks.model, blocks)
        self.ranks = ranks
        self.is_binary = self.data.task == TaskName.BINARY
        self.has_threshold = self.is_binary and self.model.scores is not None
        self._tuned = tuned
        self._chosen = threshold if self.has_threshold else None

    @property
    def classes(self) -> tuple[str, ...]:
        """The names of the codes that this scorer uses."""
        return self.data.classes[::-1] if self.is_binary and self.data.positive == 0 else self.data.classes

    @memo
    def starting_threshold(self) -> float:
        return 0.5 if self.model.are_probabilities else self.ranks.binary().youden_threshold()

    @property
    def threshold(self) -> float | None:
        """None where the model's own labels stand."""
        if self._chosen is not None or not self.has_threshold or self.model.predicted is not None:
            return self._chosen
        return self.starting_threshold()

    @property
    def setting(self) -> float | None:
        return self.threshold

    @property
    def is_tuned(self) -> bool:
        return self._tuned or (self.threshold is not None and self._chosen is None and not self.model.are_probabilities)

    def rule(self, threshold: float) -> str:
        """Which rows a threshold flags, in terms of the column as it stands in the file."""
        if not self.model.is_mirrored:
            return f"{exact(threshold)} or more"
        return f"{exact(round(self.model.are_probabilities - threshold, 12))} or less"

    @memo
    def called(self) -> Ints:
        """The predicted class of each row."""
        scores, predicted = self.model.scores, self.model.predicted
        if scores is not None and self.threshold is not None:
            called = (scores >= self.threshold).view(np.int8)
        elif predicted is not None:
            called = 1 - predicted if self.is_binary and self.data.positive == 0 else predicted
        else:
            assert scores is not None
            called = scores.argmax(axis=0)
        read_only(called)
        return called

    def sums_at(self, threshold: float | Floats) -> Sums:
        """The confusion counts at any thresholds, by binary search."""
        ranking = self.ranks.binary()
        tp, fp = (counts[ranking.step_at(threshold)] for counts in (ranking.tp, ranking.fp))
        return confusion_sums(tp, fp, ranking.positives - tp, ranking.negatives - fp)

    @memo
    def matrix(self) -> Floats:
        """Rows are actual and columns predicted."""
        count = len(self.classes)
        if self.threshold is not None:
            sums = self.sums_at(self.threshold)
            return np.diag(sums["hits"]) + np.fliplr(np.diag(sums["misses"]))
        return add_up(self.ranks.actual() * count + self.called(), self.data.weights, count**2).reshape(count, count)

    def supplies(self, needs: Needs) -> bool:
        return {Needs.SCORES: self.model.scores is not None, Needs.PROBABILITIES: self.model.are_probabilities}.get(
            needs, True
        )

    def output(self, metric: Metric) -> Array | None:
        return self.called() if metric.needs == Needs.PREDICTIONS else self.model.scores

    def losses(self) -> Floats:
        return np.asarray(self.called() != self.ranks.actual(), np.float64)

    def sums_by(self, partition: Partition) -> Sums:
        counts = Sums(lambda _: self._counts(partition))  # one pass gives all three
        others = super().sums_by(partition)
        return Sums(lambda name: counts["all"][_COUNTS.index(name)] if name in _COUNTS else others[name])

    def _counts(self, partition: Partition) -> Floats:
        actual, called, weights = self.ranks.actual(), self.called(), self.data.weights
        shape = (partition.count, len(self.classes))
        wrong = actual != called
        cells = partition.codes * shape[1]
        by_actual = add_up(2 * (cells + actual) + wrong, weights, 2 * shape[0] * shape[1]).reshape(*shape, 2)
        if self.is_binary:
            false_alarms = by_actual[:, ::-1, 1]
        else:
            false_alarms = add_up(cells + called, wrong * (1 if weights is None else weights), shape[0] * shape[1])
        return np.stack([by_actual[..., 0], by_actual[..., 1], false_alarms.reshape(shape)])

    def _term(self, name: str, part: slice) -> Array:
        assert self.model.scores is not None
        return probabilities.TERMS[name](self.model.scores[..., part], self.ranks.actual()[part])

    def _special(self, metric: Metric) -> float:
        assert isinstance(metric.method, Ranked)
        return float(self.ranks.values(metric.method).mean())

    def _caveat(self, metric: Metric) -> str | None:
        if metric is probabilities.LOG_LOSS and self.model.scores is not None:
            certain = np.count_nonzero(probabilities.chance_of_class(self.model.scores, self.ranks.actual()) == 0)
            return (
                f"{counted(int(certain), 'row was', 'rows were')} certain and wrong, and clipped." if certain else None
            )
        absent = int(np.count_nonzero(self.ranks.class_rows() == 0))
        is_macro = metric in (labels.BALANCED_ACCURACY, *labels.CLASS_AVERAGES) or isinstance(metric.method, Ranked)
        if absent and is_macro:
            return f"Leaves out {counted(absent, 'class', 'classes')} with no actual rows."
        if self.is_tuned and metric.needs == Needs.PREDICTIONS and metric.ranks:
            return "At a threshold that was tuned on this same file, which flatters."
        return None


class RandomGuesser(ClassScorer):
    """Guessing labels at random in the class shares, scored by its expected counts."""

    def __init__(self, ranks: Ranks, blocks: Partition, shares: Floats) -> None:
        super().__init__(ranks, blocks)
        self._shares = shares[::-1] if self.is_binary and self.data.positive == 0 else shares
        self.has_threshold = False

    def output(self, metric: Metric) -> Array | None:
        return None if metric.needs == Needs.PREDICTIONS else self.model.scores

    def _counts(self, partition: Partition) -> Floats:
        count = len(self.classes)
        support = add_up(partition.codes * count + self.ranks.actual(), self.data.weights, partition.count * count)
        support = support.reshape(partition.count, count)
        others = support.sum(axis=1, keepdims=True) - support
        return np.stack([support * self._shares, support * (1 - self._shares), others * self._shares])
