"""Dated amounts that are not there to be scored: the history before the forecasts, and times still to come."""

from dataclasses import replace

import numpy as np

from metrics.base.arrays import Floats, Mask, as_numbers
from metrics.base.text import counted
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import Entry, accepting, doubt

_NOT_YET_KNOWN = "not_yet_known"
_BY_CHANCE = 1e-3


def past_and_future(everything: Predictions, used: Mask) -> tuple[Mask, Mask]:
    """Rows with no prediction before their group's first scored time, and with no truth after its last."""
    if used.all() or (times := _times(everything)) is None:
        return np.zeros_like(used), np.zeros_like(used)
    groups = np.zeros(len(used), np.int64) if everything.group is None else everything.group.values + 1
    first, last = np.full((2, groups.max() + 1), np.nan)
    np.fmin.at(first, groups[used], times[used])
    np.fmax.at(last, groups[used], times[used])
    # A group with no scored row, such as a new or a retired product, goes by the others.
    first[np.isnan(first)], last[np.isnan(last)] = np.fmin.reduce(first), np.fmax.reduce(last)
    return _are_unpredicted(everything) & (times < first[groups]), np.isnan(everything.actual) & (times > last[groups])


def with_future_zeros(everything: Predictions, accepted: tuple[str, ...]) -> Predictions:
    """Planning tools write 0 for what has not happened yet. Once the user says so, those values are unknown."""
    if not len(rows := np.flatnonzero(_trailing_zeros(everything))):
        return everything
    assert everything.time is not None
    first = rows[[everything.time.values[rows].argmin()]]
    (start,) = everything.table.column(everything.time.name).written(first)
    said = f"From {start} on, {everything.actual_name} is 0 in all {counted(len(rows), 'row')}."
    if _NOT_YET_KNOWN in accepted:
        actual = everything.actual.copy()
        actual[rows] = np.nan
        note = Entry(f"{said} They are read as not yet known, as you chose.")
        return replace(everything, actual=actual, receipt=(*everything.receipt, note))
    warning = doubt(
        f"{said} Those times may be still to come, but they are scored.",
        accepting(_NOT_YET_KNOWN, "Leave them out"),
        accepting("zeros", "They are real zeros"),
    )
    return replace(everything, receipt=(*everything.receipt, warning))


def _trailing_zeros(everything: Predictions) -> Mask:
    """Not where zeros are common, or where as long a spell came before, as each night does for solar power."""
    none = np.zeros(0, bool)
    if (times := _times(everything)) is None or not (is_zero := everything.actual == 0).any():
        return none
    is_other = np.abs(everything.actual) > 0
    last = np.fmax.reduce(times[is_other], initial=-np.inf)
    trailing, earlier = is_zero & (times > last), (is_zero | is_other) & (times <= last)
    share = (np.count_nonzero(is_zero & earlier) + 1) / (np.count_nonzero(earlier) + 2)
    if not earlier.any() or share ** np.count_nonzero(trailing & ~_are_unpredicted(everything)) > _BY_CHANCE:
        return none
    busy = np.flatnonzero(np.isin(np.unique(times[earlier]), times[is_other]))
    return trailing if len(np.unique(times[trailing])) >= np.diff(busy).max(initial=0) else none


def _times(everything: Predictions) -> Floats | None:
    are_amounts = everything.actual.dtype.kind == "f" and everything.actual.ndim == 1
    if everything.time is None or everything.table.lacks_truth or not are_amounts:
        return None
    return as_numbers(everything.time.values)


def _are_unpredicted(everything: Predictions) -> Mask:
    return np.asarray(np.logical_and.reduce([model.gaps() for model in everything.models]))
