"""One-sided tests that a segment's values are higher than those of the other rows."""

import numpy as np
import scipy  # which loads its submodules on first use
from scipy import special

from metrics.base.arrays import Floats, Ints, Mask, dot, ratio

_BEATS_PARENT = 3.0  # z


class Excess:
    """Every candidate at once, from its sum and its size."""

    def __init__(self, values: Floats, sums: Floats, sizes: Floats) -> None:
        self._values = values
        self._sizes = np.round(sizes)
        self._raw_sums = sums
        centred = values - values.mean()
        self._sd = float(values.std())
        self._sums = sums - values.mean() * self._sizes
        self._skewness = float(np.nan_to_num(ratio(dot(centred * centred, centred) / len(values), self._sd**3)))
        self.z = self._z_within(0.0, len(values))

    def beats_parents(self, parents: list[Ints]) -> Mask:
        """A pair must be worse than the rest of each of its two pieces."""
        first, second = (self._z_within(self._sums[side], self._sizes[side]) for side in parents)
        return np.asarray((np.minimum(first, second) >= _BEATS_PARENT) | (parents[0] == parents[1]))

    def clearness(self, places: Ints) -> Floats:
        """z less its skew (Wilson and Hilferty), without which a few rows with one large value would come first."""
        skew = self._skew(self._sizes[places])
        return np.asarray(6 / skew * (np.cbrt(1 + skew * self.z[places] / 2) - 1) + skew / 6)

    def p_value(self, place: int, inflation: float) -> float:
        """From a gamma distribution. Tied losses skew the sum, and the normal tail would then be too thin."""
        size = self._sizes[place]
        shape = 4 / (self._skew(size) ** 2 * min(inflation, size))
        is_count = bool(((self._values == 0) | (self._values == 1)).all())
        z = self.z[place] * (1 - 0.5 / self._sums[place]) if is_count else self.z[place]  # counts move in whole steps
        return float(special.gammaincc(shape, max(shape + z * np.sqrt(shape / inflation), 0)))

    def sparse_p_value(self, place: int, inflation: float) -> float:
        """For values that are nearly all 0, by a saddlepoint: each of the others falls in the segment by chance."""
        values = self._values[self._values > 0]
        share = self._sizes[place] / len(self._values)
        total = min(self._raw_sums[place], values.sum()) - values.min() / 2  # half a step, for tied values

        def tilted(tilt: float) -> Floats:
            return np.asarray(special.expit(special.logit(share) + tilt * values))

        def overshoot(tilt: float) -> float:
            return dot(tilted(tilt), values) - float(total)

        if overshoot(0) >= 0:
            return 1.0
        steepest = 50 / values.mean()
        tilt = scipy.optimize.brentq(overshoot, 0, steepest) if overshoot(steepest) > 0 else steepest
        chances = tilted(tilt)
        surprise = tilt * total - np.logaddexp(np.log1p(-share), np.log(share) + tilt * values).sum()
        if surprise < 1:
            return 1.0
        root, spread = np.sqrt(2 * surprise), tilt * np.sqrt(dot(chances * (1 - chances), values**2))
        return float(special.ndtr(-(root + np.log(spread / root) / root) / np.sqrt(inflation)))

    def _skew(self, sizes: Floats) -> Floats:
        """Of a sum over this many rows, drawn without replacement. Skew to the left is ignored, which is cautious."""
        share = sizes / len(self._values)
        return np.maximum(self._skewness * (1 - 2 * share) / np.sqrt(sizes * (1 - share)), 0.001)

    def _z_within(self, sums: Floats | float, sizes: Floats | float) -> Floats:
        share = ratio(self._sizes, sizes)
        return np.nan_to_num(
            ratio(self._sums - share * sums, self._sd * np.sqrt(np.maximum(self._sizes * (1 - share), 0)))
        )


def count_p_value(happened: Floats, chances: Floats, inflation: float) -> float:
    """Of so many outcomes or so few, at these chances. The binomial at their mean errs on the cautious side."""
    count, rows, chance = round(happened.sum()), len(happened), float(np.clip(chances.mean(), 0, 1))
    p = special.bdtrc(count - 1, rows, chance) if count > rows * chance else special.bdtr(count, rows, chance)
    return float(special.ndtr(special.ndtri(max(p, 1e-300)) / np.sqrt(inflation)))
