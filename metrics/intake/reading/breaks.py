"""Rows that break their table's pattern, as a total does. A break proves nothing, but lowers the proof needed."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Floats, Mask
from metrics.intake import vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.spellings import MISSING
from metrics.intake.table import Column, Table

# What each break is worth, in the digits of surprise that `Ledger.surprise` counts.
_NAMED, _WORD, _GAP, _SET_APART = 4.0, 3.0, 2.5, 1.0
_MOST = 5.0
_RARE = 0.45  # of a column's cells: subtotals of two rows each, and their total, stay under it
_SUMMARY_WORD = "|".join(sorted(vocabulary.TOTAL | vocabulary.STATISTIC))
_SAYS_SUMMARY = rf"(?:.{{0,40}}[^\pL])?(?:{_SUMMARY_WORD})(?:[^\pL].{{0,40}})?"


@dataclass(frozen=True, eq=False)
class Breaks:
    credit: Floats  # for each row
    is_marked: Mask  # by a label or a gap
    is_labelled: Mask

    @classmethod
    def of(cls, table: Table) -> "Breaks":
        labels, gaps = np.zeros((2, len(table)))
        is_labelled, has_gap = np.zeros((2, len(table)), bool)
        for column in table.columns:
            is_gap, is_word, is_named = _odd_cells(column)
            for credit, marked, rows, worth in (
                (gaps, has_gap, is_gap, _GAP),
                (labels, is_labelled, is_word, _WORD),
                (labels, is_labelled, is_named, _NAMED),
            ):
                if 0 < (count := np.count_nonzero(rows)) <= _RARE * len(table):
                    credit[rows] = np.maximum(credit[rows], worth - np.log10(count))  # the more, the less each says
                    marked[rows] = True
        credit = np.maximum(labels, gaps) + 0.5 * np.minimum(labels, gaps)
        if np.diff(table.lines[-3:]).tolist() == [1, 2]:  # one blank line above the last row
            credit[-1] += _SET_APART
        return cls(np.minimum(credit, _MOST), is_labelled | has_gap, is_labelled)


def _odd_cells(column: Column) -> tuple[Mask, Mask, Mask]:
    """Gaps; words among numbers, dates or codes; and cells that say total or mean."""
    is_gap = arrow.is_empty(column.cells)
    is_word, is_named = np.zeros((2, len(is_gap)), bool)
    if not arrow.is_text(column.cells):
        return is_gap, is_word, is_named
    numbers = column.numbers() if column.glance().numbers() is not None else None
    rows = np.flatnonzero(~is_gap if numbers is None else np.isnan(numbers.values) & ~is_gap)
    if not len(rows):
        return is_gap, is_word, is_named
    cells = pc.utf8_trim_whitespace(arrow.picked(column.cells, rows))
    is_missing = arrow.matches(cells, MISSING)
    is_word[rows] = arrow.matches(cells, r"\D*") & ~is_missing
    is_named[rows] = arrow.matches(cells, _SAYS_SUMMARY)
    is_gap = is_gap.copy()
    is_gap[rows[is_missing]] = True
    return is_gap, is_word, is_named
