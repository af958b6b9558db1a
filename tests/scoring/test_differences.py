import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.power import NormalIndPower

import metrics
from tests import data
from tests.inference.test_intervals import placements


def compared(frame, **options):
    return metrics.evaluate(frame, **options).to_dict()["comparisons"]


@pytest.mark.parametrize(("key", "power"), [("mae", 1), ("mse", 2)])
def test_mean_losses_get_the_paired_t_test(key, power):
    frame = data.regression(rows=60)
    expected = stats.ttest_rel(*(abs(frame["actual"] - frame[name]) ** power for name in ("pred_a", "pred_b")))
    (found,) = compared(frame, metric=key)
    assert (found["p"], found["low"], found["high"]) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )


def test_accuracy_gets_the_exact_mcnemar_test():
    frame = data.binary()
    right = [(frame[name] >= 0.5) == frame["actual"] for name in ("prob_a", "prob_b")]
    assert compared(frame, metric="accuracy")[0]["p"] == pytest.approx(mcnemar(pd.crosstab(*right), exact=True).pvalue)


def test_auc_gets_delongs_test():
    frame = data.binary()
    first, second = (placements(frame["actual"], frame[name]) for name in ("prob_a", "prob_b"))
    gaps = [one - other for one, other in zip(first, second, strict=True)]
    z = gaps[0].mean() / np.hypot(*map(stats.sem, gaps))
    assert compared(frame)[0]["p"] == pytest.approx(2 * stats.norm.sf(abs(z)))


def test_every_pair_appears_once_with_holms_adjustment():
    frame = data.regression(rows=40)
    frame = frame.assign(pred_c=frame["pred_a"] + 1.5, pred_d=frame["pred_b"] - 2)
    found = compared(frame)
    assert [gap["a"][-1] + gap["b"][-1] for gap in found] == ["ab", "ac", "ad", "bc", "bd", "cd"]
    assert [gap["p_adjusted"] for gap in found] == pytest.approx(
        multipletests([gap["p"] for gap in found], method="holm")[1]
    )


def test_verdicts_follow_the_metrics_direction():
    frame = data.regression(rows=1_000)
    assert {compared(frame, metric=key)[0]["verdict"] for key in ("rmse", "r2", "median_ae", "sse")} == {"a_better"}
    assert compared(frame, models=["pred_b", "pred_a"])[0]["verdict"] == "b_better"
    assert compared(frame, metric="max_error")[0]["verdict"] == "undecided"


def test_equal_and_opposite_biases_are_not_a_win():
    frame = data.regression(rows=2_000)
    centred = frame["pred_a"] + (frame["actual"] - frame["pred_a"]).mean()
    assert compared(frame.assign(pred_a=centred + 5, pred_b=centred - 5.1), metric="bias")[0]["verdict"] == "undecided"
    assert compared(frame.assign(pred_a=centred + 1, pred_b=centred - 5), metric="bias")[0]["verdict"] == "a_better"


def test_a_margin_overrides_a_real_but_small_difference():
    frame = data.regression(rows=1_000)
    (found,) = compared(frame)
    assert compared(frame, margin=-found["low"] + 0.01)[0]["verdict"] == "equivalent"
    assert compared(frame, margin=-found["low"] - 0.01)[0]["verdict"] == "a_better"


@pytest.mark.parametrize(("task", "columns"), [("regression", ["pred_a", "pred_b"]), ("binary", ["prob_a", "prob_b"])])
def test_identical_models_are_equivalent_on_every_metric(task, columns):
    frame = data.within_every_domain(task)
    frame[columns[1]] = frame[columns[0]]
    for key in [
        key for metric in metrics.evaluate(frame).offered() if metric.ranks and (key := metric.key) != "adjusted_r2"
    ]:
        assert compared(frame, metric=key)[0]["verdict"] == "equivalent", key


def test_a_constant_lead_on_a_few_rows_is_not_certainty():
    actual = np.array([10.0, 20, 30, 40])
    (found,) = compared(pd.DataFrame({"actual": actual, "pred_a": actual + 1.5, "pred_b": actual + 2.5}), metric="mae")
    assert (found["p"], found["verdict"]) == (0.125, "undecided")


def test_rows_needed_match_a_power_calculation():
    frame = data.regression(3, rows=30)
    gaps = abs(frame["actual"] - frame["pred_a"]) - abs(frame["actual"] - frame["pred_b"])
    expected = NormalIndPower().solve_power(abs(gaps.mean()) / gaps.std(), alpha=0.05, power=0.8, ratio=0)
    assert metrics.evaluate(frame, metric="mae").comparisons()[0].rows_needed == pytest.approx(expected, abs=1.1)


@pytest.mark.parametrize("metric", ["accuracy", "auc"])
def test_a_margin_of_3_on_a_scale_up_to_1_means_3_points(metric):
    frame = data.binary(rows=2_000)
    (gap,) = compared(frame, metric=metric, margin=3)
    assert 0.03 < gap["difference"] < gap["high"] < 0.2
    assert gap["verdict"] == "a_better"
    assert compared(frame, metric=metric, margin=20)[0]["verdict"] == "equivalent"
    assert "The margin of 3 is read as points, which is 0.03." in metrics.evaluate(frame, metric=metric, margin=3).notes
