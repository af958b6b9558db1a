"""Columns that say how the rows relate: weights, groups, time, and the train/test marker."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metrics.arrays import Ints
from metrics.intake import names, vocabulary
from metrics.intake.cells.labels import label_key
from metrics.intake.roles import evidence
from metrics.intake.table import Column, Table
from metrics.settings import OFF, Settings

FEWEST_GROUPS = 10
FEWEST_TIMES = 12
OTHER, TRAIN, VALIDATION, TEST = range(4)
_PARTS = {TRAIN: vocabulary.TRAIN, VALIDATION: vocabulary.VALIDATION, TEST: vocabulary.TEST}


@dataclass(frozen=True)
class Context:
    weight: Column | None
    group: Column | None
    time: Column | None
    split: Column | None

    @property
    def columns(self) -> list[Column]:
        return [column for column in (self.weight, self.group, self.time, self.split) if column is not None]


def find_context(table: Table, taken: list[Column], settings: Settings) -> Context:
    free = [column for column in table.columns if column not in taken]

    def settle(option: str, detect: Callable[[list[Column]], Column | None]) -> Column | None:
        chosen = getattr(settings, option)
        if chosen is None:
            return detect(free)
        return None if chosen.lower() == OFF else table.column(chosen, option)

    return Context(settle("weight", _weight), settle("group", _group), settle("time", _time), settle("split", _split))


def split_parts(column: Column) -> Ints | None:
    """TRAIN, VALIDATION, TEST or OTHER for each row; None where the column does not mark such parts."""
    labels = column.labels()
    if labels is None or len(labels.names) > 20:
        return None
    flagged = _part(column.words)  # is_train holds flags, not words
    other = TEST if flagged == TRAIN else TRAIN
    flags = {"1": flagged, "yes": flagged, "0": other, "no": other} if flagged else {}
    parts = [flags.get(label_key(name), _part(names.words(name or ""))) for name in labels.names]
    return np.maximum(labels.recoded(parts), OTHER) if any(parts) else None


def _part(name: names.Words) -> int:
    return next((part for part, known in _PARTS.items() if names.has(name, known) or "".join(name) in known), OTHER)


def _weight(columns: list[Column]) -> Column | None:
    """A column called just weight is more often a body's or a parcel's."""
    return next((column for column in columns if " ".join(column.words) in vocabulary.WEIGHT), None)


def _split(columns: list[Column]) -> Column | None:
    for column in columns:
        is_flag = column.words[:1] in (("is",), ("in",)) or column.words in (("train",), ("holdout",))
        if not is_flag and evidence.numbers(column) is not None:
            continue
        parts = split_parts(column.glance())
        if parts is not None and (is_flag or names.has(column.words, vocabulary.SPLIT) or (parts != OTHER).all()):
            parts = split_parts(column)
            if parts is not None and (parts != OTHER).mean() >= 0.9 and (TRAIN in parts or len(np.unique(parts)) > 1):
                return column
    return None


def _group(columns: list[Column]) -> Column | None:
    """The coarsest repeating entity, since it contains the finer ones."""
    repeating = []
    for column in columns:
        name = column.words
        is_entity = names.only(name, vocabulary.ENTITY, vocabulary.ID | {"name", "code"}) or (
            names.says_id(name)
            and vocabulary.NOT_ENTITY.isdisjoint(name)
            and not {"id", "uid", "uuid"}.isdisjoint(name)
        )
        if is_entity and (evidence.numbers(column) is None or evidence.is_whole(column)):
            codes, count = column.entities()
            if FEWEST_GROUPS <= count < np.count_nonzero(codes >= 0):
                repeating.append((not names.has(name, vocabulary.ENTITY), count, column))
    return min(repeating, key=lambda found: found[:2])[2] if repeating else None


def _time(columns: list[Column]) -> Column | None:
    eligible = [column for column in columns if vocabulary.NOT_TIME.isdisjoint(column.words)]
    dated = [column for column in eligible if column.is_dated()]
    counted = [column for column in eligible if _counts_time(column)]
    for column in sorted(dated, key=lambda column: not names.only(column.words, vocabulary.TIME)) + counted:
        if len(set(column.glance().cells.drop_null().to_pylist())) >= FEWEST_TIMES:
            return column
    return None


def _counts_time(column: Column) -> bool:
    """A week number is time. A year or month may be a feature, so it must also never repeat."""
    is_time = names.only(column.words, vocabulary.TIME, vocabulary.ID) or column.words == ("time", "idx")
    if not (is_time or names.only(column.words, vocabulary.TIME_STEP, frozenset())) or not evidence.is_whole(column):
        return False
    values = evidence.known_numbers(column)
    return is_time or len(np.unique(values)) == len(values) >= (np.ptp(values) + 1) / 2 * len(values) / len(
        column.cells
    )
