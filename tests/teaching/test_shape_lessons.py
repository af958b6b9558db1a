"""The normal curve, shape, and the tour of distributions."""

import itertools

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from metrics.analyses.distribution.numbers import Distribution
from metrics.teaching import columns
from metrics.teaching.families import FAMILIES
from metrics.teaching.lessons import distributions, shape
from tests.teaching.screen import picture, trace

ORACLES = {
    "Normal": stats.norm,
    "Beta": stats.beta,
    "Gamma": lambda shape, rate: stats.gamma(shape, scale=1 / rate),
    "Exponential": lambda rate: stats.expon(scale=1 / rate),
    "Chi-squared": stats.chi2,
    "Bernoulli": stats.bernoulli,
    "Binomial": stats.binom,
    "Poisson": stats.poisson,
    "Geometric": stats.geom,
    "Negative binomial": stats.nbinom,
}


@pytest.mark.parametrize(("value", "mean", "sd"), [(115, 100, 10), (70, 110, 25), (100, 100, 5)])
def test_standardising_keeps_the_tail_area(value, mean, sd):
    shown, curve = picture("normal", value=value, mean=mean, sd=sd), stats.norm(mean, sd)
    assert (shown.value("Below"), shown.value("Above")) == approx((curve.cdf(value), curve.sf(value)))
    shaded = [abs(np.trapezoid(chart.data[1].y, chart.data[1].x)) for chart in shown.charts]
    assert shaded == approx([min(curve.cdf(value), curve.sf(value))] * 2, abs=0.003)


def test_the_68_95_997_rule():
    shown = picture("normal", "68, 95, 99.7", reach=2.0)
    reaches, shares = trace(shown.charts[1], "Normal curve")
    assert shares == approx(2 * stats.norm.cdf(reaches) - 1)
    assert [shown.value(f"Within {z} SD") for z in (1, 2, 3)] == approx([0.683, 0.954, 0.997], abs=0.02)
    assert "Any normal curve has 95.4%" in shown.takeaway


@pytest.mark.parametrize("side", [-1, 1])
def test_skew_pulls_the_mean_past_the_median_and_the_mode(side):
    shown = picture("shape", skew=0.8 * side, tails=0.0)
    values = shape.shaped(np.random.default_rng(1), 0.8 * side, 0).values
    assert shown.value("Skewness") == approx(stats.skew(values, bias=False))
    assert shown.value("Excess kurtosis") == approx(stats.kurtosis(values, bias=False))
    assert (np.diff([side * shown.value(name) for name in ("Mode", "Median", "Mean")]) > 1).all()
    assert (values.mean(), values.std(ddof=1)) == approx((50, 10))


def test_tails_move_kurtosis_and_leave_the_shape_symmetric():
    light, plain, heavy = (picture("shape", skew=0.0, tails=tails) for tails in (-1.0, 0.0, 0.6))
    assert light.value("Excess kurtosis") < -0.8 and heavy.value("Excess kurtosis") > 1
    assert plain.value("Excess kurtosis") == approx(0, abs=0.2)
    assert [one.value("Skewness") for one in (light, plain, heavy)] == approx([0] * 3, abs=0.25)


def test_the_smoothed_peak_is_the_mode():
    rng = np.random.default_rng(0)
    assert columns.peak_of(Distribution(rng.gamma(4, 1, 200_000))) == approx(3, abs=0.1)
    assert columns.peak_of(Distribution(np.array([0.0] * 9 + [7]))) == 0


def test_the_usual_fences_stand_at_2_70_sd_and_flag_0_70_per_cent():
    q1, q3 = stats.norm.ppf([0.25, 0.75])
    assert shape.normal_flagged(1.5) == approx(2 * stats.norm.sf(q3 + 1.5 * (q3 - q1)))
    normal, skewed = (picture("shape", "Why 1.5?", source=name) for name in ("Normal", "Skewed"))
    assert "2.70 SD" in normal.takeaway and "0.70%" in normal.takeaway
    assert normal.value("Flagged") == approx(0.007, abs=0.003)
    q1, q3 = stats.expon.ppf([0.25, 0.75])
    assert skewed.value("Flagged") == approx(stats.expon.sf(q3 + 1.5 * (q3 - q1)), abs=0.01)


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.facts.name)
def test_each_distribution_matches_scipy_in_every_corner(family):
    keys = [control.key for control in family.parameters]
    for values in itertools.product(*((*control.ends, control.default) for control in family.parameters)):
        shown = picture("distributions", family.facts.name, **dict(zip(keys, values, strict=True)))
        oracle = ORACLES[family.facts.name](*values)
        x, heights = trace(shown.charts[0], "Exact")
        assert heights == approx(oracle.pmf(x) if family.is_discrete else oracle.pdf(x))
        assert shown.charts[1].data[0].y[1:-1] == approx(oracle.cdf(x))
        assert (shown.value("Mean"), shown.value("Variance")) == approx(oracle.stats())
        centres, bars = trace(shown.charts[0], "1,000 draws")
        width = centres[1] - centres[0]
        assert np.cumsum(bars * width) == approx(oracle.cdf(centres + width / 2), abs=0.06)


def test_dirichlet_draws_lie_in_the_triangle_around_their_mean():
    shown = picture("distributions", "Dirichlet", weight_a=1.0, weight_b=3.0, weight_c=6.0)
    dots = shown.charts[0].data[1]
    c = dots.y / np.sin(np.pi / 3)
    shares = np.array([1 - dots.x - c / 2, dots.x - c / 2, c])
    oracle = stats.dirichlet([1, 3, 6])
    assert shares.min() > -1e-12
    assert shares.mean(axis=1) == approx(oracle.mean(), abs=0.015)
    assert shares.var(axis=1) == approx(oracle.var(), rel=0.2)
    assert [shown.value(f"Mean of {name}") for name in "ABC"] == approx(oracle.mean())
    x, density = trace(shown.charts[1], "B")
    assert density == approx(stats.beta.pdf(x, 3, 7))


def test_wishart_draws_and_their_ellipses():
    scale = np.array([[1, 0.6], [0.6, 1]])
    drawn, oracle = distributions.scatter_matrices(np.random.default_rng(0), 8, scale), stats.wishart(8, scale)
    assert drawn.mean(axis=0) == approx(oracle.mean(), rel=0.06)
    assert drawn.var(axis=0) == approx(oracle.var(), rel=0.2)
    outline = np.array(trace(picture("distributions", "Wishart", rho=0.6).charts[0], "True covariance"))[:, :-1]
    assert np.sum(outline * np.linalg.solve(scale, outline), axis=0) == approx(1)


@pytest.mark.parametrize(
    ("name", "likelihood", "grid", "prior"),
    [
        ("Bernoulli", lambda p: stats.bernoulli.logpmf(1, p), (0, 1), "beta"),
        ("Binomial", lambda p: stats.binom.logpmf(3, 9, p), (0, 1), "beta"),
        ("Geometric", lambda p: stats.geom.logpmf(4, p), (0, 1), "beta"),
        ("Negative binomial", lambda p: stats.nbinom.logpmf(4, 2, p), (0, 1), "beta"),
        ("Poisson", lambda rate: stats.poisson.logpmf(4, rate), (0, 9), "gamma"),
        ("Exponential", lambda rate: stats.expon.logpdf(2, scale=1 / rate), (0, 9), "gamma"),
    ],
)
def test_each_likelihood_has_the_form_of_its_stated_prior(name, likelihood, grid, prior):
    rows = {row.name: row for row in picture("distributions", "Exponential families").table.rows}
    assert rows[name].cells[2].text == prior
    x = np.linspace(*grid, 30)[1:-1]
    form = np.column_stack([np.ones_like(x), np.log(x), np.log1p(-x) if prior == "beta" else x])
    assert form @ np.linalg.lstsq(form, likelihood(x))[0] == approx(likelihood(x))
