"""The rectangle under a header, and how it becomes a `Table`."""

from dataclasses import dataclass, field, replace
from functools import cache, partial

from metrics.base.arrays import Ints, Mask
from metrics.base.errors import InputError
from metrics.base.text import listing
from metrics.intake import limits
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.numbers import DecimalHints, proven_mark
from metrics.intake.cells.units import measured_units
from metrics.intake.reading.abridging import abridged
from metrics.intake.reading.clutter import without_clutter
from metrics.intake.reading.durations import predicts_durations, without_durations
from metrics.intake.receipt import Entry, Place
from metrics.intake.table import Column, Table, unique_name
from metrics.settings import Settings

_LONGEST_HEADER = 500  # characters; the work on a name grows faster than its length


@dataclass(frozen=True, eq=False)
class Grid:
    headers: list[str]
    columns: list[Cells]
    lines: Ints
    place: Place
    receipt: list[Entry] = field(default_factory=list)
    set_aside: int = 0

    def without(self, rows: Mask) -> "Grid":
        return replace(self, columns=[cells.filter(~rows) for cells in self.columns], lines=self.lines[~rows])

    def table(self, settings: Settings, point_is_usual: bool = True) -> Table:
        limits.ROWS.check(len(self.lines), self.place.file)
        plain, conversions = without_durations(self.headers, self.columns, self.place.file)
        kept = list(map(abridged, plain, self.headers))
        samples = [arrow.sample(cells) for cells, _ in kept if arrow.is_text(cells)]
        mark, units = cache(partial(proven_mark, samples)), cache(partial(measured_units, samples))
        decimal = DecimalHints(settings.decimal, mark, point_is_usual, units, predicts_durations(self.headers, plain))
        columns = tuple(
            Column(name, header, cells, self.lines, self.place, decimal, settings.day_first, originals=originals)
            for name, (position, header) in self._names().items()
            for cells, originals in [kept[position]]
        )
        if any(column.cells.null_count < len(self.lines) for column in columns):
            table = without_clutter(
                Table(columns, (*self.receipt, *conversions, *self._renamed(columns)), self.set_aside),
                settings.keep or (),
            )
            if len(table):
                return table
        raise InputError(f"{self.place.file} has no data rows. It needs a row for each prediction.")

    def _names(self) -> dict[str, tuple[int, str]]:
        """A unique name for each column, with its position and its header."""
        found: dict[str, tuple[int, str]] = {}
        for position, (written, cells) in enumerate(zip(self.headers, self.columns, strict=True)):
            header = " ".join(written.split())[:_LONGEST_HEADER]
            if not header and cells.null_count == len(cells):  # a trailing separator
                continue
            is_saved_index = position == 0 and any(self.headers)
            if not header and not is_saved_index:
                header = f"column {position + 1}"
            found[unique_name(header or "index", found)] = position, header
        return found

    def _renamed(self, columns: tuple[Column, ...]) -> list[Entry]:
        renamed = [column.name for column in columns if column.header not in ("", column.name)]
        note = f"Repeated column names were numbered: {listing(renamed)}."
        return [Entry(note, file=self.place.file)] if renamed else []
