"""The fits behind the predictions: the folds of a cross-validation, or seeds on one test set."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from metrics.base.arrays import crossed
from metrics.base.sums import Partition
from metrics.base.text import counted
from metrics.intake.predictions import Predictions

MOST_FITS = 2_000
# Beyond five folds the fits grow so alike that their scatter hides their luck. This share of one repeat's variance is
# phased in; it is what Nadeau and Bengio's correction adds at 5 × 5.
_HIDDEN_BY_SMALL_FOLDS = 0.45
_WHOLE_TEST_SET = 0.9  # of the observations, in each fit


class Scheme(Enum):
    FOLDS = auto()  # each observation is predicted once
    REPEATED = auto()  # test sets overlap, and so do training sets
    SEEDS = auto()  # every fit predicts every observation


@dataclass(frozen=True, eq=False)
class Fits(Partition):
    scheme: Scheme
    names: tuple[str, ...]
    tested_share: float  # of the observations, in each fit
    in_words: str

    @property
    def noun(self) -> str:
        return "seed" if self.scheme == Scheme.SEEDS else "fold"

    @property
    def is_several_rows_each(self) -> bool:
        """Unlike leave-one-out, where the folds are the rows and have no figures of their own."""
        return self.count <= min(len(self.codes) / 2, MOST_FITS)

    @property
    def shows_luck(self) -> bool:
        """Two folds differ as much as their rows do, and say next to nothing more."""
        return self.is_several_rows_each and (self.count > 2 or self.scheme == Scheme.SEEDS)

    @property
    def widening(self) -> float:
        """Of the standard error that the fits give, since they share their training rows."""
        if self.scheme == Scheme.SEEDS:
            return 1.0
        share = self.tested_share
        repeated = share / (1 - share) if self.scheme == Scheme.REPEATED else 0  # Nadeau and Bengio's correction
        hidden = share * _HIDDEN_BY_SMALL_FOLDS * max(0, 1 - 5 * share)
        return math.sqrt(1 + self.count * (repeated + hidden))


def fits_of(data: Predictions, copies: float) -> Fits | None:
    """`copies` is the number of rows for each observation."""
    markers = [marker for marker in (data.repeat, data.fold) if marker and np.ptp(marker.values)]
    if not markers:
        return None
    codes = crossed(*(marker.values for marker in markers))
    count = int(codes.max()) + 1
    example_rows = np.empty(count, np.int64)
    example_rows[codes] = np.arange(len(codes))
    names = tuple(" · ".join(one.labels[one.values[row]] for one in markers) for row in example_rows[:MOST_FITS])
    scheme = Scheme.SEEDS if copies / count > _WHOLE_TEST_SET else Scheme.REPEATED
    if copies == 1:
        scheme = Scheme.FOLDS
    return Fits(codes, count, scheme, names, copies / count, _in_words(scheme, count, copies, data))


def _in_words(scheme: Scheme, count: int, copies: float, data: Predictions) -> str:
    if scheme == Scheme.SEEDS:
        return counted(count, "run") + (" on one test set" if data.observation else "")
    if data.fold is None:
        return counted(count, "test set")
    if scheme == Scheme.FOLDS:
        return "leave-one-out" if count == len(data) else f"{count:,}-fold cross-validation"
    repeats = round(copies)
    is_regular = abs(copies - repeats) < 0.02 * copies and count % repeats == 0
    return f"{repeats} × {count // repeats} cross-validation" if is_regular else counted(count, "resample")
