"""Lines of delimited text that would take far more room than they do: too long to split, or short and padded."""

import re
from collections.abc import Iterator

from metrics.intake import limits
from metrics.intake.reading.records import Dialect
from metrics.intake.room import make_room_for_gaps

_LONG = 2**20  # bytes
_QUOTED = rb'"[^"]*"'
_PER_LINE = 32  # bytes, for its number and its place on the receipt
_MOST_CELLS = 100 * limits.COLUMNS.most  # a row with fewer is split, and then judged like any other


def refuse_long_lines(data: bytes, name: str) -> None:
    for start, end in _long_lines(data):
        if end - start > limits.LINE.most:
            raise limits.LINE.error(_line(data, start, name))


def refuse_wide_lines(data: bytes, separator: str, name: str) -> None:
    for start, end in _long_lines(data):
        if data.count(separator.encode(), start, end) > _MOST_CELLS:
            outside_quotes = re.sub(_QUOTED, b"", data[start:end] + b'"')  # the cell may go on below
            is_inside_cell = data.count(b'"', 0, start) % 2
            if not is_inside_cell and outside_quotes.count(separator.encode()) > _MOST_CELLS:
                raise limits.COLUMNS.error(_line(data, start, name))


def make_room_for_short_rows(data: bytes, lines: int, width: int, dialect: Dialect, name: str) -> None:
    """For the cells that short rows and blank lines lack. A cell that is written takes at least a byte."""
    if lines * width > len(data):
        bare = re.sub(_QUOTED, b"", data) if dialect.uses_quotes else data
        rows, separators = bare.count(b"\n"), bare.count(dialect.separator.encode())
        cause = f"The header has {width:,} names, but most lines have few cells or none. Remove what is unused."
        per_cell = 8 + _PER_LINE // width
        make_room_for_gaps(rows, width, separators + min(rows, separators), name, cause, per_cell)


def _long_lines(data: bytes) -> Iterator[tuple[int, int]]:
    """Found by leaps, so that an ordinary file is hardly looked at."""
    start = 0
    while start + _LONG < len(data):
        if (end := data.rfind(b"\n", start, start + _LONG)) < 0:
            end = found if (found := data.find(b"\n", start)) >= 0 else len(data)
            yield start, end
        start = end + 1


def _line(data: bytes, start: int, name: str) -> str:
    number = data.count(b"\n", 0, start) + 1
    return f"{name}: line {number}"
