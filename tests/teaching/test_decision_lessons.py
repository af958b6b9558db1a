"""Thresholds, prevalence and power."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics as sk
from statsmodels.stats.power import TTestIndPower

from metrics.teaching.lessons import errors_and_power, prevalence, threshold
from tests.teaching.screen import picture, points, trace


@pytest.mark.parametrize("cut", [0.0, 0.3, 0.8])
def test_rates_at_a_threshold_match_scikit_learn(cut):
    shown = picture("threshold", threshold=cut, separation=1.5, positives=30)
    data = threshold.simulated(np.random.default_rng(1), 1.5, 30).data
    scores = data.models[0].scores
    (tn, fp), _ = sk.confusion_matrix(data.actual, scores >= cut)
    expected = sk.precision_recall_fscore_support(data.actual, scores >= cut, average="binary")[:3]
    assert [shown.value(name) for name in ("Precision", "Recall", "F1")] == approx(expected)
    assert shown.value("AUC") == approx(sk.roc_auc_score(data.actual, scores))
    x, y = trace(shown.charts[2], "Traced so far")
    assert (x[-1], y[-1]) == approx((fp / (fp + tn), expected[1]))
    assert (np.diff(x) >= 0).all() and (np.diff(y) >= 0).all()


@pytest.mark.parametrize("separation", [0.0, 1.0, 3.0])
def test_auc_follows_the_gap_between_the_classes(separation):
    assert picture("threshold", separation=separation).value("AUC") == approx(
        stats.norm.cdf(separation / np.sqrt(2)), abs=0.05
    )


def test_calling_nothing_positive_has_no_precision():
    shown = picture("threshold", threshold=1.0)
    assert shown.value("Precision") is None
    assert "precision is undefined" in shown.takeaway


@pytest.mark.parametrize(("share", "standing"), [(0.1, "beats"), (2.0, "beats"), (60.0, "loses to")])
def test_prevalence_moves_the_predictive_values_by_bayes_rule(share, standing):
    shown, ill = picture("prevalence", prevalence=share, sensitivity=80.0, specificity=95.0), share / 100
    assert (shown.value("Sensitivity"), shown.value("Specificity")) == approx((0.8, 0.95))
    assert shown.value("PPV") == approx(0.8 * ill / (0.8 * ill + 0.05 * (1 - ill)))
    assert shown.value("NPV") == approx(0.95 * (1 - ill) / (0.95 * (1 - ill) + 0.2 * ill))
    assert shown.value("Always no") == approx(1 - ill)
    assert f"{standing} the test" in shown.takeaway
    assert len(set(zip(*points(shown.charts[0]), strict=True))) == 1000


def test_people_are_rounded_to_whole_ones_that_add_up():
    for rates in np.random.default_rng(0).random((200, 3)).round(3):
        people = prevalence.whole_people(prevalence.expected(*rates))
        assert sum(people) == 1000 and min(people) >= 0
        assert people[0] == approx(1000 * rates[0] * rates[1], abs=0.51)


def test_four_typed_counts_match_scikit_learn():
    shown = picture("prevalence", "Type four counts", tp=20, fn=10, fp=180, tn=1820)
    table = {"y_true": [1, 1, 0, 0], "y_pred": [1, 0, 1, 0], "sample_weight": [20, 10, 180, 1820]}
    (npv, ppv), (specificity, sensitivity), *_ = sk.precision_recall_fscore_support(**table)
    assert [shown.value(name) for name in ("Sensitivity", "Specificity", "PPV", "NPV", "Accuracy")] == approx(
        [sensitivity, specificity, ppv, npv, sk.accuracy_score(**table)]
    )


def test_empty_rows_of_a_typed_table_are_undefined():
    shown = picture("prevalence", "Type four counts", tp=0, fn=0, fp=0, tn=9)
    assert [shown.value(name) for name in ("Sensitivity", "PPV", "Specificity")] == [None, None, 1]


@pytest.mark.parametrize(("effect", "group", "alpha"), [(0.5, 30, 5.0), (0.1, 5, 20.0), (1.5, 5, 0.5), (0.3, 150, 1.0)])
def test_power_matches_statsmodels_and_the_shaded_area(effect, group, alpha):
    shown = picture("errors-and-power", effect=effect, group=group, alpha=alpha)
    assert shown.value("Power") == approx(TTestIndPower().power(effect, group, alpha / 100))
    t, density = trace(shown.charts[0], "β: missed")
    assert np.trapezoid(density, t) == approx(shown.value("Type II error rate, β"), abs=0.002)


def test_the_sample_size_for_80_per_cent_matches_statsmodels():
    needed = np.ceil(TTestIndPower().solve_power(0.4, alpha=0.05, power=0.8))
    assert f"takes {needed:.0f} in each group" in picture("errors-and-power", effect=0.4).takeaway


def test_both_tests_match_scipy():
    first, second = np.random.default_rng(0).standard_t(2, (2, 50, 20))
    assert errors_and_power.t_test(first, second) == approx(stats.ttest_ind(first, second, axis=1).pvalue)
    ranked = stats.mannwhitneyu(first, second, axis=1, method="asymptotic")
    assert errors_and_power.rank_test(first, second) == approx(ranked.pvalue)


def test_outliers_cost_the_t_test_more_power_than_the_rank_test():
    clean, dirty, null = (
        picture("errors-and-power", "t-test or rank test", wild=wild, shift=shift)
        for wild, shift in ((0, 1.0), (10, 1.0), (10, 0.0))
    )
    assert clean.value("t-test rejects") == approx(TTestIndPower().power(1, 20, 0.05), abs=0.03)
    assert clean.value("Rank test rejects") == approx(clean.value("t-test rejects"), abs=0.04)
    assert dirty.value("Rank test rejects") > 2 * dirty.value("t-test rejects")
    assert null.value("Rank test rejects") == approx(0.05, abs=0.02)
    x, y = points(dirty.charts[0])
    assert dirty.value("t-test") == approx(stats.ttest_ind(y[x < 0.5], y[x > 0.5]).pvalue)
