"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from metrics.arrays import Ints
from metrics.errors import InputError
from metrics.intake import limits
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.header import HEAD_ROWS, find_header
from metrics.intake.receipt import Entry, Place, rows_left_out
from metrics.intake.table import Table
from metrics.settings import OPTIONS, Settings

SEPARATORS = "\t;|,"  # in a tie the comma loses, since it also turns up inside numbers and names
# Left to choose among all that it knows, chardet reads short Western files as Big5 or cp862.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "gb18030", "cp949"),
)
_LONGEST_CELL = 2**22
_BATCH_ROWS = 50_000

csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))


def read_delimited(data: bytes, name: str, settings: Settings) -> Table:
    place = Place(name)
    data, encoding = _as_utf8(data, name, settings.encoding)
    line_count = data.count(b"\n") + (not data.endswith(b"\n"))
    limits.ROWS.check(line_count - HEAD_ROWS, name)

    separator = _separator(list(islice(_lines(data), HEAD_ROWS)))
    head = list(islice(_records(data, separator, place), HEAD_ROWS))
    header = find_header([cells for _, cells in head], place)
    first_line = head[header.body_start][0] if header.body_start < len(head) else line_count + 1
    if _has_row_names(header.names, [cells for _, cells in head[header.body_start :]], data, separator):
        header = replace(header, names=["", *header.names])

    width = len(header.names)
    body = data[sum(len(line.encode()) for line in islice(_lines(data), first_line - 1)) :] if first_line > 1 else data
    columns = _read_regular(body, separator, line_count - first_line + 1)
    if columns is not None and len(columns) >= width and all(c.null_count == len(c) for c in columns[width:]):
        grid = Grid(header.names, columns[:width], np.arange(first_line, line_count + 1, dtype=np.int32), place)
    else:
        records = (record for record in _records(data, separator, place) if record[0] >= first_line)
        grid = _read_irregular(records, header.names, place, settings)
    receipt = [*header.receipt([line for line, _ in head], place), *grid.receipt]
    table = replace(grid, receipt=receipt).table(settings, point_is_usual=separator != ";")
    return replace(table, encoding=encoding)


def _as_utf8(data: bytes, name: str, chosen: str | None) -> tuple[bytes, str]:
    encoding = chosen or chardet.detect(data, max_bytes=len(data) or 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not a text file, a workbook or Parquet. Save the predictions as CSV.")
    try:
        data = data if encoding == "ascii" and not chosen else data.decode(encoding).lstrip("\ufeff").encode()
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding} text. Name its encoding, or save it as CSV UTF-8.", option="encoding"
        ) from None
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.removesuffix(b"\x1a"), encoding  # some Windows programs end a file with Ctrl-Z


def _lines(data: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="\n")


def _separator(lines: list[str]) -> str:
    """The one that splits most lines into the same number of cells."""
    if lines and (declared := re.match(r'"?sep=([\t;|,])', lines[0], re.IGNORECASE)):
        return declared[1]
    filled = [line[:100_000] for line in lines if line.strip()]
    if filled and "," not in filled[0] and all(re.fullmatch(r"\s*-?[\d.]+(,\d+)?\s*", line) for line in filled[1:]):
        return SEPARATORS[0] if len(filled) > 1 else ","  # one column, perhaps with decimal commas

    def agreeing_lines(separator: str) -> int:
        widths = Counter(len(cells) for cells in csv.reader(filled, delimiter=separator))
        # Short rows are common, and a separator that only occurs inside a few cells must not win.
        return max((count + widths[width - 1] * (width > 2) for width, count in widths.items() if width > 1), default=0)

    best = max(SEPARATORS, key=agreeing_lines)
    return best if 2 * agreeing_lines(best) >= min(len(filled), 4) else ","


def _records(data: bytes, separator: str, place: Place) -> Iterator[tuple[int, list[str]]]:
    """Each record with the line that it starts on."""
    consumed: list[str] = []

    def remembered_lines() -> Iterator[str]:
        for line in _lines(data):
            consumed.append(line)
            yield line
        consumed.append("")  # so that a quote left open on the last line spans lines too

    line = 1
    try:
        for cells in csv.reader(remembered_lines(), delimiter=separator, skipinitialspace=True):
            if len(consumed) > 1:  # a real cell of several lines closes its quote properly
                next(csv.reader(consumed, delimiter=separator, skipinitialspace=True, strict=True))
            yield line, cells
            line += len(consumed)
            consumed.clear()
    except csv.Error:
        raise InputError(
            f'{place.file}: line {line} opens a quote (") that is not closed, which would swallow the rows below it. '
            "Close the quote or remove it."
        ) from None


def _has_row_names(header: list[str], rows: list[list[str]], data: bytes, separator: str) -> bool:
    """R's write.table gives the row names no header cell."""
    rows = [cells for cells in rows if cells]
    if not rows or any(len(cells) != len(header) + 1 for cells in rows) or not any(cells[-1] for cells in rows):
        return False
    firsts = [cells[0] for cells in rows]
    counts_up = any(firsts == [str(start + row) for row in range(len(rows))] for start in (0, 1))
    return counts_up or all(f'\n"{first}"{separator}'.encode() in data[:1_000_000] for first in firsts[:5])


def _read_regular(body: bytes, separator: str, line_count: int) -> list[Cells] | None:
    """Arrow's fast reader, for when every line is one whole row. None otherwise."""
    first_line = body[: body.find(b"\n") + 1] or body
    if f'{separator} "'.encode() in body[:100_000]:  # Arrow would keep the quotes of: 1, "a"
        return None
    width = len(next(csv.reader([first_line.decode()[:_LONGEST_CELL]], delimiter=separator), []))
    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(body),
            pyarrow.csv.ReadOptions(column_names=names, block_size=_LONGEST_CELL),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True
            ),
        )
    except pa.ArrowInvalid:
        return None
    ends_in_quote = body[body.rfind(b"\n", 0, -1) + 1 :].count(b'"') % 2
    return list(table.columns) if len(table) == line_count and not ends_in_quote else None


def _read_irregular(
    records: Iterator[tuple[int, list[str]]], names: list[str], place: Place, settings: Settings
) -> Grid:
    """Row by row, for ragged rows and cells of several lines."""
    width = len(names)
    lines: list[Ints] = [np.empty(0, np.int32)]
    batches: list[list[Cells]] = []
    short: list[int] = []
    long: list[int] = []
    while batch := list(islice(records, _BATCH_ROWS)):
        for line, cells in batch:
            if len(cells) != width:
                if any(cell.strip() for cell in cells[width:]) and not cells[0].startswith("#"):
                    long.append(line)
                elif 1 < len(cells) < width and all(names[len(cells) :]):
                    short.append(line)
                cells[:] = (cells + [""] * width)[:width]
        if long and settings.long_rows is None:
            raise InputError(
                f"{place.file}: {place.at(long)} {'has' if len(long) == 1 else 'have'} more cells than the header, "
                f"which has {width}. A separator inside a value is the usual cause: put such values in quotes. "
                "What should happen to these rows?",
                option="long_rows",
                choices=OPTIONS["long_rows"].choices,
            )
        lines.append(np.array([line for line, _ in batch], np.int32))
        batches.append([arrow.from_strings(column) for column in zip(*(cells for _, cells in batch), strict=True)])

    columns = [pa.chunked_array([batch[position] for batch in batches], pa.string()) for position in range(width)]
    grid = Grid(names, columns, np.concatenate(lines), place)
    if short:
        grid = grid.noting(_ragged(place, short, "Cells missing from the end of a row were read as empty"))
    if long and settings.long_rows == "skip":
        receipt = rows_left_out(place, long, "for having more cells than the header")
        return replace(grid.without(np.isin(grid.lines, long), receipt), set_aside=len(long))
    return grid.noting(_ragged(place, long, "Cells beyond the header's were ignored")) if long else grid


def _ragged(place: Place, lines: list[int], what: str) -> Entry:
    return Entry(f"{what} ({place.at(lines)}).", file=place.file, lines=np.array(lines))
