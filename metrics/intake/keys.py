"""Matching the rows of several tables by id."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pyarrow as pa

from metrics.arrays import Ints, Mask
from metrics.errors import InputError
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.labels import label_key
from metrics.intake.table import Column, Table
from metrics.settings import OFF
from metrics.text import listing

_KEY_PARTS = vocabulary.TIME | vocabulary.TIME_STEP | vocabulary.ENTITY | {"cutoff", "fold", "resample", "horizon"}


@dataclass(frozen=True, eq=False)
class Key:
    """Columns that identify a row, and a code for each row that means the same in every table (−1: no id)."""

    columns: list[list[Column]]  # for each table
    codes: list[Ints]

    @property
    def name(self) -> str:
        return listing([column.name for column in self.columns[0]])

    def repeats(self, table: int) -> Ints:
        codes = self.codes[table]
        return np.flatnonzero((np.bincount(codes + 1)[codes + 1] > 1) & (codes >= 0))

    def is_unique(self) -> bool:
        return not any(len(self.repeats(table)) for table in range(len(self.codes)))

    def rows_for(self, base: int, table: int) -> Ints:
        """For each row of the base, the row of the other table that has its id, or −1."""
        position = np.full(max(int(codes.max()) for codes in self.codes) + 2, -1)
        position[self.codes[table]] = np.arange(len(self.codes[table]))
        position[-1] = -1
        return position[self.codes[base]]

    def overlaps(self) -> bool:
        return any(np.isin(codes[codes >= 0], self.codes[0]).any() for codes in self.codes[1:])

    def refuse_repeats(self) -> None:
        for table, columns in enumerate(self.columns):
            if len(rows := self.repeats(table)):
                same = rows[self.codes[table][rows] == self.codes[table][rows[0]]]
                value = " ".join(column.written(same[:1])[0] for column in columns)
                raise InputError(
                    f"{columns[0].place.file}: the {self.name} {value} occurs more than once "
                    f"({columns[0].place.at(columns[0].lines[same])}; {len(rows):,} rows share an id), so the rows "
                    "cannot be matched. Remove the duplicates, or name a column that is unique.",
                    option="id",
                )


def find_key(tables: list[Table], chosen: str | None) -> Key | None:
    """The fewest shared id and time columns that tell the rows apart. Failing that, an id that repeats."""
    if chosen is not None:
        return None if chosen.lower() == OFF else _key([[table.column(chosen, "id") for table in tables]])
    shared = []
    for column in filter(_could_identify, tables[0].columns):
        twins = [next((other for other in table.columns if other.words == column.words), None) for table in tables]
        if all(twins):
            shared.append([twin for twin in twins if twin is not None])
    own_ids = [[c for c in table.columns if names.says_id(c.words) and not _is_saved_index(c)] for table in tables]
    if not any(names.says_id(twins[0].words) for twins in shared) and all(len(ids) == 1 for ids in own_ids):
        shared.insert(0, [ids[0] for ids in own_ids])
    shared = [twins for twins in shared if not all(map(_is_saved_index, twins))]
    shared = sorted(shared, key=lambda twins: not names.says_id(twins[0].words))[:5]

    for size in range(1, len(shared) + 1):
        for parts in combinations(shared, size):
            if (key := _key(list(parts))).is_unique() and key.overlaps():
                return key
    return _key(shared[:1]) if shared and names.says_id(shared[0][0].words) else None


def disagreements(first: Column, second: Column) -> Mask:
    """Rows where both columns have a value, and the values differ by more than spelling or rounding."""
    if first.cells.type == second.cells.type and first.cells.equals(second.cells):
        return np.zeros(len(first.cells), bool)
    a, b = first.numbers(), second.numbers()
    if a is not None and b is not None:
        return ~np.isclose(a.values, b.values, rtol=1e-6, atol=0) & ~np.isnan(a.values + b.values)
    codes, distinct = arrow.encoded(_stacked([arrow.as_text(first.cells), arrow.as_text(second.cells)]))
    merged = np.unique([label_key(text) for text in distinct.to_pylist()], return_inverse=True)[1]
    one, other = np.append(merged, -1)[codes].reshape(2, -1)
    return np.asarray((one != other) & (one >= 0) & (other >= 0))


def _could_identify(column: Column) -> bool:
    name = column.words
    return names.says_id(name) or names.only(name, _KEY_PARTS | vocabulary.ROW_NAME) or column.is_dated()


def _is_saved_index(column: Column) -> bool:
    """A nameless 0, 1, 2, … is only the position again."""
    numbers = column.numbers() if column.words[:1] in ((), ("unnamed",), ("index",)) else None
    return numbers is not None and numbers.values[0] in (0, 1) and bool((np.diff(numbers.values) == 1).all())


def _stacked(columns: list[arrow.Cells]) -> arrow.Cells:
    chunks = [cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells] for cells in columns]
    return pa.chunked_array([chunk.cast(pa.large_string()) for part in chunks for chunk in part], pa.large_string())


def _key(parts: list[list[Column]]) -> Key:
    """`parts` has, for each part of the key, its column in every table."""
    codes = _codes(parts[0])
    for twins in parts[1:]:
        more = _codes(twins)
        paired = np.unique(codes.astype(np.int64) * (int(more.max()) + 1) + more, return_inverse=True)[1]
        codes = np.where((codes < 0) | (more < 0), -1, paired)
    ends = np.cumsum([len(column.cells) for column in parts[0]])
    return Key([list(columns) for columns in zip(*parts, strict=True)], np.split(codes, ends[:-1]))


def _codes(twins: list[Column]) -> Ints:
    if all(column.is_dated() for column in twins):  # files may spell the same day differently
        return arrow.encoded(pa.array(np.concatenate([column.require_dates() for column in twins])))[0]
    return arrow.encoded(_stacked([column.identities() for column in twins]))[0]
