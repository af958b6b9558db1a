"""Item scores in any layout, as one table with a column of scores for each model."""

from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow.compute as pc

from metrics.base.text import counted, listing
from metrics.intake.cells import arrow
from metrics.intake.items import scores
from metrics.intake.items.identity import Identified, identified, settings_in
from metrics.intake.items.overlap import item_overlap
from metrics.intake.items.recognition import Sheet, are_item_scores, is_question, sheet_of
from metrics.intake.joining.grids import grid_of
from metrics.intake.joining.join import model_columns_of, own_receipts
from metrics.intake.joining.matching import match
from metrics.intake.joining.members import Member
from metrics.intake.joining.piles import File, stacked
from metrics.intake.joining.piling import repeated_like
from metrics.intake.joining.stacking import for_each_setting, named_after_files, unstacked
from metrics.intake.joining.truths import Truths
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.intake.table import Column, Preset, Table, unique_name
from metrics.roles import Role
from metrics.settings import Settings

_SCORES = Preset(Role.PREDICTION, "It holds a pass or a grade for each item.")


def item_table(files: list[File], settings: Settings) -> Table | None:
    """None where the files are not item scores."""
    if not are_item_scores([file.member for file in files], settings):
        return None
    sheets = [sheet_of(one, settings) for one in stacked(files, settings, partial(item_overlap, settings=settings))]
    members = repeated_like(
        named_after_files({one.member: _members(one, settings, len(sheets) == 1) for one in sheets})
    )
    owners = Counter(member.owner for member in members)
    members = [m if owners[m.owner] == 1 else replace(m, owner=f"{m.owner} ({m.table.place.file})") for m in members]
    found = identified([member.table for member in members], settings)
    members = [replace(member, table=table) for member, table in zip(members, found.tables, strict=True)]
    table = _joined(members, found, settings) if len(members) > 1 else _alone(members[0])
    return replace(
        table, receipt=(*table.receipt, *found.receipt, *_unscored(sheets)), ids=found.items, lacks_truth=True
    )


def _members(sheet: Sheet, settings: Settings, is_alone: bool) -> list[Member]:
    table, column = sheet.member.table, sheet.model_column
    marked = tuple(replace(one, preset=_SCORES) if one in sheet.scores else one for one in table.columns)
    member = replace(sheet.member, table=replace(table, columns=marked))
    parameters = [] if settings.model_column else settings_in(member.table, column)
    if parameters and (grid := grid_of([column] if column else [], parameters, [])):
        return for_each_setting(member.table, grid)
    if column is None:
        return [member]
    parts = unstacked(member, replace(settings, model_column=column.name))
    if len(parts) == 1 and is_alone:
        return [replace(member, owner=column.written(np.arange(1))[0] or member.owner)]
    return [replace(parts[0], table=replace(parts[0].table, set_aside=table.set_aside)), *parts[1:]]


def _unscored(sheets: list[Sheet]) -> list[Entry]:
    lacking = [sheet.member.owner for sheet in sheets if not sheet.scores]
    sentence = f"Not scored: {listing(lacking)}. No column there clearly holds a pass or a grade."
    return [doubt(sentence, accepting("no_scores"), unscored_models=lacking)] if 0 < len(lacking) < len(sheets) else []


def _alone(member: Member) -> Table:
    """A lone column called correct is named after its file."""
    columns = member.table.columns
    owned = (replace(c, owner=member.owner) if c.preset and scores.is_measure_alone(c) else c for c in columns)
    return replace(member.table, columns=tuple(owned))


def _joined(members: list[Member], found: Identified, settings: Settings) -> Table:
    base = max(range(len(members)), key=lambda place: len(members[place].table))
    matching = match(members, found.key, Truths(base, [None] * len(members)), settings)
    twins: dict[str, list[tuple[Member, Column]]] = {column.name: [] for column in members[base].table.columns}
    for place in dict.fromkeys([base, *range(len(members))]):
        member, rows = members[place], matching.rows[place]
        keys = found.key.columns[place] if found.key and place != base else []
        for column in member.table.columns:
            if column not in keys:
                twins.setdefault(column.name, []).append((member, column if rows is None else column.take(rows)))
    named: dict[str, Column] = {}
    doubts: list[Entry] = []
    for same in twins.values():
        columns = _merged(sorted(same, key=lambda one: members.index(one[0])), same[0][1])
        doubts += _other_questions(columns)
        for column in columns:
            name = unique_name(column.name, named)
            named[name] = replace(column, name=name)
    # The first column gives a table its line numbers.
    first = next(column for column in named.values() if column.lines is members[base].table.lines)
    return Table(
        tuple(dict.fromkeys([first, *named.values()])),
        (*own_receipts(members), *matching.receipt, *doubts),
        members[base].table.set_aside,
        model_columns=model_columns_of(members, named),
        grid={owner: setting for member in members for owner, setting in member.table.grid.items()},
    )


def _merged(same: list[tuple[Member, Column]], fullest: Column) -> list[Column]:
    """What the models agree on describes the item, and stands once. Scores never do: two models may agree on all."""
    is_score = any(column.preset or scores.is_measure_alone(column) for _, column in same)
    if len(same) == 1 and not scores.is_measure_alone(fullest):
        return [fullest]
    if not is_score and not any(_differences(fullest, column) for _, column in same if column is not fullest):
        return [fullest]
    return [replace(column, name=f"{member.owner}: {column.name}", owner=member.owner) for member, column in same]


def _differences(first: Column, second: Column) -> int:
    cells = [column.cells for column in (first, second)]
    if cells[0].type != cells[1].type:
        cells = list(map(arrow.as_text, cells))
    return int(pc.sum(pc.not_equal(*cells)).as_py() or 0)


def _other_questions(columns: list[Column]) -> list[Entry]:
    """A prompt may be worded for each model, but a question that differs shows that ids do not name the same items."""
    first, *others = columns
    if not others or not is_question(first) or "question" not in first.words:
        return []
    rows = counted(max(_differences(first, other) for other in others), "row")
    sentence = f"The {first.header} differs between the models in {rows}. Check that they answered the same items."
    return [doubt(sentence, accepting("questions_differ"))]
