"""Rows that sum up other rows: totals, subtotals, averages and metrics under a table."""

import numpy as np
import pyarrow.compute as pc

from metrics.arrays import Floats, Ints
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.limits import LARGEST_NUMBER
from metrics.intake.table import Column, Table

FOOT_ROWS = 10
_LABEL_COLUMNS = 6
_AMOUNT_COLUMNS = 50
_MOST_SUBTOTALS = 5_000
_SUMMARY = vocabulary.TOTAL | vocabulary.STATISTIC
_SAYS_TOTAL = rf"(?i)\b(?:{'|'.join(sorted(vocabulary.TOTAL))})\b"


def find_totals(table: Table) -> Ints:
    """A label alone does not do, since Total is also a company and Average a grade."""
    labels = {row: column for column in table.columns[:_LABEL_COLUMNS] for row in _labelled_rows(column)}
    last = len(table) - 1
    is_set_apart = last > 2 and np.diff(table.lines[-3:]).tolist() == [1, 2]  # by one blank line
    suspects = sorted({*labels, last} if is_set_apart or _last_row_stands_out(table) else labels)
    if not suspects or len(suspects) == len(table):
        return np.empty(0, np.int64)
    arithmetic = _Arithmetic(table, suspects)
    totals: list[int] = []
    for row in suspects:
        previous = totals[-1] if totals else -1
        if arithmetic.sums(row, since=previous + 1) >= 2:
            is_total = True
        elif row in labels:
            is_under_data = row > arithmetic.last_data
            is_total = is_under_data and _closes_table(table, row, labels[row], arithmetic, previous == row - 1)
        else:
            is_total = is_set_apart and arithmetic.means(row) >= 2
        if is_total:
            totals.append(row)
    return np.array(totals, np.int64)


class _Arithmetic:
    """In how many columns a row sums up the rows that are surely data."""

    def __init__(self, table: Table, suspects: list[int]) -> None:
        self._is_data = np.ones(len(table), bool)
        self._is_data[suspects] = False
        self.last_data = int(np.flatnonzero(self._is_data)[-1])
        numbers = (column.numbers() for column in table.columns[:_AMOUNT_COLUMNS])
        self._amounts = [
            np.clip(found.values, -LARGEST_NUMBER, LARGEST_NUMBER) for found in numbers if found is not None
        ]
        self._grand_totals = [self._sum(values, slice(None)) for values in self._amounts]

    def sums(self, row: int, since: int) -> int:
        """A subtotal covers the rows since the last one, and a grand total all of them."""
        subtotals = [self._sum(values, slice(since, row)) for values in self._amounts]
        written = np.array([values[row] for values in self._amounts])
        agreeing = np.isclose(written, [subtotals, self._grand_totals], rtol=2e-4, atol=0) & (written != 0)
        return int(agreeing.sum(axis=1).max())

    def means(self, row: int) -> int:
        """Judged against the spread, since in a steady column every row is near the mean."""
        columns = [(values[row], values[self._is_data & ~np.isnan(values)]) for values in self._amounts]
        return sum(bool(abs(written - data.mean()) < 0.02 * data.std()) for written, data in columns if len(data))

    def _sum(self, values: Floats, span: slice) -> float:
        return float(np.nansum(values[span], where=self._is_data[span])) if self._is_data[span].sum() > 1 else np.nan


def _closes_table(table: Table, row: int, label: Column, arithmetic: _Arithmetic, follows_total: bool) -> bool:
    """Whether a labelled row under the data is a summary, although its sums do not prove it."""
    (text,) = label.written(np.array([row]))
    if not names.only(names.words(text), _SUMMARY, vocabulary.BESIDE_TOTAL):
        return False
    if follows_total or label.glance().numbers() is not None:
        return True
    if pc.sum(pc.equal(label.cells, text)).as_py() > 1:
        return False
    may_be_class = names.says_truth(label.words) or names.says_prediction(label.words)
    is_total = names.has(names.words(text), vocabulary.TOTAL)
    return _breaks_pattern(table, row) or (not may_be_class and (is_total or arithmetic.means(row) > 0))


def _breaks_pattern(table: Table, row: int) -> bool:
    """The row has a gap in a column that is otherwise full, or a number in a column of words."""
    for column in table.columns[:_AMOUNT_COLUMNS]:
        cell = column.take(np.array([row]))
        if cell.cells.null_count:
            if column.cells.null_count <= min(FOOT_ROWS, len(table) // 2):
                return True
        elif cell.numbers() is not None and column.glance().numbers() is None:
            return True
    return False


def _labelled_rows(column: Column) -> list[int]:
    if not arrow.is_text(column.cells):
        return []
    count = len(column.cells)
    rows = np.union1d([0], np.arange(max(0, count - FOOT_ROWS), count))
    # Searching every cell is slow, and subtotals always show in a sample or at an end.
    if any(_says_total(cells).size for cells in (column.glance().cells, column.take(rows).cells)):
        rows = np.union1d(rows, _says_total(column.cells)[:_MOST_SUBTOTALS])
    worded = zip(rows.tolist(), map(names.words, column.written(rows)), strict=True)
    return [row for row, label in worded if len(label) <= 4 and names.has(label, _SUMMARY)]


def _says_total(cells: arrow.Cells) -> Ints:
    return np.flatnonzero(arrow.as_mask(pc.match_substring_regex(cells, _SAYS_TOTAL)))


def _last_row_stands_out(table: Table) -> bool:
    """Cheap evidence of an unlabelled total: two of its numbers dwarf the others in their columns."""
    glances = [column.glance().numbers() for column in table.columns[:_AMOUNT_COLUMNS]] if len(table) > 4 else []
    sizes = [np.nan_to_num(np.abs(numbers.values)) for numbers in glances if numbers is not None]
    return sum(size[-1] / 1.5 > size[:-1].max() for size in sizes) >= 2
