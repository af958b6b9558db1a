"""The rectangle under a header, and how it becomes a `Table`."""

from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from metrics.arrays import Ints, Mask
from metrics.errors import InputError
from metrics.intake import limits
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.numbers import DecimalHints, proven_mark
from metrics.intake.reading.clutter import without_clutter
from metrics.intake.receipt import Entry, Place
from metrics.intake.table import Column, Table, unique_name
from metrics.settings import Settings
from metrics.text import listing


@dataclass(frozen=True, eq=False)
class Grid:
    headers: list[str]
    columns: list[Cells]
    lines: Ints
    place: Place
    receipt: list[Entry] = field(default_factory=list)
    set_aside: int = 0

    def noting(self, entry: Entry) -> "Grid":
        return replace(self, receipt=[*self.receipt, entry])

    def without(self, rows: Mask, receipt: list[Entry]) -> "Grid":
        columns = [cells.filter(~rows) for cells in self.columns]
        return replace(self, columns=columns, lines=self.lines[~rows], receipt=[*self.receipt, *receipt])

    def table(self, settings: Settings, point_is_usual: bool = True) -> Table:
        limits.ROWS.check(len(self.lines), self.place.file)
        decimal = DecimalHints(settings.decimal, cache(lambda: proven_mark(self.columns)), point_is_usual)
        columns: dict[str, Column] = {}
        for position, (header, cells) in enumerate(zip(self.headers, self.columns, strict=True)):
            header = " ".join(header.split())
            if header or cells.null_count < len(cells):  # a trailing separator makes a nameless, empty column
                is_index = not header and position == 0 and any(self.headers)
                name = header or ("index" if is_index else f"column {position + 1}")
                name = unique_name(name, columns) if name in columns else name
                meaning = header if header or is_index else name
                columns[name] = Column(name, meaning, cells, self.lines, self.place, decimal, settings.day_first)

        table = Table(tuple(columns.values()), (*self.receipt, *self._renamed(columns)), self.set_aside)
        if columns and len(table):
            table = without_clutter(table)
        if not columns or not len(table) or np.all([c.cells.null_count == len(table) for c in table.columns]):
            raise InputError(f"{self.place.file} has no data rows. It needs a row for each prediction.")
        return table

    def _renamed(self, columns: dict[str, Column]) -> list[Entry]:
        renamed = [name for name, column in columns.items() if column.header not in ("", name)]
        note = f"Repeated column names were numbered: {listing(renamed)}."
        return [Entry(note, file=self.place.file)] if renamed else []
