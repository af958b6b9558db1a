"""Conditions on rows, written as `region=north`, `age>=40`, `date<2026-03-01`, or `region=` for an empty cell."""

import operator
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Ints, Mask
from metrics.base.errors import InputError
from metrics.base.text import listing, quoted
from metrics.intake.cells import arrow
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import Entry, accepting, as_accepted, doubt
from metrics.intake.table import Column, Table

_TESTS = {">=": operator.ge, "<=": operator.le, "!=": operator.ne, "=": operator.eq, ">": operator.gt, "<": operator.lt}


def filtered(data: Predictions, conditions: Sequence[str], accepted: Sequence[str]) -> Predictions:
    if not conditions:
        return data
    keep = meeting(data, conditions)
    if not keep.any():
        raise InputError(f"No scored row has {listing(conditions)}. Change or remove the filter.", option="filter")
    training, unshared = (_part_meeting(part, conditions) for part in (data.training, data.unshared))
    unscored = _part_meeting(data.unscored, conditions)
    doubts = as_accepted(filter(None, (_misspelt(one, data.table) for one in conditions)), accepted)
    kept = replace(data.subset(keep), training=training, unshared=unshared, unscored=unscored)
    return replace(kept, receipt=(*kept.receipt, *doubts))


def _misspelt(condition: str, table: Table) -> Entry | None:
    """Text is compared as written, so a filter on east misses East."""
    column, _, value = _parsed(condition, table)
    if not value or is_ordered(column):
        return None
    distinct = categories(column)[1]
    alike = distinct.filter(pc.equal(pc.utf8_lower(distinct), pc.utf8_lower(value))).to_pylist()
    if not (others := [quoted(text) for text in alike if text != value]):
        return None
    sentence = f"{column.name} has {listing(others)}, which the filter takes for another value than {quoted(value)}."
    return doubt(sentence, accepting("spelling"))


def _part_meeting(part: Predictions | None, conditions: Sequence[str]) -> Predictions | None:
    return part.subset(keep) if part is not None and (keep := meeting(part, conditions)).any() else None


def meeting(data: Predictions, conditions: Sequence[str]) -> Mask:
    """Which of these rows meet every condition."""
    return data.of_these_rows(rows_meeting(data.table, conditions))


def rows_meeting(table: Table, conditions: Sequence[str]) -> Mask:
    """Which of a table's rows meet every condition, whether they are scored or not."""
    return np.asarray(np.logical_and.reduce([_mask(*_parsed(condition, table)) for condition in conditions]))


def categories(column: Column) -> tuple[Ints, arrow.Cells]:
    """A code for each cell (−1 where empty), and the distinct values as trimmed text."""
    text = pc.utf8_trim_whitespace(arrow.as_text(column.cells))
    return arrow.encoded(pc.if_else(pc.equal(text, ""), None, text))


def is_numeric(column: Column) -> bool:
    return str(column.cells.type) != "bool" and column.glance().numbers() is not None


def holds_long_codes(column: Column) -> bool:
    """Whole numbers of 16 digits or more, whose neighbours are told apart only as text."""
    cells = arrow.as_text(column.glance().cells)
    return bool((arrow.matches(cells, r"\d{16,}") | arrow.is_empty(cells)).all() and not arrow.is_empty(cells).all())


def is_ordered(column: Column) -> bool:
    return column.is_dated() or (is_numeric(column) and not holds_long_codes(column))


def in_words(condition: str) -> str:
    """As it is written, unless it is about empty cells."""
    for sign, words in (("!=", "is not empty"), ("=", "is empty")):
        if condition.endswith(sign):
            return f"{condition.removesuffix(sign)} {words}"
    return condition


def column_of(condition: str, table: Table) -> str:
    return _parsed(condition, table)[0].name


def columns_held_to_one_value(conditions: Sequence[str], table: Table) -> set[str]:
    return {column.name for column, sign, _ in (_parsed(one, table) for one in conditions) if sign == "="}


def _parsed(condition: str, table: Table) -> tuple[Column, str, str]:
    """A column's own name may hold a sign, so each sign is tried as the one that ends it."""
    for place in range(1, len(condition)):
        sign = next((sign for sign in _TESTS if condition.startswith(sign, place)), None)
        if sign and (column := table.find(condition[:place])):
            return column, sign, condition[place + len(sign) :].strip()
    raise InputError(
        f"The filter {quoted(condition)} should be a column, a sign (=, !=, <, <=, > or >=) and a value. "
        f"The columns are {listing(table.names, 12)}.",
        option="filter",
    )


def _mask(column: Column, sign: str, value: str) -> Mask:
    is_equality = sign in ("=", "!=")
    if not is_ordered(column):
        if not is_equality:
            raise column.error("holds text or long codes, so it can only be filtered with = or !=.", "filter")
        codes, distinct = categories(column)
        is_equal = arrow.as_mask(pc.equal(distinct, value))
        if column.originals and not is_equal.any():  # a page names a long text by its stand-in
            in_full = replace(column, cells=distinct).in_full().cells
            is_equal = arrow.as_mask(pc.equal(pc.utf8_trim_whitespace(in_full), value))
        return np.asarray(_TESTS[sign](np.append(is_equal, not value)[codes], True))
    values = column.require_dates() if column.is_dated() else column.require_numbers("filter")
    if is_equality and not value:
        return np.asarray(_TESTS[sign](np.isnan(values), True))
    try:
        if not column.is_dated():
            return np.asarray(_TESTS[sign](values, float(value)))
        if not re.fullmatch(r"\d{4}(-.+)?", value):  # NumPy would take 20260301 for a year
            raise ValueError
        moment = np.datetime64(value)
        return np.asarray(_TESTS[sign](values.astype(moment.dtype), moment))  # a day means the whole day
    except ValueError:
        example = "a date such as 2026-03-01" if column.is_dated() else "a number such as 1234.5"
        raise column.error(f"cannot be compared with {quoted(value)}. Give {example}.", "filter") from None
