"""Bias and variance of an estimator, and what a confidence interval promises."""

import numpy as np
from numpy.random import Generator
from scipy import special

from metrics.base.text import amount, number, percent
from metrics.charts import drawable, theme
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, density_axis, plot
from metrics.teaching.controls import Choice, Slider
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout, roughly
from metrics.teaching.populations import POPULATIONS

REPEATS = 20_000
INTERVALS = 100
LONG_RUN = 5_000
TRUE_SD = 2.0
DIVISORS = {"n − 1": -1, "n": 0, "n + 1": 1}
_WIDEST = 16


def bessels_correction(rng: Generator, size: int, divisor: str) -> Picture:
    truth, chosen = TRUE_SD**2, list(DIVISORS).index(divisor)
    squares = size * rng.normal(0, TRUE_SD, (size, REPEATS)).var(axis=0)
    each = squares / (size + np.array([*DIVISORS.values()]))[:, None]
    averages, variances = each.mean(axis=1), each.var(axis=1)
    errors = scoring.score("mse", scoring.each_case(truth, each))
    estimates, average = each[chosen], averages[chosen]
    bars = drawable.histogram(estimates[estimates <= _WIDEST], np.linspace(0, _WIDEST, 49))
    top = 1.05 * bars.counts.max()
    spread = [
        marks.histogram(bars),
        marks.upright(truth, top, "True variance", marks.GREEN),
        marks.upright(average, top, "Average estimate", marks.ORANGE, "dash"),
    ]
    places = np.arange(len(DIVISORS))
    parts = [marks.bars(places, variances, "Variance"), marks.bars(places, (averages - truth) ** 2, "Bias²", marks.RED)]
    reading = (
        f"That is unbiased, but its mean squared error is {number(errors[0])}, against {number(errors[1])} for n. "
        f"Its square root is still biased: it averages {number(np.sqrt(estimates).mean())} for an SD of {TRUE_SD:g}."
        if DIVISORS[divisor] == -1
        else "It runs low, because values lie closer to their own mean than to the true one. It also scatters less, "
        f"so its mean squared error is {number(errors[chosen])}, against {number(errors[0])} for n − 1."
    )
    beyond = np.count_nonzero(estimates > _WIDEST)
    return Picture(
        f"Dividing by {divisor}, samples of {size} estimate a variance of {truth:g} as {number(average)} on average. "
        + reading,
        [
            plot(
                f"{REPEATS:,} estimates of the variance",
                spread,
                f"Estimate ({beyond:,} more lie above {_WIDEST})" if beyond else "Estimate",
                density_axis(),
            ),
            plot(
                "Mean squared error, in its two parts",
                parts,
                theme.named_axis("Divisor", list(DIVISORS)),
                "",
                barmode="stack",
            ),
        ],
        [
            readout("Average estimate", average, f"truth: {truth:g}"),
            readout("Bias", average - truth, "average − truth", roughly),
            readout("Variance", variances[chosen], "of the estimates"),
            readout("Mean squared error", errors[chosen], "bias² + variance"),
        ],
    )


def a_hundred_intervals(rng: Generator, size: int, level: int, name: str) -> Picture:
    population = POPULATIONS[name]
    samples = population.draw(rng, (size, LONG_RUN))
    means = samples.mean(axis=0)
    reach = special.stdtrit(size - 1, (1 + level / 100) / 2) * samples.std(axis=0, ddof=1) / np.sqrt(size)
    covers = np.abs(means - population.centre) <= reach
    shown = np.arange(INTERVALS)
    hits, misses = shown[covers[shown]], shown[~covers[shown]]
    traces = [
        marks.sticks(hits + 1, (means - reach)[hits], (means + reach)[hits], "Holds the true mean", marks.BLUE, 2.5),
        marks.sticks(misses + 1, (means - reach)[misses], (means + reach)[misses], "Misses it", marks.RED, 5),
        marks.dots(hits + 1, means[hits], size=6),
        marks.dots(misses + 1, means[misses], colour=marks.RED, size=10),
        marks.curve([0, INTERVALS + 1], [population.centre] * 2, "True mean", marks.GREEN),
    ]
    falls_short = covers.mean() < level / 100 - 3 * np.sqrt(level * (100 - level) / LONG_RUN) / 100
    reading = (
        f"That is short of {level}%: the t interval assumes normal data, and {size} values cannot make up for the skew."
        if falls_short and population.is_skewed
        else f"The {level}% describes the method. One interval holds the truth or does not, and cannot say which."
    )
    room = max(2.0, 1.2 * np.abs(means[shown] - population.centre).max())
    span = (population.centre - room, population.centre + room)
    return Picture(
        f"Of these {INTERVALS} intervals, {len(hits)} hold the true mean. Over {LONG_RUN:,} samples, "
        f"{percent(covers.mean())} do. {reading}",
        [plot(f"{level}% intervals for the mean", traces, axis("Sample", (0, INTERVALS + 1)), axis("Mean", span))],
        [
            readout("Misses", len(misses), f"of {INTERVALS}; {100 - level} expected", amount),
            readout("Long-run coverage", covers.mean(), f"promised: {level}%", percent),
            readout("Average width", 2 * reach.mean(), "the population's SD is 1"),
        ],
    )


LESSON = Lesson(
    "estimators",
    "Estimators and intervals",
    "How far can you trust an estimate from one sample?",
    Theme.SAMPLES,
    (
        View(
            "A hundred intervals",
            a_hundred_intervals,
            (
                Slider("size", "Values in each sample", 3, 100, 15),
                Slider("level", "Confidence level", 50, 99, 95, unit="%"),
                Choice("from", "Population", ("Normal", "Skewed"), "Normal"),
            ),
            {"Interval": "x̄ ± t·s / √n", "t": "the quantile of Student's t with n − 1 degrees of freedom"},
            "More values make the intervals narrower. A higher level makes them wider.",
        ),
        View(
            "Bessel's correction",
            bessels_correction,
            (Slider("values", "Values in each sample, n", 2, 30, 5), Choice("divisor", "Divide by", (*DIVISORS,), "n")),
            {
                "Sample variance": "s² = Σ(x − x̄)² / (n − 1)",
                "Bias": "average estimate − true value",
                "Mean squared error": "bias² + variance",
            },
            "The samples come from a normal population. Unbiased means right on average, which is not the same as "
            "closest.",
        ),
    ),
)
