"""Whether stated probabilities come true at their stated rate. Isotonic, so that nothing hangs on a choice of bins."""

from dataclasses import dataclass

import numpy as np
import scipy  # which loads its submodules on first use

from metrics.base.arrays import Array, Floats, Ints, Mask, add_up, dot, evenly_spaced
from metrics.base.memo import memo
from metrics.base.sums import Sums
from metrics.inference.design import Design
from metrics.inference.spread import Uncertainty, uncertainty_of
from metrics.tasks.classification.ranking import Ranking

_LEVELS = 1_000
_DRAWS = 200
_MOST_DRAWN = 400


@dataclass(frozen=True, eq=False)
class Calibration:
    stated: Floats  # the corners of the isotonic fit
    observed: Floats
    error: float  # mean |stated − observed|
    mean_stated: float
    mean_observed: float
    exaggeration: float  # mean of stated − observed, counted as positive when it points away from the base rate
    rows: float  # how many independent ones these are worth
    ranking: Ranking

    @property
    def band(self) -> tuple[Floats, Floats, Floats]:
        """Stated, low and high: where a calibrated model's fit would lie."""
        return self._by_chance()[0]

    @property
    def chance_error(self) -> float:
        """What a calibrated model stays under, 19 times in 20."""
        return self._by_chance()[1]

    @property
    def is_beyond_chance(self) -> bool:
        """An isotonic fit errs by chance by well under rows^(−1/3), so a larger error needs no draws."""
        return self.error > self.rows ** (-1 / 3) or self.error > self.chance_error

    @memo
    def _by_chance(self) -> tuple[tuple[Floats, Floats, Floats], float]:
        return _if_calibrated(self.ranking.thresholds[::-1], _shares(self.ranking), self.rows)


def calibration(chances: Floats, happened: Mask, ranking: Ranking, design: Design) -> Calibration:
    stated = ranking.thresholds[::-1]
    rate, shares = ranking.positives / (ranking.positives + ranking.negatives), _shares(ranking)
    starts, observed = _isotonic_pools(ranking)
    fitted = np.repeat(observed, np.diff(starts, append=len(stated)))
    steps = starts[1:][np.diff(observed) != 0]
    corners = np.unique(np.concatenate([[0, len(stated) - 1], steps - 1, steps]))
    corners = corners[evenly_spaced(len(corners), 2 * _MOST_DRAWN)]
    rows = _effective_rows(chances, happened, ranking, design)
    drawn = stated[corners], fitted[corners]
    gaps = np.multiply(np.subtract(stated, fitted, out=fitted), shares, out=fitted)
    exaggeration = float(
        gaps[len(gaps) - np.count_nonzero(stated > rate) :].sum() - gaps[: np.count_nonzero(stated < rate)].sum()
    )
    error = float(np.abs(gaps, out=gaps).sum())
    return Calibration(*drawn, error, dot(shares, stated), rate, exaggeration, rows, ranking)


def uncertainty_of_mean(gaps: Floats, weights: Floats | None, design: Design) -> Uncertainty | None:
    by_block = [
        Sums({"gap": blocks.totals(gaps, weights), "weight": blocks.totals(weights)}.__getitem__)
        for blocks in design.blockings
    ]
    return uncertainty_of(lambda s: s["gap"] / s["weight"], by_block, design)


def _shares(ranking: Ranking) -> Floats:
    """Of each step, the lowest first."""
    mass: Array = np.diff(ranking.tp) + np.diff(ranking.fp)
    return mass[::-1] / (ranking.positives + ranking.negatives)


def _isotonic_pools(ranking: Ranking) -> tuple[Ints, Floats]:
    """Where each pool of steps starts, the lowest first, and its fitted rate.

    The fit can rise only to a step with a positive row, and from one that is not all positive.
    """
    tp, fp = ranking.tp[::-1], ranking.fp[::-1]
    has_positive, has_negative = tp[:-1] > tp[1:], fp[:-1] > fp[1:]
    bounds = np.flatnonzero(np.r_[True, has_positive[1:] & (has_negative | ~has_positive)[:-1], True])
    hits, misses = -np.diff(tp[bounds]), -np.diff(fp[bounds])
    mass = hits + misses
    return bounds[:-1], _isotonic(hits / np.where(mass > 0, mass, 1), mass)


def _isotonic(rates: Floats, mass: Floats) -> Floats:
    return np.asarray(scipy.optimize.isotonic_regression(rates, weights=np.maximum(mass, 1e-300)).x)


def _effective_rows(chances: Floats, happened: Mask, ranking: Ranking, design: Design) -> float:
    """How many independent rows these are worth, once weights, groups and time are allowed for."""
    rows = len(chances) * design.effective_share
    if design.is_plain or not design.has_enough:
        return rows
    gaps = happened - chances
    weights = None if ranking.weights is None else ranking.unsorted(ranking.weights)
    found = uncertainty_of_mean(gaps, weights, design)
    return min(rows, float(np.var(gaps)) / found.error**2) if found and found.error else rows


def _if_calibrated(stated: Floats, shares: Floats, rows: float) -> tuple[tuple[Floats, Floats, Floats], float]:
    """Draw outcomes at the stated probabilities, and fit each draw in the same way."""
    count = int(np.clip(rows, 1, _LEVELS))
    levels = np.minimum((np.cumsum(shares) - shares / 2) * count, count - 1).astype(np.int64)
    mass, total = add_up(levels, shares, count), add_up(levels, shares * stated, count)
    chances, mass = np.clip(total[mass > 0] / mass[mass > 0], 0, 1), mass[mass > 0]
    trials = np.maximum(np.round(mass * rows), 1).astype(np.int64)
    draws = np.random.default_rng(0).binomial(trials, chances, (_DRAWS, len(chances))) / trials
    apart = 2.0 * np.arange(_DRAWS)[:, None]  # each draw lies wholly above the last, so one fit serves them all
    fits = _isotonic((draws + apart).ravel(), np.tile(mass, _DRAWS)).reshape(draws.shape) - apart
    drawn = evenly_spaced(len(chances), _MOST_DRAWN)
    low, high = np.quantile(fits[:, drawn], [0.025, 0.975], axis=0)
    return (chances[drawn], low, high), float(np.quantile(np.abs(fits - chances) @ mass, 0.95))
