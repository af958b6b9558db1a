"""Rows that sum up other rows, found by their arithmetic: totals, subtotals and averages."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.limits import LARGEST_NUMBER
from metrics.intake.reading.footers import FOOT_ROWS, with_footers
from metrics.intake.reading.ledger import PROOF, Ledger, amount_columns
from metrics.intake.reading.subtotals import find_subtotals, starts_with_subtotals
from metrics.intake.table import Column, Table

ALWAYS_SEARCHED = 10_000  # rows; a longer table must first show a sign of totals
_PROBED_ROWS = 1_000
_HEAD_ROWS = 4
_RARE_LABEL = 2.0  # the credit of a label that few other rows have
_DWARFS = 3
_MOST_COUNTED = 8  # times that a value is in its column's sum: as itself, and in each level of totals
_ROUNDED = 5e-3  # how far off a total of three digits may be
_BESIDE_PROOF = 2.0  # the surprise that is enough for a row that a proven total leaves out of its sum


class _Sign(IntEnum):
    """Where totals are worth looking for."""

    NONE = 0
    AT_AN_END = 1  # an end row is near the mean, which happens by chance in about one table of ten
    ANYWHERE = 2


def find_totals(table: Table, is_kept: Mask) -> Ints:
    """The rows that sum up others, less those that the user keeps. A kept total still helps to prove the rest."""
    is_total = np.zeros(len(table), bool)
    if sign := _Sign.ANYWHERE if len(table) <= ALWAYS_SEARCHED else _sign_of_totals(table):
        is_total[_proven(table, sign)] = True
    return np.flatnonzero(with_footers(table, is_total & ~is_kept, is_kept))


def _proven(table: Table, sign: _Sign) -> Ints:
    # A sum of all other rows proves that none of them is a subtotal, so a long table is spared the full search.
    is_long = len(table) > ALWAYS_SEARCHED
    if is_long and (ends := Ledger.of(table, ends=_PROBED_ROWS)) and len(rows := _grand_totals(ends)):
        return rows
    if sign == _Sign.AT_AN_END or (ledger := Ledger.of(table)) is None:
        return np.empty(0, np.int64)
    # Subtotals hide a grand total, which is then only half the sum of the other rows.
    for find in (_grand_totals, find_subtotals, _grand_totals):
        if find is find_subtotals and any(map(_lists_quantiles, table.columns)):
            break  # a forecast's mean is about the average of its quantiles, and is data all the same
        if len(ledger) > 2 and len(rows := find(ledger)):
            ledger = ledger.take(~np.isin(ledger.rows, rows))
        elif find is find_subtotals and len(ledger) == len(table):
            break
    return np.setdiff1d(np.arange(len(table)), ledger.rows, assume_unique=True)


def _lists_quantiles(column: Column) -> bool:
    is_named = names.only(column.words, vocabulary.QUANTILE | {"output"}, vocabulary.BESIDE_QUANTILE)
    return is_named and bool(arrow.matches(arrow.as_text(column.glance().cells), r"(?:q?0[.,]|[qp])\d+").any())


def _grand_totals(ledger: Ledger) -> Ints:
    """Rows of the table that sum up all its data. Several together are no part of each other's sums."""
    sums = ledger.values.sum(axis=1, keepdims=True) + ledger.unlisted_sums
    counts = ledger.is_filled.sum(axis=1, keepdims=True) + ledger.unlisted_counts
    credit, is_labelled = ledger.breaks.credit, ledger.breaks.is_labelled
    for rows, is_at_end in _stacks(ledger):
        data_sums = sums - ledger.values[:, rows].sum(axis=1, keepdims=True)
        surprise = ledger.surprise(rows, data_sums, counts - ledger.is_filled[:, rows].sum(axis=1, keepdims=True))
        # A total that leaves out ordinary rows is merely out of date.
        may_be_summaries = (np.isfinite(surprise) | ledger.breaks.is_marked[rows]).all()
        if may_be_summaries and (surprise + credit[rows]).max() - 2 * np.log10(len(rows)) >= PROOF:
            return ledger.rows[rows[(surprise + credit[rows] >= _BESIDE_PROOF) | (is_labelled[rows] & is_at_end)]]

    # Among the data an average must be marked, since the middle row of an even series is its mean.
    rows, is_marked = np.arange(len(ledger)), ledger.breaks.is_marked
    surprise = ledger.surprise(rows, sums - ledger.values, counts - ledger.is_filled, may_average=is_marked)
    return ledger.rows[surprise + np.where(is_marked, credit - 0.5, -np.log10(len(rows))) >= PROOF]


def _stacks(ledger: Ledger) -> Iterator[tuple[Ints, bool]]:
    """Sets of rows that may all be summaries, the smallest first; and whether they stand at an end."""
    count = len(ledger)
    for size in range(1, min(FOOT_ROWS, count - 2) + 1):
        yield np.arange(count - size, count), True
        if size <= _HEAD_ROWS:
            yield np.arange(size), True
    if count > 4:
        yield np.array([0, count - 1]), True
    if 1 < len(labelled := np.flatnonzero(ledger.breaks.is_labelled)) <= FOOT_ROWS:
        yield labelled, False


def _sign_of_totals(table: Table) -> _Sign:
    """From the rows near both ends only, so that the columns of a clean table stay unparsed."""
    summed = amount_columns(table)
    telling = [column for column in table.columns if column in summed or not _is_plainly_numeric(column)]
    table = replace(table, columns=tuple(telling))
    ends = table.take(np.r_[:_PROBED_ROWS, len(table) - _PROBED_ROWS : len(table)])
    if (ledger := Ledger.of(ends, most_cells=0)) is None:
        return _Sign.NONE
    outermost = np.r_[:_HEAD_ROWS, -FOOT_ROWS:0]
    may_have_subtotals = (
        (ledger.breaks.is_labelled & (ledger.breaks.credit >= _RARE_LABEL))[outermost].any()
        or starts_with_subtotals(ledger.take(slice(_PROBED_ROWS)))
        or starts_with_subtotals(ledger.take(slice(-1, _PROBED_ROWS - 1, -1)))
    )
    return _Sign.ANYWHERE if may_have_subtotals else _stand_out(table, ends, outermost)


def _is_plainly_numeric(column: Column) -> bool:
    """It has no label or gap in the glance, which includes its first and its last row."""
    numbers = column.glance().numbers()
    return numbers is not None and not np.isnan(numbers.values).any()


def _stand_out(table: Table, ends: Table, rows: Ints) -> _Sign:
    """One of these rows dwarfs a column, or the first or the last is near the mean of every column."""
    is_central = []
    for column in amount_columns(table):
        written, usual = ends.column(column.name).numbers(), column.glance().numbers()
        if written is not None and usual is not None and (sample := _known(usual.values[1:-1])).any():
            values = np.clip(written.values[rows], -LARGEST_NUMBER, LARGEST_NUMBER)
            dwarfing = rows[np.abs(values) > _DWARFS * np.abs(sample).max()]
            if any(_could_be_sum(column, row) for row in dwarfing.tolist()):
                return _Sign.ANYWHERE
            # A column that only rises is passed over, since an index goes on counting in an average's row.
            if (np.diff(sample) < 0).any():
                is_central.append(np.abs(values[[0, -1]] - sample.mean()) <= 4 * sample.std() / np.sqrt(len(sample)))
    return _Sign.AT_AN_END if len(is_central) > 1 and np.all(is_central, axis=0).any() else _Sign.NONE


def _could_be_sum(column: Column, row: int) -> bool:
    """Of much of the column, or of the rows next to it. A mere outlier is not worth the search."""
    if (numbers := column.numbers()) is None:
        return False
    values = np.clip(np.nan_to_num(numbers.values), -LARGEST_NUMBER, LARGEST_NUMBER)
    written, sums = values[row], np.cumsum(values)
    if abs(written) >= abs(sums[-1]) / _MOST_COUNTED:
        return True
    above, below = sums[row] - written - np.append(0, sums[:row]), sums[row:] - sums[row]
    return any((np.abs(runs - written) <= _ROUNDED * abs(written)).any() for runs in (above, below))


def _known(values: Floats) -> Floats:
    return np.clip(values[~np.isnan(values)], -LARGEST_NUMBER, LARGEST_NUMBER)
