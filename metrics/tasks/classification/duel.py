"""Two classifiers, row by row."""

import numpy as np

from metrics.analyses.duel import Duel
from metrics.base.arrays import Floats, add_up
from metrics.base.escaping import for_chart
from metrics.base.memo import memo
from metrics.base.text import amount, quoted
from metrics.charts import theme
from metrics.charts.labels import short_names
from metrics.charts.theme import Figure
from metrics.present.rows import Rows, Selection
from metrics.tasks.classification.confusion.charts import matrix_chart
from metrics.tasks.classification.scorer import ClassScorer

_SIDES = ("right", "wrong")


class ClassDuel(Duel[ClassScorer]):
    @memo
    def sentence(self) -> str:
        a, b = quoted(self._a.name), quoted(self._b.name)
        (_, only_a), (only_b, neither) = self._agreement()
        return (
            f"Only {a} is right on {amount(only_a)} rows{self._by_weight}, and only {b} on {amount(only_b)}. "
            f"Both are wrong on {amount(neither)}."
        )

    @memo
    def chart(self) -> Figure:
        names = [self._a.name, self._b.name]
        a, b = short_names(names, 22)
        only_a, only_b = (f"only {for_chart(name)}" for name in short_names(names, 12))
        return matrix_chart(
            f"Where {a} and {b} disagree",
            self._agreement(),
            (a, _SIDES),
            (b, _SIDES),
            captions=[["both right", only_a], [only_b, "both wrong"]],
            colours=(theme.NEUTRAL, theme.WRONG),
        )

    def rows_won_by(self, name: str) -> tuple[Rows, str]:
        return self._rows(np.flatnonzero(self._lead_of(name) > 0)), f"Only {quoted(name)} is right"

    def selected(self, selection: Selection) -> Rows | None:
        if (cell := selection.cell) is None:
            return None
        return self._rows(np.flatnonzero((self._a.losses() == cell[0]) & (self._b.losses() == cell[1])))

    @memo
    def _agreement(self) -> Floats:
        cells = (2 * self._a.losses() + self._b.losses()).astype(np.int64)
        return add_up(cells, self._data.weights, 4).reshape(2, 2)
