"""Small tables of formatted figures, which every front end lays out in its own way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import pandas as pd

from metrics.base.escaping import for_terminal
from metrics.base.sums import Sums
from metrics.base.text import UNDEFINED, digits_to_tell_apart
from metrics.inference.intervals import Estimate
from metrics.present import html
from metrics.scoring.metric import Metric


class Standing(StrEnum):
    BEST = "best"
    CONTENDER = "contender"
    BASELINE = "baseline"


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | str | None = None  # at full precision, for downloads
    low: float | None = None
    high: float | None = None
    interval: str = ""
    note: str | None = None
    standing: Standing | None = None  # where the models are the columns


@dataclass(frozen=True)
class Row:
    name: str
    cells: Sequence[Cell]
    colour: str | None = None
    standing: Standing | None = None

    @property
    def is_baseline(self) -> bool:
        return self.standing == Standing.BASELINE


@dataclass(frozen=True)
class Heading:
    name: str
    help: str = ""
    hint: str = ""


@dataclass(frozen=True)
class FigureTable:
    corner: str
    headings: Sequence[Heading]
    rows: Sequence[Row]

    def footnotes(self) -> list[str]:
        return list(dict.fromkeys(cell.note for row in self.rows for cell in row.cells if cell.note))

    def to_frame(self) -> pd.DataFrame:
        """At full precision, with each interval's ends in columns of their own."""
        columns: dict[str, list[object]] = {
            self.corner: [f"{row.name} (baseline)" if row.is_baseline else row.name for row in self.rows]
        }
        for position, heading in enumerate(self.headings):
            cells = [row.cells[position] for row in self.rows]
            columns[heading.name] = [cell.value for cell in cells]
            for part in ("low", "high", "note"):
                if any(getattr(cell, part) is not None for cell in cells):
                    columns[f"{heading.name} {part}"] = [getattr(cell, part) for cell in cells]
        return pd.DataFrame(columns)

    def to_html(self) -> str:
        return html.fragment("figures", self)

    def to_text(self) -> str:
        notes = self.footnotes()
        lines = [[self.corner, *(heading.name for heading in self.headings)]]
        for row in self.rows:
            marks = [f" [{notes.index(cell.note) + 1}]" if cell.note else "" for cell in row.cells]
            shown = [cell.text + mark for cell, mark in zip(row.cells, marks, strict=True)]
            lines.append([f"{row.name} ({row.standing})" if row.standing else row.name, *shown])
            if any(cell.interval for cell in row.cells):
                lines.append(["", *(cell.interval for cell in row.cells)])
        lines = [[for_terminal(text) for text in line] for line in lines]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        laid_out = [
            "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]).rstrip() for line in lines
        ]
        return "\n".join([*laid_out, *(f"[{number}] {for_terminal(note)}" for number, note in enumerate(notes, 1))])

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return html.document("notebook.html", blocks=[("Figures", {"table": self, "caption": ""})])


def metric_heading(metric: Metric) -> Heading:
    return Heading(metric.name, metric.help, metric.direction.value if metric.ranks else "")


def plain_cell(metric: Metric, sums: Sums) -> Cell:
    """A metric of given counts, without an interval."""
    value = float(metric.of(sums))
    return Cell(UNDEFINED, note=metric.undefined) if math.isnan(value) else Cell(metric.show(value), value)


def metric_cells(metric: Metric, estimates: Sequence[Estimate], models: int = 0, most_digits: int = 4) -> list[Cell]:
    """One column, with enough digits to tell the first `models` apart. Any after those are baselines."""
    digits = digits_to_tell_apart((found.value for found in estimates[: models or None]), 6 if models else most_digits)
    cells = []
    for position, found in enumerate(estimates):
        interval = ""
        is_baseline = 0 < models <= position  # a yardstick, whose interval would only add to the clutter
        if found.low is not None and found.high is not None and not is_baseline:
            ends = _ends(metric, found.low, found.high)
            interval = " to ".join(metric.show(end, max(digits, digits_to_tell_apart(ends))) for end in ends)
        cells.append(Cell(metric.show(found.value, digits), found.value, found.low, found.high, interval, found.note))
    return cells


def _ends(metric: Metric, low: float, high: float) -> list[float]:
    """An end that all but touches the metric's bound is shown as that bound, and not as 1.18e-10."""
    pairs = zip((low, high), metric.range, strict=True)
    return [bound if abs(end - bound) < 1e-4 * min(1, high - low) else end for end, bound in pairs]
