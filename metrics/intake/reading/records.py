"""Delimited text, one record at a time. Slow, but it knows the line that each record starts on."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from metrics.base.errors import InputError
from metrics.intake import limits
from metrics.intake.receipt import Place

LONGEST_CELL = limits.LINE.most  # so that an unclosed quote cannot take in a whole large file

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))


@dataclass(frozen=True)
class Dialect:
    separator: str
    uses_quotes: bool = True  # false where " is a character like any other

    def split(self, lines: Iterable[str], strict: bool = False) -> Iterator[list[str]]:
        quote = '"' if self.uses_quotes else None
        return csv.reader(lines, delimiter=self.separator, quotechar=quote, skipinitialspace=True, strict=strict)

    def closes_its_quotes(self, lines: list[str]) -> bool:
        try:
            list(self.split(lines, strict=True))
        except csv.Error:
            return False
        return True


@dataclass(slots=True)
class Record:
    cells: list[str]
    line: int
    start: int  # in bytes


class Records:
    """Reads on from `start`, which is the beginning of `line`. Both move with it."""

    def __init__(self, data: bytes, dialect: Dialect, place: Place, start: int = 0, line: int = 1) -> None:
        self._stream = io.BytesIO(data)
        self._stream.seek(start)
        self._dialect = dialect
        self._place = place
        self._consumed: list[str] = []
        self.start = start
        self.line = line

    def __iter__(self) -> Iterator[Record]:
        try:
            for cells in self._dialect.split(self._lines()):
                if len(self._consumed) > 1 and not self._dialect.closes_its_quotes(self._consumed):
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

    def _open_quote(self) -> InputError:
        return InputError(
            f'{self._place.file}: line {self.line} opens a quote (") that is not closed, which would swallow the rows '
            "below it. Close the quote or remove it."
        )
