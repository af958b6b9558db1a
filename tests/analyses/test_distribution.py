import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import metrics
from metrics.analyses.distribution.description import OutlierRule
from metrics.analyses.distribution.numbers import Distribution, association
from metrics.charts import drawable


def described(values):
    return metrics.describe(pd.DataFrame({"x": values}))


@pytest.mark.parametrize("seed", range(4))
def test_figures_match_pandas_and_scipy(seed):
    x = pd.Series(np.random.default_rng(seed).gamma(2, 3, 50 + 401 * seed).round(1))
    q1, q3 = x.quantile([0.25, 0.75])
    fences = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
    expected = {
        **{"n": len(x), "missing": 1, "mean": x.mean(), "median": x.median(), "min": x.min(), "max": x.max()},
        **{"range": np.ptp(x), "variance": x.var(), "sd": x.std(), "population_variance": x.var(ddof=0)},
        **{"skewness": x.skew(), "kurtosis": x.kurt() + 3, "excess_kurtosis": x.kurt(), "q1": q1, "q3": q3},
        **{"iqr": q3 - q1, "lower_fence": fences[0], "upper_fence": fences[1], "outliers": (~x.between(*fences)).sum()},
        "shapiro_p": stats.shapiro(x).pvalue,
    }
    found = described([np.nan, *x]).to_dict()
    assert {key: found[key] for key in expected} == pytest.approx(expected)
    assert found["modes"] == x.mode().tolist()[:10]


@pytest.mark.parametrize("values", [[0.1] * 6, [5.0], [1.0, 2.0], [1e9 + 0.1] * 40])
def test_shape_is_undefined_without_variation_or_rows(values):
    result = described(values)
    found = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (found["skewness"], found["kurtosis"], found["shapiro_p"], found["outliers"]) == (None, None, None, 0)
    assert all(figure.data for figure in (result.histogram(), result.qq_chart(), result.box_chart()))


def test_residuals_that_differ_only_by_rounding_are_constant():
    actual = np.arange(1, 41) + 0.1
    result = metrics.evaluate(pd.DataFrame({"actual": actual, "pred": np.arange(1.0, 41)}))
    found = result.variables().describe("pred residuals").to_dict()
    assert (found["skewness"], found["outliers"]) == (None, 0)
    assert result.residuals().sentence() == "Every residual of “pred” is 0.100."


def test_outliers_by_either_rule_lead_to_their_rows():
    result = described([*range(30), 70, 400])
    assert result.outliers().to_frame()["x"].tolist() == [400, 70]
    assert result.outliers(OutlierRule(3, by_z_score=True)).to_frame()["Row"].tolist() == [32]


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda random: random.standard_t(60, 300_000), "slightly heavier tails"),
        (lambda random: random.gamma(40, 1, 20_000), "slightly skewed to the right"),
        (lambda random: random.normal(size=300_000), "roughly symmetric"),
        (lambda random: np.linspace(-1, 1, 12) ** 3, "too few to establish"),
        (lambda random: random.lognormal(size=500), "strongly skewed to the right"),
        (lambda random: -random.gamma(8, size=5_000), "moderately skewed to the left"),
        (lambda random: random.laplace(size=5_000), "heavier tails"),
        (lambda random: random.uniform(size=500), "lighter tails"),
    ],
)
def test_the_sentence_rests_on_the_size_of_the_departure(draw, words):
    assert words in described(draw(np.random.default_rng(0))).sentence()


def test_the_qq_band_holds_about_95_percent_of_normal_quantiles():
    draws = np.sort(np.random.default_rng(0).normal(size=(2_000, 50)), axis=1)
    qq = Distribution(stats.zscore(draws[0], ddof=1)).qq()
    assert np.mean((qq.low <= draws) & (draws <= qq.high)) == pytest.approx(0.95, abs=0.01)


def test_covariance_and_correlation_use_the_rows_that_have_both():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 2)).cumsum(axis=1)).mask(lambda table: table > 1.5)
    found = association(frame[0].to_numpy(), frame[1].to_numpy())
    assert (found.covariance, found.correlation) == pytest.approx((frame[0].cov(frame[1]), frame[0].corr(frame[1])))


def test_a_text_column_gets_counts_and_its_mode():
    found = described(["red", "blue", "red ", None, "green"]).to_dict()
    assert (found["n"], found["missing"], found["modes"], found["mean"]) == (4, 1, ["red"], None)
    assert found["counts"] == {"red": 2, "blue": 1, "green": 1}


def test_a_large_cloud_counts_or_draws_every_row_and_keeps_the_extremes():
    x, y = np.random.default_rng(0).standard_cauchy((2, 50_000))
    cloud = drawable.cloud(x, y)
    assert np.nansum(cloud.density.rows) + len(cloud.x) == 50_000
    assert {x.argmax(), x.argmin(), y.argmax(), y.argmin()} <= set(cloud.positions)
    assert len(drawable.histogram(x).counts) <= drawable.MOST_BINS
