"""What several lessons work out from one column, once for each column."""

import numpy as np

from metrics.diagnostics import drawable
from metrics.diagnostics.distribution import Distribution
from metrics.memo import memo


@memo
def bars_of(found: Distribution) -> drawable.Histogram:
    return drawable.histogram(found.ordered)


@memo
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
