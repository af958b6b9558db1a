"""One classifier's confusion matrix, and the rows behind its cells."""

import numpy as np
import pandas as pd

from metrics.analyses.worst import Worst, worst_first
from metrics.base.memo import memo
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.present.rows import Rows
from metrics.tasks.classification.catalogue.probabilities import chance_of_class
from metrics.tasks.classification.confusion import charts
from metrics.tasks.classification.confusion.matrix import Matrix, Shown
from metrics.tasks.classification.scorer import ClassScorer, ScoreScorer
from metrics.tasks.classification.study import ClassStudy

CLASSES_SHOWN = 20
MOST_CLASSES_SHOWN = 100
_CELL_NAMES = (("true negatives", "false alarms"), ("misses", "true positives"))


class Classification:
    def __init__(self, study: ClassStudy, scorer: ClassScorer) -> None:
        self._study = study
        self._data = study.data
        self.scorer = scorer
        self.name = scorer.name
        self._short_name = short_name(scorer.name, study.data.names)

    @memo
    def matrix(self, most: int = CLASSES_SHOWN) -> Matrix:
        return Matrix.of(self.scorer.matrix(), self._data.classes, most, self._data.listed)

    @memo
    def matrix_chart(self, shown: Shown = Shown.COUNTS, most: int = CLASSES_SHOWN) -> Figure:
        matrix = self.matrix(most)
        captions = [[_CELL_NAMES[a][p] for p in matrix.places] for a in matrix.places] if self._data.is_binary else None
        what = "Sums of weights" if shown == Shown.COUNTS and self._data.weight else shown.value
        what = f"{self._short_name} · {what}"
        return charts.matrix_chart(
            "Confusion matrix",
            matrix.values(shown),
            (self._data.actual_label, matrix.labels),
            ("Predicted", matrix.labels),
            are_shares=shown != Shown.COUNTS,
            captions=captions,
            subtitle=f"{what}; the {most} classes in the most mistakes" if matrix.is_folded else what,
        )

    def matrix_frame(self) -> pd.DataFrame:
        matrix = self.matrix(len(self._data.classes))
        frame = pd.DataFrame(matrix.counts, columns=[f"Predicted {label}" for label in matrix.labels])
        frame.insert(0, "Actual", matrix.labels)
        return frame

    def rows_in(self, cell: tuple[int, int], most: int = CLASSES_SHOWN) -> Rows:
        inside = self.matrix(most).rows_in(cell, self._data.actual, self.scorer.called())
        return Rows(self._data.frame, np.flatnonzero(inside), leading=(self._data.actual_name, self.name))

    def mistakes(self) -> Rows:
        """With probabilities, the rows that gave the actual class least come first."""
        return worst_first(self._study, self.scorer, _wrong_labels)


def _wrong_labels(scorer: ClassScorer) -> Worst:
    wrong = np.flatnonzero(scorer.losses())
    if isinstance(scorer, ScoreScorer) and scorer.model.are_probabilities:
        return Worst(wrong, -chance_of_class(scorer.scores[..., wrong], scorer.data.actual[wrong]))
    return Worst(wrong, np.zeros(len(wrong)))
