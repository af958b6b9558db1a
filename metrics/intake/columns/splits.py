"""The column that marks training rows and held-out rows."""

from enum import IntEnum

import numpy as np

from metrics.base.arrays import Ints
from metrics.intake import names, vocabulary
from metrics.intake.cells.labels import label_key
from metrics.intake.columns import evidence
from metrics.intake.table import Column

_MOST_SPELLINGS = 20


class Part(IntEnum):
    """The later, the more surely held out."""

    OTHER = 0
    TRAIN = 1
    VALIDATION = 2
    TEST = 3


_WORDS = {Part.TRAIN: vocabulary.TRAIN, Part.VALIDATION: vocabulary.VALIDATION, Part.TEST: vocabulary.TEST}


def find_split(columns: list[Column]) -> Column | None:
    return next(filter(_marks_split, columns), None)


def split_parts(column: Column) -> Ints | None:
    """Each row's `Part`; None where the column does not mark such parts."""
    labels = column.labels()
    if labels is None or len(labels.names) > _MOST_SPELLINGS:
        return None
    flagged = _part(column.words)  # is_train holds flags, not words
    unflagged = Part.TEST if flagged == Part.TRAIN else Part.TRAIN
    flags = {"1": flagged, "yes": flagged, "0": unflagged, "no": unflagged} if flagged else {}
    parts = [int(flags.get(label_key(name), _part(names.words(name or "")))) for name in labels.names]
    return np.maximum(labels.recoded(parts), Part.OTHER) if any(parts) else None


def _part(name: names.Words) -> Part:
    """A name for the whole procedure, such as 'train/test split', is no part."""
    parts = [part for part, known in _WORDS.items() if names.has(name, known) or "".join(name) in known]
    return Part.OTHER if not parts or {Part.TRAIN, Part.TEST} <= set(parts) else parts[0]


def _marks_split(column: Column) -> bool:
    """A train is also a vehicle, so the less the name says, the more of the values must be parts."""
    name = column.words
    if not _is_flag(name) and not _has_part_words(column):
        return False
    if (parts := split_parts(column)) is None:
        return False
    sizes = np.bincount(parts, minlength=len(Part))
    if not sizes[Part.TRAIN]:
        return bool(sizes[Part.VALIDATION] and sizes[Part.TEST] and not sizes[Part.OTHER])
    if names.only(name, vocabulary.SPLIT, vocabulary.MAYBE_SPLIT | {"name"}):
        return True
    is_hinted = _is_flag(name) or names.has(name, vocabulary.SPLIT | vocabulary.MAYBE_SPLIT)
    return bool(sizes[Part.OTHER] <= (0.1 * len(parts) if is_hinted else 0))


def _is_flag(name: tuple[str, ...]) -> bool:
    """is_test, but not passed_test."""
    return name in (("train",), ("holdout",)) or (name[:1] in (("is",), ("in",)) and bool(_part(name[1:])))


def _has_part_words(column: Column) -> bool:
    labels = None if evidence.numbers(column) is not None else column.glance().labels()
    if labels is None or len(labels.names) > _MOST_SPELLINGS:
        return False
    return any(_part(names.words(text)) for text in labels.written)
