"""Rows that are not data: blank lines, repeated headers, remarks and totals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Ints
from metrics.intake.cells import arrow
from metrics.intake.cells.label_sets import combines_labels
from metrics.intake.reading.footers import FOOT_ROWS
from metrics.intake.reading.totals import find_totals
from metrics.intake.receipt import Entry, rows_left_out
from metrics.intake.table import Column, Table

_NO_ROWS = np.empty(0, np.int64)
_AS_TOTALS = "as totals or averages of other rows"


def without_clutter(table: Table, keep: Sequence[int]) -> Table:
    """`keep` are the lines that the user says are data. A blank one has nothing to restore."""
    if _has_empty_sets(table):
        blank = table.lines[_blank_rows(table)]
        note = f"Blank rows were kept, since every column lists labels ({table.place.at(blank)})."
        table = replace(table, receipt=(*table.receipt, Entry(note, file=table.place.file))) if len(blank) else table
        return _without(table, _repeated_headers, "for repeating the header", keep)
    table = _without(table, _blank_end)
    table = _without(table, _remarks, "as remarks, not data", keep)
    table = _without(table, _blank_end)
    table = _without(table, _blank, "for being blank")
    table = _without(table, _repeated_headers, "for repeating the header", keep)
    return _without(table, lambda rest: find_totals(rest, np.isin(rest.lines, keep)), _AS_TOTALS)


def _without(table: Table, find: Callable[[Table], Ints], why: str = "", keep: Sequence[int] = ()) -> Table:
    rows = find(table) if len(table) else _NO_ROWS
    rows = rows[~np.isin(table.lines[rows], keep)] if len(keep) else rows
    if not len(rows):
        return table
    left_out = table.take(rows)  # a copy, so that the receipt does not hold on to the whole table
    receipt = rows_left_out(table.place, left_out.lines, why, written=partial(_written, left_out)) if why else []
    return replace(table.without(rows), receipt=(*table.receipt, *receipt))


def _written(table: Table, part: slice) -> list[str]:
    rows = np.arange(len(table))[part]
    cells = zip(*(column.written(rows) for column in table.columns), strict=True)
    return [" | ".join(filter(None, row)) for row in cells]


def _empty_in(columns: Sequence[Column]) -> Ints:
    if any(column.cells.null_count == 0 for column in columns):
        return _NO_ROWS
    return np.flatnonzero(np.logical_and.reduce([arrow.is_empty(column.cells) for column in columns]))


def _at_end(rows: Ints, count: int) -> Ints:
    """Those of the rows that run unbroken to the end of the table."""
    return np.compress(rows == np.arange(count - len(rows), count), rows)


def _has_empty_sets(table: Table) -> bool:
    """Where every column holds sets of labels, a row may be blank or have one cell, and still be data."""
    columns = table.columns
    if len(columns) < 2 or not all(arrow.is_text(column.cells) for column in columns):
        return False
    is_filled = ~arrow.is_empty(columns[0].cells)
    is_double_spaced = not (is_filled[1:] & is_filled[:-1]).any()
    if is_double_spaced or not any(column.cells.null_count for column in columns):
        return False
    return all(combines_labels(pc.unique(arrow.sample(column.cells)).to_pylist()) for column in columns)


def _blank_end(table: Table) -> Ints:
    return _at_end(_blank_rows(table), len(table))


def _blank(table: Table) -> Ints:
    return _blank_rows(table) if len(table.columns) > 1 else _NO_ROWS  # in a lone column, a missing value


def _blank_rows(table: Table) -> Ints:
    first, *others = table.columns
    rows = _empty_in(others or [first])
    cells = arrow.as_text(arrow.picked(first.cells, rows))
    return rows[~arrow.as_mask(pc.not_equal(pc.utf8_trim_whitespace(cells), ""))]


def _repeated_headers(table: Table) -> Ints:
    """Left behind when files are pasted one under another. Three names are enough, since the others may differ."""
    named = [column for column in table.columns if column.header]
    texts = sorted((column for column in named if arrow.is_text(column.cells)), key=lambda column: column.name)
    if len(texts) < 2:
        return _NO_ROWS
    # Two columns are searched, since the byte order mark of the second file is still in front of one name.
    rows = np.flatnonzero(np.logical_or(*(arrow.as_mask(pc.equal(one.cells, one.header)) for one in texts[:2])))
    repeats = [[text.strip('\ufeff" ') == column.header for text in column.written(rows)] for column in texts]
    return np.compress(np.sum(repeats, axis=0) >= min(3, len(named)), rows)


def _remarks(table: Table) -> Ints:
    """Rows with nothing but a # comment, or with nothing but a sentence at the foot."""
    if len(table.columns) < 2 or sum(not column.cells.null_count for column in table.columns) > 1:
        return _NO_ROWS
    filled = np.zeros(len(table), np.int16)
    for column in table.columns:
        filled += ~arrow.is_empty(column.cells)
    rows = np.flatnonzero(filled <= 1)
    is_at_foot = rows >= _at_end(rows[-FOOT_ROWS:], len(table)).min(initial=len(table))
    rows, is_at_foot = rows[filled[rows] > 0], is_at_foot[filled[rows] > 0]
    is_remark = np.zeros(len(rows), bool)
    for column in table.columns if len(rows) else ():
        cells = arrow.as_text(arrow.picked(column.cells, rows))
        is_sentence = arrow.matches(cells, r".*\pL.*") & arrow.matches(cells, r".*\S[\s:].*")
        is_remark |= arrow.matches(cells, r"#\s.*|```") | (is_at_foot & is_sentence)
    return rows[is_remark]
