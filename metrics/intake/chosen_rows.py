"""Rows that the user leaves out or restores, by line."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from metrics.base.errors import InputError
from metrics.intake.receipt import LEFT_OUT, Entry, Place, own_lines, rows_left_out
from metrics.intake.table import Table
from metrics.settings import Settings


def without_lines(table: Table, settings: Settings) -> Table:
    """A bare line is one of the truth's file. In a long table, a line takes the other models' rows for it along."""
    if not settings.leave_out:
        return table
    if table.place.parts and (bare := [line for line in settings.leave_out if ":" not in line]):
        example = f"{table.place.parts[0]}:{bare[0]}"
        raise InputError(f"The files are stacked, so a line needs its file, as in {example}.", option="leave_out")
    by_file: dict[str, list[int]] = defaultdict(list)
    for file, _, line in (item.rpartition(":") for item in with_files(table, settings.leave_out)):
        by_file[file].append(int(line))
    is_out, receipt = np.zeros(len(table), bool), []
    for file, wanted in by_file.items():
        found = np.empty(0, np.int64)
        for column in {id(column.lines): column for column in table.columns}.values():
            if (numbered := column.place.lines_of(file, wanted)) is not None:
                is_out |= (is_wanted := np.isin(column.lines, numbered))
                found = np.append(found, own_lines(column.lines[is_wanted]))
        if len(absent := np.setdiff1d(wanted, found)):
            where = Place(file, table.place.unit).at(absent)
            receipt.append(Entry(f"There is no row to leave out on {where} of {file}.", file=file))
    rows = np.flatnonzero(is_out)
    if len(rows) == len(table):
        raise InputError(f"{table.place.file}: every row is left out. Restore some.", option="leave_out")
    receipt += rows_left_out(table.place, table.lines[rows], "as you chose")
    kept = table.without(rows) if len(rows) else table
    return replace(kept, receipt=(*table.receipt, *receipt), set_aside=table.set_aside + len(rows))


def with_files(table: Table, lines: Iterable[str]) -> list[str]:
    """As FILE:LINE, which still means the same row once another file holds the truth."""
    return [line if ":" in line or table.place.parts else f"{table.place.file}:{line}" for line in lines]


def left_out_lines(receipt: Iterable[Entry], most_each: int) -> list[int]:
    left_out = (own_lines(entry.lines[:most_each]) for entry in receipt if entry.action == LEFT_OUT)
    return sorted({line for lines in left_out for line in lines.tolist()})


def unrestored(receipt: Iterable[Entry], settings: Settings) -> list[Entry]:
    """A line that was to be kept may still have nothing to score."""
    left_out = [own_lines(entry.lines) for entry in receipt if entry.action == LEFT_OUT] if settings.keep else []
    lines = np.intersect1d(settings.keep or (), np.concatenate(left_out)).tolist() if left_out else []
    return [Entry(f"Line {line} could not be restored, for the reason given above.") for line in lines]
