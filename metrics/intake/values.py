"""The columns that a spec describes, where they differ from those that were written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy import special

from metrics.base.arrays import Floats, Mask
from metrics.base.text import listing
from metrics.intake.cells import arrow
from metrics.intake.cells.labels import label_key, sort_key
from metrics.intake.spec import Use
from metrics.intake.table import Column, Table
from metrics.roles import Scale

UNDO: dict[Scale, Callable[[Floats], Floats]] = {
    Scale.PERCENT: lambda values: np.round(values / 100, 15),  # 7 must give 0.07 exactly, for a threshold of 0.07
    Scale.THOUSANDS: lambda values: values * 1e3,
    Scale.MILLIONS: lambda values: values * 1e6,
    Scale.LOG: np.exp,
    Scale.LOG1P: np.expm1,
    Scale.LOG10: lambda values: np.power(10.0, values),
    Scale.LOG2: np.exp2,
    Scale.LOGIT: special.expit,
    Scale.ONE_HIGHER: lambda values: values - 1,
    Scale.ONE_LOWER: lambda values: values + 1,
}


def rescaled(column: Column, scale: Scale) -> Column:
    if scale == Scale.AS_WRITTEN:
        return column
    with np.errstate(over="ignore"):
        return column.holding(UNDO[scale](column.require_numbers("scale_of")))


def relabelled(column: Column, classes: Sequence[str]) -> Column:
    """Its own labels, in sorted order, stand for these classes."""
    if not classes:
        return column
    labels = column.require_labels()
    own = sorted(labels.classes, key=sort_key)
    if len(own) != len(classes):
        raise column.error(f"has {len(own)} labels ({listing(own)}), so it needs as many classes.", "class_of")
    codes = labels.recoded([own.index(key) if key else -1 for key in labels.keys])
    return replace(column, cells=arrow.picked(pa.array(classes), codes))


def values_of(table: Table, use: Use, option: str = "role_of") -> Floats:
    return rescaled(table.column(use.column), use.scale).require_numbers(option)


def sums_to(parts: Floats, total: float) -> bool:
    """In nearly every row of parts × rows. Rounded probabilities count, such as three times 0.33."""
    sums = parts.sum(axis=0)
    sums = sums[~np.isnan(sums)]
    return bool(len(sums) and np.mean(np.abs(sums / total - 1) <= min(0.1, 0.006 * len(parts))) >= 0.98)


def from_one_hot(name: str, flags: Mapping[str, Column]) -> Column:
    """The class whose flag is set, or an empty cell unless exactly one is."""
    is_set = np.array([_is_set(column) for column in flags.values()])
    codes = np.where(is_set.sum(axis=0) == 1, is_set.argmax(axis=0), -1)
    cells = pa.array(list(flags)).take(pa.array(codes, mask=codes < 0))
    return replace(next(iter(flags.values())), name=name, header=name, cells=cells)


def without_labels(column: Column, labels: tuple[str, ...] | None) -> Column:
    """The cells that hold one of these are emptied."""
    if not labels:
        return column
    codes, distinct = arrow.encoded(column.cells)
    keys = set(map(label_key, labels))
    is_ignored = np.array([*(label_key(text) in keys for text in arrow.as_text(distinct).to_pylist()), False])
    return replace(column, cells=arrow.picked(column.cells, np.where(is_ignored[codes], -1, np.arange(len(codes)))))


def _is_set(column: Column) -> Mask:
    labels = column.labels()
    if labels is None:
        raise column.error("is not a column of 0 and 1, so it cannot be part of a one-hot truth.", "actual")
    return np.array([*(key == "1" for key in labels.keys), False])[labels.codes]
