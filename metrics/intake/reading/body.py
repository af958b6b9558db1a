"""The rows under the header of a delimited file.

Arrow reads every stretch of whole, well-quoted rows. Only the lines around a ragged row, a footer or an oddly placed
quote are read one by one.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from metrics.base.arrays import Ints
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.text import listing
from metrics.intake import limits
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.quotes import RowShape
from metrics.intake.reading.records import Dialect, Record, Records
from metrics.intake.receipt import Entry, Place, accepting, rows_left_out
from metrics.settings import OPTIONS, Settings

LONGEST_STRETCH = 2**25  # bytes
SHORTEST_STRETCH = 2**17
_BYTES_PER_COLUMN = 2**15  # in each of Arrow's blocks; smaller ones would leave wide tables in tiny chunks


def count_lines(data: bytes, start: int, end: int) -> int:
    view = np.frombuffer(data, np.uint8)[start:end]
    steps = range(0, len(view), SHORTEST_STRETCH)
    breaks = sum(int(np.count_nonzero(view[step : step + SHORTEST_STRETCH] == ord("\n"))) for step in steps)
    has_unended_line = end > start and not data.endswith(b"\n", start, end)
    return breaks + 1 if has_unended_line else breaks


@dataclass
class Body:
    data: bytes
    dialect: Dialect
    headers: list[str]
    shape: RowShape
    place: Place
    settings: Settings
    _stretches: list[list[Cells]] = field(default_factory=list)
    _lines: list[Ints] = field(default_factory=list)
    _rows: int = 0
    _short: list[int] = field(default_factory=list)
    _long: list[int] = field(default_factory=list)
    _trimmed: list[int] = field(default_factory=list)
    _swallowed: list[range] = field(default_factory=list)

    def read(self, start: int, line: int) -> Grid:
        size = LONGEST_STRETCH
        while start < len(self.data):
            end = self._record_end(start, size)
            if (columns := self._read_regular(start, end)) is not None:
                line = self._keep_regular(columns, start, end, line)
                start, size = end, min(2 * size, LONGEST_STRETCH)
            elif min(size, end - start) > SHORTEST_STRETCH:
                size = max(min(size, end - start) // 8, SHORTEST_STRETCH)
            else:
                start, line = self._read_irregular(start, end, line)
        return self._grid()

    @memo(most=1)
    def _has_quotes(self, start: int, end: int) -> bool:
        return self.dialect.uses_quotes and self.data.find(b'"', start, end) >= 0

    def _line_end(self, position: int) -> int:
        return self.data.find(b"\n", position) + 1 or len(self.data)

    def _record_end(self, start: int, size: int) -> int:
        """A line end some `size` bytes on, and if one is near, after an even number of quotes."""
        end = self._line_end(start + size)
        farthest = min(end + SHORTEST_STRETCH, len(self.data))
        quotes = self.data.count(b'"', start, end) if self._has_quotes(start, end) else 0
        while quotes % 2 and end < farthest:
            start, end = end, self._line_end(end)
            quotes += self.data.count(b'"', start, end)
        return end

    def _keep(self, columns: list[Cells], lines: Ints) -> None:
        self._stretches.append(columns)
        self._lines.append(lines)
        self._rows += len(lines)
        limits.ROWS.check(self._rows, self.place.file)

    def _read_regular(self, start: int, end: int) -> list[Cells] | None:
        """None unless every record is one whole row."""
        text, has_quotes = pa.py_buffer(self.data)[start:end], self._has_quotes(start, end)
        if has_quotes and not _is_well_quoted(text, self.dialect.separator):
            return None
        if self.dialect.separator == " " and re.search(rb"(?m)^ |  ", text):  # Arrow would see empty cells
            return None
        width = len(next(iter(Records(self.data, self.dialect, self.place, start))).cells)
        try:
            table = _arrow_table(text, self.dialect.separator, has_quotes, max(width, len(self.headers)))
        except pa.ArrowInvalid:
            return None
        extra = table.columns[len(self.headers) :]  # a trailing separator
        if any(cells.null_count < len(cells) for cells in extra):
            return None
        return list(table.columns[: len(self.headers)])

    def _keep_regular(self, columns: list[Cells], start: int, end: int, line: int) -> int:
        """Returns the line after the stretch."""
        lines = np.arange(line, line + len(columns[0]) + 1, dtype=np.int32)
        if self._has_quotes(start, end) and count_lines(self.data, start, end) > len(columns[0]):
            texts = pc.binary_join_element_wise(*columns, self.dialect.separator, null_handling="replace")
            breaks = np.asarray(pc.count_substring(texts, "\n"))
            lines[1:] += np.cumsum(breaks, dtype=np.int32)
            self._find_swallowed(texts.filter(breaks > 0).combine_chunks(), lines[:-1][breaks > 0])
        self._keep(columns, lines[:-1])
        return int(lines[-1])

    def _read_irregular(self, start: int, end: int, line: int) -> tuple[int, int]:
        """Reads to the end of the record that `end` falls in, and returns the byte and the line after it."""
        reader = Records(self.data, self.dialect, self.place, start, line)
        rows, lines, tall = [], [], {}
        for record in reader:
            rows.append(record.cells if len(record.cells) == len(self.headers) else self._fitted(record))
            lines.append(record.line)
            if reader.line > record.line + 1:
                tall[record.line] = self.dialect.separator.join(record.cells)
            if reader.start >= end:
                break
        if self._long and self.settings.long_rows is None:
            raise self._question()
        if tall:
            self._find_swallowed(pa.array(tall.values()), np.array(list(tall)))
        columns = [arrow.from_strings(cells) for cells in zip_longest(*rows, fillvalue="")]
        columns += [pa.nulls(len(rows), pa.string())] * (len(self.headers) - len(columns))
        self._keep(columns, np.array(lines, np.int32))
        return reader.start, reader.line

    def _find_swallowed(self, texts: Cells, lines: Ints) -> None:
        """`texts` are records of several lines."""
        found = self.shape.are_whole_rows(texts)
        breaks = pc.count_substring(texts.filter(found), "\n").to_pylist()
        self._swallowed += [range(line, line + more + 1) for line, more in zip(lines[found], breaks, strict=True)]

    def _fitted(self, record: Record) -> list[str]:
        cells, width = record.cells, len(self.headers)
        if (whole := self.dialect.separator.join(cells)).startswith("# "):  # a comment, whatever commas it has
            cells = [whole]
        if any(cell.strip() for cell in cells[width:]):
            is_kept = self.settings.long_rows == "trim" or record.line in (self.settings.keep or ())
            (self._trimmed if is_kept else self._long).append(record.line)
        elif 1 < len(cells) < width and all(self.headers[len(cells) :]):
            self._short.append(record.line)
        return cells[:width]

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
        receipt = [
            *self._stray_quotes(),
            *self._ragged(self._short, "Cells missing from the end of a row were read as empty"),
            *self._ragged(self._trimmed, "Cells beyond the header's were ignored"),
            *rows_left_out(self.place, self._long, "for having more cells than the header"),
        ]
        grid = Grid(self.headers, columns, lines, self.place, receipt)
        return replace(grid.without(np.isin(lines, self._long)), set_aside=len(self._long)) if self._long else grid

    def _stray_quotes(self) -> list[Entry]:
        if not self._swallowed:
            return []
        spans = listing([f"{lines[0]} to {lines[-1]}" for lines in self._swallowed[:3]], total=len(self._swallowed))
        note = (
            f"Quotes join lines that each look like a whole row into one row (lines {spans}). "
            'If they are separate rows, remove the stray quotes (").'
        )
        lines = np.array([line for lines in self._swallowed for line in lines])
        return [Entry(note, file=self.place.file, lines=lines, serious=True, remedies=(accepting("quotes"),))]

    def _ragged(self, lines: list[int], what: str) -> list[Entry]:
        note = f"{what} ({self.place.at(lines)})."
        return [Entry(note, file=self.place.file, lines=np.array(lines))] if lines else []


def _is_well_quoted(text: pa.Buffer, separator: str) -> bool:
    """Every quote opens or closes a cell. Arrow would misread others, as in `1, "a"` or an unclosed quote."""
    ends = re.escape(separator) + r"\n"
    cell = f'(?:"(?:[^"]|"")*"| *(?:[^" {ends}][^{ends}]*)?)'
    whole = pa.array([memoryview(text)], pa.large_binary())
    return bool(pc.match_substring_regex(whole, rf"\A{cell}(?:[{ends}]{cell})*\z")[0].as_py())


def _arrow_table(text: pa.Buffer, separator: str, has_quotes: bool, width: int) -> pa.Table:
    names = [str(position) for position in range(width)]
    quote = '"' if has_quotes else False
    return pyarrow.csv.read_csv(
        pa.BufferReader(text),
        pyarrow.csv.ReadOptions(column_names=names, block_size=max(2**21, width * _BYTES_PER_COLUMN)),
        pyarrow.csv.ParseOptions(
            delimiter=separator, quote_char=quote, newlines_in_values=has_quotes, ignore_empty_lines=False
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True, check_utf8=False
        ),
    )
