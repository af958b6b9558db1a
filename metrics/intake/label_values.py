"""What a column says of each label, whether it is about one label, lists a value for each, or holds sets.

A `Use` tells them apart by its classes: one, several or none.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from metrics.base.arrays import Floats, Ints
from metrics.base.memo import memo
from metrics.intake.cells import arrow
from metrics.intake.cells.label_sets import members_of, separator_of
from metrics.intake.cells.labels import label_key
from metrics.intake.spec import Use
from metrics.intake.table import Column
from metrics.intake.values import rescaled

FLAGS = {"1": 1, "0": 0, "yes": 1, "no": 0, "y": 1, "n": 0, "t": 1, "f": 0}  # by label key


@dataclass(frozen=True, eq=False)
class Sets:
    codes: Ints  # each row's distinct cell; −1 for an empty one
    cells: list[str]
    members: list[list[str]]  # of each distinct cell

    @memo
    def spellings(self) -> dict[str, str]:
        """Each label's commonest spelling, by its key."""
        counts = Counter(member for own in self.members for member in own)
        return {label_key(name): name for name in sorted(counts, key=lambda name: (counts[name], name))}

    @memo
    def holders(self) -> dict[str, list[int]]:
        """For each label's key, the distinct cells that hold it."""
        found: dict[str, list[int]] = {}
        key = cache(label_key)
        for position, own in enumerate(self.members):
            for member in own:
                found.setdefault(key(member), []).append(position)
        return found


@memo(most=3)
def sets_in(column: Column, by_spaces: bool = False, whole: frozenset[str] = frozenset()) -> Sets:
    """`by_spaces`: where no other mark parts the labels, spaces do."""
    codes, distinct = arrow.encoded(column.cells)
    cells: list[str] = arrow.as_text(replace(column, cells=distinct).in_full().cells).to_pylist()
    separator = separator_of(cells) or (" " if by_spaces else None)
    return Sets(codes, cells, [members_of(cell, separator, whole) for cell in cells])


def sets_of(column: Column, labels: Sequence[str]) -> Sets:
    """Parted so as to give these labels."""
    return _sets_of(column, tuple(labels))


@memo(most=2)
def _sets_of(column: Column, labels: tuple[str, ...]) -> Sets:
    by_spaces = not any(" " in label for label in labels) and any(" " in one for one in sets_in(column).spellings())
    whole = frozenset(label for label in labels if separator_of([label])) if separator_of(labels) else frozenset()
    return sets_in(column, by_spaces, whole) if by_spaces or whole else sets_in(column)


def flags_for(label: str, column: Column, use: Use, labels: Sequence[str]) -> Ints:
    """1 where the row has the label, 0 where it has not, and −1 where that is unknown."""
    if use.classes:
        return as_flags(_part(label, column, use))
    sets = sets_of(column, labels)
    has_it = np.zeros(len(sets.cells) + 1, np.int8)  # the last is for an empty cell, which is the empty set
    has_it[sets.holders().get(label_key(label), [])] = 1
    return np.where(column.lines == 0, np.int8(-1), has_it[sets.codes])  # a row that a join did not find is unknown


def scores_for(label: str, column: Column, use: Use) -> Floats:
    return rescaled(_part(label, column, use), use.scale).require_numbers("models")


def _part(label: str, column: Column, use: Use) -> Column:
    if len(use.classes) == 1:
        return column
    if len(column.parts()) != len(use.classes):
        raise column.error(f"should hold {len(use.classes)} values in each cell, one for each label.", "class_of")
    return column.parts()[use.classes.index(label)]


def as_flags(column: Column) -> Ints:
    found = column.labels()
    if found is None:
        raise column.error("should hold 0 or 1 in each row, to say whether the row has a label.", "role_of")
    return np.array([*(FLAGS.get(key, -1) for key in found.keys), -1], np.int8)[found.codes]
