"""Widening a difference for the luck of each fit."""

from scipy import special

from metrics.inference.fits import Scheme
from metrics.inference.intervals import Z
from metrics.inference.spread import Uncertainty

_USUAL_LUCK = 1.2  # how much refitting widens the error by observation, by Nadeau and Bengio's rule at 5 × 5


def with_luck(
    scheme: Scheme, difference: float, by_observation: Uncertainty, p: float, by_fit: Uncertainty
) -> tuple[Uncertainty, float]:
    """The uncertainty and the p-value, given those by observation."""
    if by_fit.error <= 1e-9 * abs(difference) or not by_fit.error:
        return by_observation, p
    if scheme == Scheme.SEEDS:
        both = by_observation.plus(by_fit)
        return both, max(p, both.p_value(difference))
    # On few folds t has so long a tail that, once adjusted for many pairs, not even a vast gap would count. So beyond
    # the 95% point a normal tail may stand in, where the observations agree with room to spare.
    normal_tail = float(2 * special.ndtr(-Z * abs(difference) / by_fit.reach))
    far_out = max(normal_tail, by_observation.p_value(difference / _USUAL_LUCK))
    over_fits = by_fit.p_value(difference)
    widest = max(by_observation, by_fit, key=lambda one: one.reach)
    return widest, max(p, min(over_fits, far_out) if abs(difference) > by_fit.reach else over_fits)
