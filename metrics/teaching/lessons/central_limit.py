"""A population, one sample, and the means of many."""

import math

import numpy as np
from numpy.random import Generator

from metrics.arrays import Floats
from metrics.charts.lessons import marks
from metrics.charts.lessons.frames import Axis, axis, density_axis, plot
from metrics.charts.theme import Figure
from metrics.diagnostics import drawable
from metrics.diagnostics.distribution import Distribution
from metrics.results.description import NumberDescription
from metrics.teaching import columns
from metrics.teaching.controls import Choice, Slider
from metrics.teaching.lesson import Lesson, Reads, Theme, View
from metrics.teaching.picture import Picture, readout
from metrics.teaching.populations import POPULATIONS, normal_density
from metrics.text import counted, number

SAMPLES = 2_000
_BINS = 40


def from_a_population(rng: Generator, name: str, size: int) -> Picture:
    population = POPULATIONS[name]
    samples = population.draw(rng, (size, SAMPLES)).T
    x = np.linspace(*population.span, 301)
    traces = [marks.area(x, population.density(x)), marks.curve(x, population.density(x))]
    chart = plot("The population", traces, axis("Value", population.span), density_axis())
    if population.sd is None:
        return _without_a_variance(chart, samples, population.span)
    return _averaged(chart, samples, population.centre, population.sd, axis("Value", population.span))


def from_a_column(column: NumberDescription, rng: Generator, size: int) -> Picture:
    found = column.found
    if not found.sd:
        return Picture(column.sentence())
    bars = columns.bars_of(found)
    across = axis(column.name, (bars.edges[0], bars.edges[-1]))
    chart = plot(f"All {found.n:,} values", [marks.histogram(bars)], across, density_axis())
    samples = found.ordered[rng.integers(found.n, size=(size, SAMPLES))].T
    return _averaged(chart, samples, found.mean, math.sqrt(found.population_variance()), across)


def _averaged(population: Figure, samples: Floats, mean: float, sd: float, across: Axis) -> Picture:
    size, means = samples.shape[1], Distribution(samples.mean(axis=1))
    error = sd / math.sqrt(size)
    bars = drawable.histogram(means.ordered, np.linspace(*_window(means, mean, error), _BINS + 1))
    x = np.linspace(bars.edges[0], bars.edges[-1], 200)
    bell = marks.curve(x, SAMPLES * bars.width * normal_density(x, mean, error), "Normal curve", marks.ORANGE)
    is_near = abs(means.skewness or 0) < 0.3 and abs(means.excess_kurtosis or 0) < 0.3
    shape = "Their shape is close to a normal curve." if is_near else "Their shape is not yet a normal curve."
    return Picture(
        f"Means of {counted(size, 'value')} centre on {number(means.mean)} and scatter with an SD of "
        f"{number(means.sd)}; the standard error, σ/√n, predicts {number(error)}. {shape} "
        "It is the means that turn normal as n grows, never the values.",
        [population, _one_sample(samples[0], across), _means_chart([marks.histogram(bars, colour=marks.GREEN), bell])],
        [
            readout("Population SD", sd, "σ"),
            readout("Standard error", error, f"σ / √{size}"),
            readout("SD of the means", means.sd, "observed"),
            readout("Their skewness", means.skewness, "normal: 0", lambda value: number(value, 2)),
            readout("Their excess kurtosis", means.excess_kurtosis, "normal: 0", lambda value: number(value, 2)),
        ],
    )


def _window(means: Distribution, mean: float, error: float) -> tuple[float, float]:
    return min(means.min, mean - 3.5 * error), max(means.max, mean + 3.5 * error)


def _without_a_variance(population: Figure, samples: Floats, span: tuple[float, float]) -> Picture:
    means, singles = Distribution(samples.mean(axis=1)), Distribution(samples[:, 0])
    edges = np.linspace(*span, _BINS + 1)
    bars = drawable.histogram(means.ordered[(means.ordered >= span[0]) & (means.ordered <= span[1])], edges)
    return Picture(
        f"Averaging does not help: the middle half of the means of {counted(samples.shape[1], 'value')} spans "
        f"{number(means.iqr)}, and that of single values {number(singles.iqr)}. The theorem needs a finite variance, "
        "and the Cauchy has none. Its means are Cauchy again, at any n.",
        [
            population,
            _one_sample(samples[0], axis("Value")),
            _means_chart([marks.histogram(bars, f"{means.count_outside(span)} more lie off the chart", marks.GREEN)]),
        ],
        [
            readout("Population SD", None, "no finite variance"),
            readout("IQR of single values", singles.iqr, "observed"),
            readout("IQR of the means", means.iqr, "observed"),
            readout("Farthest mean", max(means.min, means.max, key=abs), f"of {SAMPLES:,}"),
        ],
    )


def _one_sample(values: Floats, across: Axis) -> Figure:
    heights = (np.arange(len(values)) + 0.5) / len(values)
    traces = [
        marks.dots(values, heights, size=8, opacity=0.75),
        marks.upright(values.mean(), 1, "Its mean", marks.GREEN),
    ]
    return plot(f"One sample of {len(values)}", traces, across, density_axis(1))


def _means_chart(traces: list[dict[str, object]]) -> Figure:
    return plot(f"The means of {SAMPLES:,} samples", traces, "Sample mean", density_axis())


_FORMULAS = {
    "Standard error": "σ / √n",
    "The theorem": "for independent draws with finite σ, (x̄ − μ) / (σ / √n) tends to the standard normal as n grows",
}
_SIZE = Slider("n", "Values in each sample, n", 1, 200, 10)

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
