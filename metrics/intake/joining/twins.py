"""Columns that may identify the rows in every table, by their names or by their values."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow.compute as pc

from metrics.base.memo import memo
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import hint_of
from metrics.intake.columns.truth_names import named_truths
from metrics.intake.joining.codes import Key, Twins
from metrics.intake.table import Column, Table

_KEY_WORDS = vocabulary.TIME | vocabulary.TIME_STEP | vocabulary.ENTITY | vocabulary.RESAMPLE | vocabulary.ROW_NAME
_ID_WORDS = vocabulary.ID | vocabulary.COUNTER | vocabulary.ENTITY | vocabulary.ROW_NAME
_LARGELY = 0.8  # of the ids of the shorter table
_BY_CHANCE = 1e-4
_MOST_PAIRED = 6  # columns of each table


class Naming(IntEnum):
    """How surely the names mark a key. The surer name settles which of two keys is used."""

    ID = 0
    KEY = 1  # date, store, filename
    LIKE_ID = 2  # order_no
    NONE = 3


@dataclass(frozen=True, eq=False)
class PossibleKey:
    twins: Twins
    naming: Naming
    is_named: bool = False  # it is meant as a key, whatever its values
    is_text: bool = False  # a shared column of words or dates, which may be part of a key
    may_be_truth: bool = False

    @property
    @memo
    def key(self) -> Key:
        return Key.of(self.twins)

    @property
    def name(self) -> str:
        return self.twins[0].name

    def identifies(self) -> bool:
        """Numbers meet by chance, so those without the name of a key must be largely the same set."""
        if not self.key.tells_rows_apart():
            return False
        is_trusted = self.is_named or self.is_text or (self.naming < Naming.NONE and self._shares_name())
        return is_trusted or self.key.overlap() >= _LARGELY

    def is_sure(self) -> bool:
        """It may be used without asking. Other keys are only offered."""
        return not self.may_be_truth and (self.is_named or self._shares_name() or self._is_beyond_chance())

    def only_counts(self) -> bool:
        return all(map(counts_up, self.twins))

    def _shares_name(self) -> bool:
        return len(set(map(_name, self.twins))) == 1

    def _is_beyond_chance(self) -> bool:
        """The tables share more values than chance explains. Counters must start at the same large number."""
        shortest = min(len(column.cells) for column in self.twins)
        if not all(map(evidence.is_whole, self.twins)):
            return shortest > 2
        known = [evidence.known_numbers(column) for column in self.twins]
        low, high = min(values.min() for values in known), max(values.max() for values in known)
        step = max(1, int(np.gcd.reduce((np.concatenate(known) - low).clip(max=2**62).astype(np.int64))))
        fullness = min(1, max(len(column.cells) for column in self.twins) / ((high - low) / step + 1))
        if fullness <= _LARGELY / 2 and fullness ** (shortest * self.key.overlap()) <= _BY_CHANCE:
            return True
        if any(map(_counts_rows, self.twins)):  # the index may have been reset
            return False
        is_same_set = self.key.count == shortest
        return (self.naming < Naming.NONE and not self.only_counts()) or (is_same_set and low > 100 and shortest > 9)


class KeyFinder:
    """Finds possible keys. None is a truth or a prediction, since rows would then match only where a model is right."""

    def __init__(self, tables: list[Table], actual: str | None) -> None:
        self._tables = tables
        self._chosen = {column for table in tables if (column := table.find(actual or "")) is not None and actual}
        self._truths = self._chosen | {column for table in tables for column in named_truths(table.columns)[1]}
        by_name = [{_name(column): column for column in reversed(table.columns)} for table in tables]
        common = sorted(set(by_name[0]).intersection(*by_name))
        self._shared = [[columns[name] for columns in by_name] for name in common]

    def shared(self) -> list[PossibleKey]:
        """Columns of one name, and the tables' lone ids. The likeliest come first, whatever the order in the files."""
        found = [one for twins in self._shared if (one := self._of_one_name(twins)) is not None]
        if not any(one.naming == Naming.ID for one in found):
            found += self._lone_ids()
        return sorted(found, key=lambda one: (one.naming, not one.is_named, not one.is_text))

    def named_apart(self) -> list[PossibleKey]:
        """For each unique column of the first table, the one in each other table that shares most of its values."""
        first, *others = (self.unique_columns(table) for table in self._tables)
        found = []
        for column in first:
            twins = [column, *filter(None, (closest(column, columns) for columns in others))]
            if len(twins) == len(self._tables) and len(set(map(_name, twins))) > 1:
                naming = Naming.LIKE_ID if all(map(_is_like_id, twins)) else Naming.NONE
                found.append(PossibleKey(twins, naming, may_be_truth=self._may_be_truth(twins)))
        return sorted(found, key=lambda one: one.naming)

    def _of_one_name(self, twins: Twins) -> PossibleKey | None:
        if not self._chosen.isdisjoint(twins):
            return None
        if _is_named_as_key(column := twins[0]):
            return PossibleKey(twins, _naming_of_key(column), is_named=True) if _are_comparable(twins) else None
        if not all(map(self._is_spare, twins, self._tables)):
            return None
        naming = Naming.LIKE_ID if _is_like_id(column) else Naming.NONE
        if evidence.numbers(column) is None:
            return PossibleKey(twins, naming, is_text=True)
        return (
            PossibleKey(twins, naming, may_be_truth=self._may_be_truth(twins)) if all(map(_is_unique, twins)) else None
        )

    def _lone_ids(self) -> list[PossibleKey]:
        """Pairs each table's only id, such as id and row_id, unless the two share only a few values."""
        ids = [[c for c in table.columns if evidence.is_id(c) and not _counts_rows(c)] for table in self._tables]
        if any(len(own) != 1 for own in ids):
            return []
        found = PossibleKey([own[0] for own in ids], Naming.LIKE_ID, is_named=True)
        is_shared = found.twins in self._shared
        return [] if is_shared or found.only_counts() or 0 < found.key.overlap() < 0.5 else [found]

    def unique_columns(self, table: Table) -> list[Column]:
        spare = [c for c in table.columns if (evidence.is_id(c) or self._is_spare(c, table)) and _is_unique(c)]
        return sorted(spare, key=lambda c: (not _is_like_id(c), evidence.is_fractional(c), c.name))[:_MOST_PAIRED]

    def _is_spare(self, column: Column, table: Table) -> bool:
        """It is free to be a key: no truth or prediction, and not the table's only column beside its ids."""
        if hint_of(column) or column in self._truths or names.says_truth(column.words):
            return False
        return any(other is not column and not _is_named_as_key(other) for other in table.columns)

    def _may_be_truth(self, twins: Twins) -> bool:
        """An unnamed truth is what the predictions follow, or what files that all hold predictions share."""
        if self._truths or any(map(_is_like_id, twins)) or evidence.numbers(twins[0]) is None:
            return False
        predictions = [list(filter(hint_of, table.columns)) for table in self._tables]
        return all(predictions) or any(
            _follows(other, column)
            for column, table in zip(twins, self._tables, strict=True)
            for other in table.columns
            if other is not column and not evidence.is_id(other)
        )


def closest(column: Column, others: list[Column]) -> Column | None:
    """The other column that shares most of this one's values."""
    alike = [other for other in others if _kind(other) == _kind(column)]
    shares = {other: Key.of([column, other]).overlap() for other in sorted(alike, key=lambda other: other.name)}
    best = max(
        shares, key=lambda other: (shares[other], _name(other) == _name(column), _is_like_id(other)), default=None
    )
    return best if best is not None and shares[best] > 0 else None


def _kind(column: Column) -> tuple[bool, bool]:
    return column.is_dated(), evidence.is_fractional(column)


def _follows(prediction: Column, truth: Column) -> bool:
    """It is nearer to the truth than the truth's own mean is."""
    predicted, actual = evidence.numbers(prediction), evidence.numbers(truth)
    if predicted is None or actual is None or not (both := ~np.isnan(predicted + actual)).any():
        return False
    return bool(np.mean((predicted - actual)[both] ** 2) < np.var(actual[both]))


def _is_unique(column: Column) -> bool:
    """No value repeats at a glance. A key checks every row later."""
    cells = column.glance().cells
    return bool(pc.count_distinct(cells).as_py() == len(cells) - cells.null_count > len(cells) / 2)


def _name(column: Column) -> str:
    """The name without its case and punctuation, so that PassengerId and passenger_id are one."""
    return "" if is_saved_index(column) else "".join(column.words)


def _is_named_as_key(column: Column) -> bool:
    name = column.words
    return evidence.is_id(column) or names.only(name, _KEY_WORDS) or (column.is_dated() and not hint_of(column))


def _naming_of_key(column: Column) -> Naming:
    if is_saved_index(column):
        return Naming.NONE
    return Naming.ID if evidence.is_id(column) else Naming.KEY


def _is_like_id(column: Column) -> bool:
    return evidence.is_id(column) or (column.words[-1] in _ID_WORDS and not evidence.is_fractional(column))


def is_saved_index(column: Column) -> bool:
    return column.words[:1] in ((), ("unnamed",)) or column.words == ("index",)


def counts_up(column: Column) -> bool:
    """Its values only repeat each row's position: 0, 1, 2, … or 1, 2, 3, …"""
    glanced = evidence.numbers(column)
    if glanced is None or glanced[0] not in (0, 1) or glanced[-1] != glanced[0] + len(column.cells) - 1:
        return False
    return bool((np.diff(glanced) > 0).all()) and evidence.is_whole(column)


def _counts_rows(column: Column) -> bool:
    return is_saved_index(column) and counts_up(column)


def _are_comparable(twins: Twins) -> bool:
    """Positions match another file's index only where that picks some of them, as a test set's index does."""
    counters = [column for column in twins if _counts_rows(column)]
    picks = [column for column in twins if column not in counters]
    return bool(picks) and all(
        len(pick.cells) < len(counter.cells) and evidence.known_numbers(pick).max(initial=0) <= len(counter.cells)
        for pick in picks
        for counter in counters
    )
