"""Which row of each member goes with each row of the base."""

from dataclasses import dataclass, field, replace

import numpy as np

from metrics.base.arrays import Ints
from metrics.base.errors import InputError, Remedy
from metrics.base.text import counted, listing, quoted
from metrics.intake.joining.codes import Key, written_ids
from metrics.intake.joining.keys import against_position
from metrics.intake.joining.members import Member, are_identical
from metrics.intake.joining.resampled import by_values, is_made_up, shared_resamples
from metrics.intake.joining.truths import Truths
from metrics.intake.receipt import Entry, Place, accepting, doubt, rows_left_out
from metrics.intake.room import make_room_for_gaps
from metrics.intake.table import Column
from metrics.settings import OFF, Settings

_IDS_NAMED = 3
_MOST_LISTED = 20  # members that each get a line on the receipt


@dataclass(frozen=True)
class Matching:
    rows: list[Ints | None]  # for each member: −1 where it has no such row; None where its rows are in place already
    receipt: list[Entry]
    key_columns: list[Column] = field(default_factory=list)  # the base's; none where rows are matched by position


def match(members: list[Member], key: Key | None, truths: Truths, settings: Settings) -> Matching:
    sizes = [len(member.table) for member in members]
    cells = sum(len(member.table.columns) for member in members) / len(members)
    cause = "Most models predict only a few of the rows. Compare those that predict the same ones."
    make_room_for_gaps(max(sizes), len(members), sum(sizes), _owners(members), cause, per_cell=int(4 * cells))
    if key is not None and key.rivals:
        raise InputError(
            f"The rows of {_owners(members)} match one way by {listing(key.rivals, last='and another way by')}. "
            "Which column identifies a row?",
            option="id",
            choices=key.rivals,
        )
    tables = [member.table for member in members]
    twins = list(filter(None, truths.columns))
    are_resampled = len(twins) == len(members) and not settings.id and bool(shared_resamples(tables))
    if are_resampled and key is not None and (not key.overlaps() or is_made_up(key, twins)):
        key = None if by_values(tables, twins) else key
    if key is not None and (settings.id or key.tells_rows_apart()):
        return _by_id(members, truths.base, key)
    if (is_identical := are_identical(truths.columns)) or settings.join == "position":
        matching = _by_position(members, "since their true values are identical" if is_identical else "as you chose")
        doubts = against_position(tables, settings) if settings.join == "position" or settings.id else []
        return replace(matching, receipt=[*matching.receipt, *(_out_of_order(members, one) for one in doubts[:1])])
    key = key or _truth_as_key(truths)
    if key is None and are_resampled and (found := by_values(tables, twins)):
        return _by_values(members, truths.base, *found)
    if key is not None:
        return _by_id(members, truths.base, key)
    if settings.id is None and (offers := against_position(tables, settings)):
        raise _offer(members, offers)
    _refuse_unequal_sizes(members)
    raise InputError(
        f"{_owners(members)} have no id column in common. Give them one, "
        "or confirm that their rows are in the same order.",
        option="join",
        choices=["position"],
    )


def _owners(members: list[Member]) -> str:
    return listing([member.owner for member in members])


def _names(key: Key) -> str:
    """The key's name, or each of its names where the tables call it differently: 'customer_id and cust_no'."""
    return key.name if len(key.columns[0]) > 1 else listing(list(dict.fromkeys(own[0].name for own in key.columns)))


def _offer(members: list[Member], offers: list[Key]) -> InputError:
    return InputError(
        f"{_owners(members)} have no sure id in common, but share the values of {_names(offers[0])}, in other rows. "
        f"Which column identifies a row? Choose {OFF} to match the rows by position.",
        option="id",
        choices=[*(key.name for key in offers), OFF],
    )


def _out_of_order(members: list[Member], key: Key) -> Entry:
    note = (
        f"The rows of {_owners(members)} were matched by position, but they are in another order by {_names(key)}: "
        f"{key.misplaced():,} of {counted(len(members[0].table), 'row')} differ."
    )
    return doubt(note, Remedy("Match them by", {"id": key.name, "join": "id"}, key.name), accepting("position"))


def _truth_as_key(truths: Truths) -> Key | None:
    """True values that never repeat, and are the same in every member, identify the rows in any order."""
    twins = [column for column in truths.columns if column is not None]
    if len(twins) < len(truths.columns):
        return None
    key = Key.of(twins)
    return key if key.tells_rows_apart() and all(len(codes) == key.count for codes in key.codes) else None


def _refuse_unequal_sizes(members: list[Member]) -> None:
    sizes = [len(member.table) for member in members]
    if len(set(sizes)) > 1:
        raise InputError(
            f"{_owners(members)} have {listing([f'{size:,}' for size in sizes])} rows and no id column in common, so "
            "their rows cannot be matched. Give them an id column with the same name.",
            option="id",
        )


def _by_position(members: list[Member], why: str) -> Matching:
    _refuse_unequal_sizes(members)
    entry = Entry(f"The rows of {_owners(members)} were matched by position, {why}.", is_routine=True)
    return Matching([None] * len(members), [entry])


def _by_values(members: list[Member], base: int, key: Key, is_sure: bool) -> Matching:
    rows = [None if place == base else key.rows_for(base, place) for place in range(len(members))]
    note = f"The rows of {_owners(members)} have no id, and were matched by {key.name}."
    if is_sure:
        return Matching(rows, [Entry(note, is_routine=True)])
    note += " Rows that are alike there were paired in order. The scores hold, but comparing models needs an id column."
    return Matching(rows, [doubt(note, accepting("paired_in_order"))])


def _by_id(members: list[Member], base: int, key: Key) -> Matching:
    """Rows of the base that find no match are listed later, if they would have been scored."""
    key.refuse_repeats()
    rows = [None if place == base else key.rows_for(base, place) for place in range(len(members))]
    total, owner = counted(len(members[base].table), "row"), members[base].owner
    receipt = []
    for place, (member, found) in enumerate(zip(members, rows, strict=True)):
        if found is None:
            continue
        matched = found[found >= 0]
        if not len(matched):
            raise _no_match(members, key, base, place)
        note = f"{len(matched):,} of the {total} of {owner} matched {member.owner} by {_names(key)}, and no id repeats."
        receipt.append(Entry(note, file=member.table.place.file, is_routine=True))
        left, why = (
            np.delete(np.arange(len(member.table)), matched),
            f"of {member.owner} for having no match in {owner}",
        )
        receipt += unmatched_rows(key.columns[place], left, member.table.lines, member.table.place, why)
    if len(members) > _MOST_LISTED:
        note = f"The rows of {_owners(members)} were matched by {_names(key)}."
        receipt = [Entry(note, is_routine=True), *(entry for entry in receipt if not entry.is_routine)]
    return Matching(rows, receipt, key.columns[base])


def unmatched_rows(ids: list[Column], rows: Ints, lines: Ints, place: Place, why: str) -> list[Entry]:
    """The receipt for rows that found no partner, with their ids."""
    name = listing([column.name for column in ids])
    examples = listing([quoted(text) for text in written_ids(ids, rows[:_IDS_NAMED])], total=len(rows))
    return rows_left_out(
        place, lines[rows], f"{why}: {name} {examples}", name, lambda some: written_ids(ids, rows[some])
    )


def _no_match(members: list[Member], key: Key, base: int, other: int) -> InputError:
    ours, theirs = (key.columns[place][0].describe_cell(0) for place in (base, other))
    are_alike = set(members[base].table.names) == set(members[other].table.names)
    return InputError(
        f"No {key.name} of {members[other].owner} ({theirs}) is in {members[base].owner} ({ours}). "
        "Check that they describe the same rows, or name another id column.",
        option="id",
        remedies=[Remedy("They are parts of one table", {"join": "stack"})] if are_alike else [],
    )
