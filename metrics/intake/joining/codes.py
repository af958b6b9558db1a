"""A key: columns that identify a row, coded so that they can be compared across tables."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from metrics.base.arrays import Ints
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.text import listing
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.table import Column, comparable

Twins = list[Column]  # the same column in each table


@dataclass(frozen=True, eq=False)
class Key:
    """Columns that identify a row, and a code for each row that means the same in every table (−1: no id)."""

    columns: list[list[Column]]  # for each table
    codes: list[Ints]
    rivals: tuple[str, ...] = ()  # where keys match the rows in different ways: their names, this one's too

    @classmethod
    def of(cls, twins: Twins) -> "Key":
        return cls._split([[column] for column in twins], _codes(twins))

    @classmethod
    def _split(cls, columns: list[list[Column]], codes: Ints) -> "Key":
        return cls(columns, np.split(codes, np.cumsum([len(own[0].cells) for own in columns[:-1]])))

    def combined(self, other: "Key") -> "Key":
        """An empty cell counts as a value here, unless the whole key is empty."""
        first, second = (np.concatenate(key.codes).astype(np.int64) + 1 for key in (self, other))
        pairs = first * (int(second.max()) + 1) + second
        codes = arrow.encoded(pa.array(pairs, mask=pairs == 0))[0]
        return self._split([own + more for own, more in zip(self.columns, other.columns, strict=True)], codes)

    @property
    def name(self) -> str:
        return listing([column.name for column in self.columns[0]])

    @property
    @memo
    def count(self) -> int:
        return max(int(codes.max()) for codes in self.codes) + 1

    def _uses(self) -> Iterator[Ints]:
        """One table at a time, since hundreds of tables may each have ids of their own."""
        return (np.bincount(codes + 1, minlength=self.count + 1)[1:] for codes in self.codes)

    @memo
    def _tallies(self) -> list[tuple[int, int, int]]:
        """For each table: its ids, those of them that the first table has, and its rows that share an id."""
        found, in_first = [], np.zeros(self.count + 1, bool)
        in_first[self.codes[0]] = True
        for uses in self._uses():
            is_used = uses > 0
            shared = np.count_nonzero(is_used & in_first[:-1])
            found.append((int(np.count_nonzero(is_used)), int(shared), int(uses[uses > 1].sum())))
        return found

    def repeats(self) -> int:
        """The number of rows that share their id with another in their table."""
        return sum(repeats for _, _, repeats in self._tallies())

    def overlaps(self) -> bool:
        return any(shared for _, shared, _ in self._tallies()[1:])

    def overlap(self) -> float:
        """The share of the shorter table's ids that are in the other, for the first table and its worst partner."""
        (first, _, _), *others = self._tallies()
        return min(shared / max(1, min(first, own)) for own, shared, _ in others)

    def contradicts(self, other: "Key") -> bool:
        """Some row has a different partner by each key."""
        pairs = ((self.rows_for(0, table), other.rows_for(0, table)) for table in range(1, len(self.codes)))
        return any(((ours != theirs) & (ours >= 0) & (theirs >= 0)).any() for ours, theirs in pairs)

    def misplaced(self) -> int | None:
        """The number of rows whose id is not that of the same row in another table. None if the lengths differ."""
        first, *others = self.codes
        if any(len(codes) != len(first) for codes in others):
            return None
        return int(np.any([(codes != first) & (codes >= 0) & (first >= 0) for codes in others], axis=0).sum())

    def tells_rows_apart(self) -> bool:
        return not self.repeats() and self.overlaps()

    def rows_for(self, base: int, table: int) -> Ints:
        """For each row of the base, the row of the other table that has its id, or −1."""
        position = np.full(self.count + 1, -1)
        position[self.codes[table]] = np.arange(len(self.codes[table]))
        position[-1] = -1
        return position[self.codes[base]]

    def refuse_repeats(self) -> None:
        for columns, codes, uses in zip(self.columns, self.codes, self._uses(), strict=True):
            if uses.max(initial=0) > 1:
                same = np.flatnonzero(codes == (uses > 1).argmax())
                (value,) = written_ids(columns, same[:1])
                place = columns[0].place
                raise InputError(
                    f"{place.file}: the {self.name} {value} occurs more than once ({place.at(columns[0].lines[same])}; "
                    f"{uses[uses > 1].sum():,} rows share an id), so the rows cannot be matched. "
                    "Remove the duplicates, or name a column that is unique.",
                    option="id",
                )


def written_ids(columns: list[Column], rows: Ints) -> list[str]:
    """One table's key in these rows, as it was written."""
    return [" ".join(cells) for cells in zip(*(column.written(rows) for column in columns), strict=True)]


def _codes(twins: Twins) -> Ints:
    if all(column.is_dated() for column in twins):  # files may spell the same day differently
        return arrow.encoded(pa.array(np.concatenate([column.require_dates() for column in twins])))[0]
    if all(evidence.is_fractional(column) and not evidence.is_id(column) for column in twins):  # 1.50 is 1,5
        amounts = [numbers.values for column in twins if (numbers := column.numbers()) is not None]
        if len(amounts) == len(twins):
            return arrow.encoded(pa.array(np.concatenate(amounts), from_pandas=True))[0]
    ids = [column.identities() for column in comparable(twins)]
    kind = pa.large_string() if any(map(arrow.is_text, ids)) else pa.int64()
    return arrow.encoded(arrow.stacked(ids, kind))[0]
