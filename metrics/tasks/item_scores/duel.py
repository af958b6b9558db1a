"""Two models, item by item: the items that flipped."""

import numpy as np

from metrics.analyses.duel import Duel
from metrics.base.arrays import Floats, Ints, add_up
from metrics.base.escaping import for_chart
from metrics.base.memo import memo
from metrics.base.text import counted, quoted
from metrics.charts import drawable, scatter, theme
from metrics.charts.labels import short_names
from metrics.charts.theme import Figure
from metrics.present.rows import Rows, Selection
from metrics.tasks.classification.confusion.charts import matrix_chart
from metrics.tasks.item_scores.listing import listed
from metrics.tasks.item_scores.scorer import ItemScorer

_SIDES = ("passes", "fails")


class ItemDuel(Duel[ItemScorer]):
    @memo
    def sentence(self) -> str:
        a, b = quoted(self._a.name), quoted(self._b.name)
        first, second = (len(self._won_by(one.name)) for one in (self._a, self._b))
        if self._is_pass_or_fail():
            neither = int(self._agreement()[1, 1])
            return f"Only {a} passes {counted(first, 'item')}, and only {b} {second:,}. Both fail {neither:,}."
        ties = self._a.data.item_count - first - second
        return f"{a} {self._wins()} on {counted(first, 'item')}, and {b} on {second:,}. They tie on {ties:,}."

    @memo
    def chart(self) -> Figure:
        names = [self._a.name, self._b.name]
        a, b = short_names(names, 22)
        if self._is_pass_or_fail():
            only_a, only_b = (f"only {for_chart(name)}" for name in short_names(names, 12))
            return matrix_chart(
                f"Where {a} and {b} disagree",
                self._agreement(),
                (a, _SIDES),
                (b, _SIDES),
                captions=[["both pass", only_a], [only_b, "both fail"]],
                colours=(theme.NEUTRAL, theme.WRONG),
            )
        scale = self._a.data.scale
        ends = min(scale.best, scale.worst), max(scale.best, scale.worst)
        equal = scatter.diagonal(ends, f"Above this line, {a if scale.is_lower_better else b} is better")
        points = drawable.cloud(*self._item_scores())
        figure = scatter.scatter("Item by item", points, self._colour, f"Score of {a}", f"Score of {b}", extras=[equal])
        return figure.update_layout(dragmode="select")

    def rows_won_by(self, name: str) -> tuple[Rows, str]:
        winner, loser = self._led_by(name)
        rows = listed([winner, loser], self._won_by(name), self._lead_of(name))
        if self._is_pass_or_fail():
            return rows, f"{quoted(name)} passes and {quoted(loser.name)} fails"
        return rows, f"Where {quoted(name)} {self._wins()}, the widest gap first"

    def selected(self, selection: Selection) -> Rows | None:
        if not selection:
            return None
        if not self._is_pass_or_fail():
            items = selection.positions(*self._item_scores())
        elif (cell := selection.cell) is not None:
            items = np.flatnonzero((self._a.item_losses() == cell[0]) & (self._b.item_losses() == cell[1]))
        else:
            return None
        return listed([self._a, self._b], items, np.abs(self._lead_of(self._a.name)))

    def _is_pass_or_fail(self) -> bool:
        return self._a.data.scale.are_passes and not self._a.data.has_tries

    def _wins(self) -> str:
        return "passes more tries" if self._a.data.scale.are_passes else "scores better"

    def _led_by(self, name: str) -> tuple[ItemScorer, ItemScorer]:
        return (self._a, self._b) if name == self._a.name else (self._b, self._a)

    def _won_by(self, name: str) -> Ints:
        winner, loser = self._led_by(name)
        lead = loser.item_losses() - winner.item_losses()
        won = np.flatnonzero(lead > 0)
        return won[np.argsort(-lead[won], kind="stable")]

    def _item_scores(self) -> tuple[Floats, Floats]:
        scale = self._a.data.scale
        sign = 1 if scale.is_lower_better else -1
        return scale.best + sign * self._a.item_losses(), scale.best + sign * self._b.item_losses()

    @memo
    def _agreement(self) -> Floats:
        cells = (2 * self._a.item_losses() + self._b.item_losses()).astype(np.int64)
        return add_up(cells, None, 4).reshape(2, 2)
