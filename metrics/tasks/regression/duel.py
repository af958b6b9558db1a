"""Two models of amounts, row by row."""

import numpy as np

from metrics.analyses.duel import Duel
from metrics.base.arrays import largest
from metrics.base.memo import memo
from metrics.base.text import percent, quoted
from metrics.charts import drawable, scatter
from metrics.charts.labels import short_names
from metrics.charts.theme import Figure
from metrics.present.rows import Rows, Selection
from metrics.tasks.regression.scorer import AmountScorer

_MOST_ROWS = 1_000


class AmountDuel(Duel[AmountScorer]):
    @memo
    def sentence(self) -> str:
        a, b, lead = quoted(self._a.name), quoted(self._b.name), self._lead_of(self._a.name)
        first, second = (np.average(wins, weights=self._data.weights) for wins in (lead > 0, lead < 0))
        return f"{a} is closer on {percent(first)} of the rows{self._by_weight}, and {b} on {percent(second)}."

    @memo
    def chart(self) -> Figure:
        a, b = short_names([self._a.name, self._b.name], 22)
        first, second = self._a.losses(), self._b.losses()
        equal = scatter.diagonal((0, min(first.max(), second.max())), f"Above this line, {a} is closer")
        points, x, y = drawable.cloud(first, second), f"Absolute error of {a}", f"Absolute error of {b}"
        figure = scatter.scatter("Error against error", points, self._colour, x, y, extras=[equal])
        return figure.update_layout(dragmode="select")

    def rows_won_by(self, name: str) -> tuple[Rows, str]:
        lead = self._lead_of(name)
        best = largest(lead, _MOST_ROWS)
        return self._rows(best[lead[best] > 0], {"Closer by": lead}), f"Where {quoted(name)} is closer by the most"

    def selected(self, selection: Selection) -> Rows | None:
        return self._rows(selection.positions(self._a.losses(), self._b.losses())) if selection else None
