"""Merged cells, whose value a workbook keeps only in the top left corner."""

from dataclasses import dataclass
from functools import cache
from typing import Any


@dataclass(frozen=True)
class MergedRange:
    rows: range
    columns: range


def fill_down(rows: list[list[Any]], merges: list[MergedRange]) -> None:
    """Copies each value down its range. A row with no value of its own is part of a tall one, and stays blank."""
    targets = [(merge, row) for merge in merges for row in merge.rows[1:] if _count(rows[row])]
    for merge, row in targets:
        rows[row][merge.columns[0]] = rows[merge.rows[0]][merge.columns[0]]


def fill_across(rows: list[list[Any]], merges: list[MergedRange]) -> None:
    """Copies each value across its range, except for a title or a footnote, and into columns that are empty."""
    is_in_use = cache(lambda column: any(cells[column] is not None for cells in rows))
    targets = [
        (rows[row], merge.columns[0], column)
        for merge in merges
        for row in merge.rows
        if len(merge.columns) > 1 and not _is_remark(rows[row], merge.columns[0])
        for column in merge.columns[1:]
        if is_in_use(column)
    ]
    for cells, first, column in targets:
        cells[column] = cells[first]


def _is_remark(cells: list[Any], column: int) -> bool:
    """Text that fills its row alone, or after a lead such as Source:."""
    has_lead = column > 0 and str(cells[column - 1]).rstrip().endswith(":")
    return isinstance(cells[column], str) and column < 2 and _count(cells) == (2 if has_lead else 1)


def _count(cells: list[Any]) -> int:
    return len(cells) - cells.count(None)
