"""Finding the header among titles, metadata and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from metrics.errors import InputError
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells.labels import label_key, means_missing
from metrics.intake.cells.numbers import numeric_cells
from metrics.intake.receipt import Entry, Place, rows_left_out

HEAD_ROWS = 200
_LOWEST_HEADER = 60


@dataclass(frozen=True)
class Header:
    names: list[str]
    row: int | None  # None where the file has no header
    body_start: int
    titles: list[int]
    units: list[int]

    def receipt(self, lines: Sequence[int], place: Place) -> list[Entry]:
        absent = Entry(f"{place.file} has no header row, so its columns are named by position.", file=place.file)
        return [
            *([absent] if self.row is None else []),
            *rows_left_out(place, [lines[row] for row in self.titles], "as titles above the table"),
            *rows_left_out(place, [lines[row] for row in self.units], "as units under the header"),
        ]


def find_header(rows: list[list[str]], place: Place) -> Header:
    """`rows` are the first rows of a file, blank ones included."""
    head = _Head(rows, place)
    row = head.header_row()
    if row is None:
        start = next((row for row in head.filled if head.is_full(row)), head.filled[0])
        titles = [row for row in head.filled if row < start]
        return Header([""] * max(head.width, len(rows[start])), None, start, titles, [])
    below = [other for other in head.filled if other > row]
    units = below[:1] if below and head.is_units(below[0]) else []
    body_start = next(iter(below[len(units) :]), len(rows))
    return Header(head.rows[row], row, body_start, [other for other in head.filled if other < row], units)


class _Head:
    def __init__(self, rows: list[list[str]], place: Place) -> None:
        self.rows = [[cell.strip() for cell in cells] for cells in rows]
        self.filled = [row for row, cells in enumerate(self.rows) if any(cells)]
        if not self.filled:
            raise InputError(f"{place.file} is empty. It needs a header and a row for each prediction.")
        widest = max(map(len, rows))
        limits.COLUMNS.check(widest, place.file)
        padded = np.array([cells + [""] * (widest - len(cells)) for cells in self.rows], dtype=object)
        self.has_text = padded != ""
        self.is_number = numeric_cells(pa.array(padded.ravel(), pa.string())).reshape(padded.shape)
        self.is_word = self.has_text & ~self.is_number
        self.is_word[self.is_word] = [not means_missing(cell) for cell in padded[self.is_word]]

        # The later rows are surely data, so they show what each column holds.
        data = self.filled[len(self.filled) // 2 :]
        self.in_use = 2 * self.has_text[data].sum(axis=0) >= len(data)
        self.numeric = self.is_number[data].sum(axis=0) > self.is_word[data].sum(axis=0)
        self.width = Counter(len(self.rows[row]) for row in data).most_common(1)[0][0]

    def header_row(self) -> int | None:
        candidates = []
        data_rows = 0
        for row in self.filled[:_LOWEST_HEADER]:
            if self._could_be_header(row):
                candidates.append(row)
            elif self.is_full(row) and (data_rows := data_rows + 1) >= 3 and candidates:
                if self.is_full(max(candidates, key=self._merit)):
                    break
        best = max(candidates, key=self._merit, default=None)
        if best is None or (not self.is_full(best) and self.has_text[best].sum() < 2):
            return None
        is_under_data = any(self.is_full(row) and self._is_data(row) for row in self.filled if row < best)
        return None if is_under_data and self.numeric.any() and not self._role_words(best) else best

    def is_full(self, row: int) -> bool:
        needed = self.in_use.sum()
        return bool(self.has_text[row].sum() >= (needed if needed <= 2 else needed - 1))  # an index has no name

    def is_units(self, row: int) -> bool:
        cells = [cell for cell in self.rows[row] if cell]
        if all(re.fullmatch(r":?[-=]{3,}:?", cell) for cell in cells):  # the rule under a Markdown header
            return True
        if not self.numeric.any() or self.is_number[row].any():
            return False
        return bool(self.is_word[row, self.numeric].any())

    def _is_data(self, row: int) -> bool:
        return bool(self.is_number[row, self.numeric].any() and not self.is_word[row, self.numeric].any())

    def _could_be_header(self, row: int) -> bool:
        cells = self.rows[row]
        if cells[0].lower().startswith("sep="):
            return False
        if self.numeric.any() and self.is_word[row, self.numeric].any():
            return True
        if self._role_words(row) == 2 or self._counts_columns(row):
            return True
        if self.is_number[row, self.numeric].any():
            return False
        # In a table of words, a header's cells are those that do not turn up again below.
        below = [other for other in self.rows[row + 1 :] if other != cells]
        keys = {label_key(cell) for other in below for cell in other[:20]}
        return 2 * sum(label_key(cell) in keys for cell in cells[:20] if cell) < self.has_text[row, :20].sum()

    def _counts_columns(self, row: int) -> bool:
        """pandas names columns 0, 1, 2 when they have no names."""
        counted = [cell for cell in self.rows[row] if cell]
        if row != self.filled[0] or counted != [str(position) for position in range(len(counted))]:
            return False
        return all("." in cell for cells in self.rows[row + 1 : row + 6] for cell in cells[-len(counted) :])

    def _role_words(self, row: int) -> int:
        """Whether one cell names a truth, plus whether another names a prediction."""
        cells = [cell for cell in self.rows[row] if label_key(cell) != "1"]  # True is a value, not a name
        worded = [name for name in map(names.words, cells) if len(name) <= 4]
        predicts = [names.says_prediction(name) or names.says_score(name) for name in worded]
        return any(predicts) + any(names.says_truth(n) and not p for n, p in zip(worded, predicts, strict=True))

    def _merit(self, row: int) -> tuple[bool, int, bool, bool, bool, int]:
        cells = [cell for cell in self.rows[row] if cell]
        is_metadata = cells[0].endswith(":") or cells[0].startswith("#")
        unit_like = all(cell[0] in "([" or set(names.words(cell)) <= vocabulary.UNIT for cell in cells)
        leads_data = any(self._is_data(other) for other in [other for other in self.filled if other > row][:1])
        return (self.is_full(row), self._role_words(row), not is_metadata, not unit_like, leads_data, -row)
