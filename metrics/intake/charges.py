"""The bytes that each stage keeps, with all that can be cached from it.

These are estimates, which `python -m benchmarks.load` checks against a walk through every page.
"""

from collections.abc import Sequence

from metrics.intake.table import Table

_PER_CELL = 40
_PER_ROW = 150
_PER_DATED_ROW = 300  # more, for the series and their last values


def charge_for(tables: Sequence[Table]) -> int:
    held = 0
    for table in tables:
        for_dates = _PER_DATED_ROW if any(column.is_dated() for column in table.columns) else 0
        held += len(table) * (_PER_ROW + for_dates + _PER_CELL * len(table.columns))
        held += sum(column.cells.nbytes for column in table.columns)
    return held
