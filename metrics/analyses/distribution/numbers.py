"""The shape of one column of numbers."""

import math
import warnings
from dataclasses import dataclass

import numpy as np
from scipy import special

from metrics.base.arrays import Floats, Ints, evenly_spaced, read_only
from metrics.base.memo import memo
from metrics.charts.drawable import Histogram, quantile_of_sorted

SHAPIRO_ROWS = 5_000  # SciPy's p-value is unreliable beyond this
MOST_MODES = 10
_QQ_POINTS = 600


@dataclass(frozen=True, eq=False)
class QQ:
    expected: Floats  # standard normal quantiles
    observed: Floats
    line: Floats
    low: Floats  # a pointwise 95% band for normal data
    high: Floats
    total: int


class Distribution:
    def __init__(self, values: Floats, rounding: float = 0.0) -> None:
        """NaN is missing. Values no more than `rounding` apart count as constant."""
        self.values = values
        ordered = np.sort(values)
        self.ordered = ordered[: np.searchsorted(ordered, np.nan)]
        read_only(self.ordered)
        self.n = len(self.ordered)
        self.missing = len(values) - self.n
        self.min, self.max = float(self.ordered[0]), float(self.ordered[-1])
        self.is_constant = self.max - self.min <= rounding
        self.q1, self.median, self.q3 = (quantile_of_sorted(self.ordered, share) for share in (0.25, 0.5, 0.75))
        self.iqr = self.q3 - self.q1
        self.mean = self.median + float(np.mean(self.ordered - self.median))

    @memo
    def population_variance(self) -> float:
        return 0.0 if self.is_constant else float(np.mean((self.ordered - self.mean) ** 2))

    @property
    def variance(self) -> float | None:
        return self.population_variance() * self.n / (self.n - 1) if self.n > 1 else None

    @property
    def sd(self) -> float | None:
        return None if self.variance is None else math.sqrt(self.variance)

    @memo
    def _moments(self) -> tuple[float, float]:
        z = (self.ordered - self.mean) / math.sqrt(self.population_variance())
        squares = z * z
        return float(squares @ z) / self.n, float(squares @ squares) / self.n

    @property
    def skewness(self) -> float | None:
        """Bias-adjusted, as in Excel and pandas."""
        n = self.n
        return self._moments()[0] * math.sqrt(n * (n - 1)) / (n - 2) if n > 2 and self.sd else None

    @property
    def excess_kurtosis(self) -> float | None:
        n = self.n
        return ((n + 1) * (self._moments()[1] - 3) + 6) * (n - 1) / ((n - 2) * (n - 3)) if n > 3 and self.sd else None

    @property
    def kurtosis(self) -> float | None:
        return None if self.excess_kurtosis is None else self.excess_kurtosis + 3

    @memo
    def modes(self) -> list[float]:
        """The commonest values; none where no value repeats."""
        starts = np.flatnonzero(np.append(True, self.ordered[1:] != self.ordered[:-1]))
        counts = np.diff(starts, append=self.n)
        commonest = self.ordered[starts[counts == counts.max()]][:MOST_MODES]
        return [] if counts.max() == 1 < self.n else [float(value) for value in commonest]

    def fences(self, k: float = 1.5) -> tuple[float, float]:
        return (self.min, self.max) if self.is_constant else (self.q1 - k * self.iqr, self.q3 + k * self.iqr)

    def z_limits(self, z: float) -> tuple[float, float]:
        return (self.mean - z * self.sd, self.mean + z * self.sd) if self.sd else (self.min, self.max)

    def count_outside(self, limits: tuple[float, float]) -> int:
        inside = np.searchsorted(self.ordered, limits[1], "right") - np.searchsorted(self.ordered, limits[0])
        return self.n - int(inside)

    def outside(self, limits: tuple[float, float]) -> Ints:
        """Positions of the values beyond the limits, the farthest first."""
        beyond = np.maximum(limits[0] - self.values, self.values - limits[1])
        positions = np.flatnonzero(beyond > 0)
        return positions[np.argsort(-beyond[positions], kind="stable")]

    def share_within(self, z: float) -> float:
        return 1 - self.count_outside(self.z_limits(z)) / self.n

    @property
    def shapiro_n(self) -> int:
        return min(self.n, SHAPIRO_ROWS)

    @memo
    def shapiro_p(self) -> float | None:
        from scipy.stats import shapiro  # a third of a second to import, which only this test needs

        if self.n < 3 or not self.sd:
            return None
        tested = np.random.default_rng(0).choice(self.ordered, self.shapiro_n, replace=False)
        if tested.min() == tested.max():
            return None
        with warnings.catch_warnings(action="ignore"):
            return float(shapiro((tested - self.mean) / self.sd).pvalue)

    def normal_curve(self, bars: Histogram) -> tuple[Floats, Floats] | None:
        """The fitted normal, scaled to the histogram's counts."""
        if not self.sd:
            return None
        x = np.linspace(bars.edges[0], bars.edges[-1], 200)
        return x, self.n * bars.width * np.exp(-(((x - self.mean) / self.sd) ** 2) / 2) / (
            self.sd * math.sqrt(math.tau)
        )

    def qq(self, points: int = _QQ_POINTS) -> QQ:
        """Every row in the tails, where the departures are, and evenly spaced ones between."""
        n, tail = self.n, np.arange(min(self.n, points // 6))
        shoulders = np.geomspace(1, n, points // 6).astype(np.int64) - 1
        ranks = np.unique(np.concatenate([tail, n - 1 - tail, shoulders, n - 1 - shoulders, evenly_spaced(n, points)]))
        expected = special.ndtri((ranks + 0.625) / (n + 0.25))
        low, high = (special.ndtri(special.betaincinv(ranks + 1, n - ranks, level)) for level in (0.025, 0.975))
        sd = self.sd or 0.0
        return QQ(
            expected, self.ordered[ranks], self.mean + sd * expected, self.mean + sd * low, self.mean + sd * high, n
        )


def normal_share_within(z: float) -> float:
    return math.erf(z / math.sqrt(2))


@dataclass(frozen=True)
class Association:
    rows: int
    covariance: float | None
    correlation: float | None


def association(x: Floats, y: Floats) -> Association:
    """Over the rows that have both."""
    both = ~(np.isnan(x) | np.isnan(y))
    x, y = x[both], y[both]
    if len(x) < 2:
        return Association(len(x), None, None)
    if not np.ptp(x) or not np.ptp(y):
        return Association(len(x), 0.0, None)
    x, y = x - x.mean(), y - y.mean()
    correlation = np.clip(x @ y / np.sqrt(x @ x) / np.sqrt(y @ y), -1, 1)
    return Association(len(x), float(x @ y) / (len(x) - 1), float(correlation))
