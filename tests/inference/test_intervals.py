import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import linalg, special, stats
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

import metrics
from metrics.tasks.classification.ranking import Ranking
from tests import data


def ends(found):
    return found["low"], found["high"]


def placements(actual, scores):
    """DeLong's components, from every pair."""
    gaps = scores[actual == 1].to_numpy()[:, None] - scores[actual == 0].to_numpy()
    wins = (gaps > 0) + 0.5 * (gaps == 0)
    return wins.mean(axis=1), wins.mean(axis=0)


def test_bias_has_the_t_interval():
    frame = data.regression()
    expected = stats.ttest_1samp(frame["actual"] - frame["pred_a"], 0).confidence_interval()
    assert ends(data.scores(frame)["bias"]) == pytest.approx(tuple(expected))


def test_rmse_has_the_jackknife_interval_on_the_log_scale():
    frame = data.regression(rows=40)
    left_out = [sk.root_mean_squared_error(*frame.drop(row)[["actual", "pred_a"]].T.to_numpy()) for row in frame.index]
    found = data.scores(frame)["rmse"]
    factor = np.exp(stats.t.ppf(0.975, 39) * np.sqrt(39) * np.std(left_out) / found["value"])
    assert ends(found) == pytest.approx((found["value"] / factor, found["value"] * factor))


def test_proportions_have_wilsons_interval():
    found = data.scores(data.binary())
    tp, fp, fn = (found[key]["value"] for key in ("tp", "fp", "fn"))
    assert ends(found["precision"]) == pytest.approx(proportion_confint(tp, tp + fp, method="wilson"))
    assert ends(found["recall"]) == pytest.approx(proportion_confint(tp, tp + fn, method="wilson"))


def test_auc_has_delongs_interval_on_the_logit_scale():
    frame = data.binary()
    positives, negatives = placements(frame["actual"], frame["prob_a"])
    auc = positives.mean()
    reach = stats.norm.ppf(0.975) * np.hypot(stats.sem(positives), stats.sem(negatives)) / (auc * (1 - auc))
    assert ends(data.scores(frame)["auc"]) == pytest.approx(
        special.expit(special.logit(auc) + np.array([-reach, reach]))
    )


@pytest.mark.parametrize("decimals", [1, 9])
def test_average_precision_influence_is_its_derivative(decimals):
    frame = data.binary(rows=40, decimals=decimals)
    actual, scores = frame["actual"].to_numpy(), frame["prob_a"].to_numpy()
    nudged = [sk.average_precision_score(actual, scores, sample_weight=1 + 1e-6 * row) for row in np.eye(40)]
    derivative = (np.array(nudged) - sk.average_precision_score(actual, scores)) / 1e-6
    sizes = np.bincount(actual)[actual]
    ranking = Ranking.of(scores, actual == 1)
    found = ranking.unsorted(ranking.average_precision_influence())
    assert found == pytest.approx(derivative * np.sqrt(sizes / (sizes - 1)), abs=1e-6)


def test_the_median_has_order_statistics():
    frame = data.regression(rows=101)
    expected = stats.quantile_test(abs(frame["actual"] - frame["pred_a"])).confidence_interval()
    assert ends(data.scores(frame)["median_ae"]) == pytest.approx(tuple(expected))


def test_a_perfect_tiny_sample_is_not_certain():
    found = data.scores(pd.DataFrame({"actual": [1, 0, 1, 0], "prob": [0.9, 0.2, 0.8, 0.1]}))
    for key in ("accuracy", "f1", "balanced_accuracy", "auc", "average_precision", "mcc"):
        assert found[key]["value"] == found[key]["high"] == pytest.approx(1)
        assert found[key]["low"] < 0.6, key


def clustered(seed=0):
    frame = data.regression(seed, rows=600).assign(patient_id=np.arange(600) % 40)
    return frame.assign(actual=frame["actual"] + np.random.default_rng(seed).normal(0, 10, 40)[frame["patient_id"]])


def test_a_repeating_id_is_the_unit_in_any_row_order():
    frame = clustered()
    fit = sm.OLS(frame["actual"] - frame["pred_a"], np.ones(600)).fit(
        cov_type="cluster", cov_kwds={"groups": frame["patient_id"]}
    )
    found = data.scores(frame)
    assert ends(found["bias"]) == pytest.approx(stats.t.interval(0.95, 39 / 2, fit.params.iloc[0], fit.bse.iloc[0]))
    shuffled = data.scores(frame.sample(frac=1, random_state=1))
    for key in ("bias", "rmse", "median_ae"):
        assert ends(shuffled[key]) == pytest.approx(ends(found[key]))
    assert np.ptp(ends(data.scores(frame, group="none")["bias"])) < np.ptp(ends(found["bias"])) / 2


@pytest.mark.parametrize(("times", "runs"), [(16, 8), (400, 10)])
def test_time_is_cut_into_runs_in_any_row_order_and_widened_for_persistence(times, runs):
    frame = data.regression(rows=times).assign(date=pd.date_range("2025-01-01", periods=times))
    result = metrics.evaluate(frame.sample(frac=1, random_state=0), time="date").to_dict()
    by_run = (frame["actual"] - frame["pred_a"]).to_numpy().reshape(runs, -1).mean(axis=1)
    assert result["resampling"]["unit"] == f"{runs} periods by “date”"
    covariance = linalg.toeplitz(0.7 ** np.arange(times)).reshape(runs, times // runs, runs, -1).mean(axis=(1, 3))
    contrasts = linalg.helmert(runs)
    scatter = np.linalg.det(contrasts @ covariance @ contrasts.T) ** (1 / (runs - 1))
    error = stats.sem(by_run) * np.sqrt(covariance.mean() / (scatter / runs))
    assert ends(result["models"]["pred_a"]["bias"]) == pytest.approx(
        stats.t.interval(0.95, runs - 1, by_run.mean(), error)
    )


def test_groups_and_time_together_are_at_least_as_wide_as_either():
    frame = data.weekly_demand()
    both, *each = (data.scores(frame, **options)["bias"] for options in ({}, {"group": "none"}, {"time": "none"}))
    assert np.ptp(ends(both)) >= max(np.ptp(ends(found)) for found in each)


def test_random_blocks_are_not_fooled_by_a_sorted_file():
    frame = data.regression(rows=20_000)
    errors = (frame["actual"] - frame["pred_a"]).sort_values()
    found = data.scores(frame.loc[errors.index])["bias"]
    assert np.ptp(ends(found)) == pytest.approx(2 * 1.96 * stats.sem(errors), rel=0.06)


def test_too_few_units_get_a_statement_and_no_interval():
    result = metrics.evaluate(data.regression().assign(site=np.arange(300) % 3), group="site").to_dict()
    assert "only 3 groups by “site”" in result["resampling"]["caution"]
    assert ends(result["models"]["pred_a"]["rmse"]) == (None, None)
    assert (result["comparisons"][0]["p"], result["comparisons"][0]["verdict"]) == (None, "undecided")


def test_few_times_get_a_statement_that_intervals_are_widened():
    result = metrics.evaluate(data.weekly_demand(weeks=15)).to_dict()
    assert "only 15 different times, so intervals are widened" in result["resampling"]["caution"]


def test_few_positives_get_a_statement():
    frame = data.binary(rows=200).assign(actual=np.arange(200) < 6)
    assert "Only 6 rows" in metrics.evaluate(frame).to_dict()["resampling"]["caution"]
