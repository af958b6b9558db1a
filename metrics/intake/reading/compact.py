"""Keeping a large table in less memory."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from metrics.base.parallel import side_by_side
from metrics.intake import names
from metrics.intake.cells import arrow
from metrics.intake.table import Column, Table

FEWEST_ROWS = 2_000_000


def compacted(table: Table) -> Table:
    """Plain decimals are kept as numbers alone, since their text says nothing more and takes twice the room."""
    if len(table) < FEWEST_ROWS:
        return table
    return replace(table, columns=tuple(side_by_side(_as_numbers, table.columns, len(table))))


def _as_numbers(column: Column) -> Column:
    glanced = column.glance().numbers()
    if glanced is None or glanced.converted is not None or names.says_id(column.words):
        return column
    # Whole numbers may be ids or codes with more digits than a float holds.
    numbers = column.numbers() if (glanced.values % 1 > 0).any() else None
    if numbers is None or numbers.converted is not None:
        return column
    is_empty = arrow.is_empty(column.cells)
    if np.count_nonzero(np.isnan(numbers.values)) > np.count_nonzero(is_empty):  # the receipt quotes an inf or a NaN
        return column
    return replace(column, cells=pa.array(numbers.values, mask=is_empty if is_empty.any() else None))
