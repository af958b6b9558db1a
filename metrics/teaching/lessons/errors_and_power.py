"""The two ways in which a test goes wrong."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy import special

from metrics.base.arrays import Floats
from metrics.base.text import number, p_value, percent
from metrics.charts import theme
from metrics.charts.theme import Figure
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, density_axis, plot, share_axis
from metrics.teaching.controls import Slider
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout

EXPERIMENTS = 1_000
PER_GROUP = 20
ALPHA = 0.05
WILD_SD = 10
_SIZES = np.arange(5, 151)
_WILD_STEP, _MOST_WILD = 2, 20  # per cent


def _t_below(t: ArrayLike, degrees: ArrayLike, shift: ArrayLike) -> Floats:
    """The non-central t distribution. SciPy gives NaN so far into a tail that the answer is 0 or 1."""
    found = special.nctdtr(degrees, shift, t)
    return np.where(np.isnan(found), np.greater(t, shift), found)


def power(effect: float, size: ArrayLike, alpha: float) -> Floats:
    """Of the two-sided t-test between two groups of `size` normal values, whose means are `effect` SDs apart."""
    degrees, shift = 2 * np.asarray(size) - 2.0, effect * np.sqrt(np.asarray(size) / 2)
    critical = special.stdtrit(degrees, 1 - alpha / 2)
    return 1 - _t_below(critical, degrees, shift) + _t_below(-critical, degrees, shift)


def two_errors(effect: float, size: int, alpha: float) -> Picture:
    powers, position = power(effect, _SIZES, alpha / 100), size - int(_SIZES[0])
    found, enough = float(powers[position]), _SIZES[powers >= 0.8]
    needs = f"takes {enough[0]} in each group" if len(enough) else f"takes more than {_SIZES[-1]} in each group"
    critical = float(special.stdtrit(2 * size - 2, 1 - alpha / 200))
    return Picture(
        f"With no real difference, the test raises a false alarm {alpha:g}% of the time. With a difference of "
        f"{effect:g} SD and {size} in each group, it misses {percent(1 - found, 2)} of the time, so its power is "
        f"{percent(found, 2)}. A power of 80% {needs}.",
        [
            _two_worlds(2 * size - 2, effect * np.sqrt(size / 2), critical),
            plot(
                "Power as the groups grow",
                marks.tracked(_SIZES, powers, position, "", marks.GREEN),
                "Values in each group",
                share_axis("Power"),
                shapes=[theme.rule(y=0.8)],
            ),
        ],
        [
            readout("Type I error rate, α", alpha / 100, "false alarms", percent),
            readout("Type II error rate, β", 1 - found, "misses", percent),
            readout("Power", found, "1 − β", percent),
            readout("Critical t", critical, "either side of 0"),
        ],
    )


def _two_worlds(degrees: int, shift: float, critical: float) -> Figure:
    span = (-5.0, max(7.0, shift + 4))
    t = np.unique(np.append(np.linspace(*span, 240), [-critical, critical]))
    null, real = ((_t_below(t + 0.005, degrees, at) - _t_below(t - 0.005, degrees, at)) / 0.01 for at in (0, shift))
    inside, left, right = np.abs(t) <= critical, t <= -critical, t >= critical
    traces = [
        marks.curve(t, null, "No difference", marks.GREY),
        marks.curve(t, real, "A real difference"),
        marks.area(t[inside], real[inside], "β: missed"),
        marks.area(t[left], null[left], "α: false alarm", marks.RED, 0.8),
        marks.area(t[right], null[right], "", marks.RED, 0.8),
    ]
    cuts = [theme.rule(x=side * critical) for side in (-1, 1)]
    return plot("Where the t statistic lands", traces, axis("t", span), density_axis(0.42), shapes=cuts)


def t_test(first: Floats, second: Floats) -> Floats:
    """Student's two-sided p-values, for groups of equal size along the last axis."""
    size = first.shape[-1]
    error = np.sqrt((first.var(axis=-1, ddof=1) + second.var(axis=-1, ddof=1)) / size)
    return np.asarray(2 * special.stdtr(2 * size - 2, -np.abs(first.mean(axis=-1) - second.mean(axis=-1)) / error))


def rank_test(first: Floats, second: Floats) -> Floats:
    """Mann and Whitney's, by the normal approximation, for groups of equal size without ties."""
    size = first.shape[-1]
    rank_sum = (np.concatenate([first, second], axis=-1).argsort(axis=-1) < size) @ np.arange(1, 2 * size + 1)
    z = (np.abs(rank_sum - size * (2 * size + 1) / 2) - 0.5) / (size * np.sqrt((2 * size + 1) / 12))
    return np.asarray(np.minimum(1, 2 * special.ndtr(-z)))


def t_against_ranks(rng: Generator, wild: int, effect: float) -> Picture:
    shares, position = np.arange(0, _MOST_WILD + 1, _WILD_STEP) / 100, wild // _WILD_STEP
    noise, luck = rng.standard_normal((2, EXPERIMENTS, PER_GROUP)), rng.random((2, EXPERIMENTS, PER_GROUP))
    values = np.where(luck < shares[:, None, None, None], WILD_SD * noise, noise)
    first, second = values[:, 0], values[:, 1] + effect
    by_t, by_rank = t_test(first, second), rank_test(first, second)
    t_rate, rank_rate = ((p < ALPHA).mean(axis=1) for p in (by_t, by_rank))
    rates = f"in {percent(t_rate[position], 2)} of experiments, and the rank test in {percent(rank_rate[position], 2)}"
    opening = f"the t-test {f'finds a shift of {effect:g} SD' if effect else 'raises a false alarm'} {rates}."
    reading = (
        "An outlier inflates the SD that t divides by, but can only be first or last in rank."
        if wild
        else "On clean normal data, ranking gives up little."
    )
    jitter = np.linspace(-0.25, 0.25, PER_GROUP)
    is_wild = luck < shares[position]
    typical = int(np.abs(is_wild.sum(axis=(0, 2)) - 2 * PER_GROUP * shares[position]).argmin())
    x, y = np.array([jitter, 1 + jitter]), np.array([first[position, typical], second[position, typical]])
    marked = is_wild[:, typical]
    example = [
        marks.dots(x[~marked], y[~marked], "Ordinary", opacity=0.8),
        marks.dots(x[marked], y[marked], "Outlier", marks.RED, 11, symbol="x"),
    ]
    curves = [
        *marks.tracked(shares, t_rate, position, "t-test", marks.ORANGE),
        *marks.tracked(shares, rank_rate, position, "Rank test (Mann-Whitney)", marks.GREEN),
    ]
    return Picture(
        f"With {f'{wild}%' if wild else 'no'} outliers, {opening} {reading}",
        [
            plot("One experiment", example, theme.named_axis("", ["Control", "Treated"]), "Value"),
            plot(
                f"{EXPERIMENTS:,} experiments",
                curves,
                share_axis("Outliers", None),
                share_axis(f"Share with p < {ALPHA}"),
            ),
        ],
        [
            readout("t-test", by_t[position, typical], "this experiment", p_value),
            readout("Rank test", by_rank[position, typical], "this experiment", p_value),
            readout("t-test rejects", t_rate[position], "of all experiments", percent),
            readout("Rank test rejects", rank_rate[position], "of all experiments", percent),
        ],
        note=f"Each group has {PER_GROUP} values. An outlier scatters {number(WILD_SD, 2)} times as widely.",
    )


LESSON = Lesson(
    "errors-and-power",
    "Errors and power",
    "How often does a test get it wrong?",
    Theme.DECISIONS,
    (
        View(
            "Two kinds of error",
            two_errors,
            (
                Slider("effect", "Real difference", 0.1, 1.5, 0.5, 0.05, " SD"),
                Slider("group", "Values in each group", int(_SIZES[0]), int(_SIZES[-1]), 30),
                Slider("alpha", "Significance level, α", 0.5, 20.0, 5.0, 0.5, "%"),
            ),
            {
                "t": "(x̄₁ − x̄₂) / (s·√(2 / n)), where s is the pooled SD",
                "α": "P(reject | no difference)",
                "β": "P(fail to reject | this difference)",
            },
            "A large p-value fails to reject the null hypothesis. It does not show it to be true.",
            is_random=False,
        ),
        View(
            "t-test or rank test",
            t_against_ranks,
            (
                Slider("wild", "Outliers", 0, _MOST_WILD, 10, _WILD_STEP, "%"),
                Slider("shift", "Real shift", 0.0, 2.0, 1.0, 0.1, " SD"),
            ),
            {
                "t-test": "compares the two means",
                "Rank test": "U = the number of pairs, one from each group, in which the treated value is larger",
            },
            "The rank test asks which group tends to be larger, not whether the means differ. "
            "It is no cure for unequal spreads.",
        ),
    ),
)
