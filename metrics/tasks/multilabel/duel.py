"""Two models of several labels, row by row."""

import numpy as np

from metrics.analyses.duel import Duel
from metrics.base.arrays import Ints, add_up
from metrics.base.memo import memo
from metrics.base.text import amount, quoted
from metrics.charts import theme
from metrics.charts.labels import short_names
from metrics.charts.theme import Figure
from metrics.present.rows import Rows, Selection
from metrics.tasks.classification.confusion.charts import matrix_chart
from metrics.tasks.multilabel.scorer import SetScorer

_WRONG = ("0", "1", "2", "3 or more")


class SetDuel(Duel[SetScorer]):
    @memo
    def sentence(self) -> str:
        b_wins, ties, a_wins = add_up(np.sign(self._b.mistakes() - self._a.mistakes()) + 1, self._data.weights, 3)
        return (
            f"{quoted(self._a.name)} has fewer wrong labels on {amount(a_wins)} rows{self._by_weight}, and "
            f"{quoted(self._b.name)} on {amount(b_wins)}. They have as many on {amount(ties)}."
        )

    @memo
    def chart(self) -> Figure:
        a, b = short_names([self._a.name, self._b.name], 22)
        count = len(_WRONG)
        cells = add_up(count * _level(self._a) + _level(self._b), self._data.weights, count**2).reshape(count, count)
        return matrix_chart(
            "Rows by their number of wrong labels",
            cells,
            (a, _WRONG),
            (b, _WRONG),
            colours=(theme.NEUTRAL, theme.WRONG),
        )

    def rows_won_by(self, name: str) -> tuple[Rows, str]:
        lead = self._lead_of(name)
        won = np.flatnonzero(lead > 0)
        return self._rows(won[np.argsort(-lead[won], kind="stable")]), f"{quoted(name)} has fewer wrong labels"

    def selected(self, selection: Selection) -> Rows | None:
        if (cell := selection.cell) is None:
            return None
        return self._rows(np.flatnonzero((_level(self._a) == cell[0]) & (_level(self._b) == cell[1])))


def _level(scorer: SetScorer) -> Ints:
    return np.asarray(np.minimum(scorer.mistakes(), len(_WRONG) - 1))
