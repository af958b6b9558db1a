"""A classifier on one set of rows: one of labels alone, one with scores, and one whose scores are cut in two."""

from abc import abstractmethod
from collections.abc import Callable

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, add_up, read_only, weighted
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.sums import Partition, Sums
from metrics.base.text import exact, listing
from metrics.inference.design import Design
from metrics.scoring.metric import Metric, Need
from metrics.scoring.scorer import Scorer
from metrics.tasks.classification import counts
from metrics.tasks.classification.outputs import Classes, Classifier, LabelModel, ScoreModel
from metrics.tasks.classification.ranking import Ranking
from metrics.tasks.classification.ranks import Ranks, TwoClassRanks

LABELS = Need(reads_setting=True)
SCORES = Need("Needs scores or probabilities, not labels alone.")
PROBABILITIES = Need("Needs probabilities.")


class ClassScorer(Scorer):
    data: Classes
    model: Classifier

    @abstractmethod
    def called(self) -> Ints:
        """The predicted class of each row."""

    @property
    def is_tuned(self) -> bool:
        """Its labels come from a threshold that was chosen on these same rows."""
        return False

    def supplies(self, need: Need) -> bool:
        return need not in (SCORES, PROBABILITIES)

    def output(self, metric: Metric) -> Array | None:
        return self.called()

    def losses(self) -> Floats:
        return np.asarray(self.called() != self.data.actual, np.float64)

    def looked_up(self, table: Floats) -> Floats:
        """Each row's entry in a table of actual × predicted classes."""
        return table[self.data.actual, self.called()]

    def by_row(self, function: Callable[[Array, Array], Floats], reads_probabilities: bool) -> Floats:
        """Labels are tried as a table of every pair, from which a random guesser gets its expectation."""
        if reads_probabilities:
            raise InputError(PROBABILITIES.reason)
        labels = self.data.labels()
        table = function(np.repeat(labels, len(labels)), np.tile(labels, len(labels)))
        if len(labels) > 1 and table.min() == table.max():  # as when it looks for 1 among yes and no
            given = listing([repr(label) for label in labels.tolist()])
            raise InputError(f"Your function gives the same number whatever the labels, which it gets as {given}.")
        return self.looked_up(table.reshape(len(labels), -1))

    def fewest_rows(self) -> int:
        return int(min(rows for rows in self.data.class_rows() if rows))

    @memo
    def matrix(self) -> Floats:
        """Rows are actual and columns predicted."""
        count = len(self.data.classes)
        return add_up(self.data.actual * count + self.called(), self.data.weights, count**2).reshape(count, count)

    @memo
    def counts(self, partition: Partition) -> Floats:
        """Hits, misses and false alarms from one pass, each as parts × classes."""
        actual, called, weights = self.data.actual, self.called(), self.data.weights
        shape = (partition.count, len(self.data.classes))
        is_wrong = actual != called
        cells = partition.codes * shape[1]
        # Each cell has two places: one for its right rows, then one for its wrong rows.
        by_actual = add_up(2 * (cells + actual) + is_wrong, weights, 2 * shape[0] * shape[1]).reshape(*shape, 2)
        if self.data.is_binary:
            false_alarms = by_actual[:, ::-1, 1]
        else:
            false_alarms = add_up(cells + called, weighted(is_wrong, weights), shape[0] * shape[1])
        return np.stack([by_actual[..., 0], by_actual[..., 1], false_alarms.reshape(shape)])


class LabelScorer(ClassScorer):
    model: LabelModel

    def called(self) -> Ints:
        return self.model.labels


class ScoreScorer(ClassScorer):
    model: ScoreModel

    def __init__(self, data: Classes, model: ScoreModel, design: Design, ranks: Ranks) -> None:
        super().__init__(data, model, design)
        self.scores = model.scores
        self.ranks = ranks

    @memo
    def called(self) -> Ints:
        called = self.scores.argmax(axis=0) if self.model.labels is None else self.model.labels
        read_only(called)
        return called

    def supplies(self, need: Need) -> bool:
        return need is not PROBABILITIES or self.model.are_probabilities

    def by_row(self, function: Callable[[Array, Array], Floats], reads_probabilities: bool) -> Floats:
        if not (reads_probabilities and self.supplies(PROBABILITIES)):
            return super().by_row(function, reads_probabilities)
        actual, listed = self.data.actual, self.data.listed
        if self.data.is_binary:
            return function(actual.astype(np.float64), self.scores)
        return function(np.equal.outer(actual, listed).astype(np.float64), self.scores[listed].T)

    def output(self, metric: Metric) -> Array | None:
        return self.called() if metric.needs.reads_setting else self.scores


class CutScorer(ScoreScorer):
    """With two classes, a score at or above the threshold is called positive."""

    ranks: TwoClassRanks

    def __init__(
        self,
        data: Classes,
        model: ScoreModel,
        design: Design,
        ranks: TwoClassRanks,
        threshold: float | None = None,
        is_tuned: bool = False,
    ) -> None:
        super().__init__(data, model, design, ranks)
        self._chosen = threshold
        self._is_tuned = is_tuned

    def at(self, threshold: float, is_tuned: bool = False) -> "CutScorer":
        return CutScorer(self.data, self.model, self.design, self.ranks, threshold, is_tuned)

    def ranking(self) -> Ranking:
        return self.ranks.ranking()

    @property
    @memo
    def threshold(self) -> float | None:
        """None where the model's own labels stand."""
        if self._chosen is not None or self.model.labels is not None:
            return self._chosen
        return 0.5 if self.model.are_probabilities else self.ranking().youden_threshold()

    @property
    def setting(self) -> float | None:
        return self.threshold

    @property
    def is_tuned(self) -> bool:
        has_no_natural_cut = self.model.labels is None and not self.model.are_probabilities
        return self._is_tuned or (self._chosen is None and has_no_natural_cut)

    def rule(self, threshold: float) -> str:
        """Which rows a threshold flags, in terms of the column as it stands in the file."""
        if not self.model.is_mirrored:
            return f"{exact(threshold)} or more"
        in_file = 1 - threshold if self.model.are_probabilities else -threshold
        return f"{exact(round(in_file, 12))} or less"

    @memo
    def called(self) -> Ints:
        if self.threshold is None:
            return super().called()
        called = (self.scores >= self.threshold).view(np.int8)
        read_only(called)
        return called

    def sums_at(self, threshold: float | Floats) -> Sums:
        """The confusion counts at any thresholds, by binary search."""
        ranking = self.ranking()
        tp, fp = (running[ranking.step_at(threshold)] for running in (ranking.tp, ranking.fp))
        return counts.confusion_sums(tp, fp, ranking.positives - tp, ranking.negatives - fp)

    @memo
    def matrix(self) -> Floats:
        if self.threshold is None:
            return super().matrix()
        sums = self.sums_at(self.threshold)
        return np.array([[counts.tn(sums), counts.fp(sums)], [counts.fn(sums), counts.tp(sums)]])

    def _caveat(self, metric: Metric) -> str | None:
        if self.is_tuned and metric.needs.reads_setting and metric.ranks:
            return "At a threshold that was tuned on this same file, which can flatter."
        return None
