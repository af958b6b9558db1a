"""The rows under the header of a delimited file.

Arrow reads every stretch in which each line is one whole row. Only the lines around a ragged row, a footer or a cell
of several lines are read one by one.
"""

import csv
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.csv

from metrics.arrays import Ints
from metrics.errors import InputError
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.records import Record, Records, closes_its_quotes
from metrics.intake.receipt import Entry, Place, rows_left_out
from metrics.settings import OPTIONS

LONGEST_STRETCH = 2**25  # bytes
SHORTEST_STRETCH = 2**17
_BYTES_PER_COLUMN = 2**15  # in each of Arrow's blocks; smaller ones would leave wide tables in tiny chunks


def count_lines(data: bytes, start: int, end: int) -> int:
    view = np.frombuffer(data, np.uint8)[start:end]
    steps = range(0, len(view), SHORTEST_STRETCH)
    breaks = sum(int(np.count_nonzero(view[step : step + SHORTEST_STRETCH] == ord("\n"))) for step in steps)
    return breaks + (end > start and not data.endswith(b"\n", start, end))


@dataclass
class Body:
    data: bytes
    separator: str
    headers: list[str]
    place: Place
    long_rows: str | None  # the option
    _stretches: list[list[Cells]] = field(default_factory=list)
    _lines: list[Ints] = field(default_factory=list)
    _short: list[int] = field(default_factory=list)
    _long: list[int] = field(default_factory=list)

    def read(self, start: int, line: int) -> Grid:
        size = LONGEST_STRETCH
        while start < len(self.data):
            end = self.data.find(b"\n", start + size) + 1 or len(self.data)
            if (columns := self._read_regular(start, end)) is not None:
                self._keep(columns, np.arange(line, line + len(columns[0]), dtype=np.int32))
                start, line, size = end, line + len(columns[0]), min(2 * size, LONGEST_STRETCH)
            elif min(size, end - start) > SHORTEST_STRETCH:
                size = max(min(size, end - start) // 8, SHORTEST_STRETCH)
            else:
                start, line = self._read_irregular(start, end, line)
        return self._grid()

    def _keep(self, columns: list[Cells], lines: Ints) -> None:
        self._stretches.append(columns)
        self._lines.append(lines)

    def _read_regular(self, start: int, end: int) -> list[Cells] | None:
        """None unless every line is one whole row."""
        has_quotes = self.data.find(b'"', start, end) >= 0
        if has_quotes and not self._has_simple_quotes(start, end):
            return None
        first_line = self.data[start : self.data.find(b"\n", start, end) + 1 or end].decode()
        try:
            width = len(next(csv.reader([first_line], delimiter=self.separator)))
            table = _arrow_table(pa.py_buffer(self.data)[start:end], self.separator, max(width, len(self.headers)))
        except (pa.ArrowInvalid, csv.Error):
            return None
        extra = table.columns[len(self.headers) :]  # a trailing separator
        if any(cells.null_count < len(cells) for cells in extra):
            return None
        if has_quotes and len(table) != count_lines(self.data, start, end):
            return None
        return list(table.columns[: len(self.headers)])

    def _has_simple_quotes(self, start: int, end: int) -> bool:
        """Arrow would keep the quotes of `1, "a"`, and take the end of the stretch for a closing quote."""
        last_line = self.data[max(start, self.data.rfind(b"\n", start, end - 1) + 1) : end].decode()
        has_spaced_quote = self.data.find(f'{self.separator} "'.encode(), start, end) >= 0
        return not has_spaced_quote and closes_its_quotes([last_line], self.separator)

    def _read_irregular(self, start: int, end: int, line: int) -> tuple[int, int]:
        """Reads to the end of the record that `end` falls in, and returns the byte and the line after it."""
        reader = Records(self.data, self.separator, self.place, start, line)
        rows, lines = [], []
        for record in reader:
            rows.append(record.cells if len(record.cells) == len(self.headers) else self._fitted(record))
            lines.append(record.line)
            if reader.start >= end:
                break
        if self._long and self.long_rows is None:
            raise self._question()
        self._keep([arrow.from_strings(cells) for cells in zip(*rows, strict=True)], np.array(lines, np.int32))
        return reader.start, reader.line

    def _fitted(self, record: Record) -> list[str]:
        cells, width = record.cells, len(self.headers)
        if cells and cells[0].startswith("# "):  # a comment, whatever commas it has
            cells = [self.separator.join(cells)]
        if any(cell.strip() for cell in cells[width:]):
            self._long.append(record.line)
        elif 1 < len(cells) < width and all(self.headers[len(cells) :]):
            self._short.append(record.line)
        return (cells + [""] * width)[:width]

    def _question(self) -> InputError:
        return InputError(
            f"{self.place.file}: {self.place.at(self._long)} {'has' if len(self._long) == 1 else 'have'} more cells "
            f"than the header, which has {len(self.headers)}. A separator inside a value is the usual cause: put such "
            "values in quotes. What should happen to these rows?",
            option="long_rows",
            choices=OPTIONS["long_rows"].choices,
        )

    def _grid(self) -> Grid:
        positions = range(len(self.headers))
        columns = [arrow.stacked((part[position] for part in self._stretches), pa.string()) for position in positions]
        lines = np.concatenate([np.empty(0, np.int32), *self._lines])
        receipt = self._ragged(self._short, "Cells missing from the end of a row were read as empty")
        if not self._long or self.long_rows == "trim":
            receipt += self._ragged(self._long, "Cells beyond the header's were ignored")
            return Grid(self.headers, columns, lines, self.place, receipt)
        receipt += rows_left_out(self.place, self._long, "for having more cells than the header")
        grid = Grid(self.headers, columns, lines, self.place, receipt)
        return replace(grid.without(np.isin(lines, self._long)), set_aside=len(self._long))

    def _ragged(self, lines: list[int], what: str) -> list[Entry]:
        note = f"{what} ({self.place.at(lines)})."
        return [Entry(note, file=self.place.file, lines=np.array(lines))] if lines else []


def _arrow_table(text: pa.Buffer, separator: str, width: int) -> pa.Table:
    names = [str(position) for position in range(width)]
    return pyarrow.csv.read_csv(
        pa.BufferReader(text),
        pyarrow.csv.ReadOptions(column_names=names, block_size=max(2**21, width * _BYTES_PER_COLUMN)),
        pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True, check_utf8=False
        ),
    )
