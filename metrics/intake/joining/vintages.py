"""A file for each cutoff: the same forecast, made again at later times."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pyarrow as pa

from metrics.base.arrays import Array
from metrics.intake.cells.dates import read_dates
from metrics.intake.columns.cutoffs import cutoff_in
from metrics.intake.joining.codes import Key
from metrics.intake.joining.members import Member
from metrics.intake.receipt import Entry
from metrics.intake.table import Column, Table

_CUTOFF = "cutoff"
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_.]?(\d\d)(?:[-_.]?(\d\d))?(?!\d)")


def with_named_cutoffs(members: list[Member], labels: list[str]) -> list[Member]:
    """Files whose names differ only in a date get it as a column, if it is their cutoff."""
    alike: dict[tuple[str, ...], dict[Table, re.Match[str]]] = defaultdict(dict)
    for table, label in zip((member.table for member in members), labels, strict=True):
        if (found := _DATE.search(label)) and not cutoff_in(table) and len(_times(table)) == 1:
            alike[_DATE.sub("", label), *sorted(table.names)][table] = found
    changed: dict[Table, Table] = {}
    for own in (own for own in alike.values() if len(own) > 1):
        for table, cutoff in zip(own, _cutoffs(own), strict=False):
            cells = pa.array(np.full(len(table), cutoff, "datetime64[D]"))
            note = Entry(f"The date in each file's name is read as its {_CUTOFF}.")
            noted = table if changed else replace(table, receipt=(*table.receipt, note))
            changed[table] = noted.with_column(Column(_CUTOFF, _CUTOFF, cells, table.lines, table.place))
    return [replace(one, table=changed[one.table]) if one.table in changed else one for one in members]


def are_vintages(first: Table, second: Table, are_named_by_date: bool) -> bool:
    """They share no cutoff. That alone is not enough, since two rivals may have been run on different days."""
    ours, theirs = cutoff_in(first), cutoff_in(second)
    if not ours or not theirs or Key.of([ours, theirs]).overlaps():
        return False
    starts = [[_span(time)[0] for time in _times(table)] for table in (first, second)]
    return are_named_by_date or starts[0] != starts[1]


def _cutoffs(named: dict[Table, re.Match[str]]) -> list[np.datetime64]:
    """None, unless each file begins after its date and the files overlap. Else they are periods, or rivals."""
    written = [f"{found[1]}-{found[2]}-{found[3] or '01'}" for found in named.values()]
    dates = read_dates(pa.array(written), None).values
    starts, ends = np.array([_span(_times(table)[0]) for table in named]).T
    order = np.argsort(dates)
    move_on = (starts[order][1:] > starts[order][:-1]).all()
    if not (move_on and (dates <= starts).all() and (starts[order][1:] <= ends[order][:-1]).any()):
        return []
    month_ends = (dates.astype("datetime64[M]") + 1).astype("datetime64[D]") - 1
    is_monthly = (ends == ends.astype("datetime64[M]")).all()
    saw_whole_month = not any(found[3] for found in named.values()) and (month_ends < starts).all()
    return list(month_ends if saw_whole_month and not is_monthly else dates)


def _times(table: Table) -> list[Column]:
    return [column for column in table.columns if column.is_dated() and column is not cutoff_in(table)]


def _span(time: Column) -> Array:
    dates = time.dates()
    assert dates is not None
    return np.array([np.fmin.reduce(dates.values), np.fmax.reduce(dates.values)])
