"""Skewness, kurtosis, the Q-Q plot and the IQR fences."""

from functools import partial

import numpy as np
from numpy.random import Generator
from scipy import special

from metrics.analyses.distribution.charts import qq_chart
from metrics.analyses.distribution.description import NumberDescription
from metrics.analyses.distribution.numbers import Distribution, normal_share_within
from metrics.analyses.distribution.shape import shape_sentence
from metrics.base.memo import memo
from metrics.base.text import digits_to_tell_apart, number, percent
from metrics.charts.scatter import Trace
from metrics.charts.theme import Figure
from metrics.teaching import columns
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import enlarged, plot, share_axis
from metrics.teaching.controls import Choice, Slider
from metrics.teaching.lesson import Lesson, Reads, Theme, View
from metrics.teaching.picture import Picture, Readout, readout, roughly
from metrics.teaching.populations import POPULATIONS

VALUES = 5_000
_QQ_POINTS = 120  # a browser draws each dot anew in every frame of a drag
_QUARTILE = float(special.ndtri(0.75))
_MULTIPLES = np.arange(5, 31) / 10


def normal_fence(k: float) -> float:
    """How many SDs from the mean the fences of a normal curve stand."""
    return _QUARTILE * (1 + 2 * k)


def normal_flagged(k: float) -> float:
    return 1 - normal_share_within(normal_fence(k))


def shaped(rng: Generator, skew: float, tails: float) -> Distribution:
    """Jones and Pewsey's (2009) sinh-arcsinh transform of normal draws, rescaled to a mean of 50 and an SD of 10."""
    values = np.sinh((1 + 0.9 * tails) * (np.arcsinh(rng.standard_normal(VALUES)) + skew))
    return Distribution(50 + 10 * (values - values.mean()) / values.std(ddof=1))


def bend_the_shape(rng: Generator, skew: float, tails: float) -> Picture:
    found = shaped(rng, skew, tails)
    return Picture(
        f"{shape_sentence('these values', found)} {_centres(found)}",
        [_histogram("Value", found, _centre_lines(found)), _qq(found, "Value")],
        _readouts(found),
    )


def shape_of(column: NumberDescription, k: float) -> Picture:
    found = column.found
    if not found.sd:
        return Picture(column.sentence())
    flagged = found.count_outside(found.fences(k)) / found.n
    return Picture(
        f"{column.sentence()} Fences at {k:g} IQR flag {percent(flagged, 2)} of the values, against "
        f"{percent(normal_flagged(k), 2)} of a normal curve.",
        [_histogram(column.name, found, [*_centre_lines(found), _fences(found, k)]), _qq(found, column.name)],
        _readouts(found),
    )


def why_the_fences(rng: Generator, k: float, population: str) -> Picture:
    found = Distribution(POPULATIONS[population].draw(rng, (VALUES,)))
    flagged = [found.count_outside(found.fences(one)) / VALUES for one in _MULTIPLES]
    position = int(np.abs(_MULTIPLES - k).argmin())
    quartiles = marks.sticks([found.q1, found.q3], 0, columns.bars_of(found).counts.max(), "Quartiles", marks.GREEN)
    shares = [
        *marks.tracked(_MULTIPLES, flagged, position, "These values", marks.BLUE),
        *marks.tracked(_MULTIPLES, [*map(normal_flagged, _MULTIPLES)], position, "Normal curve", marks.ORANGE, "dash"),
    ]
    return Picture(
        f"The fences stand {k:g} IQR beyond the quartiles. On a normal curve that is {number(normal_fence(k))} SD from "
        f"the mean, and flags {percent(normal_flagged(k), 2)} of values. Here they flag "
        f"{percent(flagged[position], 2)}, though every value comes from the same population.",
        [
            _histogram("Value", found, [quartiles, _fences(found, k)]),
            plot("The share that is flagged", shares, "k: IQRs beyond the quartiles", share_axis("", (-0.005, 0.27))),
        ],
        [
            readout("IQR", found.iqr, f"{number(found.q1)} to {number(found.q3)}"),
            readout("Lower fence", found.fences(k)[0], f"Q1 − {k:g} × IQR"),
            readout("Upper fence", found.fences(k)[1], f"Q3 + {k:g} × IQR"),
            readout("Flagged", flagged[position], f"normal: {percent(normal_flagged(k), 2)}", percent),
        ],
    )


def _centres(found: Distribution) -> str:
    gap = found.mean - found.median
    if abs(gap) < 0.04 * found.iqr:
        return "The mean and the median nearly agree."
    return f"The longer tail pulls the mean {number(abs(gap), 2)} {'above' if gap > 0 else 'below'} the median."


def _histogram(name: str, found: Distribution, lines: list[Trace]) -> Figure:
    return plot("Histogram", [marks.histogram(columns.bars_of(found)), *lines], name, "Count")


def _centre_lines(found: Distribution) -> list[Trace]:
    top = 1.05 * columns.bars_of(found).counts.max()
    return [
        marks.upright(found.mean, top, "Mean", marks.ORANGE),
        marks.upright(found.median, top, "Median", marks.GREEN, "dash"),
        marks.upright(columns.mode_of(found)[0], top, "Mode", marks.PINK, "dot"),
    ]


def _fences(found: Distribution, k: float) -> Trace:
    return marks.sticks(found.fences(k), 0, columns.bars_of(found).counts.max(), "Fences", marks.RED)


@memo
def _qq(found: Distribution, name: str) -> Figure:
    return enlarged(qq_chart(name, found.qq(_QQ_POINTS), marks.BLUE), "Q-Q plot: normal values follow the line")


def _readouts(found: Distribution) -> list[Readout]:
    precisely = partial(number, digits=digits_to_tell_apart([found.q1, found.median, found.q3], 12))
    return [
        readout("Mean", found.mean, "the balance point", precisely),
        readout("Median", found.median, "the middle value", precisely),
        readout("Mode", *columns.mode_of(found), precisely),
        readout("Skewness", found.skewness, "symmetric: 0", roughly),
        readout("Excess kurtosis", found.excess_kurtosis, "normal: 0", roughly),
    ]


_MOMENTS = {
    "Skewness": "mean of z³, adjusted for the sample's size, where z = (x − mean) / SD",
    "Excess kurtosis": "mean of z⁴, less 3, adjusted for the sample's size",
}
_FENCES = {"IQR": "Q3 − Q1", "Fences": "Q1 − k·IQR and Q3 + k·IQR", "On a normal curve": "±0.6745·(1 + 2k) SD"}
_K = Slider("k", "k: IQRs beyond the quartiles", 0.5, 3.0, 1.5, 0.1)

LESSON = Lesson(
    "shape",
    "Skew, tails and fences",
    "What do the mean and the SD leave out?",
    Theme.SHAPES,
    (
        View(
            "Skew and tails",
            bend_the_shape,
            (
                Slider("skew", "Skew: left to right", -1.0, 1.0, 0.6, 0.1),
                Slider("tails", "Tails: light to heavy", -1.0, 1.0, 0.1, 0.1),
            ),
            _MOMENTS,
            "The mean stays at 50 and the SD at 10 throughout. Skewness measures asymmetry, not distance from normal: "
            "set the skew to 0 and move the tails.",
        ),
        View(
            "Why 1.5?",
            why_the_fences,
            (_K, Choice("source", "Population", ("Normal", "Skewed", "Heavy tails"), "Normal")),
            _FENCES,
            "1.5 is a convention, due to Tukey. Try 1, which flags many ordinary values, and 2, which flags very few.",
        ),
    ),
    View("Your data", shape_of, (_K,), _MOMENTS | _FENCES, is_random=False, reads=Reads.COLUMN),
)
