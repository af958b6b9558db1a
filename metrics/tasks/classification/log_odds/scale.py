"""A scale for probabilities that crowd at one end, as those of a rare event do."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.tasks.classification.outputs import Classifier, ScoreModel

_END = 0.05  # of the way from 0 to 1
_CROWD = 0.9  # of the rows
_MOST_DECADES = 9
_ROUND = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


@dataclass(frozen=True)
class LogOdds:
    """Near 0 it is a log scale, and near 1 its mirror, so it suits either class as the positive one."""

    low: float
    high: float

    @classmethod
    def if_crowded(cls, chances: Floats) -> "LogOdds | None":
        """None where an even scale shows them well, or where exact 0s and 1s are what crowds."""
        at_one_end = max(np.mean(chances < _END), np.mean(chances > 1 - _END))
        inner = chances[(chances > 0) & (chances < 1)]
        if at_one_end < _CROWD or not len(inner) or _END <= np.median(inner) <= 1 - _END:
            return None
        return cls(float(inner.min()), float(inner.max())).widened(chances)

    def widened(self, chances: ArrayLike) -> "LogOdds":
        """Out to the marks beyond these. No such scale reaches 0 or 1, so they are drawn at its ends."""
        values = np.append(np.asarray(chances, np.float64), [self.low, self.high])
        inner, marks = values[(values > 0) & (values < 1)], _round_chances((1,))
        below = np.searchsorted(marks, inner.min(), "left" if values.min() <= 0 else "right") - 1
        above = np.searchsorted(marks, inner.max(), "right" if values.max() >= 1 else "left")
        below = min(max(below, 0), len(marks) - 2)
        return LogOdds(marks[below], marks[min(max(above, below + 1), len(marks) - 1)])

    def place(self, chances: ArrayLike) -> Floats:
        inside = np.clip(np.asarray(chances, np.float64), self.low, self.high)
        return np.asarray(np.log10(inside / (1 - inside)))

    def chance_at(self, places: Floats) -> Floats:
        return np.asarray(1 / (1 + 10**-places))

    def marks(self, most: int = 7) -> list[float]:
        """For an axis."""
        marks = [mark for mark in _round_chances((1,)) if self.low <= mark <= self.high]
        return marks[:: math.ceil(len(marks) / most)]

    def stops(self) -> list[float]:
        """For a slider."""
        return [stop for stop in _round_chances(_ROUND) if self.low <= stop <= self.high]


@memo
def scale_of(model: Classifier) -> LogOdds | None:
    """For a model's probabilities of the positive class; None for an even scale."""
    if isinstance(model, ScoreModel) and model.are_probabilities and model.scores.ndim == 1:
        return LogOdds.if_crowded(model.scores)
    return None


def _round_chances(leading: tuple[float, ...]) -> list[float]:
    small = [float(f"{digits}e-{decade}") for decade in range(1, _MOST_DECADES + 1) for digits in leading]
    small = [chance for chance in small if chance < 0.5]
    return sorted([*small, 0.5, *(round(1 - chance, _MOST_DECADES + 1) for chance in small)])
