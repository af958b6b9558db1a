"""Rows that are not data: blank lines, repeated headers, remarks and totals."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from metrics.arrays import Floats, Ints
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.receipt import rows_left_out
from metrics.intake.table import Column, Table

_FOOT_ROWS = 10
_SUMMARY = vocabulary.TOTAL | vocabulary.AVERAGE
_NO_ROWS = np.empty(0, np.int64)


def without_clutter(table: Table) -> Table:
    finders: tuple[tuple[Callable[[Table], Ints], str], ...] = (
        (_blank_end, ""),
        (_blank, "for being blank"),
        (_repeated_headers, "for repeating the header"),
        (_remarks, "as remarks, not data"),
        (_totals, "as totals or averages of other rows"),
    )
    for find, why in finders:
        rows = find(table) if len(table) else _NO_ROWS
        if len(rows):
            receipt = rows_left_out(table.place, table.lines[rows], why) if why else []
            kept = table.take(np.delete(np.arange(len(table)), rows))
            table = replace(kept, receipt=(*table.receipt, *receipt))
    return table


def _empty_in(columns: tuple[Column, ...]) -> Ints:
    if any(column.cells.null_count == 0 for column in columns):
        return _NO_ROWS
    return np.flatnonzero(np.logical_and.reduce([arrow.is_empty(column.cells) for column in columns]))


def _at_end(rows: Ints, count: int) -> Ints:
    return rows[rows == np.arange(count - len(rows), count)]


def _blank_end(table: Table) -> Ints:
    return _at_end(_blank_rows(table), len(table))


def _blank(table: Table) -> Ints:
    return _blank_rows(table) if len(table.columns) > 1 else _NO_ROWS  # in a lone column, a missing value


def _blank_rows(table: Table) -> Ints:
    first, *others = table.columns
    rows = _empty_in(tuple(others) or (first,))
    return rows[[not text.strip() for text in first.written(rows)]] if len(rows) else rows


def _repeated_headers(table: Table) -> Ints:
    """Left behind when files are pasted one under another."""
    named = [column for column in table.columns if column.header][:3]
    repeats = np.full(len(table), len(named) > 1)
    for column in named:
        if not arrow.is_text(column.cells) or not repeats.any():
            return _NO_ROWS
        repeats &= arrow.as_mask(pc.equal(column.cells, column.header))
    return np.flatnonzero(repeats)


def _remarks(table: Table) -> Ints:
    """Rows with nothing but a # comment, or with nothing but a sentence at the foot."""
    first, *others = table.columns
    rows = _empty_in(tuple(others)) if others else _NO_ROWS
    if not len(rows):
        return rows
    cells = arrow.as_text(first.cells.take(rows))
    is_footer = np.isin(rows, _at_end(rows, len(table))[-_FOOT_ROWS:]) & arrow.matches(cells, r".*\pL.*")
    return rows[arrow.matches(cells, r"#\s.*") | (is_footer & arrow.matches(cells, r".*\S[\s:].*"))]


def _totals(table: Table) -> Ints:
    labelled = _labelled_summaries(table)
    last = len(table) - 1
    if not labelled and not _last_row_stands_out(table):
        return _NO_ROWS
    amounts = [numbers.values for column in table.columns[:50] if (numbers := column.numbers()) is not None]
    is_data = np.ones(len(table), bool)
    is_data[list(labelled)] = False
    last_data = np.flatnonzero(is_data)[-1] if is_data.any() else last
    totals: list[int] = []
    for row in sorted(labelled) or [last]:
        # A subtotal covers the rows since the last one, and a grand total all of them.
        spans = [slice(totals[-1] + 1 if totals else 0, row), slice(0, row)]
        sums = max(sum(_is_sum(values[row], values[span][is_data[span]]) for values in amounts) for span in spans)
        if sums >= 2 or (amounts and row > last_data and labelled.get(row)):
            totals.append(row)
    return np.array(totals, np.int64)


def _labelled_summaries(table: Table) -> dict[int, bool]:
    """Rows labelled Total or Average. True where the label cannot be a class, so that it needs no arithmetic."""
    found: dict[int, bool] = {}
    foot = np.arange(max(0, len(table) - _FOOT_ROWS), len(table))
    for column in table.columns[:3]:
        if not arrow.is_text(column.cells):
            continue
        is_words = column.glance().numbers() is None
        subtotals = arrow.as_mask(pc.match_substring_regex(column.cells, "(?i)total|summe")) if is_words else []
        rows = np.union1d(np.flatnonzero(subtotals)[:1000], foot)
        may_be_class = is_words and (names.says_truth(column.words) or names.says_prediction(column.words))
        for row, text in zip(rows, column.written(rows), strict=True):
            label = names.words(text)
            if len(label) <= 3 and not _SUMMARY.isdisjoint(label):
                is_unique = row in foot and pc.sum(pc.equal(column.cells, text)).as_py() == 1
                found[int(row)] = is_unique and not may_be_class
    return found


def _last_row_stands_out(table: Table) -> bool:
    """Cheap evidence of an unlabelled total: two of its numbers dwarf the others in their columns."""
    glances = [column.glance().numbers() for column in table.columns[:50]] if len(table) > 4 else []
    sizes = [np.nan_to_num(np.abs(numbers.values)) for numbers in glances if numbers is not None]
    return sum(size[-1] > 1.5 * size[:-1].max() for size in sizes) >= 2


def _is_sum(total: float, parts: Floats) -> bool:
    return len(parts) > 1 and total != 0 and bool(np.isclose(total, np.nansum(parts), rtol=2e-4, atol=0))
