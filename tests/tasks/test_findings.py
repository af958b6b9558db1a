import numpy as np
import pandas as pd
import pytest

import metrics
from harness import faults, rates
from metrics.tasks.registry import TASKS
from tests import data


def test_every_kind_has_a_planted_fault():
    assert {kind for kind, _, _ in faults.PLANTED} == {fault.key for task in TASKS for fault in task.faults}


@pytest.mark.parametrize(("kind", "fault", "make"), faults.PLANTED, ids=[fault for _, fault, _ in faults.PLANTED])
def test_a_planted_fault_is_found(kind, fault, make):
    assert rates.fired(make, 500, 20, kind) >= 0.9


@pytest.mark.parametrize("name", faults.HEALTHY)
def test_healthy_data_is_left_alone_at_any_size(name):
    assert rates.fired(faults.HEALTHY[name], 100, 50) <= 0.1
    assert rates.fired(faults.HEALTHY[name], 200_000, 1) == 0


def test_a_certain_but_tiny_fault_is_not_reported():
    make = faults.amounts(lambda random, place: random.normal(0.05 + 0.1 * place**2, 1 + 0.05 * place))
    assert rates.fired(make, 300_000, 1) == 0


def test_a_finding_gives_its_figure_and_direction():
    frame = data.regression()[["actual", "pred_a"]]
    frame["pred_a"] += (frame["actual"] - frame["pred_a"]).mean() - 12
    (finding,) = metrics.evaluate(frame).to_dict()["findings"]
    assert (finding["kind"], finding["model"]) == ("bias", "pred_a")
    assert "12.0 too low" in finding["text"]


def test_predicting_zero_for_mostly_zero_counts_is_no_leak():
    actual = np.where(np.arange(400) % 25, 0, 3.5)
    result = metrics.evaluate(pd.DataFrame({"actual": actual, "pred": 0.0}), task="regression")
    assert "equal_to_truth" not in [finding.kind for finding in result.findings()]


def test_inverted_scores_are_reported_above_the_answer_and_never_flipped():
    frame = data.binary()[["actual", "prob_a"]]
    result = metrics.evaluate(frame.assign(prob_a=1 - frame["prob_a"]))
    assert result.to_dict()["models"]["prob_a"]["auc"]["value"] < 0.2
    assert "may be for “0”" in result.warnings()[0]


def test_overfitting_is_read_from_a_split_column():
    frame = data.regression(rows=400)[["actual", "pred_a"]].assign(split=["train", "test"] * 200)
    frame["pred_a"] = frame["pred_a"].where(
        frame["split"] == "test", frame["actual"] + 0.1 * (frame["pred_a"] - frame["actual"])
    )
    assert [finding.kind for finding in metrics.evaluate(frame).findings()] == ["overfitting"]


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        (1_000, {}, "“pred_a” is best: it beats “pred_b”"),
        (8, {}, "cannot tell which is best"),
        (1_000, {"margin": 50}, "are equivalent: any gap"),
        (1_000, {"metric": "r2"}, "Its R² is"),
        (1_000, {"models": ["pred_b"]}, "The RMSE of “pred_b” is"),
        (1_000, {"metric": "adjusted_r2"}, "Needs the number of predictors"),
    ],
)
def test_the_verdict(rows, options, words):
    assert words in metrics.evaluate(data.regression(rows=rows), **options).verdict()


def test_a_notice_when_the_winner_depends_on_the_metric():
    frame = data.regression()
    assert metrics.evaluate(frame).comparison().depends_on_metric() is None
    frame.loc[0, "pred_a"] += 400
    assert "“pred_b” leads on RMSE, but “pred_a” on MAE" in metrics.evaluate(frame).comparison().depends_on_metric()
