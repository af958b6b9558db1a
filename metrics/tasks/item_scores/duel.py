"""Two models, item by item: the items that flipped."""

import numpy as np

from metrics.analyses.duel import Duel
from metrics.base.arrays import Floats, Ints, add_up
from metrics.base.escaping import for_chart
from metrics.base.memo import memo
from metrics.base.text import amount, counted, quoted
from metrics.charts import drawable, scatter, theme
from metrics.charts.labels import short_names
from metrics.charts.theme import Figure
from metrics.present.rows import Rows, Selection
from metrics.tasks.classification.confusion.charts import matrix_chart
from metrics.tasks.item_scores.listing import listed
from metrics.tasks.item_scores.scorer import ItemScorer

_SIDES = ("passes", "fails")
_MOST_LEVELS = 11


class ItemDuel(Duel[ItemScorer]):
    @memo
    def sentence(self) -> str:
        a, b = quoted(self._a.name), quoted(self._b.name)
        first, second = (len(self._won_by(one.name)) for one in (self._a, self._b))
        if self._is_pass_or_fail():
            neither = np.count_nonzero(self._a.item_losses() * self._b.item_losses())
            return f"Only {a} passes {counted(first, 'item')}, and only {b} {second:,}. Both fail {neither:,}."
        ties = self._a.data.item_count - first - second
        return f"{a} {self._wins()} on {counted(first, 'item')}, and {b} on {second:,}. They tie on {ties:,}."

    @memo
    def chart(self) -> Figure:
        names = [self._a.name, self._b.name]
        a, b = short_names(names, 22)
        if (levels := self._levels()) is not None:
            only_a, only_b = (f"only {for_chart(name)}" for name in short_names(names, 12))
            is_plain = self._is_pass_or_fail()
            sides = _SIDES if is_plain else [amount(score) for score in self._scores_at(levels)]
            return matrix_chart(
                f"Where {a} and {b} disagree",
                self._agreement(levels),
                (a, sides),
                (b, sides),
                captions=[["both pass", only_a], [only_b, "both fail"]] if is_plain else None,
                subtitle="" if is_plain else "Items, by the score of each model",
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
        if (levels := self._levels()) is None:
            items = selection.positions(*self._item_scores())
        elif (cell := selection.cell) is not None:
            first, second = levels[list(cell)]
            items = np.flatnonzero((self._a.item_losses() == first) & (self._b.item_losses() == second))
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

    def _scores_at(self, losses: Floats) -> Floats:
        scale = self._a.data.scale
        return scale.best + losses if scale.is_lower_better else scale.best - losses

    def _item_scores(self) -> tuple[Floats, Floats]:
        return self._scores_at(self._a.item_losses()), self._scores_at(self._b.item_losses())

    @memo
    def _levels(self) -> Floats | None:
        """The losses that occur, where they are so few that points would hide one another."""
        levels = np.union1d(self._a.item_losses(), self._b.item_losses())
        return np.array([0.0, 1.0]) if self._is_pass_or_fail() else levels if len(levels) <= _MOST_LEVELS else None

    def _agreement(self, levels: Floats) -> Floats:
        down, across = (np.searchsorted(levels, one.item_losses()) for one in (self._a, self._b))
        return add_up(down * len(levels) + across, None, len(levels) ** 2).reshape(len(levels), -1)
