"""A user's own metric is treated like any other, and a bad function is refused with its reason."""

import numpy as np
import pandas as pd
import pytest

import metrics
from tests import data

SALES = data.regression()
MISS = metrics.row_metric("Miss", lambda actual, predicted: abs(actual - predicted))


def same(result, own, built_in):
    found = result.to_dict()
    for figures in (*found["models"].values(), *found["baselines"].values()):
        assert figures[own]["value"] == pytest.approx(figures[built_in]["value"])


def test_it_has_the_value_and_test_of_the_built_in_under_weights_a_filter_and_later_changes():
    result = metrics.evaluate(SALES, extra_metrics=[MISS], weight="w", filter="w>1")
    assert result.scoreboard().shown()[-1] == "Miss"
    same(result, "Miss", "mae")
    (own,), (built_in,) = (result.changed(metric=key).comparisons() for key in ("miss", "mae"))
    assert (own.low, own.high, own.p) == pytest.approx((built_in.low, built_in.high, built_in.p))
    assert "Miss" in metrics.report_html(result, ["sales.csv"])


def test_labels_come_as_written_at_the_threshold_and_the_guesser_gets_its_expectation():
    frame = data.binary().replace({"actual": {1: "yes", 0: "no"}})
    cost = metrics.row_metric("cost", lambda y, said: np.where(y == "yes", 5_000, 1_000) * (y != said))
    own = metrics.evaluate(frame, extra_metrics=[cost], metric="cost", weight="w").changed(threshold=0.3).to_dict()
    for found in (*own["models"].values(), *own["baselines"].values()):
        expected = (5_000 * found["fn"]["value"] + 1_000 * found["fp"]["value"]) / frame["w"].sum()
        assert found["cost"]["value"] == pytest.approx(expected)
    with pytest.raises(metrics.InputError, match="gets as 'no' and 'yes'"):
        metrics.evaluate(frame, extra_metrics=metrics.row_metric("missed", lambda y, said: (y == 1) & (said == 0)))


@pytest.mark.parametrize(
    ("task", "function", "reads", "key"),
    [
        ("binary", lambda y, p: (y - p) ** 2, "probabilities", "brier"),
        ("multiclass", lambda y, p: ((y - p) ** 2).sum(axis=1), "probabilities", "brier"),
        ("multiclass", lambda y, said: y == said, "predictions", "accuracy"),
        ("multilabel", lambda y, said: (y != said).mean(axis=1), "predictions", "hamming_loss"),
    ],
)
def test_each_task_hands_over_its_own_kind_of_rows(task, function, reads, key):
    own = metrics.row_metric("own", function, reads=reads)
    same(metrics.evaluate(data.FRAMES[task](), extra_metrics=[own]), "own", key)


def test_every_target_has_it_and_one_that_cannot_says_why():
    kinds = np.where(SALES["actual"] > 50, "high", "low")
    frame = pd.DataFrame(
        {"price_actual": SALES["actual"], "price_pred": SALES["pred_a"], "kind_actual": kinds, "kind_pred": kinds[::-1]}
    )
    targets = metrics.evaluate(frame, extra_metrics=[MISS], metric="Miss").targets()
    assert (targets["price"].metric, targets["kind"].metric.key) == (MISS, "accuracy")
    assert "raised TypeError" in next(iter(targets["kind"].to_dict()["models"].values()))["Miss"]["note"]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda y, p: np.mean(y - p), "a single number"),
        (lambda y, p: 1 if y > p else 2, "np.vectorize"),
        (lambda y: y, "raised TypeError"),
        (lambda y, p: None, "must return numbers"),
        (lambda y, p: y.astype(str), "must return numbers"),
        (lambda y, p: np.diff(y), "shape"),
        (lambda y, p: (y - p) / y.mean(), "only some of the rows"),
        (lambda y, p: (y - p) * SALES["w"], "only some of the rows"),
    ],
)
def test_a_bad_function_is_refused_at_once(function, words):
    with pytest.raises(metrics.InputError, match=words):
        metrics.evaluate(SALES, extra_metrics=[metrics.row_metric("own", function)])


def test_rows_without_a_finite_number_leave_it_undefined():
    found = data.scores(SALES, extra_metrics=[metrics.row_metric("own", lambda y, p: np.log(y))])["own"]
    assert found["value"] is None and "no finite number" in found["note"]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: [metrics.row_metric("a,b", np.subtract)], "no comma"),
        (lambda: [metrics.row_metric("own", "actual - predicted")], "needs a function"),
        (lambda: [metrics.row_metric("own", np.subtract, "down")], "direction is"),
        (lambda: [metrics.row_metric("own", np.subtract, reads="probabilities")], "these are amounts"),
        (lambda: [metrics.row_metric("WAPE", np.subtract)], "built-in WMAPE"),
        (lambda: [MISS, MISS], "Two of your metrics"),
        (lambda: [np.subtract], "row_metric"),
    ],
)
def test_a_bad_declaration_is_refused(make, words):
    with pytest.raises(metrics.InputError, match=words):
        metrics.evaluate(SALES, extra_metrics=make())
