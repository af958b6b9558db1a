"""Rows that are not data: blank lines, repeated headers, remarks and totals."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from metrics.arrays import Ints
from metrics.intake.cells import arrow
from metrics.intake.reading.totals import FOOT_ROWS, find_totals
from metrics.intake.receipt import rows_left_out
from metrics.intake.table import Column, Table

_NO_ROWS = np.empty(0, np.int64)


def without_clutter(table: Table) -> Table:
    finders: tuple[tuple[Callable[[Table], Ints], str], ...] = (
        (_blank_end, ""),
        (_remarks, "as remarks, not data"),
        (_blank_end, ""),
        (_blank, "for being blank"),
        (_repeated_headers, "for repeating the header"),
        (find_totals, "as totals or averages of other rows"),
    )
    for find, why in finders:
        rows = find(table) if len(table) else _NO_ROWS
        if len(rows):
            receipt = rows_left_out(table.place, table.lines[rows], why) if why else []
            table = replace(table.without(rows), receipt=(*table.receipt, *receipt))
    return table


def _empty_in(columns: Sequence[Column]) -> Ints:
    if any(column.cells.null_count == 0 for column in columns):
        return _NO_ROWS
    return np.flatnonzero(np.logical_and.reduce([arrow.is_empty(column.cells) for column in columns]))


def _at_end(rows: Ints, count: int) -> Ints:
    """Those of the rows that run unbroken to the end of the table."""
    return np.compress(rows == np.arange(count - len(rows), count), rows)


def _blank_end(table: Table) -> Ints:
    return _at_end(_blank_rows(table), len(table))


def _blank(table: Table) -> Ints:
    return _blank_rows(table) if len(table.columns) > 1 else _NO_ROWS  # in a lone column, a missing value


def _blank_rows(table: Table) -> Ints:
    first, *others = table.columns
    rows = _empty_in(others or [first])
    return np.compress([not text.strip() for text in first.written(rows)], rows)


def _repeated_headers(table: Table) -> Ints:
    """Left behind when files are pasted one under another."""
    named = [column for column in table.columns if column.header][:3]
    if len(named) < 2 or not all(arrow.is_text(column.cells) for column in named):
        return _NO_ROWS
    rows = np.flatnonzero(arrow.as_mask(pc.equal(named[1].cells, named[1].header)))
    for column in named:
        # The byte order mark of the second file is still in front of its header.
        rows = rows[np.array([text.strip('\ufeff" ') == column.header for text in column.written(rows)], bool)]
    return rows


def _remarks(table: Table) -> Ints:
    """Rows with nothing but a # comment, or with nothing but a sentence at the foot."""
    first, *others = table.columns
    rows = _empty_in(others) if others else _NO_ROWS
    if not len(rows):
        return rows
    cells = arrow.as_text(arrow.picked(first.cells, rows))
    is_at_foot = np.isin(rows, _at_end(rows, len(table))[-FOOT_ROWS:])
    is_sentence = arrow.matches(cells, r".*\pL.*") & arrow.matches(cells, r".*\S[\s:].*")
    return rows[arrow.matches(cells, r"#\s.*|```") | (is_at_foot & is_sentence)]
