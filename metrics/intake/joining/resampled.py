"""Matching the rows of models that predict each observation several times, perhaps in different folds."""

from functools import reduce

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Ints
from metrics.base.memo import memo
from metrics.base.text import listing
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import hint_of
from metrics.intake.columns.resamples import seems_to_mark
from metrics.intake.joining.codes import Key, Twins
from metrics.intake.joining.members import disagreements, hold_same_values
from metrics.intake.receipt import Entry
from metrics.intake.table import Column, Table
from metrics.roles import Role

_FIRST = 1_000  # rows


@memo
def resample_role(column: Column) -> Role | None:
    """Whether it seems to name the fold or the repeat. That only guides the join: roles are given later."""
    if column.preset is not None:
        return column.preset.role if column.preset.role in (Role.FOLD, Role.REPEAT) else None
    role = seems_to_mark(column)
    cells = column.glance().cells if role else ()
    return role if role and 2 * pc.count_distinct(cells).as_py() <= len(cells) else None


def shared_resamples(tables: list[Table]) -> list[Twins]:
    """The repeat columns that every table has, and then the fold columns."""
    found = sorted(filter(resample_role, tables[0].columns), key=lambda one: resample_role(one) != Role.REPEAT)
    twins = [[own for table in tables if (own := table.find(column.name))] for column in found]
    return [one for one in twins if len(one) == len(tables)]


def across_repeats(observation: Key, resamples: list[Twins]) -> Key | None:
    """A key for rows, from one for observations. Failing the same repeats and folds, the nth goes with the nth."""
    keys = [Key.of(twins) for twins in resamples]
    whole = reduce(Key.combined, keys, observation)
    if whole.repeats():
        return None
    repeats = [key for key, twins in zip(keys, resamples, strict=True) if resample_role(twins[0]) == Role.REPEAT]
    by_repeat = reduce(Key.combined, repeats, observation)
    if by_repeat.tells_rows_apart():
        return by_repeat
    return whole if whole.overlap() > 0.9 else in_turn(observation, resamples)


def is_made_up(key: Key, truths: Twins) -> bool:
    """Its id only counts the rows of each fold, and the true values show that these are other rows for each model."""
    steps = (
        np.diff(evidence.known_numbers(column.take(np.arange(len(column.cells))[:_FIRST]))) for column in key.columns[0]
    )
    if not any(len(own) and ((own == 1) | (own < 0)).all() and (own < 0).mean() < 0.25 for own in steps):
        return False
    return any(disagreements(truths[0], truths[at].take(key.rows_for(0, at))).any() for at in range(1, len(truths)))


def by_values(tables: list[Table], truths: Twins) -> tuple[Key, bool] | None:
    """Without an id: the truth and the features, in turn. Also says whether they tell the observations apart."""
    resamples = shared_resamples(tables)
    if not resamples or not hold_same_values(truths):
        return None
    others = [
        c for c in tables[0].columns if c is not truths[0] and not (resample_role(c) or hint_of(c) or evidence.is_id(c))
    ]
    twins = [[own for table in tables if (own := table.find(column.name))] for column in others]
    features = [Key.of(one) for one in twins if len(one) == len(tables) and hold_same_values(one)]
    observation = reduce(Key.combined, features, Key.of(truths))
    key = in_turn(observation, resamples)
    if key.count > len(tables[0]):
        return None
    return key, not reduce(Key.combined, map(Key.of, resamples), observation).repeats()


def in_turn(observation: Key, resamples: list[Twins]) -> Key:
    turns = [
        _turns(codes, [twins[place].entities()[0] for twins in resamples])
        for place, codes in enumerate(observation.codes)
    ]
    return observation.combined(Key([[] for _ in turns], turns))


def _turns(codes: Ints, order_by: list[Ints]) -> Ints:
    """For each row, how many rows of its observation come before it."""
    order = np.lexsort([*reversed(order_by), codes])
    ordered = codes[order]
    turns = np.empty(len(codes), np.int64)
    turns[order] = np.arange(len(codes)) - np.searchsorted(ordered, ordered)
    return np.where(codes < 0, -1, turns)


def unlike_folds(tables: list[Table], rows: list[Ints | None], base: int, owner: str) -> list[Entry]:
    """Says so where the one column that is kept does not hold for every model."""
    unlike = []
    for twins in shared_resamples(tables):
        codes = Key.of(twins).codes
        matched = (own if at is None else np.append(own, -1)[at] for own, at in zip(codes, rows, strict=True))
        if any(((own != codes[base]) & (own >= 0)).any() for own in matched):
            unlike.append(twins[base].name)
    note = f"The models differ in {listing(unlike)}. The rows are divided as they were for {owner}."
    return [Entry(note)] if unlike else []
