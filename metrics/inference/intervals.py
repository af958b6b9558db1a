"""95% intervals that stay inside a range."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from metrics.inference.spread import LEVEL

Interval = tuple[float, float]

Z = float(special.ndtri((1 + LEVEL) / 2))


@dataclass(frozen=True)
class Estimate:
    value: float | None
    low: float | None = None
    high: float | None = None
    note: str | None = None


def wilson(share: float, trials: float, quantile: float = Z) -> Interval:
    pull = quantile**2 / trials
    reach = math.sqrt(pull * max(0.0, share * (1 - share)) + pull**2 / 4)
    return (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)


def on_natural_scale(value: float, reach: float, bounds: Interval) -> Interval:
    """Symmetric on the scale that has no bounds: the log for a size, the logit for a share, Fisher's z for ±1."""
    low, high = bounds
    if math.isfinite(low) and math.isfinite(high):
        share = (value - low) / (high - low)
        ends = special.expit(special.logit(share) + np.array([-reach, reach]) / ((high - low) * share * (1 - share)))
        return float(low + (high - low) * ends[0]), float(low + (high - low) * ends[1])
    if math.isfinite(low) or math.isfinite(high):
        bound = low if math.isfinite(low) else high
        factor = math.exp(min(reach / abs(value - bound), 20))
        first, second = bound + (value - bound) / factor, bound + (value - bound) * factor
        return min(first, second), max(first, second)
    return value - reach, value + reach
