"""Finding the columns that identify a row in every table."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
import pyarrow as pa

from metrics.arrays import Ints
from metrics.errors import InputError
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import hint_of
from metrics.intake.columns.truth_names import named_truths
from metrics.intake.table import Column, Table
from metrics.memo import memo
from metrics.settings import OFF, Settings
from metrics.text import listing

_KEY_WORDS = vocabulary.TIME | vocabulary.TIME_STEP | vocabulary.ENTITY | vocabulary.RESAMPLE | vocabulary.ROW_NAME
_MOST_KEY_COLUMNS = 6

Twins = list[Column]  # the same column in each table


@dataclass(frozen=True, eq=False)
class Key:
    """Columns that identify a row, and a code for each row that means the same in every table (−1: no id)."""

    columns: list[list[Column]]  # for each table
    codes: list[Ints]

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
    def count(self) -> int:
        return max(int(codes.max()) for codes in self.codes) + 1

    @memo
    def _uses(self) -> list[Ints]:
        return [np.bincount(codes + 1, minlength=self.count + 1)[1:] for codes in self.codes]

    def repeats(self) -> int:
        """The number of rows that share their id with another in their table."""
        return sum(int(uses[uses > 1].sum()) for uses in self._uses())

    def overlaps(self) -> bool:
        first, *others = self._uses()
        return any((first * uses).any() for uses in others)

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
                value = " ".join(column.written(same[:1])[0] for column in columns)
                place = columns[0].place
                raise InputError(
                    f"{place.file}: the {self.name} {value} occurs more than once ({place.at(columns[0].lines[same])}; "
                    f"{uses[uses > 1].sum():,} rows share an id), so the rows cannot be matched. "
                    "Remove the duplicates, or name a column that is unique.",
                    option="id",
                )


def find_key(tables: list[Table], settings: Settings) -> Key | None:
    """The fewest shared columns that tell the rows apart. Failing that, an id that repeats or matches nothing."""
    if settings.join == "position" or (settings.id or "").lower() == OFF:
        return None
    if settings.id is not None:
        return Key.of([table.column(settings.id, "id") for table in tables])
    named, unnamed = _candidates(tables, settings.actual)
    keys = []
    for twins in [*named, *unnamed][:_MOST_KEY_COLUMNS]:
        keys.append(Key.of(twins))
        if keys[-1].tells_rows_apart():
            return keys[-1]
    if (composite := _fewest_together([key for key in keys if key.overlaps()])) is not None:
        return composite
    ids = [key for key in keys[: len(named)] if key.overlaps()] or keys[: len(named)][:1]
    is_meant_as_key = bool(ids) and (names.says_id(named[0][0].words) or named[0][0].is_dated())
    return reduce(Key.combined, ids) if is_meant_as_key else None


def _fewest_together(keys: list[Key]) -> Key | None:
    """Such as a store and a date. The least likely columns are the first to be done without."""
    if len(keys) < 2 or not (best := reduce(Key.combined, keys)).tells_rows_apart():
        return None
    for key in reversed(keys):
        rest = [other for other in keys if other is not key]
        if len(rest) > 1 and (shorter := reduce(Key.combined, rest)).tells_rows_apart():
            keys, best = rest, shorter
    return best


def _candidates(tables: list[Table], actual: str | None) -> tuple[list[Twins], list[Twins]]:
    """Shared columns that are named as ids or times, ids first; and other shared text, such as a country."""
    truth = tables[0].find(actual or "")
    shared = [twins for twins in _shared_columns(tables) if twins[0] is not truth]
    named = [twins for twins in shared if _is_named_as_key(twins[0])]
    unnamed = [twins for twins in shared if twins not in named and _may_be_a_name(twins, tables)]
    if not any(evidence.is_id(twins[0]) and not _is_saved_index(twins[0]) for twins in named):
        named += _differently_named_ids(tables)
    named = list(filter(_are_comparable, named))
    return sorted(named, key=lambda twins: (_is_saved_index(twins[0]), not evidence.is_id(twins[0]))), unnamed


def _differently_named_ids(tables: list[Table]) -> list[Twins]:
    """Such as id in one file and row_id in the other, where each has only one."""
    ids = [[c for c in table.columns if evidence.is_id(c) and not _counts_rows(c)] for table in tables]
    return [[own[0] for own in ids]] if all(len(own) == 1 for own in ids) else []


def _shared_columns(tables: list[Table]) -> list[Twins]:
    by_words = [{_name(column): column for column in reversed(table.columns)} for table in tables]
    common = [name for name in reversed(by_words[0]) if all(name in columns for columns in by_words)]
    return [[columns[name] for columns in by_words] for name in common]


def _name(column: Column) -> str:
    """PassengerId and passenger_id are one name."""
    return "" if _is_saved_index(column) else "".join(column.words)


def _is_named_as_key(column: Column) -> bool:
    name = column.words
    return evidence.is_id(column) or names.only(name, _KEY_WORDS) or (column.is_dated() and not hint_of(column))


def _may_be_a_name(twins: Twins, tables: list[Table]) -> bool:
    """Never a truth or a prediction, since rows would then match only where a model is right."""
    if evidence.numbers(twins[0]) is not None or hint_of(twins[0]):
        return False
    for column, table in zip(twins, tables, strict=True):
        values = [other for other in table.columns if not _is_named_as_key(other)]
        if values == [column] or column in named_truths(table.columns)[1]:
            return False
    return True


def _is_saved_index(column: Column) -> bool:
    return column.words[:1] in ((), ("unnamed",)) or column.words == ("index",)


def _counts_rows(column: Column) -> bool:
    """A saved index of 0, 1, 2, … is only the position again."""
    numbers = column.numbers() if _is_saved_index(column) else None
    return numbers is not None and numbers.values[0] in (0, 1) and bool((np.diff(numbers.values) == 1).all())


def _are_comparable(twins: Twins) -> bool:
    """Positions match another file's index only where that picks some of them, as a test set's index does."""
    counters = [column for column in twins if _counts_rows(column)]
    picks = [column for column in twins if column not in counters]
    return bool(picks) and all(
        len(pick.cells) < len(counter.cells) and evidence.known_numbers(pick).max(initial=0) <= len(counter.cells)
        for pick in picks
        for counter in counters
    )


def _codes(twins: Twins) -> Ints:
    if all(column.is_dated() for column in twins):  # files may spell the same day differently
        return arrow.encoded(pa.array(np.concatenate([column.require_dates() for column in twins])))[0]
    ids = [column.identities() for column in twins]
    kind = pa.large_string() if any(map(arrow.is_text, ids)) else pa.int64()
    return arrow.encoded(arrow.stacked(ids, kind))[0]
