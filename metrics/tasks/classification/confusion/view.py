"""One classifier's confusion matrix, and the rows behind its cells."""

import numpy as np
import pandas as pd

from metrics.analyses import worst
from metrics.base.memo import memo
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.present.rows import Rows
from metrics.standings import Standings
from metrics.tasks.classification.confusion.matrix import Matrix, Shown
from metrics.tasks.classification.curves import charts
from metrics.tasks.classification.curves.curve import Curve, curve
from metrics.tasks.classification.scorer import ClassScorer

CLASSES_SHOWN = 20
MOST_CLASSES_SHOWN = 100
_CELL_NAMES = (("true negatives", "false alarms"), ("misses", "true positives"))


class Classification:
    def __init__(self, standings: Standings, scorer: ClassScorer) -> None:
        self._standings = standings
        self._data = standings.data
        self.scorer = scorer
        self.name = scorer.name
        self._short_name = short_name(scorer.name, standings.names)

    @memo
    def matrix(self, most: int = CLASSES_SHOWN) -> Matrix:
        order = [self.scorer.classes.index(name) for name in self._data.classes]
        return Matrix.of(self.scorer.matrix(), self.scorer.classes, most, order)

    @memo
    def matrix_chart(self, shown: Shown = Shown.COUNTS, most: int = CLASSES_SHOWN) -> Figure:
        matrix = self.matrix(most)
        captions = (
            [[_CELL_NAMES[a][p] for p in matrix.places] for a in matrix.places] if self.scorer.is_binary else None
        )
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
        inside = self.matrix(most).rows_in(cell, self.scorer.ranks.actual(), self.scorer.called())
        return Rows(self._data.frame, np.flatnonzero(inside), leading=(self._data.actual_name, self.name))

    def mistakes(self) -> Rows:
        return worst.mistakes(self.scorer)

    def _curve(self, scorer: ClassScorer, code: int, sharing_with: int) -> Curve:
        key = ("curve", scorer.model, code, sharing_with)
        return self._standings.study.views.get(key, lambda: curve(scorer.ranks.against_rest(code), sharing_with))
