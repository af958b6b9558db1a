"""z-scores and areas under the normal curve."""

import numpy as np
from numpy.random import Generator
from scipy import special

from metrics.analyses.distribution.description import NumberDescription
from metrics.analyses.distribution.numbers import Distribution, normal_share_within
from metrics.base.arrays import Floats
from metrics.base.text import digits_to_tell_apart, number, percent
from metrics.charts.theme import Figure
from metrics.teaching import columns
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import Axis, axis, density_axis, plot, share_axis
from metrics.teaching.controls import Slider
from metrics.teaching.lesson import Lesson, Reads, Theme, View
from metrics.teaching.picture import Picture, readout
from metrics.teaching.populations import normal_density

VALUES = 2_000
_SPAN = (40, 160)
_REACHES = np.arange(81) / 20


def standardise(value: int, mean: int, sd: int) -> Picture:
    z = (value - mean) / sd
    below, above = float(special.ndtr(z)), float(special.ndtr(-z))
    where = f"{number(abs(z))} SD {'above' if z > 0 else 'below'} the mean" if z else "at the mean"
    tail = f"{percent(above)} of values lie above it" if z >= 0 else f"{percent(below)} of values lie below it"
    reach = max(4.0, abs(z) + 0.5)
    return Picture(
        f"A value of {value} is {where}, so its z-score is {number(z)}. On a normal curve, {tail}. "
        "Standardising changes the ruler and leaves the shaded share as it was.",
        [
            _bell(
                "In the original units",
                axis("Value", _SPAN),
                np.linspace(*_SPAN, 481),
                value,
                mean,
                sd,
                0.45 / min(sd, 10),
            ),
            _bell("Standardised", axis("z", (-reach, reach)), np.linspace(-reach, reach, 481), z, 0, 1, 0.45),
        ],
        [
            readout("z-score", z, f"({value} − {mean}) / {sd}"),
            readout("Below", below, "its percentile", percent),
            readout("Above", above, "one tail", percent),
            readout("As far out, either way", 2 * min(below, above), "both tails", percent),
        ],
    )


def _bell(title: str, across: Axis, x: Floats, at: float, mean: float, sd: float, top: float) -> Figure:
    tail = np.linspace(at, x[-1] if at >= mean else x[0], 200)
    traces = [
        marks.area(x, normal_density(x, mean, sd), opacity=0.15),
        marks.area(tail, normal_density(tail, mean, sd), colour=marks.ORANGE, opacity=0.7),
        marks.curve(x, normal_density(x, mean, sd)),
        marks.upright(at, 1.1 * float(normal_density(mean, mean, sd)), colour=marks.ORANGE),
    ]
    return plot(title, traces, across, density_axis(top))


def the_rule(rng: Generator, reach: float) -> Picture:
    return _within(f"{VALUES:,} normal draws", "Value", Distribution(rng.normal(100, 15, VALUES)), reach)


def the_rule_on(column: NumberDescription, reach: float) -> Picture:
    if not column.found.sd:
        return Picture(column.sentence())
    return _within(f"{column.found.n:,} values of {column.name}", column.name, column.found, reach)


def _within(what: str, name: str, found: Distribution, reach: float) -> Picture:
    low, high = found.z_limits(reach)
    digits = digits_to_tell_apart([low, found.mean, high], 12)
    observed, normal = ([share(z) for z in _REACHES] for share in (found.share_within, normal_share_within))
    position = int(np.abs(_REACHES - reach).argmin())
    bars = columns.bars_of(found)
    bell = found.normal_curve(bars)
    assert bell is not None
    inside = (bars.centres >= low) & (bars.centres <= high)
    spread = [
        marks.histogram(bars, "", [marks.BLUE if is_in else marks.GREY for is_in in inside]),
        marks.curve(*bell, "Normal curve", marks.ORANGE),
        marks.sticks([low, high], 0, bars.counts.max(), f"Mean ± {reach:g} SD", marks.BLUE),
    ]
    shares = [
        *marks.tracked(_REACHES, observed, position, "These values", marks.BLUE),
        *marks.tracked(_REACHES, normal, position, "Normal curve", marks.ORANGE, "dash"),
    ]
    return Picture(
        f"Of {what}, {percent(observed[position])} lie within {reach:g} SD of the mean, between "
        f"{number(low, digits)} and {number(high, digits)}. Any normal curve has {percent(normal[position])} there, "
        "whatever its mean and SD.",
        [
            plot("Values within reach of the mean", spread, name, "Count"),
            plot("The share within each reach", shares, "SDs from the mean", share_axis()),
        ],
        [
            readout(f"Within {z} SD", found.share_within(z), f"normal: {percent(normal_share_within(z))}", percent)
            for z in (1, 2, 3)
        ],
    )


_FORMULAS = {
    "z-score": "z = (x − μ) / σ",
    "Density": "exp(−z² / 2) / (σ√(2π))",
    "Share below": "Φ(z), the area under the standard curve to the left of z",
    "Share within k SD": "2·Φ(k) − 1",
}
_REACH = Slider("reach", "SDs from the mean", 0.25, 4.0, 1.0, 0.05)

LESSON = Lesson(
    "normal",
    "The normal curve",
    "How unusual is this value?",
    Theme.SHAPES,
    (
        View(
            "z-scores",
            standardise,
            (
                Slider("value", "Value", 50, 150, 115),
                Slider("mean", "Mean", 80, 120, 100),
                Slider("sd", "Standard deviation", 5, 25, 10),
            ),
            _FORMULAS,
            "Any data can be standardised. That does not make it normal.",
            is_random=False,
        ),
        View("68, 95, 99.7", the_rule, (_REACH,), _FORMULAS, "The familiar 95% belongs to 1.96 SD, a little under 2."),
    ),
    View(
        "Your data",
        the_rule_on,
        (_REACH,),
        _FORMULAS,
        "The rule holds only for normal data. Where the two curves part, z-scores give the wrong tail areas.",
        is_random=False,
        reads=Reads.COLUMN,
    ),
)
