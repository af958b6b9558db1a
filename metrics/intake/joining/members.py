"""A member of a join: a file, or one model's rows of a long table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Mask
from metrics.intake.cells import arrow
from metrics.intake.cells.labels import label_key
from metrics.intake.table import Column, Table


@dataclass(frozen=True, eq=False)
class Member:
    owner: str  # the file's name without its extension, or a long table's model
    table: Table


def disagreements(first: Column, second: Column) -> Mask:
    """Rows where both columns have a value, and the values differ by more than spelling or rounding."""
    if pa.chunked_array(arrow.chunks(first.cells)).equals(pa.chunked_array(arrow.chunks(second.cells))):
        return np.zeros(len(first.cells), bool)
    a, b = first.numbers(), second.numbers()
    if a is not None and b is not None:
        are_known = ~np.isnan(a.values) & ~np.isnan(b.values)
        return np.asarray(are_known & ~np.isclose(a.values, b.values, rtol=1e-6, atol=0))
    codes, distinct = arrow.encoded(arrow.stacked([first.cells, second.cells], pa.large_string()))
    merged = np.unique([label_key(text) for text in distinct.to_pylist()], return_inverse=True)[1]
    one, other = np.append(merged, -1)[codes].reshape(2, -1)
    return np.asarray((one != other) & (one >= 0) & (other >= 0))


def hold_same_values(columns: Sequence[Column]) -> bool:
    """In any order."""
    if len({len(column.cells) for column in columns}) > 1:
        return False
    return are_identical([one.take(np.asarray(pc.sort_indices(one.cells)).astype(np.int64)) for one in columns])


def are_identical(columns: Sequence[Column | None]) -> bool:
    """Every member has the column, with the same values in the same order."""
    first, *others = columns
    return first is not None and all(
        other is not None and len(other.cells) == len(first.cells) and not disagreements(first, other).any()
        for other in others
    )


def is_in_runs(truth: Column) -> bool:
    """Stratified folds of a file that is sorted by class all have the same true values, in the same order."""
    codes, distinct = arrow.encoded(truth.glance().cells)
    return bool(np.count_nonzero(np.diff(codes)) < len(distinct) <= len(codes) / 2)
