"""Rows under the data whose label calls them a summary, although no sum proves it: Std, MAE, an outdated Total."""

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Mask
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.limits import LARGEST_NUMBER
from metrics.intake.reading.ledger import amount_columns
from metrics.intake.table import Column, Table

FOOT_ROWS = 10
_SUMMARY = vocabulary.TOTAL | vocabulary.STATISTIC


def with_footers(table: Table, is_total: Mask, is_kept: Mask) -> Mask:
    """Adds the footers to `is_total`. Each needs a second sign beside its label, since Total may be a company."""
    labels: dict[int, list[Column]] = {}
    for row in range(len(table) - 1, max(0, len(table) - 1 - FOOT_ROWS), -1):
        labels[row] = [column for column in table.columns if _says_summary(column, row)]
        if not labels[row] and not is_total[row]:
            break
    found = is_total.copy()
    if len(statistics := _statistics(labels)) > 1:
        found[statistics] = ~is_kept[statistics]
    for row in reversed(labels):
        if not found[row] and not is_kept[row]:
            found[row] = any(_closes_table(table, row, label, found) for label in labels[row])
    return found


def _statistics(labels: dict[int, list[Column]]) -> list[int]:
    """Rows labelled as a statistic, such as Max or Std, with a label that no other row has."""
    return [
        row
        for row, columns in labels.items()
        for column in columns
        if not (names.says_truth(column.words) or names.says_prediction(column.words))
        if names.only(names.words(text := _text(column, row)), vocabulary.STATISTIC, vocabulary.BESIDE_TOTAL)
        if pc.sum(pc.equal(column.cells, text)).as_py() == 1
    ]


def _text(column: Column, row: int) -> str:
    return (column.cells[row].as_py() or "") if arrow.is_text(column.cells) else ""


def _says_summary(column: Column, row: int) -> bool:
    text = _text(column, row)
    return len(text) < 100 and names.has(label := names.words(text), _SUMMARY) and len(label) <= 4


def _closes_table(table: Table, row: int, label: Column, is_total: Mask) -> bool:
    text = _text(label, row)
    if not names.only(names.words(text), _SUMMARY, vocabulary.BESIDE_TOTAL):
        return False
    if is_total[row - 1] or label.glance().numbers() is not None:
        return True
    if pc.sum(pc.equal(label.cells, text)).as_py() > 1:
        return False
    if _breaks_pattern(table, row):
        return True
    if names.says_truth(label.words) or names.says_prediction(label.words):  # it may be a class
        return False
    is_near = (_is_near_mean(column, row, is_total) for column in amount_columns(table))
    return names.has(names.words(text), vocabulary.TOTAL) or any(is_near)


def _breaks_pattern(table: Table, row: int) -> bool:
    """The row has a gap in a column that is otherwise full, or a number in a column of words."""
    for column in table.columns:
        cell = column.take(np.array([row]))
        if cell.cells.null_count:
            if column.cells.null_count <= min(FOOT_ROWS, len(table) // 2):
                return True
        elif column.glance().numbers() is None and cell.numbers() is not None:
            return True
    return False


def _is_near_mean(column: Column, row: int, is_total: Mask) -> bool:
    """Judged against the spread, since in a steady column every row is near the mean."""
    if (numbers := column.numbers()) is None:
        return False
    values = np.clip(numbers.values, -LARGEST_NUMBER, LARGEST_NUMBER)
    data = values[:row][~is_total[:row] & ~np.isnan(values[:row])]
    return bool(len(data) and abs(values[row] - data.mean()) < 0.02 * data.std())
