"""Which row of each part goes with each row of the base."""

from dataclasses import dataclass

import numpy as np

from metrics.arrays import Ints
from metrics.errors import InputError
from metrics.intake.joining.keys import Key
from metrics.intake.joining.parts import Part, are_identical
from metrics.intake.joining.truths import Truths
from metrics.intake.receipt import Entry, rows_left_out
from metrics.settings import Settings
from metrics.text import counted, listing


@dataclass(frozen=True)
class Matching:
    rows: list[Ints | None]  # for each part: −1 where it has no such row; None where its rows are in place already
    receipt: list[Entry]


def match(parts: list[Part], key: Key | None, truths: Truths, settings: Settings) -> Matching:
    if key is not None and (settings.id or key.tells_rows_apart()):
        return _by_id(parts, truths.base, key)
    if are_identical(truths.columns):
        return _by_position(parts, "since their true values are identical")
    if settings.join == "position":
        return _by_position(parts, "as you chose")
    key = key or _truth_as_key(truths)
    if key is not None:
        return _by_id(parts, truths.base, key)
    _refuse_unequal_sizes(parts)
    raise InputError(
        f"{_owners(parts)} have no id column in common. Give them one, "
        "or confirm that their rows are in the same order.",
        option="join",
        choices=["position"],
    )


def _owners(parts: list[Part]) -> str:
    return listing([part.owner for part in parts])


def _truth_as_key(truths: Truths) -> Key | None:
    """True values that never repeat, and are the same in every part, identify the rows in any order."""
    twins = [column for column in truths.columns if column is not None]
    if len(twins) < len(truths.columns):
        return None
    key = Key.of(twins)
    return key if key.tells_rows_apart() and all(len(codes) == key.count for codes in key.codes) else None


def _refuse_unequal_sizes(parts: list[Part]) -> None:
    sizes = [len(part.table) for part in parts]
    if len(set(sizes)) > 1:
        raise InputError(
            f"{_owners(parts)} have {listing([f'{size:,}' for size in sizes])} rows and no id column in common, so "
            "their rows cannot be matched. Give them an id column with the same name.",
            option="id",
        )


def _by_position(parts: list[Part], why: str) -> Matching:
    _refuse_unequal_sizes(parts)
    entry = Entry(f"The rows of {_owners(parts)} were matched by position, {why}.", is_routine=True)
    return Matching([None] * len(parts), [entry])


def _by_id(parts: list[Part], base: int, key: Key) -> Matching:
    """Rows of the base that find no match are listed later, if they would have been scored."""
    key.refuse_repeats()
    rows = [None if place == base else key.rows_for(base, place) for place in range(len(parts))]
    total, owner = counted(len(parts[base].table), "row"), parts[base].owner
    receipt = []
    for place, (part, found) in enumerate(zip(parts, rows, strict=True)):
        if found is None:
            continue
        matched = found[found >= 0]
        if not len(matched):
            raise _no_match(parts, key, base, place)
        note = f"{len(matched):,} of the {total} of {owner} matched {part.owner} by {key.name}, and no id repeats."
        receipt.append(Entry(note, file=part.table.place.file, is_routine=True))
        why = f"of {part.owner} for having no match in {owner}"
        receipt += rows_left_out(part.table.place, np.delete(part.table.lines, matched), why)
    return Matching(rows, receipt)


def _no_match(parts: list[Part], key: Key, base: int, other: int) -> InputError:
    ours, theirs = (key.columns[place][0].describe_cell(0) for place in (base, other))
    return InputError(
        f"No {key.name} of {parts[other].owner} ({theirs}) is in {parts[base].owner} ({ours}). "
        "Check that they describe the same rows, or name another id column.",
        option="id",
    )
