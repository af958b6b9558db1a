"""Several tables, one for each model or for the truth, made into one."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from metrics.base.arrays import Ints
from metrics.base.errors import InputError
from metrics.base.text import counted
from metrics.intake.joining.keys import find_key
from metrics.intake.joining.matching import match
from metrics.intake.joining.members import Member, disagreements
from metrics.intake.joining.merging import Aligned, merged_columns
from metrics.intake.joining.resampled import resample_role, unlike_folds
from metrics.intake.joining.truths import Contents, find_truths
from metrics.intake.receipt import Entry, accepting, rows_left_out
from metrics.intake.table import Column, Table
from metrics.settings import Settings

# Two unrelated columns of yes and no still agree on more than half their rows.
_MOST_DISAGREEING = 0.25
_FEW_ROWS = 5


def join(members: list[Member], settings: Settings) -> Table:
    key = find_key([member.table for member in members], settings)
    key_columns = key.columns if key else [[] for _ in members]
    # The truth may also be named as it is called once joined.
    actual = settings.actual if any(member.table.find(settings.actual or "") for member in members) else None
    # Folds and repeats count as ids, so that they stand once.
    contents = [
        Contents.of(member, [*ids, *(c for c in member.table.columns if resample_role(c) and c.name != actual)], actual)
        for member, ids in zip(members, key_columns, strict=True)
    ]
    truths = find_truths(contents, settings)
    matching = match(members, key, truths, settings)

    aligned = [
        _aligned(own, truth, rows, [] if place == truths.base else key_columns[place])
        for place, (own, truth, rows) in enumerate(zip(contents, truths.columns, matching.rows, strict=True))
    ]
    base = aligned[truths.base]
    unlike = unlike_folds([member.table for member in members], matching.rows, truths.base, base.member.owner)
    table = Table(
        merged_columns(base, aligned),
        (*own_receipts(members), *matching.receipt, *unlike),
        base.member.table.set_aside,
        grid={owner: setting for member in members for owner, setting in member.table.grid.items()},
    )
    ids = [column.name for column in matching.key_columns if table.find(column.name)]
    table = replace(table, ids=tuple(ids), model_columns=model_columns_of(members, table.names))
    copies = [member.truth for member in aligned if member is not base and member.truth is not None]
    return _where_truths_agree(table, base.truth, copies) if base.truth and copies else table


def _aligned(own: Contents, truth: Column | None, rows: Ints | None, dropped: list[Column]) -> Aligned:
    kept = [column for column in own.member.table.columns if column not in dropped]
    moved = {column: column if rows is None else column.take(rows) for column in kept}
    values = set(own.values)
    ids = [moved[column] for column in kept if column not in values]
    return Aligned(own.member, ids, truth and moved[truth], [moved[c] for c in own.values if c is not truth])


def model_columns_of(members: list[Member], taken: Container[str]) -> dict[str, list[str]]:
    return {name: cells for one in members for name, cells in one.table.model_columns.items() if name not in taken}


def own_receipts(members: list[Member]) -> list[Entry]:
    """Each file's own notes, which now need its name."""
    is_one_file = len({member.table.place for member in members}) == 1
    return [
        entry
        if is_one_file or member.table.place.parts
        else replace(entry, note=f"{member.table.place.file}: {entry.note}")
        for member in members
        for entry in member.table.receipt
    ]


def _where_truths_agree(table: Table, truth: Column, copies: list[Column]) -> Table:
    rows = np.flatnonzero(np.logical_or.reduce([disagreements(truth, copy) for copy in copies]))
    if not len(rows):
        return table
    lines = table.lines[rows]
    if len(rows) == len(table) or len(rows) > max(_FEW_ROWS, _MOST_DISAGREEING * len(table)):
        raise InputError(
            f"{table.place.file}: the true values in {truth.name} disagree between the models on {len(rows):,} of "
            f"{counted(len(table), 'row')} ({table.place.at(lines)}). Check that they were scored on the same rows.",
            option="id",
        )
    left_out = rows_left_out(table.place, lines, f"because the true values in {truth.name} disagree", truth.name)
    receipt = (
        *table.receipt,
        *(replace(entry, serious=True, remedies=(accepting("truths_disagree"),)) for entry in left_out),
    )
    return replace(table.without(rows), receipt=receipt, set_aside=table.set_aside + len(rows))
