"""Learning a coin's bias: by maximum likelihood, and by updating a prior."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy import special

from metrics.base.arrays import Floats, Ints
from metrics.base.text import amount, counted, number, percent
from metrics.charts import theme
from metrics.tasks.classification.catalogue import probabilities
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, density_axis, plot
from metrics.teaching.controls import Slider
from metrics.teaching.families import beta_density
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout

TRUE_CHANCE = 0.7
PAIRED_TOSSES = 20
_LOSSES = {"log_loss": probabilities.surprise, "brier": probabilities.squared_miss}
_MOST_TOSSES = 200
_CHANCES = np.arange(1, 400) / 400
_CHANCE_AXIS = axis("Chance of heads, p", (0, 1))


def tossed(rng: Generator, count: int) -> Ints:
    """1 for heads. More tosses continue the same run."""
    return (rng.random(_MOST_TOSSES)[:count] < TRUE_CHANCE).astype(np.int64)


def _mean_loss(key: str, chances: ArrayLike, tosses: Ints) -> Floats:
    """Log loss or Brier score of each chance, when it is the prediction for every toss."""
    each = np.atleast_1d(np.asarray(chances, np.float64))
    losses = _LOSSES[key](np.repeat(each, len(tosses)), np.tile(tosses, len(each)))
    return np.asarray(losses.reshape(len(each), -1).mean(axis=1))


def relative_likelihood(chances: ArrayLike, tosses: Ints) -> Floats:
    """As a share of the highest. The log-likelihood is minus the log loss, times the number of tosses."""
    excess = _mean_loss("log_loss", chances, tosses) - _mean_loss("log_loss", tosses.mean(), tosses)
    return np.exp(-len(tosses) * excess)


def by_hand(rng: Generator, guess: float, count: int) -> Picture:
    tosses = tossed(rng, count)
    best, relative = float(tosses.mean()), float(relative_likelihood(guess, tosses)[0])
    log_loss, brier = (float(_mean_loss(key, guess, tosses)[0]) for key in ("log_loss", "brier"))
    standing = (
        "Your guess is at the peak."
        if relative > 0.995
        else f"They are {percent(relative, 2)} as likely under your guess of {guess:g}."
    )
    curve = relative_likelihood(_CHANCES, tosses)
    hill = [
        marks.area(_CHANCES, curve, opacity=0.15),
        marks.curve(_CHANCES, curve),
        marks.upright(best, 1, "Maximum", marks.GREEN, "dot"),
        marks.here(guess, relative, marks.ORANGE, "Your guess"),
    ]
    losses = [
        marks.curve(_CHANCES, _mean_loss("log_loss", _CHANCES, tosses), "Log loss"),
        marks.curve(_CHANCES, _mean_loss("brier", _CHANCES, tosses), "Brier score", marks.PINK),
        marks.here([guess] * 2, [log_loss, brier], marks.ORANGE),
    ]
    valley = [theme.rule(x=best, colour=marks.GREEN, dash="dot")]
    return Picture(
        f"The coin showed {counted(int(tosses.sum()), 'head')} in {count} tosses, which a chance of {number(best)} "
        f"makes most likely. {standing} Maximising the likelihood and minimising log loss are the same search.",
        [
            plot("Likelihood of these tosses", hill, _CHANCE_AXIS, axis("Relative to the peak", (0, 1.06))),
            plot("The same guess, scored", losses, _CHANCE_AXIS, axis("Loss per toss", (0, 2.5)), shapes=valley),
        ],
        [
            readout("Maximum likelihood", best, f"{tosses.sum()} / {count}"),
            readout("Log-likelihood", -count * log_loss, "of your guess"),
            scoring.metric_readout("log_loss", log_loss, "of your guess"),
            scoring.metric_readout("brier", brier, "of your guess"),
        ],
    )


def same_statistic(rng: Generator, first: int, second: int) -> Picture:
    runs = np.array([rng.permutation(PAIRED_TOSSES) < heads for heads in (first, second)], np.int64)
    curves = [relative_likelihood(_CHANCES, run) for run in runs]
    differing = int(np.count_nonzero(runs[0] != runs[1]))
    said = (
        f"The runs differ at {differing} of {PAIRED_TOSSES} tosses, yet each has {counted(first, 'head')}, so their "
        "likelihoods are the same curve. The count is a sufficient statistic: once you know it, the order says nothing "
        "more about p."
        if first == second
        else f"With {first} and {second} heads, the likelihoods peak at {number(runs[0].mean())} and "
        f"{number(runs[1].mean())}. Make the counts equal, and the curves coincide whatever the order of the tosses."
    )
    coins = [
        marks.dots(toss + 1, run, name, colour, 17, symbol=symbol)
        for side, name, colour, symbol in ((1, "Heads", marks.GREEN, "circle"), (0, "Tails", marks.GREY, "circle-open"))
        for run, toss in [np.nonzero(runs == side)]
    ]
    likelihoods = [
        marks.curve(_CHANCES, curves[0], "Run A", width=7),
        marks.curve(_CHANCES, curves[1], "Run B", marks.ORANGE, "dash"),
    ]
    return Picture(
        said,
        [
            plot("Two runs of tosses", coins, "Toss", theme.named_axis("", ["Run A", "Run B"], range=[2, -1])),
            plot("Their likelihoods", likelihoods, _CHANCE_AXIS, axis("Relative to the peak", (0, 1.06))),
        ],
        [
            readout("Tosses that differ", differing, f"of {PAIRED_TOSSES}", amount),
            readout("Estimate from A", runs[0].mean(), f"{first} / {PAIRED_TOSSES}"),
            readout("Estimate from B", runs[1].mean(), f"{second} / {PAIRED_TOSSES}"),
        ],
    )


def update_a_prior(rng: Generator, belief: float, weight: int, count: int) -> Picture:
    heads = int(tossed(rng, count).sum())
    prior = (belief * weight, (1 - belief) * weight)
    a, b = prior[0] + heads, prior[1] + count - heads
    mean, (low, high) = a / (a + b), special.betaincinv(a, b, [0.025, 0.975])
    posterior, credible = beta_density(_CHANCES, a, b), np.linspace(max(low, _CHANCES[0]), min(high, _CHANCES[-1]), 150)
    traces = [
        marks.curve(_CHANCES, beta_density(_CHANCES, *prior), "Prior", marks.GREY, "dash"),
        marks.curve(_CHANCES, beta_density(_CHANCES, heads + 1, count - heads + 1), "Likelihood, scaled", marks.ORANGE),
        marks.curve(_CHANCES, posterior, "Posterior", width=4),
        marks.area(credible, beta_density(credible, a, b), "95% credible interval", opacity=0.25),
    ]
    said = (
        f"A prior centred on {belief:g} and worth {weight} tosses meets {counted(heads, 'head')} in {count}. The "
        f"posterior is a beta again, with a mean of {number(mean)}: the tosses get "
        f"{percent(count / (count + weight), 2)} of the say, and the prior the rest."
        if count
        else f"With no tosses yet, the posterior is the prior, centred on {belief:g}. Add some."
    )
    top = 1.1 * max(float(np.max(trace["y"][20:-20])) for trace in traces)  # the ends can be unbounded
    return Picture(
        said,
        [plot("From prior to posterior", traces, _CHANCE_AXIS, density_axis(top))],
        [
            readout("Prior mean", belief, f"Beta({prior[0]:g}, {prior[1]:g})"),
            readout("Share of heads", heads / count if count else None, f"{heads} of {count}"),
            readout("Posterior mean", mean, f"Beta({a:g}, {b:g})"),
            readout("Credible from", low, "2.5% lies below"),
            readout("Credible to", high, "2.5% lies above"),
        ],
    )


_LIKELIHOOD = {"Likelihood": "L(p) = pᵏ(1 − p)ⁿ⁻ᵏ, for k heads in n tosses", "Its maximum": "p = k / n"}

LESSON = Lesson(
    "likelihood",
    "Likelihood and priors",
    "Which explanation makes the data most likely?",
    Theme.SAMPLES,
    (
        View(
            "Climb the likelihood",
            by_hand,
            (Slider("p", "Your guess at p", 0.01, 0.99, 0.5, 0.01), Slider("tosses", "Tosses", 5, _MOST_TOSSES, 20)),
            _LIKELIHOOD | {"Log loss": "−ln L(p) / n"} | scoring.formulas_of("brier"),
            f"The coin's true chance is {TRUE_CHANCE}. A likelihood is the probability of the data given p, not the "
            "probability of p.",
        ),
        View(
            "A sufficient statistic",
            same_statistic,
            (
                Slider("heads-a", "Heads in run A", 1, PAIRED_TOSSES - 1, 13),
                Slider("heads-b", "Heads in run B", 1, PAIRED_TOSSES - 1, 13),
            ),
            _LIKELIHOOD,
            "Sufficiency rests on the model: here, independent tosses of one coin. Draw again to shuffle the runs.",
        ),
        View(
            "Update a prior",
            update_a_prior,
            (
                Slider("belief", "Prior mean", 0.1, 0.9, 0.3, 0.05),
                Slider("weight", "Prior's worth, in tosses", 2, 100, 20),
                Slider("seen", "Tosses seen", 0, _MOST_TOSSES, 30),
            ),
            {
                "Bayes' rule": "posterior ∝ prior × likelihood",
                "Update": "Beta(a, b) becomes Beta(a + k, b + n − k) after k heads in n tosses",
                "Posterior mean": "(a + k) / (a + b + n)",
            },
            f"The coin's true chance is {TRUE_CHANCE}.",
        ),
    ),
)
