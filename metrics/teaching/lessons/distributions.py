"""A tour of named distributions."""

import math
from functools import partial

import numpy as np
from numpy.random import Generator

from metrics.analyses.distribution.numbers import Distribution
from metrics.base.arrays import Floats
from metrics.base.text import listing, number, percent
from metrics.charts import drawable, theme
from metrics.charts.scatter import Trace
from metrics.present.tables import Cell, FigureTable, Heading, Row
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, plot, share_axis
from metrics.teaching.controls import Slider
from metrics.teaching.families import ALL_FACTS, DIRICHLET, FAMILIES, WISHART, Family, beta_density
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout

DRAWS = 1_000
ELLIPSES = 25
_CORNERS = np.array([[0, 0], [1, 0], [0.5, math.sqrt(3) / 2]])
_SHARES = {"A": marks.BLUE, "B": marks.ORANGE, "C": marks.GREEN}


def explore(family: Family, rng: Generator, *parameters: float) -> Picture:
    drawn = Distribution(family.draw(rng, DRAWS, *parameters).astype(np.float64))
    mean, variance = family.moments(*parameters)
    low, high = min(family.span[0], drawn.min), max(family.span[1], drawn.max)
    if family.is_discrete:
        x = np.arange(low, high + 1)
        edges = np.arange(low - 0.5, high + 1)
        exact = marks.dots(x, family.density(x, *parameters), "Exact", marks.ORANGE, 10 if len(x) < 50 else 5)
    else:
        x = low + (high - low) * (np.arange(300) + 0.5) / 300  # clear of the ends, where a density can be infinite
        edges = np.linspace(low, high, 51)
        exact = marks.curve(x, family.density(x, *parameters), "Exact", marks.ORANGE)
    bars = drawable.histogram(drawn.ordered, edges)
    observed = marks.histogram(drawable.Histogram(edges, bars.counts / (DRAWS * bars.width)), f"{DRAWS:,} draws")
    shape = "hv" if family.is_discrete else "linear"
    steps = np.concatenate([edges[:1], x, edges[-1:]])
    reached = family.cumulative(x, *parameters)
    cumulative = marks.curve(steps, [0, *reached, reached[-1]], colour=marks.ORANGE, shape=shape)
    across = axis("x", (edges[0], edges[-1]), **({"dtick": 1} if len(x) < 5 else {}))
    height = "Probability" if family.is_discrete else "Density"
    return Picture(
        f"The {family.name_in_sentence} distribution describes {family.facts.describes}. Here its mean is "
        f"{number(mean)} and its variance {number(variance)}; {DRAWS:,} draws gave {number(drawn.mean)} and "
        f"{number(drawn.variance)}.",
        [
            plot(height, [observed, exact], across, axis("", rangemode="tozero")),
            plot("Chance of x or less", [cumulative], across, share_axis()),
        ],
        [
            readout("Mean", mean, f"draws: {number(drawn.mean)}"),
            readout("Variance", variance, f"draws: {number(drawn.variance)}"),
            readout("SD", math.sqrt(variance), f"draws: {number(drawn.sd)}"),
        ],
    )


def dirichlet(rng: Generator, *weights: float) -> Picture:
    shares, total = rng.dirichlet(weights, DRAWS), sum(weights)
    means, x = np.array(weights) / total, (np.arange(200) + 0.5) / 200
    across, up = _CORNERS.T
    triangle = [
        marks.curve([*across, 0], [*up, 0], colour=marks.GREY, width=2),
        marks.dots(shares @ across, shares @ up, size=5, opacity=0.5) | marks.NO_HOVER,
        marks.here(means @ across, means @ up, marks.RED, "Mean") | marks.NO_HOVER,
    ]
    names = [
        {"x": at[0], "y": at[1], "text": f"All {name}", "showarrow": False, "yshift": lift, "font": {"size": 15}}
        for name, at, lift in zip(_SHARES, _CORNERS, (-14, -14, 14), strict=True)
    ]
    margins = [
        marks.curve(x, beta_density(x, weight, total - weight), name, colour, dash)
        for (name, colour), weight, dash in zip(_SHARES.items(), weights, ("solid", "dash", "dot"), strict=True)
    ]
    lopsided = float(np.mean(shares.max(axis=1) > 0.8))
    return Picture(
        f"Each dot is three shares that add up to 1. On average they are {listing([percent(m, 2) for m in means])}. "
        f"In {percent(lopsided, 2)} of draws one share is above 80%. Larger weights gather the dots; weights below 1 "
        "drive them to the edges.",
        [
            plot(
                f"{DRAWS:,} draws",
                triangle,
                axis("", (-0.1, 1.1), visible=False),
                axis("", (-0.1, 0.97), visible=False, scaleanchor="x"),
                annotations=names,
            ),
            plot(
                "Each share alone is a beta", margins, share_axis("Share", (0, 1)), axis("Density", rangemode="tozero")
            ),
        ],
        [
            readout(f"Mean of {name}", mean, f"draws: {percent(seen)}", percent)
            for name, mean, seen in zip(_SHARES, means, shares.mean(axis=0), strict=True)
        ],
    )


def scatter_matrices(rng: Generator, degrees: int, scale: Floats) -> Floats:
    """Wishart draws: each is the sum of the outer products of `degrees` normal vectors."""
    vectors = rng.standard_normal((DRAWS, degrees, 2)) @ np.linalg.cholesky(scale).T
    return np.asarray(vectors.transpose(0, 2, 1) @ vectors)


def _ellipses(covariances: Floats, name: str, colour: str, width: float) -> Trace:
    """One SD from the centre, in every direction."""
    angles = np.append(np.linspace(0, math.tau, 61), np.nan)
    outlines = np.linalg.cholesky(covariances) @ np.array([np.cos(angles), np.sin(angles)])
    return marks.curve(outlines[:, 0].ravel(), outlines[:, 1].ravel(), name, colour, width=width)


def wishart(rng: Generator, degrees: int, link: float) -> Picture:
    scale = np.array([[1, link], [link, 1]])
    covariances = scatter_matrices(rng, degrees, scale) / degrees
    variances = Distribution(covariances[:, 0, 0])
    links = Distribution(covariances[:, 0, 1] / np.sqrt(covariances[:, 0, 0] * covariances[:, 1, 1]))
    ellipses = [
        _ellipses(covariances[:ELLIPSES], f"{ELLIPSES} draws", theme.faded(marks.BLUE, 0.55), 1.5),
        _ellipses(scale[None], "True covariance", marks.ORANGE, 4),
    ]
    bars = drawable.histogram(links.ordered, np.linspace(-1, 1, 41))
    spread = [marks.histogram(bars), marks.upright(link, bars.counts.max(), "True correlation", marks.ORANGE)]
    return Picture(
        f"Each ellipse is a covariance matrix estimated from {degrees} points around a known mean: a Wishart draw, "
        f"divided by {degrees}. "
        f"The middle half of their correlations run from {number(links.q1, 2)} to {number(links.q3, 2)}. With more "
        "degrees of freedom they close in on the truth.",
        [
            plot("Covariance ellipses", ellipses, axis("x", (-2.2, 2.2)), axis("y", (-2.2, 2.2), scaleanchor="x")),
            plot(f"The correlations of {DRAWS:,} draws", spread, axis("Correlation", (-1, 1)), "Count"),
        ],
        [
            readout("Mean variance of x", variances.mean, "exact: 1"),
            readout("SD of that variance", variances.sd, f"exact: {number(math.sqrt(2 / degrees))}"),
            readout("Mean covariance", covariances[:, 0, 1].mean(), f"exact: {number(link)}"),
        ],
    )


def exponential_families() -> Picture:
    def words(text: str) -> Cell:
        return Cell(text, text)

    rows = [
        Row(
            facts.name,
            [
                words(f"yes, {facts.condition}".strip(", ") if facts.statistic else "no"),
                words(facts.statistic),
                words(facts.prior),
            ],
        )
        for facts in ALL_FACTS
    ]
    members = sum(bool(facts.statistic) for facts in ALL_FACTS)
    return Picture(
        f"Of these {len(rows)} distributions, {members} are exponential families. For them a few sums hold all that a "
        "sample says about the parameters, and a conjugate prior is updated by adding those sums.",
        table=FigureTable("Distribution", [*map(Heading, ("Exponential family", "Sums", "Conjugate prior"))], rows),
    )


def _view_of(family: Family) -> View:
    height = "Probability" if family.is_discrete else "Density"
    formulas = {height: family.formula, "Mean and variance": family.moments_formula}
    return View(family.facts.name, partial(explore, family), family.parameters, formulas, family.facts.summary)


LESSON = Lesson(
    "distributions",
    "A tour of distributions",
    "Which distribution describes which kind of chance?",
    Theme.SHAPES,
    (
        *map(_view_of, FAMILIES),
        View(
            DIRICHLET.name,
            dirichlet,
            tuple(
                Slider(f"weight-{name.lower()}", f"Weight of {name}", 0.2, 20.0, default, 0.2)
                for name, default in zip(_SHARES, (2.0, 3.0, 6.0), strict=True)
            ),
            {"Density": "proportional to Π xᵢ^(αᵢ − 1)", "Mean of a share": "αᵢ / Σα"},
            "An exponential family, and itself the conjugate prior for the chances of several classes.",
        ),
        View(
            WISHART.name,
            wishart,
            (Slider("nu", "Degrees of freedom, ν", 3, 100, 10), Slider("rho", "True correlation", -0.9, 0.9, 0.6, 0.1)),
            {"A draw": "W = Σ xxᵀ over ν independent normal vectors of mean 0 and covariance V", "Mean": "νV"},
            "An exponential family, and itself the conjugate prior for a normal's inverse covariance matrix.",
        ),
        View(
            "Exponential families",
            exponential_families,
            (),
            {"Exponential family": "f(x | θ) = h(x) · exp(η(θ) · T(x) − A(θ))", "Sufficient statistic": "ΣT(x)"},
            "A conjugate prior is one whose posterior stays in the same family. Every exponential family has one, "
            "though not always with a name.",
            is_random=False,
        ),
    ),
)
