"""R², overfitting and correlation."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from sklearn.metrics import r2_score

from metrics.teaching.lessons import correlation, overfitting
from tests.teaching.screen import picture, points, trace


def test_the_sums_of_squares_add_up_for_least_squares():
    shown = picture("r-squared", snap=True)
    x, y = points(shown.charts[0])
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    assert [shown.value(name) for name in ("SSE", "SSR", "SST", "R²")] == approx(
        [fit.ssr, fit.ess, fit.centered_tss, fit.rsquared]
    )
    assert shown.value("Remainder") == 0
    assert "add up to SST" in shown.takeaway


@pytest.mark.parametrize("slope", [-2.0, 1.0, 4.0])
def test_any_other_line_does_worse_and_leaves_a_remainder(slope):
    shown = picture("r-squared", slope=slope)
    x, y = points(shown.charts[0])
    line = np.interp(x, *trace(shown.charts[0], "Line"))
    assert shown.value("R²") == approx(r2_score(y, line))
    assert shown.value("R²") < picture("r-squared", snap=True).value("R²")
    assert shown.value("Remainder") == approx(2 * (y - line) @ (line - y.mean()))
    assert ("negative" in shown.takeaway) == (r2_score(y, line) < 0)


@pytest.mark.parametrize("noise", [0, 12, 35])
def test_three_kinds_of_r2_match_statsmodels(noise):
    shown = picture("overfitting", noise=noise, training=40)
    x, y = overfitting.simulated(np.random.default_rng(1), 40)
    design, split = sm.add_constant(x[:, : overfitting.REAL + noise]), overfitting.HELD_OUT
    fit = sm.OLS(y[split:], design[split:]).fit()
    assert shown.value("Training R²") == approx(fit.rsquared)
    assert shown.value("Adjusted R²") == approx(fit.rsquared_adj)
    assert shown.value("Held-out R²") == approx(r2_score(y[:split], fit.predict(design[:split])))
    assert shown.value("Degrees of freedom") == fit.df_resid


def test_noise_always_raises_training_r2_and_adjusted_r2_a_third_of_the_time():
    charts = [picture("overfitting", seed=seed, training=60).charts[0] for seed in range(1, 21)]
    training, adjusted, held_out = (
        np.array([trace(chart, name)[1] for chart in charts]) for name in ("Training", "Adjusted", "Held-out")
    )
    assert (np.diff(training) >= 0).all()
    assert (held_out[:, -1] < held_out[:, 0]).all()
    assert np.mean(np.diff(adjusted) > 0) == approx(2 * stats.t.sf(1, 40), abs=0.05)


def test_units_change_the_covariance_and_not_the_correlation():
    metric, small = picture("correlation"), picture("correlation", length="cm", mass="g")
    x, y = points(small.charts[0])
    assert small.value("Covariance") == approx(np.cov(x, y)[0, 1])
    assert small.value("Covariance") == approx(100_000 * metric.value("Covariance"))
    assert small.value("Correlation") == approx(stats.pearsonr(x, y).statistic) == metric.value("Correlation")


@pytest.mark.parametrize("name", correlation.QUARTET)
def test_the_quartet_has_anscombes_figures(name):
    x, y = correlation.QUARTET[name]
    fit = stats.linregress(x, y)
    assert [np.mean(x), np.var(x, ddof=1), np.mean(y), np.var(y, ddof=1)] == approx([9, 11, 7.5, 4.125], abs=0.003)
    assert [fit.slope, fit.intercept] == approx([0.5, 3], abs=0.003)
    shown = picture("correlation", "Anscombe's quartet")
    assert shown.value(f"Correlation of {name.split(':')[0]}") == approx(fit.rvalue)


def test_one_point_holds_up_two_of_the_quartet():
    shown = picture("correlation", "Anscombe's quartet", drop=True)
    assert shown.value("Correlation of III") > 0.9999
    assert shown.value("Correlation of IV") is None
