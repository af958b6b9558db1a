"""What several lessons work out from one column, once for each column."""

import numpy as np

from metrics.analyses.distribution.numbers import Distribution
from metrics.base.memo import memo
from metrics.charts import drawable

_SPIKE = 0.05  # of the values


@memo
def bars_of(found: Distribution) -> drawable.Histogram:
    return drawable.histogram(found.ordered)


@memo
def mode_of(found: Distribution) -> tuple[float, str]:
    """The mode and how it was found. Values that repeat are not smoothed, which would give one that no row has."""
    counts = np.diff(np.flatnonzero(np.diff(found.ordered, prepend=-np.inf, append=np.inf)))
    if len(counts) > found.n / 2 and counts.max() < max(3, _SPIKE * found.n):
        return peak_of(found), "the smoothed peak"
    tied = np.count_nonzero(counts == counts.max())
    return found.modes()[0], "the commonest value" if tied == 1 else f"the lowest of {tied:,} that tie"


def peak_of(found: Distribution) -> float:
    """The mode of measurements that seldom repeat: where a Gaussian smoothing of them is highest."""
    if not found.iqr:  # half of the values or more are this one
        return found.median
    low, high = found.fences(3)
    edges = np.linspace(max(low, found.min), min(high, found.max), 402)
    counts = np.diff(
        np.searchsorted(found.ordered, edges[:-1]), append=np.searchsorted(found.ordered, edges[-1], "right")
    )
    centres = drawable.Histogram(edges, counts).centres
    bandwidth = found.iqr * found.n**-0.2
    smoothed = np.exp(-(((centres[:, None] - centres) / bandwidth) ** 2) / 2) @ counts
    return float(centres[smoothed.argmax()])
