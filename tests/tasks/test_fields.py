"""The fields' own figures, beyond what every metric is tested for; logits; and the finding on calibration."""

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import metrics as sk

import metrics
from harness import faults, rates
from tests import data

LOANS = data.binary(decimals=4).drop(columns="w")
LOGITS = special.logit(LOANS["prob_a"])


def offered(frame):
    return {metric.key for metric in metrics.evaluate(frame).offered()}


def test_a_metric_is_offered_only_where_it_applies_and_is_neither_shown_nor_computed_unasked():
    counts = pd.DataFrame({"actual": np.arange(60), "pred": np.arange(60) + 0.5})
    assert {"rmsle", "poisson_deviance", "tweedie@1.5"} <= offered(counts)
    assert "gamma_deviance" not in offered(counts)
    assert not {"rmsle", "poisson_deviance", "observed_to_expected"} & offered(-counts)
    assert {"gini", "ks", "fbeta@2"} <= offered(LOANS)
    assert not {"gini", "ks"} & offered(LOANS[["actual"]].assign(pred=(LOGITS > 0).astype(int)))
    assert "kappa_quadratic" not in offered(data.multiclass())
    result = metrics.evaluate(LOANS)
    assert result.scoreboard().shown() == ["auc", "accuracy", "precision", "recall", "f1"]
    assert not {"ks", "fbeta@2"} & set(result.to_dict()["models"]["prob_a"])


@pytest.mark.parametrize("power", [-1, 0, 1, 1.2, 2, 3])
def test_tweedie_has_scikit_learns_values_and_domain(power):
    frame = data.regression()[["actual", "pred_a"]].abs()
    for actual, predicted in ((5, 5.5), (0, 1), (-1, 1), (1, 0)):
        frame.loc[0] = actual, predicted
        found = metrics.evaluate(frame, show=f"tweedie@{power}").to_dict()["models"]["pred_a"][f"tweedie@{power}"]
        try:
            assert found["value"] == pytest.approx(sk.mean_tweedie_deviance(*frame.T.to_numpy(), power=power))
        except ValueError:
            assert found["value"] is None and found["note"].startswith("1 ")


@pytest.mark.parametrize(
    ("task", "key"),
    [("regression", "tweedie@0.5"), ("binary", "fbeta@0"), ("multiclass", "top_k@0"), ("multiclass", "top_k@1.5")],
)
def test_a_parameter_outside_its_range_is_refused(task, key):
    with pytest.raises(metrics.InputError, match="cannot be worked out"):
        metrics.evaluate(data.FRAMES[task](rows=40), metric=key)


def test_top_k_breaks_ties_as_scikit_learn_does():
    frame = data.multiclass(classes=("a", "b", "c", "d")).drop(columns="w")
    votes = np.random.default_rng(0).multinomial(4, frame.filter(like="p_")) / 4
    frame[["p_a", "p_b", "p_c", "p_d"]] = votes
    assert data.values(frame)["top_k@2"] == pytest.approx(sk.top_k_accuracy_score(frame["actual"], votes))


def test_guessing_has_a_quadratic_kappa_of_zero():
    found = metrics.evaluate(data.within_every_domain("multiclass"), weight="w").to_dict()["baselines"]
    assert [one["kappa_quadratic"]["value"] for one in found.values()] == [0, 0]


def test_gini_has_the_test_of_auc_on_probabilities_and_on_points():
    points = LOANS[["actual"]].assign(score_a=600 + 50 * LOANS["prob_a"], score_b=600 + 50 * LOANS["prob_b"])
    (auc,), (gini,) = (metrics.evaluate(*given).comparisons() for given in [(LOANS,), (points,)])
    assert gini.p == pytest.approx(auc.p)
    (gini,) = metrics.evaluate(points, metric="gini").comparisons()
    assert (gini.p, gini.low, gini.high) == pytest.approx((auc.p, 2 * auc.low, 2 * auc.high))
    assert auc.p < 0.05


def test_ks_against_guessing_is_kolmogorov_and_smirnovs_test():
    frame = LOANS[["actual"]].assign(prob=np.random.default_rng(1).random(len(LOANS)))
    result = metrics.evaluate(frame, metric="ks")
    expected = stats.ks_2samp(*(rows["prob"] for _, rows in frame.groupby("actual")))
    ((_, gap),) = result.comparison().against()
    found = result.to_dict()["models"]["prob"]["ks"]
    assert (found["value"], found["low"]) == pytest.approx((expected.statistic, 0))
    assert gap.p == pytest.approx(expected.pvalue, rel=0.1)


def test_observed_to_expected_is_best_at_one():
    actual = data.within_every_domain("regression")["actual"]
    noise = np.random.default_rng(0).uniform(0.7, 1.3, (2, len(actual)))
    noise /= np.average(noise, axis=1, weights=actual)[:, None]
    frame = pd.DataFrame({"actual": actual, "pred_a": actual * noise[0] / 0.8, "pred_b": actual * noise[1] / 1.19})
    assert len(metrics.evaluate(frame, metric="observed_to_expected").contenders()) == 2  # about as far off
    frame["pred_b"] *= 1.19
    assert metrics.evaluate(frame, metric="observed_to_expected").contenders() == ["pred_b"]
    assert metrics.evaluate(frame).to_dict()["baselines"]["mean"]["observed_to_expected"]["value"] == 1


def test_no_event_still_gives_an_interval_of_observed_to_expected():
    found = data.scores(LOANS, filter="actual=0")["observed_to_expected"]
    assert found["value"] == found["low"] == 0 < found["high"] < 0.1


@pytest.mark.parametrize(
    "columns",
    [
        {"logit": LOGITS},
        {"pred_log_odds": LOGITS},
        {"logit_0": 3 - LOGITS / 2, "logit_1": 3 + LOGITS / 2},
        {"logits": [f"[{1000 - one}, 1000]" for one in LOGITS]},
    ],
    ids=lambda columns: " ".join(columns),
)
def test_logits_become_probabilities_with_a_note(columns):
    result = metrics.evaluate(LOANS[["actual"]].assign(**columns)).to_dict()
    (found,) = result["models"].values()
    assert found["log_loss"]["value"] == pytest.approx(sk.log_loss(LOANS["actual"], LOANS["prob_a"]))
    assert any("turned them into probabilities" in note for note in result["notes"])


def test_logits_of_many_classes_and_of_labels_score_as_their_probabilities_do():
    for frame, word, undo in ((data.multiclass(), "p_", np.log), (data.multilabel(), "prob_", special.logit)):
        names = {name: name.replace(word, "logit_") for name in frame.filter(like=word)}
        frame[list(names)] = frame[list(names)].clip(1e-9, 1 - 1e-9)
        logits = frame.assign(**{name: undo(frame[name]) for name in names}).rename(columns=names)
        assert data.values(logits) == pytest.approx(data.values(frame))


def test_other_scores_stay_as_written():
    truth = LOANS[["actual"]]
    assert data.values(truth.assign(logit=LOANS["prob_a"])) == data.values(truth.assign(prob=LOANS["prob_a"]))
    assert data.values(truth.assign(logit_score=600 + 20 * LOGITS))["log_loss"] is None
    assert data.values(truth.assign(score=LOGITS))["log_loss"] is None
    assert data.values(truth.assign(logit=LOGITS), scale_of={"logit": "as_written"})["log_loss"] is None
    assert data.values(truth.assign(score=LOGITS), scale_of={"score": "logit"})["log_loss"] > 0


@pytest.mark.parametrize(("make", "rows"), [(faults.misstated(0.1), 100_000), (faults.misstated(prevalence=0.03), 200)])
def test_slight_or_unproven_miscalibration_is_no_finding(make, rows):
    assert rates.fired(make, rows, 1 if rows > 1_000 else 40, "miscalibrated") == 0


def test_miscalibration_is_told_with_its_figures_unless_a_filter_on_the_truth_made_it():
    random = np.random.default_rng(0)
    chances = random.uniform(0.05, 0.6, 2_000)
    frame = pd.DataFrame({"actual": (random.random(2_000) < chances).astype(int), "prob": chances})
    frame["status"] = np.where(frame["actual"] == 1, "late", random.choice(["open", "paid"], 2_000))

    def told(rows, **options):
        return [one.text for one in metrics.evaluate(rows, **options).findings() if one.kind == "miscalibrated"]

    assert told(frame) == told(frame, filter="status!=paid") == []
    (text,) = told(frame.assign(prob=chances + 0.2))
    assert text.startswith("Its probabilities run too high: 52.")
