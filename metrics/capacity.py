"""Room on a shared server. Each set of files is charged for itself and for all that can be cached from it."""

import gc
import os
from collections.abc import Sequence

import psutil
import pyarrow as pa

from metrics.base.errors import InputError
from metrics.base.text import number
from metrics.intake.table import Table
from metrics.launch import MEMORY_VARIABLE

# Estimates, which `python -m benchmarks.load` checks against a walk through every page.
_PER_VISITOR = 20_000_000
_PER_CELL = 40
_PER_ROW = 150
_PER_DATED_ROW = 300  # more, for the series and their last values
_WHILE_READING = 4  # times the files' size


def charge_for(file_bytes: int, tables: Sequence[Table] = ()) -> int:
    """Before the tables are read, all that is known is the size of the files."""
    held = 0
    for table in tables:
        for_dates = _PER_DATED_ROW if any(column.is_dated() for column in table.columns) else 0
        held += len(table) * (_PER_ROW + for_dates + _PER_CELL * len(table.columns))
        held += sum(column.cells.nbytes for column in table.columns)
    return _PER_VISITOR + max(_WHILE_READING * file_bytes, file_bytes + held)


def memory_budget() -> float:
    chosen = os.environ.get(MEMORY_VARIABLE)
    return float(chosen) * 1e9 if chosen else 0.7 * psutil.virtual_memory().total


def no_room(name: str, charge: int, free: float, budget: float) -> InputError:
    remedy = "Try again when others have finished, or use" if charge <= budget else "Use"
    return InputError(
        f"This server has no room for {name}: it needs about {number(charge / 1e9, 2)} GB, and "
        f"{number(max(free, 0) / 1e9, 2)} GB is free. {remedy} fewer rows or columns, "
        "or start Predlens with more --memory."
    )


def release_memory() -> None:
    """Results refer to one another, so their arrays are freed only by a full collection."""
    gc.collect()
    pa.default_memory_pool().release_unused()
