"""Putting tables under one another, so that each row still knows its file and line."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from metrics.base.text import listing
from metrics.intake import limits
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.columns import evidence
from metrics.intake.joining.members import Member
from metrics.intake.joining.resampled import resample_role
from metrics.intake.receipt import Place, stacked_lines
from metrics.intake.room import make_room_for_gaps
from metrics.intake.table import Column, Preset, Table, comparable, unique_name
from metrics.roles import Role

FILE = "file"


@dataclass(frozen=True)
class Label:
    """A new column, with one value for each table."""

    name: str
    values: list[str]
    preset: Preset | None = None


def piled(tables: list[Table], folders: list[str], labels: list[Label]) -> Table:
    """A column that some table lacks is empty there."""
    files = [f"{folder}/{one.place.file}".lstrip("/") for folder, one in zip(folders, tables, strict=True)]
    place, sizes = Place(listing(files, 2), tables[0].place.unit, tuple(files)), list(map(len, tables))
    limits.ROWS.check(sum(sizes), "This set of files")
    lines = stacked_lines([table.lines for table in tables])
    by_name = [{column.name: column for column in table.columns} for table in tables]
    names = dict.fromkeys(name for own in by_name for name in own)
    filled = sum(len(table) * len(table.columns) for table in tables)
    make_room_for_gaps(len(lines), len(names), filled, "This set of files", "Give their columns the same names.")
    columns = {}
    for name in names:
        twins = [own.get(name) for own in by_name]
        columns[name] = replace(under_one_another(twins, sizes), lines=lines, place=place)
    for label in labels:
        name = unique_name(label.name, columns)
        cells = pa.chunked_array([pa.repeat(value, size) for value, size in zip(label.values, sizes, strict=True)])
        columns[name] = Column(name, label.name, cells, lines, place, preset=label.preset)
    receipt = [
        replace(entry, note=f"{file}: {entry.note}", file=file)
        for file, table in zip(files, tables, strict=True)
        for entry in table.receipt
    ]
    return Table(tuple(columns.values()), tuple(receipt), sum(table.set_aside for table in tables))


def names_files(column: Column) -> bool:
    return column.header == FILE and bool(column.place.parts or column.preset)


def under_one_another(twins: list[Column | None], sizes: list[int]) -> Column:
    """The first of them with the cells of all, but still with its own lines."""
    present = comparable(list(filter(None, twins)))
    rest = iter(present)
    cells = _stacked([column and next(rest) for column in twins], sizes)
    return replace(present[0], cells=cells, originals=tuple(one for column in present for one in column.originals))


def _stacked(twins: list[Column | None], sizes: list[int]) -> Cells:
    present = list(filter(None, twins))
    parts = [
        pa.nulls(size, present[0].cells.type) if column is None else column.cells
        for column, size in zip(twins, sizes, strict=True)
    ]
    if len({(column.cells.type, column.decimal) for column in present}) == 1:
        return arrow.stacked(parts, parts[0].type)
    # The files write their numbers in different ways, so each is read by its own rules.
    if len(present) == len(twins) and all(map(evidence.is_fractional, present)):
        return pa.array(np.concatenate([column.require_numbers() for column in present]), from_pandas=True)
    return arrow.stacked(parts, pa.large_string())


def repeated_like(members: list[Member]) -> list[Member]:
    """Beside members with repeats, one without any, such as the truth, serves each repeat."""
    repeats = [next((c for c in one.table.columns if resample_role(c) == Role.REPEAT), None) for one in members]
    pairs = list(zip(members, repeats, strict=True))
    repeat = None if all(repeats) else next((own for one, own in pairs if own and _repeats_rows(own, one.table)), None)
    if repeat is None:
        return members
    return [member if own or _has_repeated_ids(member.table) else _for_each(member, repeat) for member, own in pairs]


def _repeats_rows(repeat: Column, table: Table) -> bool:
    """Its name is not enough, since a rep may be a salesperson."""
    values = repeat.entities()[1]
    ids = (column.entities()[1] for column in table.columns if evidence.is_id(column))
    return repeat.preset is not None or any(values > 1 and count * values == len(table) for count in ids)


def _has_repeated_ids(table: Table) -> bool:
    """It has repeats of its own, under some other name."""
    ids = [column for column in table.columns if evidence.is_id(column) or column.is_dated()]
    return len(ids) == 1 and 2 * ids[0].entities()[1] <= len(table)


def _for_each(member: Member, repeat: Column) -> Member:
    values, size = arrow.encoded(repeat.cells)[1], len(member.table)
    table = member.table.take(np.tile(np.arange(size), len(values)))
    cells = arrow.picked(values, np.repeat(np.arange(len(values)), size))
    mark = replace(
        repeat, name=unique_name(repeat.name, table.names), cells=cells, lines=table.lines, place=table.place
    )
    return replace(member, table=replace(table, columns=(*table.columns, mark)))
