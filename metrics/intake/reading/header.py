"""Finding the header among titles, metadata and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
import pyarrow as pa

from metrics.base.errors import InputError
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells.labels import label_key, means_missing
from metrics.intake.cells.spellings import Spellings
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.tiers import joined_names
from metrics.intake.receipt import Entry, Place, rows_left_out

HEAD_ROWS = 200
_LOWEST_HEADER = 60
_COMPARED = 20  # columns
_MOST_UNITS = 3  # rows
_LONGEST_NAME = 500  # characters; the rest of a cell says no more about it


@dataclass(frozen=True)
class Header:
    names: list[str]
    is_absent: bool
    body_start: int  # among the rows that were searched
    titles: list[int]  # lines
    units: list[int]

    def over(self, grid: Grid) -> Grid:
        """The body, with the receipt for what stood above it."""
        absent = Entry("There is no header row, so the columns are named by position.", file=grid.place.file)
        receipt = [
            *([absent] if self.is_absent else []),
            *rows_left_out(grid.place, self.titles, "as titles above the table"),
            *rows_left_out(grid.place, self.units, "as units under the header"),
        ]
        if self.units and len(grid.lines) and self.units[-1] > grid.lines[0]:  # under one that the user kept
            grid = grid.without(np.isin(grid.lines, self.units))
        return replace(grid, receipt=[*receipt, *grid.receipt])


def find_header(
    rows: list[list[str]],
    lines: Sequence[int],
    place: Place,
    keep: Sequence[int] | None,
    merged: list[list[str]] | None = None,
) -> Header:
    """`rows` are the first rows of a file, blank ones included. In `merged`, a cell fills every column it spans."""
    head = _Head(rows, place)
    row = head.header_row()
    if row is None:
        start = next((row for row in head.filled if head.is_full(row)), head.filled[0])
        titles = [lines[row] for row in head.filled if row < start]
        return Header([""] * max(head.width, len(rows[start])), True, start, titles, [])
    top, bottom, found = _names(head, row, merged or rows)
    below = [other for other in head.filled if other > bottom]
    units = [other for other in head.units(below) if lines[other] not in (keep or ())]
    body_start = next((other for other in below if other not in units), len(rows))
    titles = [lines[other] for other in head.filled if other < top]
    return Header(found, False, body_start, titles, [lines[other] for other in units])


def _names(head: "_Head", row: int, rows: list[list[str]]) -> tuple[int, int, list[str]]:
    """The header's first and last row, and its names. A second row counts where one does not tell the columns apart."""
    own = [cell.strip() for cell in rows[row]]
    if len(set(own)) < len(own):
        if row - 1 in head.filled and (found := joined_names(rows[row - 1], own)):
            return row - 1, row, found
        has_names_below = row + 1 in head.filled and head.is_units(row + 1) and not head.names_units(row + 1)
        if has_names_below and (found := joined_names(own, rows[row + 1])):
            return row, row + 1, found
    return row, row, own


class _Head:
    """The first rows of a file, with what each cell holds."""

    def __init__(self, rows: list[list[str]], place: Place) -> None:
        self.rows = [[cell.strip()[:_LONGEST_NAME] for cell in cells] for cells in rows]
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
            if self.is_full(row):
                data_rows += 1
            if data_rows >= 3 and any(map(self.is_full, candidates)):
                break
        return candidates

    def is_full(self, row: int) -> bool:
        """The row spans the table, but for one cell: a saved index has no name."""
        needed = self.in_use.sum()
        may_lack_one = needed > 2 or (needed == 2 and not self.has_text[row, 0])
        return bool(self.has_text[row].sum() >= (needed - 1 if may_lack_one else needed))

    def units(self, below: list[int]) -> list[int]:
        """The rows under the header that describe the columns: units or types, and then perhaps flags."""
        if not below or not self.is_units(below[0]):
            return []
        if self._is_rule(below[0]):
            return below[:1]
        more = takewhile(self._is_flags, below[1:-1][: _MOST_UNITS - 1])
        return [below[0], *more]

    def is_units(self, row: int) -> bool:
        is_over_numbers = self.is_word[row, self.numeric].any() and not self.is_number[row].any()
        # Short units count only over numbers, since m and f may also be labels.
        names_types = all(len(cell) > 3 and cell.lower() in vocabulary.UNIT for cell in self.rows[row] if cell)
        return self._is_rule(row) or bool((is_over_numbers or names_types) and self._is_unlike_others(row))

    def names_units(self, row: int) -> bool:
        return all(cell[0] in "([" or set(names.words(cell)) <= vocabulary.UNIT for cell in self.rows[row] if cell)

    def _is_rule(self, row: int) -> bool:
        """The line under a Markdown header."""
        return all(re.fullmatch(r":?[-=]{3,}:?", cell) for cell in self.rows[row] if cell)

    def _is_flags(self, row: int) -> bool:
        cells = [cell for cell in self.rows[row] if cell]
        is_sparse_or_repeats = not self.has_text[row, self.in_use].all() or len(set(cells)) < len(cells)
        is_unlike_data = self.numeric.any() or is_sparse_or_repeats
        return bool(is_unlike_data and not self.is_number[row].any() and self._is_unlike_others(row))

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
        """Most of its cells occur in no other row, as is true of a header and not of labels."""
        others = [cells for cells in self.rows if cells != self.rows[row] and len(cells) >= self.width]
        keys = set(map(label_key, {cell for cells in others for cell in cells[:_COMPARED]}))
        cells = [cell for cell in self.rows[row][:_COMPARED] if cell]
        return 2 * sum(label_key(cell) in keys for cell in cells) < len(cells)

    def _counts_columns(self, row: int) -> bool:
        """The first row counts 0, 1, 2 over cells with decimals, as pandas names the columns of predict_proba."""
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

    def _is_under_types(self, row: int) -> bool:
        """A header and a row of types stand right above it, so it holds flags, even if one of them is `class`."""
        types = [cell.lower() in vocabulary.UNIT for cell in self.rows[row - 1] if cell]
        return row >= 2 and self.is_full(row - 2) and self.is_full(row - 1) and 0 < len(types) <= 2 * sum(types)

    def _merit(self, row: int) -> tuple[int, ...]:
        cells = [cell for cell in self.rows[row] if cell]
        is_metadata = cells[0].endswith(":") or cells[0].startswith("#")
        following = next((other for other in self.filled if other > row), None)
        leads_data = following is not None and self._is_data(following)
        # A title may name roles too, but a blank line parts it from the header.
        is_title = following is not None and following > row + 1 and not leads_data and self._roles_named(following) > 0
        return (
            self.is_full(row),
            not is_title,
            self._roles_named(row) == 2 or not self._is_under_types(row),
            self._roles_named(row),
            not is_metadata,
            not (self.names_units(row) and self.numeric.any()),
            len(set(cells)) == len(cells),  # names differ, where types and flags repeat
            leads_data,
            -row,
        )
