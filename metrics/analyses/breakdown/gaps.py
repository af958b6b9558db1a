"""How far apart two levels are, and whether that is more than chance. They share no rows, so nothing is paired."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from metrics.analyses.breakdown.levels import Level
from metrics.inference.intervals import Estimate
from metrics.inference.significance import ALPHA
from metrics.inference.spread import Uncertainty

Estimates = Mapping[Level, Estimate]
_MANY_PAIRS = 50


@dataclass(frozen=True)
class Gap:
    level: str
    other: str  # which it is set against
    values: tuple[float, float]
    p_adjusted: float | None

    @property
    def difference(self) -> float:
        return self.values[0] - self.values[1]

    @property
    def ratio(self) -> float | None:
        """None where a value below zero, or a division by it, would leave it meaningless."""
        return self.values[0] / self.values[1] if self.values[0] >= 0 and self.values[1] > 0 else None

    @property
    def is_clear(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < ALPHA


def widest(estimates: Estimates) -> Gap | None:
    """The smallest level against the largest. Any two could have been those, so p allows for every pair."""
    ordered = _in_order(estimates)
    return _gap(estimates, ordered[0], ordered[-1], math.comb(len(ordered), 2)) if len(ordered) > 1 else None


def clearest(estimates: Estimates, metrics: int = 1) -> Gap | None:
    """The widest that is more than chance. A level of few rows is often an extreme, and would hide it."""
    pairs = list(combinations(_in_order(estimates), 2))
    pairs.sort(key=lambda pair: (estimates[pair[0]].value or 0) - (estimates[pair[1]].value or 0))
    apart = (pair for pair in pairs if len(pairs) < _MANY_PAIRS or _are_apart(*(estimates[one] for one in pair)))
    return next((gap for pair in apart if (gap := _gap(estimates, *pair, len(pairs) * metrics)).is_clear), None)


def worth_telling(estimates: Estimates) -> list[Gap]:
    """The widest; and before it, where chance could explain that one, the widest that it could not."""
    if (gap := widest(estimates)) is None:
        return []
    clear = None if gap.is_clear else clearest(estimates)
    return [clear, gap] if clear else [gap]


def against(estimates: Estimates, reference: Level) -> dict[str, Gap]:
    """Each other level against the reference, with p allowing for them all."""
    others = [level for level in _in_order(estimates) if level is not reference]
    if estimates[reference].value is None:
        return {}
    return {level.label: _gap(estimates, level, reference, len(others)) for level in others}


def _in_order(estimates: Estimates) -> list[Level]:
    values = {level: found.value for level, found in estimates.items() if found.value is not None}
    return sorted(values, key=values.__getitem__)


def _are_apart(low: Estimate, high: Estimate) -> bool:
    """Among many pairs, only those whose intervals do not overlap can be clear."""
    return low.high is not None and high.low is not None and low.high < high.low


def _gap(estimates: Estimates, level: Level, other: Level, family: int) -> Gap:
    first, second = estimates[level].value or 0.0, estimates[other].value or 0.0
    one, two = _uncertainty(level, estimates[level], second), _uncertainty(other, estimates[other], first)
    p = None if one is None or two is None else min(1.0, family * one.plus(two).p_value(first - second))
    return Gap(level.label, other.label, (first, second), p)


def _uncertainty(level: Level, found: Estimate, facing: float) -> Uncertainty | None:
    """From the arm of the interval that faces the other level, as Newcombe's does. So it suits any metric's method."""
    if found.value is None or found.low is None or found.high is None:
        return None
    blockings = level.study().design().blockings
    units = min(blocks.count for blocks in blockings)
    degrees = max(1, min(units - 1, *(blocks.most_degrees for blocks in blockings)))
    reach = found.high - found.value if facing > found.value else found.value - found.low
    return Uncertainty(reach / Uncertainty(1, degrees, units).quantile, degrees, units)
