"""Finding the header among titles, metadata and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import pyarrow as pa

from metrics.errors import InputError
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells.labels import label_key, means_missing
from metrics.intake.cells.spellings import Spellings
from metrics.intake.receipt import Entry, Place, rows_left_out

HEAD_ROWS = 200
_LOWEST_HEADER = 60
_COMPARED = 20  # columns


@dataclass(frozen=True)
class Header:
    names: list[str]
    row: int | None  # None where the file has no header
    body_start: int
    titles: list[int]
    units: list[int]

    def receipt(self, lines: Sequence[int], place: Place) -> list[Entry]:
        absent = Entry("There is no header row, so the columns are named by position.", file=place.file)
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
    """The first rows of a file, with what each cell holds."""

    def __init__(self, rows: list[list[str]], place: Place) -> None:
        self.rows = [[cell.strip() for cell in cells] for cells in rows]
        self.filled = [row for row, cells in enumerate(self.rows) if any(cells)]
        if not self.filled:
            raise InputError(f"{place.file} is empty. It needs a header and a row for each prediction.")
        widest = max(map(len, rows))
        limits.COLUMNS.check(widest, place.file)
        padded = np.array([cells + [""] * (widest - len(cells)) for cells in self.rows], dtype=object)
        self.has_text = padded != ""
        self.is_number = Spellings(pa.array(padded.ravel(), pa.string())).is_number.reshape(padded.shape)
        self.is_word = self.has_text & ~self.is_number
        self.is_word[self.is_word] = [not means_missing(cell) for cell in padded[self.is_word]]

        # The later rows are surely data, so they show what each column holds.
        comments = len(list(takewhile(lambda row: self.rows[row][0].startswith("# "), self.filled)))
        self.searched = self.filled[max(0, comments - 1) :]  # NumPy writes the header as the last comment
        data = self.searched[len(self.searched) // 2 :]
        self.in_use = 2 * self.has_text[data].sum(axis=0) >= len(data)
        self.numeric = self.is_number[data].sum(axis=0) > self.is_word[data].sum(axis=0)
        self.width = Counter(len(self.rows[row]) for row in data).most_common(1)[0][0]

    def header_row(self) -> int | None:
        best = max(self._candidates(), key=self._merit, default=None)
        if best is None or (not self.is_full(best) and self.has_text[best].sum() < 2):
            return None
        is_under_data = any(self.is_full(row) and self._is_data(row) for row in self.filled if row < best)
        return None if is_under_data and not self._roles_named(best) else best

    def _candidates(self) -> list[int]:
        """The search ends three data rows after a candidate that spans the table."""
        candidates: list[int] = []
        data_rows = 0
        for row in self.searched[:_LOWEST_HEADER]:
            if self._could_be_header(row):
                candidates.append(row)
                continue
            data_rows += self.is_full(row)
            if data_rows >= 3 and any(map(self.is_full, candidates)):
                break
        return candidates

    def is_full(self, row: int) -> bool:
        """The row spans the table, but for one cell: a saved index has no name."""
        needed = self.in_use.sum()
        may_lack_one = needed > 2 or (needed == 2 and not self.has_text[row, 0])
        return bool(self.has_text[row].sum() >= needed - may_lack_one)

    def is_units(self, row: int) -> bool:
        cells = [cell for cell in self.rows[row] if cell]
        if all(re.fullmatch(r":?[-=]{3,}:?", cell) for cell in cells):  # the rule under a Markdown header
            return True
        is_over_numbers = self.is_word[row, self.numeric].any() and not self.is_number[row].any()
        return bool(is_over_numbers and self._is_unlike_others(row))

    def _is_data(self, row: int) -> bool:
        return bool(self.is_number[row, self.numeric].any() and not self.is_word[row, self.numeric].any())

    def _could_be_header(self, row: int) -> bool:
        cells = self.rows[row]
        if cells[0].lower().startswith("sep="):
            return False
        if self.is_word[row, self.numeric].any() or self._roles_named(row) == 2 or self._counts_columns(row):
            return True
        return not self.is_number[row, self.numeric].any() and self._is_unlike_others(row)

    def _is_unlike_others(self, row: int) -> bool:
        """A header's cells do not turn up again, as labels do."""
        others = [cells for cells in self.rows if cells != self.rows[row] and len(cells) >= self.width]
        keys = set(map(label_key, {cell for cells in others for cell in cells[:_COMPARED]}))
        cells = [cell for cell in self.rows[row][:_COMPARED] if cell]
        return 2 * sum(label_key(cell) in keys for cell in cells) < len(cells)

    def _counts_columns(self, row: int) -> bool:
        """pandas names columns 0, 1, 2, as for the classes of predict_proba. The cells under those have decimals."""
        counted = np.flatnonzero(self.is_number[row])
        numbers = [self.rows[row][position] for position in counted]
        counts_up = any(numbers == [str(start + step) for step in range(len(numbers))] for start in (0, 1))
        if row != self.filled[0] or not counts_up or (len(numbers) < 2 and numbers != ["0"]):
            return False
        below = [cell for cells in self.rows[row + 1 : row + 6] for cell in cells[counted[0] : counted[-1] + 1]]
        return all("." in cell or "e-" in cell for cell in below)

    def _roles_named(self, row: int) -> int:
        cells = [cell for cell, is_word in zip(self.rows[row], self.is_word[row], strict=False) if is_word]
        worded = [names.words(cell) for cell in cells if label_key(cell) != "1"]  # True is a value, not a name
        return names.roles_named([name for name in worded if len(name) <= 4])

    def _merit(self, row: int) -> tuple[int, ...]:
        cells = [cell for cell in self.rows[row] if cell]
        is_metadata = cells[0].endswith(":") or cells[0].startswith("#")
        unit_like = all(cell[0] in "([" or set(names.words(cell)) <= vocabulary.UNIT for cell in cells)
        following = next((other for other in self.filled if other > row), None)
        leads_data = following is not None and self._is_data(following)
        # A title may name roles too, but a blank line parts it from the header.
        is_title = following is not None and following > row + 1 and not leads_data and self._roles_named(following) > 0
        return (
            self.is_full(row),
            not is_title,
            self._roles_named(row),
            not is_metadata,
            not unit_like,
            leads_data,
            -row,
        )
