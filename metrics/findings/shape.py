"""The shape of a distribution, in a sentence.

With many rows every normality test rejects, so the words rest on the size of the departure.
"""

import math

from metrics.diagnostics.distribution import Distribution
from metrics.text import amount, counted, digits_to_tell_apart, number

_FEWEST = 8
_SKEWED, _VERY_SKEWED = 0.5, 1.0
_HEAVY, _LIGHT = 1.0, -0.8  # excess kurtosis


def shape_sentence(name: str, found: Distribution) -> str:
    skewness, kurtosis = found.skewness, found.excess_kurtosis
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
    if not traits:
        is_plain = abs(skewness) <= _SKEWED and _LIGHT <= kurtosis <= _HEAVY
        traits = [
            "is roughly symmetric, with tails like a normal curve's"
            if is_plain
            else "shows no clear skew or heavy tails"
        ]
    digits = digits_to_tell_apart([found.q1, found.q3], 12)
    middle = f"The middle half lies between {number(found.q1, digits)} and {number(found.q3, digits)}."
    return f"The distribution of {name} {' and '.join(traits)}. {middle}"
