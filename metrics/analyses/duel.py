"""Two models, row by row. Each task has its own kind."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from metrics.base.arrays import Floats, Ints
from metrics.charts.theme import Figure
from metrics.present.rows import Rows, Selection
from metrics.scoring.scorer import Scorer

Scored = TypeVar("Scored", bound=Scorer)


class Duel(ABC, Generic[Scored]):
    def __init__(self, a: Scored, b: Scored, colour: str) -> None:
        self._data = a.data
        self._a, self._b = a, b
        self._colour = colour
        self._by_weight = " by weight" if a.data.weight else ""

    @abstractmethod
    def sentence(self) -> str: ...

    @abstractmethod
    def chart(self) -> Figure: ...

    @abstractmethod
    def rows_won_by(self, name: str) -> tuple[Rows, str]:
        """The rows, and what they are in words."""

    @abstractmethod
    def selected(self, selection: Selection) -> Rows | None:
        """The rows that were picked on the chart."""

    def _lead_of(self, name: str) -> Floats:
        """By how much that model's loss is the smaller in each row."""
        winner, loser = (self._a, self._b) if name == self._a.name else (self._b, self._a)
        return loser.losses() - winner.losses()

    def _rows(self, positions: Ints, extras: dict[str, Floats] | None = None) -> Rows:
        models = self._data.spec.models()
        columns = [use.column for one in (self._a, self._b) for use in models.get(one.name, ())]
        return Rows(self._data.frame, positions, extras or {}, (self._data.actual_name, *columns))
