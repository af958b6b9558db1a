"""Telling the quotes around a cell from stray ones, which pair up and swallow the rows between them."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Ints, Mask
from metrics.base.errors import InputError
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.spellings import Spellings
from metrics.intake.reading.header import HEAD_ROWS
from metrics.intake.reading.records import Dialect, Records
from metrics.intake.receipt import Place

_USUAL = 0.8  # the share of a column's cells that makes their kind the column's
_JUDGED = 25  # records
_START = 100  # characters that are enough to tell a cell's kind
_EMPTY, _WORD, _NUMBER = range(3)  # the kinds of cell


class RowShape:
    """What the rows of a table look like: how many cells, and which hold numbers, words or nothing."""

    def __init__(self, rows: list[list[str]], width: int, separator: str) -> None:
        self._width, self._separator = width, separator
        cells = [cell[:_START] for row in rows if len(row) == width for cell in row]
        self._usual: dict[int, int] = {}
        for position, kinds in enumerate(self._kinds(pa.array(cells, pa.string())).T if cells else ()):
            if (counts := np.bincount(kinds)).max() >= _USUAL * len(kinds):
                self._usual[position] = int(counts.argmax())

    def are_whole_rows(self, texts: Cells) -> Mask:
        """For each text, whether every one of its lines would pass for a row. Blank lines inside it do not count."""
        if self._separator == ",":
            texts = pc.replace_substring(texts, ", ", " ")  # prose
        by_text = pc.split_pattern(texts, "\n")
        lines, owners = pc.list_flatten(by_text), np.asarray(pc.list_parent_indices(by_text))
        is_inside = (np.diff(owners, prepend=-1) == 0) & (np.diff(owners, append=-1) == 0)
        counts = ~is_inside | arrow.as_mask(pc.not_equal(lines, ""))
        is_ragged = np.asarray(pc.count_substring(lines, self._separator)) != self._width - 1
        passes = np.bincount(owners[counts & is_ragged], minlength=len(texts)) == 0
        judged = counts & passes[owners]
        if self._width < 2 or not judged.any():
            return np.zeros(len(texts), bool)
        kinds = self._kinds(pc.list_flatten(pc.split_pattern(lines.filter(judged), self._separator)))
        sizes = np.bincount(owners[judged], minlength=len(texts))
        for position, kind in self._usual.items():
            passes &= 2 * np.bincount(owners[judged], kinds[:, position] == kind, len(texts)) > sizes
        return np.asarray(passes)

    def _kinds(self, cells: Cells) -> Ints:
        is_filled = arrow.as_mask(pc.not_equal(pc.utf8_trim_whitespace(cells), ""))
        return np.select([Spellings(cells).is_number, is_filled], [_NUMBER, _WORD], _EMPTY).reshape(-1, self._width)


def uses_quotes(data: bytes, separator: str, place: Place) -> bool:
    """Whether quotes enclose cells. With commas and semicolons they do; otherwise most must not be stray."""
    between = re.escape(separator)
    has_quoted_header = re.match(f'"[^"{between}\n]+"{between}"'.encode(), data)
    if separator in ",;" or has_quoted_header or b'"' not in data:
        return True
    # A quote that opens a cell and does not close at the next separator or line end.
    loose = re.compile(f'"(?<![^{between}\n]")(?![^"{between}\n]*(?:""[^"{between}\n]*)*"(?![^{between}\n]))'.encode())
    shape = _shape(data, separator, place)
    are_stray: list[bool] = []
    end = 0
    while len(are_stray) < _JUDGED and (quote := loose.search(data, end)):
        start = data.rfind(b"\n", 0, quote.start()) + 1
        reader = Records(data, Dialect(separator), place, start)
        try:
            next(iter(reader))
        except InputError:
            return False
        end = reader.start
        text = data[start:end].decode().removesuffix("\n")
        is_malformed = not Dialect(separator).closes_its_quotes([text])
        are_stray.append(is_malformed or bool(shape.are_whole_rows(pa.array([text]))[0]))
    return 2 * sum(are_stray) <= len(are_stray)


def _shape(data: bytes, separator: str, place: Place) -> RowShape:
    rows = []
    with suppress(InputError):
        for record in islice(Records(data, Dialect(separator), place), HEAD_ROWS):
            if record.cells:
                rows.append(record.cells)
    widths = Counter(map(len, rows))
    return RowShape(rows[1:], max(widths, key=widths.__getitem__, default=0), separator)
