"""What a lesson shows for one setting of its controls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from metrics.base.text import number
from metrics.charts.theme import Figure
from metrics.present.blocks import Block, Cards, Charts, Figures, Headline, Sentence, Tone
from metrics.present.tables import FigureTable


@dataclass(frozen=True)
class Readout(Headline):
    value: float | None = None


def roughly(value: float | None) -> str:
    """Two decimals, for a figure without units."""
    return number(None) if value is None else f"{value:z,.2f}".replace("-", "−")


def readout(label: str, value: float | None, detail: str = "", show: Callable[[float | None], str] = number) -> Readout:
    return Readout(label, show(value), detail, value=value)


@dataclass(frozen=True)
class Quiz:
    options: tuple[str, ...]
    answer: str
    explanation: str


@dataclass(frozen=True, eq=False)
class Picture:
    takeaway: str
    charts: Sequence[Figure] = ()
    readouts: Sequence[Readout] = ()
    note: str = ""  # beside the controls, where a note depends on them
    table: FigureTable | None = None
    quiz: Quiz | None = None
    exercise: pd.DataFrame | None = None  # rows that a student can download and score

    def blocks(self) -> list[Block]:
        return [
            Sentence(self.takeaway, Tone.LEAD),
            *([Charts(lambda: self.charts)] if self.charts else []),
            *([Figures(self.table, "lesson")] if self.table else []),
            *([Cards(self.readouts, is_compact=True)] if self.readouts else []),
        ]

    def value(self, label: str) -> float | None:
        return next(one.value for one in self.readouts if one.label == label)
