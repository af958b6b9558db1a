"""Patterns in residuals, by the level of the prediction.

Binning by the actual value would show regression to the mean, which is not bias.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from metrics.base.arrays import Floats, Ints, ratio, stretches, weighted
from metrics.base.memo import memo
from metrics.base.sums import Partition, Sums
from metrics.inference.spread import uncertainty_of
from metrics.scoring.terms import WEIGHT
from metrics.tasks.regression import terms
from metrics.tasks.regression.scorer import AmountScorer

FEWEST_ROWS = 30
WORST_SHARE = 0.02


@dataclass(frozen=True)
class Pattern:
    size: float = 0.0
    test: Callable[[], float] = lambda: 1.0

    @property
    @memo
    def p(self) -> float:
        """Worked out when asked, since most patterns are too small to be worth a test."""
        return self.test()


@dataclass(frozen=True, eq=False)
class Trend:
    """Bins of about equally many rows."""

    edges: Floats  # between the bins
    x: Floats
    mean: Floats
    spread: Floats  # mean distance from the bin's own mean, so that curvature is not mistaken for spread
    weight: Floats

    def sums(self) -> Sums:
        by_name = {"weight": self.weight, "error": self.mean * self.weight, "distance": self.spread * self.weight}
        return Sums(by_name.__getitem__)


def equal_bins(x: Floats, count: int) -> tuple[Floats, Ints]:
    """The edges between bins of about equal size, none of them empty, and each row's bin."""
    ordered = np.sort(x)
    edges = np.unique(ordered[np.arange(1, count) * len(x) // count])
    edges = edges[edges > ordered[0]]
    bins = np.zeros(len(x), np.int8)
    for part, edge in product(stretches(len(x)), edges):  # several times faster than a binary search for so few edges
        bins[part] += (x[part] >= edge).view(np.int8)
    return edges, bins


def trend(x: Floats, y: Floats, weights: Floats | None = None) -> tuple[Trend, Ints]:
    edges, codes = equal_bins(x, 3 * int(np.clip(len(x) // 45, 1, 4)) if len(x) < 30 or len(x) >= 90 else 6)
    bins = Partition(codes.astype(np.intp), len(edges) + 1)
    weight = bins.totals(weights)
    mean = bins.totals(y, weights) / weight
    spread = bins.add_up(lambda part: np.abs(y[part] - mean.take(bins.codes[part])), weights) / weight
    return Trend(edges, bins.totals(x, weights) / weight, mean, spread, weight), codes


class Patterns:
    """Each pattern has a size and a p-value from the jackknife, so groups and time are respected."""

    def __init__(self, scorer: AmountScorer, scales: Callable[[], Floats] | None = None) -> None:
        """`scales` gives each row's, where series differ in size."""
        self.scorer = scorer
        self._scales = scales
        self._design = scorer.design

    @property
    def mixes_sizes(self) -> bool:
        """The level of a prediction then tells its series, and a shape along it would only describe the large ones."""
        return self._scales is not None

    @property
    def can_judge(self) -> bool:
        return len(self.scorer.data) >= FEWEST_ROWS and self._design.has_enough and not self.mixes_sizes

    def comparable_residuals(self) -> Floats:
        """Scaled where series differ in size, and then 0 in those without a scale."""
        residuals = self.scorer.residuals()
        return np.nan_to_num(residuals / self._scales()) if self._scales else residuals

    @memo
    def is_flat(self) -> bool:
        return bool(np.ptp(self.scorer.residuals()) <= self.scorer.rounding())

    def trend(self) -> Trend:
        return self._binned()[0]

    @memo
    def bias(self) -> Pattern:
        """Its size is the mean residual over the RMSE."""
        totals = self.scorer.totals()
        is_exact = not totals[terms.SQUARED_ERROR] or self.scorer.sorted_losses()[-1] <= self.scorer.rounding()
        if not self._design.has_enough or is_exact:
            return Pattern()
        by_block = [self.scorer.sums(blocks) for blocks in self._design.blockings]
        size = float(totals[terms.ERROR] / np.sqrt(totals[terms.SQUARED_ERROR]) / np.sqrt(totals[WEIGHT]))
        return Pattern(size, partial(self._p_value, lambda s: s[terms.ERROR] / s[WEIGHT], by_block))

    @memo
    def shape(self, degree: int) -> Pattern:
        """A tilt (1), a bow (2) or an S (3). Its size is the signed share of the residuals' variance."""
        bins = self.trend()
        if not self.can_judge or self.is_flat() or len(bins.x) <= degree:
            return Pattern()
        share = bins.weight / bins.weight.sum()
        x = (bins.x - bins.x @ share) / np.ptp(bins.x)
        basis, scale = np.linalg.qr(np.vander(x, degree + 1, increasing=True) * np.sqrt(share)[:, None])
        basis = basis * np.sign(np.diag(scale)) / np.sqrt(share)[:, None]
        simpler = basis[:, :degree] @ (basis[:, :degree].T @ (share * bins.mean))

        def coefficient(s: Sums) -> Floats:
            return np.asarray((s["error"] - simpler * s["weight"]) @ basis[:, degree] / s["weight"].sum(axis=-1))

        size = float(coefficient(bins.sums()))
        totals = self.scorer.totals()
        variance = float(totals[terms.CENTRED_ERROR_SQUARED] / totals[WEIGHT])
        return Pattern(float(np.nan_to_num(ratio(size * abs(size), variance))), partial(self._p_by_bin, coefficient))

    @memo
    def growth(self) -> Pattern:
        """Its size is the spread in the highest third of the predictions over that in the lowest."""
        third = self.third
        if not self.can_judge or self.is_flat() or not third:
            return Pattern(1.0)

        def log_ratio(s: Sums) -> Floats:
            high, low = (
                ratio(s["distance"][..., part].sum(axis=-1), s["weight"][..., part].sum(axis=-1))
                for part in (slice(-third, None), slice(third))
            )
            with np.errstate(divide="ignore"):
                return np.log(ratio(high, low))

        size = float(log_ratio(self.trend().sums()))
        return Pattern(math.exp(size), partial(self._p_by_bin, log_ratio)) if abs(size) < 50 else Pattern(1.0)

    @property
    def third(self) -> int:
        """How many bins make a third."""
        return (len(self.trend().x) + 1) // 3

    @memo
    def worst_rows(self) -> tuple[int, float]:
        """The number of rows in the worst 2%, and their share of the squared error."""
        weights = self.scorer.data.weights
        count = math.ceil(WORST_SHARE * len(self.scorer.data))
        if weights is None:
            worst = self.scorer.sorted_losses()[-count:] ** 2
        else:
            worst = np.partition(weights * self.scorer.residuals() ** 2, -count)[-count:]
        return count, float(np.nan_to_num(ratio(worst.sum(), self.scorer.totals()[terms.SQUARED_ERROR])))

    def worst_scaled_share(self) -> float:
        """The same share of the squared scaled error, among the rows that have a scale."""
        assert self._scales is not None
        squares = weighted((self.scorer.residuals() / self._scales()) ** 2, self.scorer.data.weights)
        squares = np.sort(squares[~np.isnan(squares)])
        return float(np.nan_to_num(ratio(squares[-math.ceil(WORST_SHARE * len(squares)) :].sum(), squares.sum())))

    @memo
    def _binned(self) -> tuple[Trend, Ints]:
        return trend(self.scorer.predicted, self.scorer.residuals(), self.scorer.data.weights)

    @memo
    def _by_block_and_bin(self) -> list[Sums]:
        errors = self.scorer.residuals()
        return [self._sums(blocks, errors) for blocks in self._design.blockings]

    def _sums(self, blocks: Partition, errors: Floats) -> Sums:
        (found, bins), weights = self._binned(), self.scorer.data.weights
        cells = Partition(np.multiply(bins, blocks.count, dtype=np.intp) + blocks.codes, len(found.x) * blocks.count)
        sums = {
            "weight": cells.totals(weights),
            "error": cells.totals(errors, weights),
            "distance": cells.add_up(lambda part: np.abs(errors[part] - found.mean.take(bins[part])), weights),
        }
        return Sums(lambda name: sums[name].reshape(-1, blocks.count).T)

    def _p_by_bin(self, formula: Callable[[Sums], Floats]) -> float:
        return self._p_value(formula, self._by_block_and_bin())

    def _p_value(self, formula: Callable[[Sums], Floats], sums: list[Sums]) -> float:
        uncertainty = uncertainty_of(formula, sums, self._design)
        return 1.0 if uncertainty is None else uncertainty.p_value(float(formula(sums[0].total())))
