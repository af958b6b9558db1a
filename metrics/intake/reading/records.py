"""Delimited text, one record at a time. Slow, but it knows the line that each record starts on."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from metrics.errors import InputError
from metrics.intake.receipt import Place

_SEPARATORS = "\t;|,"  # in a tie the comma loses, since it also turns up inside numbers and names
_LONGEST_CELL = 2**22
_LONGEST_SAMPLED = 100_000  # characters of a line

csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))


@dataclass(slots=True)
class Record:
    cells: list[str]
    line: int
    start: int  # in bytes


class Records:
    """Reads on from `start`, which is the beginning of `line`. Both move with it."""

    def __init__(self, data: bytes, separator: str, place: Place, start: int = 0, line: int = 1) -> None:
        self._stream = io.BytesIO(data)
        self._stream.seek(start)
        self._separator = separator
        self._place = place
        self._consumed: list[str] = []
        self.start = start
        self.line = line

    def __iter__(self) -> Iterator[Record]:
        try:
            for cells in csv.reader(self._lines(), delimiter=self._separator, skipinitialspace=True):
                if len(self._consumed) > 1 and self._swallows_rows(cells):
                    raise self._open_quote()
                record = Record(cells, self.line, self.start)
                self.start, self.line = self._stream.tell(), self.line + len(self._consumed)
                self._consumed.clear()
                yield record
        except csv.Error:  # the cell has outgrown the limit
            raise self._open_quote() from None

    def _lines(self) -> Iterator[str]:
        for line in self._stream:
            self._consumed.append(line.decode())
            yield self._consumed[-1]
        self._consumed.append("")  # so that a quote left open on the last line spans lines too

    def _swallows_rows(self, cells: list[str]) -> bool:
        """A real cell of several lines closes its quote properly, and its lines are not each a whole row."""
        if not closes_its_quotes(self._consumed, self._separator):
            return True
        outside_prose = re.escape(self._separator) + "(?! )"
        return len(cells) > 1 and all(len(re.findall(outside_prose, line)) == len(cells) - 1 for line in self._consumed)

    def _open_quote(self) -> InputError:
        return InputError(
            f'{self._place.file}: line {self.line} opens a quote (") that is not closed, which would swallow the rows '
            "below it. Close the quote or remove it."
        )


def closes_its_quotes(lines: list[str], separator: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def find_separator(data: bytes, line_count: int) -> str:
    """The one that splits most of the first lines into the same number of cells."""
    lines = [line.decode()[:_LONGEST_SAMPLED] for line in islice(io.BytesIO(data), line_count)]
    if lines and (declared := re.match(r'"?sep=([\t;|,])', lines[0], re.IGNORECASE)):
        return declared[1]
    filled = [line for line in lines if line.strip()]
    if _is_one_column_of_numbers(filled):
        return "\t"  # its commas are decimal marks
    agreeing = {separator: _agreeing_lines(filled, separator) for separator in _SEPARATORS}
    best = max(agreeing, key=agreeing.__getitem__)
    return best if 2 * agreeing[best] >= min(len(filled), 4) else ","


def _is_one_column_of_numbers(lines: list[str]) -> bool:
    is_title = len(lines) > 1 and "," not in lines[0]
    return is_title and all(re.fullmatch(r"\s*-?[\d.]+(,\d+)?\s*", line) for line in lines[1:])


def _agreeing_lines(lines: list[str], separator: str) -> int:
    widths = Counter(len(next(csv.reader([line], delimiter=separator))) for line in lines)
    # Short rows are common, and a separator that only occurs inside a few cells must not win.
    return max((count + widths[width - 1] * (width > 2) for width, count in widths.items() if width > 1), default=0)
