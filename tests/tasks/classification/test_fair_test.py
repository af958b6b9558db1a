import numpy as np
import pytest

import metrics
from harness import tuned_pairs
from tests import data

*EQUAL, REALLY_WORSE = tuned_pairs.CONTESTS


@pytest.mark.parametrize("contest", EQUAL)
def test_tuning_makes_no_win_between_equal_models(contest):
    _, fair = tuned_pairs.wins(*tuned_pairs.CONTESTS[contest], runs=100)
    assert fair <= 0.09


def test_a_really_better_model_still_wins():
    _, fair = tuned_pairs.wins(*tuned_pairs.CONTESTS[REALLY_WORSE], runs=60)
    assert fair >= 0.8


def test_a_model_does_not_beat_its_own_labels_by_being_tuned():
    frame = data.binary(rows=3_000, decimals=4)[["actual", "prob_a"]]
    frame["pred_old"] = (frame["prob_a"] >= 0.8).astype(int)
    result = metrics.evaluate(frame, models={"new": "prob_a", "old": "pred_old"}, goal="f1", metric="f1")
    assert result.contenders() == ["new", "old"]
    assert "tuned on these rows" in result.cautions()[0]
    assert "tuning of thresholds" in result.comparison().closest_call()


def test_thresholds_that_were_set_by_hand_are_compared_as_they_stand():
    frame = data.binary(rows=3_000, decimals=4)[["actual", "prob_a"]]
    models = {"low": "prob_a", "high": "copy"}
    result = metrics.evaluate(
        frame.assign(copy=frame["prob_a"]), models=models, threshold={"low": 0.4, "high": 0.8}, metric="f1"
    )
    assert result.contenders() == ["low"]
    assert "tuned" not in " ".join(result.cautions())


def test_tuning_is_not_mentioned_where_the_metric_needs_no_threshold():
    assert metrics.evaluate(data.binary(), goal="f1").cautions() == []


def test_noise_that_is_tuned_does_not_beat_guessing():
    wins = 0
    for seed in range(60):
        frame = data.binary(seed)[["actual"]].assign(score=np.random.default_rng([seed, 1]).normal(size=300))
        result = metrics.evaluate(frame, "actual", ["score"], metric="balanced_accuracy")
        wins += any(gap.verdict == "b_better" for _, gap in result.comparison().against())
    assert wins <= 5


def test_labels_that_were_cut_for_the_least_cost_are_ranked_by_cost():
    frame = data.binary(rows=2_000, decimals=4)
    frame = frame[["actual", "prob_a"]].assign(pred_b=(frame["prob_b"] >= 0.5).astype(int))
    result = metrics.evaluate(frame, miss_cost=8, false_alarm_cost=2)
    mistakes = frame["actual"] - frame["pred_b"]
    cost = 1_000 * (8 * (mistakes == 1).mean() + 2 * (mistakes == -1).mean())
    assert result.to_dict()["models"]["pred_b"]["cost"]["value"] == pytest.approx(cost)
    assert (result.metric.key, result.contenders()) == ("cost", ["prob_a"])
    assert "cost" in metrics.evaluate(data.binary(), miss_cost=8).scoreboard().shown()


def test_rows_of_one_class_do_not_make_labels_look_swapped():
    frame = data.binary(rows=2_000)
    frame = frame[["actual"]].assign(predicted=(frame["prob_a"] >= 0.85).astype(int))
    assert metrics.evaluate(frame, filter="actual=1").warnings() == []
