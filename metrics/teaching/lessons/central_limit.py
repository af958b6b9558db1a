"""A population, one sample, and the means of many."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy import special

from metrics.analyses.distribution.description import NumberDescription
from metrics.analyses.distribution.numbers import Distribution
from metrics.base.arrays import Floats
from metrics.base.text import counted, digits_to_tell_apart, number
from metrics.charts import drawable
from metrics.charts.theme import Figure
from metrics.teaching import columns
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, density_axis, plot
from metrics.teaching.controls import Choice, Slider
from metrics.teaching.lesson import Lesson, Reads, Theme, View
from metrics.teaching.picture import Picture, readout, roughly
from metrics.teaching.populations import POPULATIONS, normal_density

SAMPLES = 2_000
_BINS = 40

Span = tuple[float, float]


def from_a_population(rng: Generator, name: str, size: int) -> Picture:
    population = POPULATIONS[name]
    samples = population.draw(rng, (size, SAMPLES)).T
    x = np.linspace(*population.span, 301)
    traces = [marks.area(x, population.density(x)), marks.curve(x, population.density(x), "Density")]
    chart = plot("The population", traces, axis("Value", population.span), density_axis())
    if population.sd is None:
        return _without_a_variance(chart, samples, population.span)
    return _averaged(chart, samples, population.centre, population.sd, "Value", population.span)


def from_a_column(column: NumberDescription, rng: Generator, size: int) -> Picture:
    found = column.found
    if not found.sd:
        return Picture(column.sentence())
    bars = columns.bars_of(found)
    span = (bars.edges[0], bars.edges[-1])
    chart = plot(f"All {found.n:,} values", [marks.histogram(bars, "Count")], axis(column.name, span), density_axis())
    samples = found.ordered[rng.integers(found.n, size=(size, SAMPLES))].T
    return _averaged(chart, samples, found.mean, math.sqrt(found.population_variance()), column.name, span)


def _averaged(population: Figure, samples: Floats, mean: float, sd: float, name: str, span: Span) -> Picture:
    size, means = samples.shape[1], Distribution(samples.mean(axis=1))
    error = sd / math.sqrt(size)
    bars = drawable.histogram(means.ordered, np.linspace(*_window(means, mean, error), _BINS + 1))
    bell = partial(normal_density, mean=mean, sd=error)
    shape = f"Their shape is {'close to' if _looks_normal(means) else 'not yet'} a normal curve."
    digits = digits_to_tell_apart([mean - error, mean, mean + error], 12)
    return Picture(
        f"Means of {counted(size, 'value')} centre on {number(means.mean, digits)} and scatter with an SD of "
        f"{number(means.sd)}; the standard error, σ/√n, predicts {number(error)}. {shape} "
        "It is the means that turn normal as n grows, never the values.",
        [population, _one_sample(samples[0], name, span), _means_chart(bars, "Normal curve", bell)],
        [
            readout("Population SD", sd, "σ"),
            readout("Standard error", error, f"σ / √{size}"),
            readout("SD of the means", means.sd, "observed"),
            readout("Their skewness", means.skewness, "normal: 0", roughly),
            readout("Their excess kurtosis", means.excess_kurtosis, "normal: 0", roughly),
        ],
    )


def _looks_normal(means: Distribution) -> bool:
    """In skew, in tails, and in having no lumps."""
    if means.skewness is None or means.excess_kurtosis is None or not means.sd:
        return False
    gaps = special.ndtr((means.ordered - means.mean) / means.sd) - (np.arange(means.n) + 0.5) / means.n
    return max(abs(means.skewness), abs(means.excess_kurtosis)) < 0.35 and float(np.abs(gaps).max()) < 0.035


def _window(means: Distribution, mean: float, error: float) -> Span:
    return min(means.min, mean - 3.5 * error), max(means.max, mean + 3.5 * error)


def _without_a_variance(population: Figure, samples: Floats, span: Span) -> Picture:
    means, singles = Distribution(samples.mean(axis=1)), Distribution(samples[:, 0])
    edges = np.linspace(*span, _BINS + 1)
    bars = drawable.histogram(means.ordered[(means.ordered >= span[0]) & (means.ordered <= span[1])], edges)
    return Picture(
        f"Averaging does not help: the middle half of the means of {counted(samples.shape[1], 'value')} spans "
        f"{number(means.iqr)}, and that of single values {number(singles.iqr)}. The theorem needs a finite variance, "
        "and the Cauchy has none. Its means are Cauchy again, at any n.",
        [
            population,
            _one_sample(samples[0], "Value", span),
            _means_chart(
                bars, "Cauchy curve", POPULATIONS["Cauchy"].density, f" ({means.count_outside(span)} lie beyond)"
            ),
        ],
        [
            readout("Population SD", None, "no finite variance"),
            readout("IQR of single values", singles.iqr, "observed"),
            readout("IQR of the means", means.iqr, "observed"),
            readout("Farthest mean", max(means.min, means.max, key=abs), f"of {SAMPLES:,}"),
        ],
    )


def _one_sample(values: Floats, name: str, span: Span) -> Figure:
    """On the population's scale, unless a value lies beyond it."""
    across = axis(name, span if span[0] < values.min() and values.max() < span[1] else None)
    heights = (np.arange(len(values)) + 0.5) / len(values)
    traces = [
        marks.dots(values, heights, size=8, opacity=0.75),
        marks.upright(values.mean(), 1, "Its mean", marks.GREEN),
    ]
    return plot(f"One sample of {len(values)}", traces, across, density_axis(1))


def _means_chart(bars: drawable.Histogram, name: str, density: Callable[[Floats], Floats], aside: str = "") -> Figure:
    x = np.linspace(bars.edges[0], bars.edges[-1], 200)
    expected = marks.curve(x, SAMPLES * bars.width * density(x), name, marks.ORANGE)
    traces = [marks.histogram(bars, colour=marks.GREEN), expected]
    return plot(f"The means of {SAMPLES:,} samples", traces, f"Sample mean{aside}", density_axis())


_FORMULAS = {
    "Standard error": "σ / √n",
    "The theorem": "for independent draws with finite σ, (x̄ − μ) / (σ / √n) tends to the standard normal as n grows",
}
_SIZE = Slider("n", "Values in each sample, n", 1, 100, 10)

LESSON = Lesson(
    "central-limit",
    "The central limit theorem",
    "Why do averages turn out normal?",
    Theme.SAMPLES,
    (
        View(
            "Average a sample",
            from_a_population,
            (Choice("population", "Population", ("Skewed", "Two peaks", "Normal", "Cauchy"), "Skewed"), _SIZE),
            _FORMULAS,
            "Start at n = 1, and watch the third chart's scale as well as its shape. No n is large enough for every "
            "population: the more skewed it is, the more it takes.",
        ),
    ),
    View(
        "Your data",
        from_a_column,
        (_SIZE,),
        _FORMULAS,
        "Your column is the population. Samples are drawn from all of it, with replacement.",
        reads=Reads.COLUMN,
    ),
)
