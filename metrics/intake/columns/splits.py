"""The column that marks training rows and held-out rows."""

from enum import IntEnum

import numpy as np

from metrics.base.arrays import Ints
from metrics.intake import names, vocabulary
from metrics.intake.cells.labels import label_key
from metrics.intake.columns import evidence
from metrics.intake.table import Column

_MOST_SPELLINGS = 20


class Split(IntEnum):
    """The set of rows that a row is in. The higher the value, the more surely it is held out."""

    OTHER = 0
    TRAIN = 1
    VALIDATION = 2
    TEST = 3


_WORDS = {Split.TRAIN: vocabulary.TRAIN, Split.VALIDATION: vocabulary.VALIDATION, Split.TEST: vocabulary.TEST}
_PHASES: dict[names.Words, Split] = {("fitted",): Split.TRAIN, ("forecast",): Split.TEST}  # only as cells
_FLAGS = {"train", "inbag", "holdout", "heldout", "oob", "outofbag", "outofsample"}


def find_split(columns: list[Column]) -> Column | None:
    return next(filter(_marks_split, columns), None)


def row_splits(column: Column) -> Ints | None:
    """Each row's `Split`; None where the column does not mark such splits."""
    labels = column.labels()
    if labels is None or len(labels.names) > _MOST_SPELLINGS:
        return None
    # Where the name says the split, as is_train does, the cells are flags.
    flagged = _split_named(column.words)
    unflagged = Split.TEST if flagged == Split.TRAIN else Split.TRAIN
    flags = {"1": flagged, "yes": flagged, "0": unflagged, "no": unflagged} if flagged else {}
    splits = [int(flags.get(label_key(name), _split_in(name or ""))) for name in labels.names]
    return np.maximum(labels.recoded(splits), Split.OTHER) if any(splits) else None


def _split_in(cell: str) -> Split:
    words = names.words(cell)
    return _PHASES.get(words) or _split_named(words)


def _split_named(name: names.Words) -> Split:
    """A name for the whole procedure, such as 'train/test split', is no split."""
    splits = [split for split, known in _WORDS.items() if names.has(name, known) or "".join(name) in known]
    return Split.OTHER if not splits or {Split.TRAIN, Split.TEST} <= set(splits) else splits[0]


def _marks_split(column: Column) -> bool:
    """The less the name says, the more of the values must name splits, since 'train' may also be a vehicle."""
    name = column.words
    if not _is_flag(name) and not _has_split_words(column):
        return False
    if (splits := row_splits(column)) is None:
        return False
    sizes = np.bincount(splits, minlength=len(Split))
    if not sizes[Split.TRAIN]:
        return bool(sizes[Split.VALIDATION] and sizes[Split.TEST] and not sizes[Split.OTHER])
    if names.only(name, vocabulary.SPLIT, vocabulary.MAYBE_SPLIT | {"name"}):
        return True
    is_hinted = _is_flag(name) or names.has(name, vocabulary.SPLIT | vocabulary.MAYBE_SPLIT)
    return bool(sizes[Split.OTHER] <= (0.1 * len(splits) if is_hinted else 0))


def _is_flag(name: tuple[str, ...]) -> bool:
    """The name is that of a flag for one split: is_test or holdout, but not passed_test."""
    is_asking = name[:1] in (("is",), ("in",)) and bool(_split_named(name[1:]))
    return is_asking or "".join(name) in _FLAGS


def _has_split_words(column: Column) -> bool:
    labels = None if evidence.numbers(column) is not None else column.glance().labels()
    if labels is None or len(labels.names) > _MOST_SPELLINGS:
        return False
    return any(map(_split_in, labels.written))
