"""The central limit theorem, estimators and likelihood."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics as sk

from metrics.teaching.lessons import likelihood
from metrics.teaching.populations import POPULATIONS
from tests.teaching.screen import picture, trace


@pytest.mark.parametrize("name", POPULATIONS)
def test_each_population_is_drawn_from_its_density(name):
    population = POPULATIONS[name]
    values, x = population.draw(np.random.default_rng(0), (100_000,)), np.linspace(0.5, 2.5, 200)
    assert np.mean((values > 0.5) & (values < 2.5)) == approx(np.trapezoid(population.density(x), x), abs=0.005)
    assert population.sd is None or (values.mean(), values.std()) == approx(
        (population.centre, population.sd), abs=0.02
    )


@pytest.mark.parametrize("population", ["Skewed", "Two peaks"])
def test_means_narrow_by_root_n_and_turn_normal(population):
    few, many = (picture("central-limit", population=population, n=n) for n in (2, 100))
    assert few.value("SD of the means") == approx(few.value("Population SD") / np.sqrt(2), rel=0.06)
    assert many.value("SD of the means") == approx(many.value("Standard error"), rel=0.06)
    assert "not yet a normal" in few.takeaway and "close to a normal" in many.takeaway


def test_the_skewness_of_exponential_means_is_a_gammas():
    assert picture("central-limit", n=16).value("Their skewness") == approx(stats.gamma(16).stats("s"), abs=0.15)


@pytest.mark.parametrize("n", [1, 100])
def test_cauchy_means_never_narrow(n):
    shown = picture("central-limit", population="Cauchy", n=n)
    assert shown.value("IQR of the means") == approx(2 * stats.cauchy.ppf(0.75), rel=0.12)
    assert shown.value("Population SD") is None


@pytest.mark.parametrize(("divisor", "by"), [("n − 1", 4), ("n", 5), ("n + 1", 6)])
def test_variance_estimates_follow_chi_squared(divisor, by):
    shown = picture("estimators", "Bessel's correction", values=5, divisor=divisor)
    mean, variance = stats.chi2(4, scale=4 / by).stats()
    assert shown.value("Average estimate") == approx(mean, rel=0.02)
    assert shown.value("Mean squared error") == approx(variance + (mean - 4) ** 2, rel=0.05)
    assert shown.value("Mean squared error") == approx(shown.value("Bias") ** 2 + shown.value("Variance"))


def test_bessels_correction_costs_error_and_leaves_the_sd_biased():
    corrected, plain = (picture("estimators", "Bessel's correction", values=5, divisor=by) for by in ("n − 1", "n"))
    assert corrected.value("Mean squared error") > plain.value("Mean squared error")
    stated = float(corrected.takeaway.split("it averages ")[1].split()[0])
    assert stated == approx(stats.chi(4).mean(), abs=0.02)


@pytest.mark.parametrize(("size", "level"), [(3, 95), (15, 50), (100, 99)])
def test_intervals_cover_as_promised(size, level):
    shown = picture("estimators", size=size, level=level)
    assert shown.value("Long-run coverage") == approx(level / 100, abs=0.02)
    width = 2 * stats.t.ppf((1 + level / 100) / 2, size - 1) * stats.chi(size - 1).mean() / np.sqrt(size * (size - 1))
    assert shown.value("Average width") == approx(width, rel=0.02)
    hits, misses = (trace(shown.charts[0], name)[1].reshape(-1, 3) for name in ("Holds the true mean", "Misses it"))
    assert (hits[:, 0] * hits[:, 1] < 0).all() and (misses[:, 0] * misses[:, 1] > 0).all()
    assert len(misses) == 100 - len(hits) == shown.value("Misses")


def test_small_skewed_samples_cover_less_than_promised():
    shown = picture("estimators", **{"size": 5, "from": "Skewed"})
    assert shown.value("Long-run coverage") < 0.91
    assert "short of 95%" in shown.takeaway


def test_the_likelihood_peaks_where_log_loss_is_lowest():
    shown, tosses = picture("likelihood", p=0.4, tosses=40), likelihood.tossed(np.random.default_rng(1), 40)
    chances, relative = np.array([shown.charts[0].data[1].x, shown.charts[0].data[1].y])
    oracle = stats.binom.pmf(tosses.sum(), 40, chances)
    assert relative == approx(oracle / oracle.max())
    assert chances[trace(shown.charts[1], "Log loss")[1].argmin()] == shown.value("Maximum likelihood") == tosses.mean()
    assert shown.value("Log-likelihood") == approx(stats.bernoulli.logpmf(tosses, 0.4).sum())
    assert shown.value("Log loss") == approx(sk.log_loss(tosses, [0.4] * 40))
    assert shown.value("Brier score") == approx(sk.brier_score_loss(tosses, [0.4] * 40))


def test_a_run_of_heads_alone_peaks_at_one():
    assert likelihood.relative_likelihood([0.5, 1], np.ones(5, int)) == approx([1 / 32, 1])


@pytest.mark.parametrize(("heads", "agree"), [(13, True), (12, False)])
def test_runs_with_the_same_count_have_the_same_likelihood(heads, agree):
    shown = picture("likelihood", "A sufficient statistic", heads_a=13, heads_b=heads)
    first, second = (trace(shown.charts[1], name)[1] for name in ("Run A", "Run B"))
    assert shown.value("Tosses that differ") > 1
    assert np.allclose(first, second) == agree == ("sufficient" in shown.takeaway)


def test_the_posterior_is_prior_times_likelihood():
    shown = picture("likelihood", "Update a prior", belief=0.3, weight=20, seen=30)
    heads = round(30 * shown.value("Share of heads"))
    chances, posterior = trace(shown.charts[0], "Posterior")
    product = stats.beta.pdf(chances, 6, 14) * stats.binom.pmf(heads, 30, chances)
    assert posterior == approx(product / np.trapezoid(product, chances))
    oracle = stats.beta(6 + heads, 44 - heads)
    assert (shown.value("Credible from"), shown.value("Credible to")) == approx(oracle.interval(0.95))
    assert shown.value("Posterior mean") == approx(oracle.mean())
