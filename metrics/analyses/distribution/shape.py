"""The shape of a distribution, in a sentence.

With many rows every normality test rejects, so the words rest on the size of the departure.
"""

import math

from metrics.analyses.distribution.numbers import Distribution
from metrics.base.text import amount, counted, digits_to_tell_apart, number, quoted

_FEWEST = 8
_SKEWED, _VERY_SKEWED = 0.5, 1.0
_HEAVY, _LIGHT = 1.0, -0.8  # excess kurtosis
_CERTAIN = 4  # standard errors, which are those of a normal curve and so too small for other shapes


def shape_sentence(column: str, found: Distribution) -> str:
    name, skewness, kurtosis = quoted(column), found.skewness, found.excess_kurtosis
    if found.is_constant:
        return f"Every value of {name} is {amount(found.median)}, so it has no shape."
    if found.n < _FEWEST or skewness is None or kurtosis is None:
        return f"With {counted(found.n, 'value')} of {name}, there are too few to judge a shape."
    error = math.sqrt(6 / found.n)  # of the skewness; that of the kurtosis is twice this
    traits = []
    if abs(skewness) > max(_SKEWED, 2 * error):
        degree = "strongly" if abs(skewness) > _VERY_SKEWED else "moderately"
        traits.append(
            f"is {degree} skewed to the {'right' if skewness > 0 else 'left'} (skewness {number(skewness, 2)})"
        )
    if kurtosis > max(_HEAVY, 4 * error) or kurtosis < min(_LIGHT, -2 * error):
        tails = "heavier" if kurtosis > 0 else "lighter"
        traits.append(f"has {tails} tails than a normal curve (excess kurtosis {number(kurtosis, 2)})")
    traits = traits or _lesser_traits(skewness, kurtosis, error)
    digits = digits_to_tell_apart([found.q1, found.q3], 12)
    middle = f"The middle half lies between {number(found.q1, digits)} and {number(found.q3, digits)}."
    if not traits:
        return f"The {found.n:,} values of {name} are too few to establish skew or unusual tails. {middle}"
    return f"The distribution of {name} {' and '.join(traits)}. {middle}"


def _lesser_traits(skewness: float, kurtosis: float, error: float) -> list[str]:
    """Departures that are small but certain, or else their absence. Empty where the values cannot tell."""
    traits = []
    if abs(skewness) > _CERTAIN * error:
        traits.append(
            f"is slightly skewed to the {'right' if skewness > 0 else 'left'} (skewness {number(skewness, 2)})"
        )
    if abs(kurtosis) > _CERTAIN * 2 * error:
        tails = "heavier" if kurtosis > 0 else "lighter"
        traits.append(f"has slightly {tails} tails than a normal curve (excess kurtosis {number(kurtosis, 2)})")
    is_plain = abs(skewness) <= _SKEWED and _LIGHT <= kurtosis <= _HEAVY and 2 * error <= _SKEWED
    return traits or (["is roughly symmetric, with tails like a normal curve's"] if is_plain else [])
