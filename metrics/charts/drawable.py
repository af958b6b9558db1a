"""Any number of rows, reduced to what a chart can hold. Nothing is sampled: every row is drawn or counted."""

import math
from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Floats, Ints, add_up

MOST_POINTS = 2_500
MOST_BINS = 60
_KEPT_PER_EDGE = 100
_GRID = (80, 50)


@dataclass(frozen=True, eq=False)
class Density:
    x: Floats  # cell centres
    y: Floats
    rows: Floats  # y × x; NaN where there are none


@dataclass(frozen=True, eq=False)
class Cloud:
    """Every point, or a density with the points beyond its edges."""

    x: Floats
    y: Floats
    positions: Ints
    density: Density | None
    total: int


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Floats
    counts: Floats

    @property
    def centres(self) -> Floats:
        return (self.edges[1:] + self.edges[:-1]) / 2

    @property
    def width(self) -> float:
        return float(self.edges[1] - self.edges[0])


@dataclass(frozen=True, eq=False)
class Box:
    label: str
    rows: int
    quartiles: tuple[float, float, float]
    whiskers: tuple[float, float]


def cloud(x: Floats, y: Floats) -> Cloud:
    known = np.flatnonzero(~(np.isnan(x) | np.isnan(y)))
    if len(known) < len(x):
        x, y = x[known], y[known]
    if len(x) <= MOST_POINTS:
        return Cloud(x, y, known, None, len(x))
    across, up = _inner_edges(x, _GRID[0]), _inner_edges(y, _GRID[1])
    outside = (x < across[0]) | (x > across[-1]) | (y < up[0]) | (y > up[-1])
    cells = bin_of(y, up) * _GRID[0] + bin_of(x, across)
    counts = add_up(cells, ~outside, _GRID[0] * _GRID[1]).reshape(_GRID[::-1])
    density = Density((across[1:] + across[:-1]) / 2, (up[1:] + up[:-1]) / 2, np.where(counts > 0, counts, np.nan))
    return Cloud(x[outside], y[outside], known[outside], density, len(x))


def histogram(values: Floats, edges: Floats | None = None, weights: Floats | None = None) -> Histogram:
    edges = bin_edges(values) if edges is None else edges
    return Histogram(edges, add_up(bin_of(values, edges), weights, len(edges) - 1))


def bin_edges(values: Floats) -> Floats:
    """Equal bins. Whole numbers get whole bins, so that no bar spans more possible values than the next."""
    low, high = float(values.min()), float(values.max())
    count = int(np.clip(2.5 * len(values) ** (1 / 3), 5, MOST_BINS))
    if high - low < 1e4 and max(-low, high) < 1e12 and (values == np.round(values)).all():
        step = math.ceil((high - low + 1) / max(count, 30))
        return np.arange(low - 0.5, high + step, step, dtype=np.float64)
    return _spanning(low, high, count)


def bin_of(values: Floats, edges: Floats) -> Ints:
    places = (values - edges[0]) * ((len(edges) - 1) / (edges[-1] - edges[0]))
    return np.asarray(np.clip(places, 0, len(edges) - 2, out=places), np.int64)


def quantile_of_sorted(ordered: Floats, share: float) -> float:
    """Linear interpolation, as NumPy and Excel's QUARTILE.INC do."""
    place = share * (len(ordered) - 1)
    below, above = ordered[math.floor(place)], ordered[math.ceil(place)]
    return float(below + (above - below) * (place - math.floor(place)))


def box(label: str, ordered: Floats, k: float = 1.5) -> Box:
    q1, middle, q3 = (quantile_of_sorted(ordered, share) for share in (0.25, 0.5, 0.75))
    inside = ordered[
        np.searchsorted(ordered, q1 - k * (q3 - q1)) : np.searchsorted(ordered, q3 + k * (q3 - q1), "right")
    ]
    whiskers = (min(q1, float(inside[0])), max(q3, float(inside[-1]))) if len(inside) else (q1, q3)
    return Box(label, len(ordered), (q1, middle, q3), whiskers)


def _inner_edges(values: Floats, count: int) -> Floats:
    ends = np.partition(values, (_KEPT_PER_EDGE, -_KEPT_PER_EDGE - 1))
    return _spanning(float(ends[_KEPT_PER_EDGE]), float(ends[-_KEPT_PER_EDGE - 1]), count)


def _spanning(low: float, high: float, count: int) -> Floats:
    if high - low <= max(1e-12 * max(abs(low), abs(high)), 1e-200):
        margin = max(0.5, abs(low) * 1e-3)
        low, high = low - margin, high + margin
    return np.linspace(low, high, count + 1)
