"""The class that each column of a matrix is for."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from metrics.base.text import counted, listing
from metrics.intake import limits
from metrics.intake.cells.labels import ClassKeys
from metrics.intake.columns.class_names import ClassNames
from metrics.intake.given.pieces import Piece, are_numbers

_NAME_THEM = "Name the columns, as in pd.DataFrame(probabilities, columns=model.classes_)."
_ROUNDING = 0.02  # in a row's sum
_SAMPLED = 1_000  # rows


class Classes:
    """A truth's, in scikit-learn's order: numbers by size, and words by code point. Amounts have none."""

    def __init__(self, truth: pd.Series, one_hot: Sequence[str] = ()) -> None:
        self._present = list(one_hot) or _in_order(truth)
        is_declared = isinstance(truth.dtype, pd.CategoricalDtype)
        self._declared = _in_order(truth.cat.categories.to_series()) if is_declared else []
        self.names = list(map(_name, self._present))

    def of_columns(self, scores: Piece) -> list[str]:
        several = 'To compare several models, pass them by name, as in {"ridge": a, "forest": b}.'
        if why := self._objection(scores):
            raise scores.error(f"has {scores.width} columns, but {why}, so they are no class probabilities. {several}")
        if found := self._by_position(scores) if scores.headers is None else self.by_header(scores):
            return found
        columns = (
            counted(scores.width, "column") if scores.headers is None else f"the columns {listing(scores.headers)}"
        )
        raise scores.error(
            f"has {columns}, but the truth's classes are {listing(self.names)}, so it is not known which column is "
            f"for which class. {_NAME_THEM} {several}"
        )

    def by_header(self, scores: Piece) -> list[str] | None:
        """cat and dog; or p_cat and p_dog if they sum to 1, since model_0 and model_1 are two models."""
        headers, keys = scores.headers or [], ClassKeys(self.names)
        found = [self.names[code] if (code := keys.code(header)) >= 0 else header for header in headers]
        if not set(self.names) <= set(found) and sum_to_one(scores):
            reader = ClassNames(self.names, ())
            found = [named.label if (named := reader.named_inside(header)) else header for header in headers]
        is_complete = bool(self.names) and set(self.names) <= set(found) and len(set(found)) == len(found)
        return found if is_complete else None

    def _objection(self, scores: Piece) -> str | None:
        if not self.names:
            return "the truth is not a set of classes"
        if not are_numbers(scores.frame):
            return "they are not all numbers"
        return "they rise and fall together" if _are_several_models(scores) else None

    def _by_position(self, scores: Piece) -> list[str] | None:
        count = scores.width
        for known in (self._present, self._declared):
            if len(known) == count:
                return list(map(_name, known))
        if count < len(self._present) or not all(isinstance(one, int | float) for one in self._present):
            return None
        # A class has no rows here. Codes show which, unless they could count from 0 as well as from 1.
        low, high = int(self._present[0]), int(self._present[-1])
        if count == 2 and low in (0, 1):
            return ["False", "True"] if isinstance(self._present[0], bool) else ["0", "1"]
        is_pinned = high - low + 1 == count or (low == 0 and high < count) or (low >= 1 and high == count)
        first = 1 if low >= 1 and high == count else low
        return list(map(str, range(first, first + count))) if is_pinned and sum_to_one(scores) else None


def sum_to_one(scores: Piece) -> bool:
    if not are_numbers(scores.frame):
        return False
    sums = scores.frame.dropna().to_numpy(float).sum(axis=1)
    return bool(len(sums) and (np.abs(sums - 1) <= _ROUNDING).all())


def _are_several_models(scores: Piece) -> bool:
    """Their probabilities or labels side by side. Raw scores for classes may also rise together, so those pass."""
    sample = scores.frame.iloc[:: 1 + len(scores.frame) // _SAMPLED].dropna().astype(float)
    are_raw = (sample != sample.round()).any(axis=None) and ((sample < 0) | (sample > 1)).any(axis=None)
    return not are_raw and bool((sample.corr() > 0).all(axis=None))


def are_flags(frame: pd.DataFrame) -> bool:
    return are_numbers(frame) and bool((frame.astype(float).isin([0, 1]) | frame.isna()).all(axis=None))


def is_fractional(column: pd.Series) -> bool:
    return pd.api.types.is_float_dtype(column) and not (column.dropna().astype(float).round() == column.dropna()).all()


def _in_order(truth: pd.Series) -> list[Any]:
    try:
        distinct = truth.dropna().drop_duplicates()
        if is_fractional(distinct) or len(distinct) > limits.CLASSES.most:
            return []
        return sorted(one.item() if isinstance(one, np.generic) else one for one in distinct.tolist())
    except TypeError:  # values of several kinds, which have no order
        return []


def _name(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
