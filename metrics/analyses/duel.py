"""Two models, row by row."""

import numpy as np

from metrics.base.arrays import Floats, Ints, add_up, largest
from metrics.base.escaping import for_chart
from metrics.base.memo import memo
from metrics.base.text import amount, percent, quoted
from metrics.charts import drawable, scatter, theme
from metrics.charts.labels import short_names
from metrics.charts.theme import Figure
from metrics.present.rows import Rows, Selection
from metrics.scoring.scorer import Scorer
from metrics.standings import Standings
from metrics.task_names import TaskName
from metrics.tasks.classification.curves.charts import matrix_chart

_MOST_ROWS = 1_000


class Duel:
    def __init__(self, standings: Standings, a: Scorer, b: Scorer) -> None:
        self._data = standings.data
        self._a, self._b = a, b
        self._colour = standings.colour(a)
        self.has_cells = self._data.task != TaskName.REGRESSION

    @memo
    def sentence(self) -> str:
        a, b, unit = quoted(self._a.name), quoted(self._b.name), " by weight" * bool(self._data.weight)
        if self.has_cells:
            (_, only_a), (only_b, neither) = self._agreement()
            return (
                f"Only {a} is right on {amount(only_a)} rows{unit}, and only {b} on {amount(only_b)}. "
                f"Both are wrong on {amount(neither)}."
            )
        gaps = self._a.losses() - self._b.losses()
        first, second = (np.average(wins, weights=self._data.weights) for wins in (gaps < 0, gaps > 0))
        return f"{a} is closer on {percent(first)} of the rows{unit}, and {b} on {percent(second)}."

    @memo
    def chart(self) -> Figure:
        names = [self._a.name, self._b.name]
        a, b = short_names(names, 22)
        if self.has_cells:
            only_a, only_b = (f"only {for_chart(name)}" for name in short_names(names, 12))
            sides = ["right", "wrong"]
            captions = [["both right", only_a], [only_b, "both wrong"]]
            title = f"Where {a} and {b} disagree"
            return matrix_chart(
                title,
                self._agreement(),
                (a, sides),
                (b, sides),
                captions=captions,
                colours=(theme.NEUTRAL, theme.WRONG),
            )
        first, second = self._a.losses(), self._b.losses()
        equal = scatter.diagonal((0, min(first.max(), second.max())), f"Above this line, {a} is closer")
        points = drawable.cloud(first, second)
        return scatter.scatter(
            "Error against error",
            points,
            self._colour,
            f"Absolute error of {a}",
            f"Absolute error of {b}",
            extras=[equal],
        ).update_layout(dragmode="select")

    def rows_won_by(self, name: str) -> Rows:
        """Where that model alone is right; for amounts, where it is closer by the most."""
        winner, loser = (self._a, self._b) if name == self._a.name else (self._b, self._a)
        lead = loser.losses() - winner.losses()
        if self.has_cells:
            return self._rows(np.flatnonzero(lead > 0))
        best = largest(lead, _MOST_ROWS)
        return self._rows(best[lead[best] > 0], {"Closer by": lead})

    def rows_in(self, cell: tuple[int, int]) -> Rows:
        return self._rows(np.flatnonzero((self._a.losses() == cell[0]) & (self._b.losses() == cell[1])))

    def selected(self, selection: Selection) -> Rows | None:
        if self.has_cells:
            return self.rows_in(selection.cell) if selection.cell else None
        positions = selection.positions(self._a.losses(), self._b.losses()) if selection else None
        return None if positions is None else self._rows(positions)

    def _rows(self, positions: Ints, extras: dict[str, Floats] | None = None) -> Rows:
        return Rows(self._data.frame, positions, extras or {}, (self._data.actual_name, self._a.name, self._b.name))

    @memo
    def _agreement(self) -> Floats:
        cells = (2 * self._a.losses() + self._b.losses()).astype(np.int64)
        return add_up(cells, self._data.weights, 4).reshape(2, 2)
