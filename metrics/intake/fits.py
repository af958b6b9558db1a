"""The fold and the repeat of each row."""

import re

import numpy as np

from metrics.intake.cells.labels import sort_key
from metrics.intake.predictions import Marker
from metrics.intake.table import Column

FOLD_AND_REPEAT = re.compile(r"(?i)(?P<fold>fold[ _]?\d+)[ _.,-]*(?P<repeat>rep(eat)?[ _]?\d+)")  # as caret writes it
_EMPTY = "(empty)"


def fit_markers(fold: Column | None, repeat: Column | None) -> tuple[Marker | None, Marker | None]:
    """One column may hold both."""
    return _marker(fold, "fold") if fold else None, _marker(repeat, "repeat") if repeat else None


def _marker(column: Column, part: str) -> Marker:
    codes, count = column.entities()
    example_rows = np.full(count + 1, -1)
    example_rows[codes] = np.arange(len(codes))  # an empty cell has the code −1, and so the last place
    present = np.flatnonzero(example_rows >= 0)
    written = (text.strip() or _EMPTY for text in column.written(example_rows[present]))
    labels = [match[part] if (match := FOLD_AND_REPEAT.fullmatch(text)) else text for text in written]
    places = {label: place for place, label in enumerate(sorted(set(labels), key=sort_key))}
    recoded = np.zeros(count + 1, np.int32)
    recoded[present] = [places[label] for label in labels]
    return Marker(column.name, recoded[codes], tuple(places))
