import re

import numpy as np
import pandas as pd
import pytest
from scipy import special
from sklearn import metrics as sk
from sklearn.isotonic import IsotonicRegression

import metrics
from metrics.tasks.classification.curves.curve import curve
from tests import data


def rates(frame, cut, weights=None):
    flagged, actual = frame["prob_a"] >= cut, frame["actual"] == 1
    weights = np.ones(len(frame)) if weights is None else weights
    return np.average(flagged[actual], weights=weights[actual]), np.average(flagged[~actual], weights=weights[~actual])


def merit(recall, fpr, prevalence, goal):
    found, alarms = prevalence * recall, (1 - prevalence) * fpr
    precision = found / (found + alarms) if found else 0
    return {
        "cost": -(10 * (prevalence - found) + alarms),
        "f1": 2 * found / (prevalence + found + alarms),
        "youden": recall - fpr,
        "recall": precision if recall >= 0.8 else -1,
        "precision": recall if precision >= 0.8 else -1,
    }[goal]


@pytest.mark.parametrize("goal", ["cost", "f1", "youden", "recall", "precision"])
@pytest.mark.parametrize(("prevalence", "weight"), [(None, None), (0.02, None), (0.2, "w")])
def test_the_chosen_threshold_is_the_best_by_brute_force(goal, prevalence, weight):
    frame = data.binary(1, decimals=3)
    weights = weight and frame[weight].to_numpy()
    result = metrics.evaluate(frame, goal=goal, miss_cost=10, required=0.8, prevalence=prevalence, weight=weight)
    share = prevalence or np.average(frame["actual"], weights=weights)
    best = max(merit(*rates(frame, cut, weights), share, goal) for cut in [*frame["prob_a"].unique(), 2])
    chosen = result.to_dict()["thresholds"]["prob_a"]
    assert merit(*rates(frame, chosen, weights), share, goal) == pytest.approx(best)


def test_thresholds_are_per_model_and_carry_to_the_scores():
    frame = data.binary()
    result = metrics.evaluate(frame, goal="f1", threshold={"prob_b": 0.9}).to_dict()
    assert result["thresholds"]["prob_b"] == 0.9
    for name, cut in result["thresholds"].items():
        assert result["models"][name]["f1"]["value"] == pytest.approx(sk.f1_score(frame["actual"], frame[name] >= cut))
    assert "tuned" in result["models"]["prob_a"]["f1"]["note"]
    assert result["models"]["prob_b"]["f1"]["note"] is None


def test_outcomes_per_thousand_stand_beside_the_alternatives():
    frame = data.binary()
    table = metrics.evaluate(frame, miss_cost=10, prevalence=0.02).threshold_choice("prob_a").table().to_frame()
    table = table.set_index("Threshold")
    recall, fpr = rates(frame, 0.5)
    assert table.loc["At 0.5", ["Found", "False alarms"]].tolist() == pytest.approx([20 * recall, 980 * fpr])
    assert table.loc["At 0.5", "PPV"] == pytest.approx(20 * recall / (20 * recall + 980 * fpr))
    assert table.loc[["Flag nobody", "Flag everybody"], "Cost"].tolist() == pytest.approx([200, 980])


def test_the_held_out_estimate_removes_the_flattery_of_tuning():
    tuned, held_out = [], []
    for seed in range(40):
        frame = data.binary(seed, rows=80, decimals=6).assign(actual=np.arange(80) % 2)  # no skill at all
        table = metrics.evaluate(frame, goal="youden").threshold_choice("prob_a").table().to_frame()
        youden = (table["Found"] - table["False alarms"]) / 500
        tuned.append(youden[0])
        held_out.append(youden[1])
    assert np.mean(tuned) > 0.1
    assert abs(np.mean(held_out)) < 0.05


def test_an_unreachable_precision_is_said_to_be():
    frame = pd.DataFrame({"actual": [0, 1, 0, 1, 0, 0], "prob": [0.9, 0.8, 0.7, 0.6, 0.2, 0.1]})
    assert "No threshold" in metrics.evaluate(frame, goal="precision", required=0.9).threshold_choice().sentence()


def test_curves_match_scikit_learn_with_weights():
    frame = data.binary()
    found = curve(metrics.evaluate(frame, weight="w").scorer("prob_a").ranking())
    fpr, tpr, thresholds = sk.roc_curve(
        frame["actual"], frame["prob_a"], sample_weight=frame["w"], drop_intermediate=False
    )
    precision = sk.precision_recall_curve(frame["actual"], frame["prob_a"], sample_weight=frame["w"])[0]
    assert np.allclose([found.fpr, found.recall, found.thresholds], [fpr, tpr, thresholds])
    assert found.precision[1:] == pytest.approx(precision[-2::-1])
    assert found.flagged[5] == pytest.approx(np.average(frame["prob_a"] >= thresholds[5], weights=frame["w"]))
    assert found.lift[-1] == pytest.approx(1)


def stated(seed, rows, distort=lambda logit: logit):
    random = np.random.default_rng(seed)
    logit = random.normal(-0.3, 1.5, rows)
    return pd.DataFrame({"actual": random.random(rows) < special.expit(logit), "prob": special.expit(distort(logit))})


def test_calibration_error_is_the_distance_to_the_isotonic_fit():
    frame = stated(0, 500).round(2).assign(w=np.linspace(1, 3, 500))
    fit = IsotonicRegression().fit_transform(frame["prob"], frame["actual"], sample_weight=frame["w"])
    found = metrics.evaluate(frame, weight="w").calibration().found
    assert found.error == pytest.approx(np.average(abs(fit - frame["prob"]), weights=frame["w"]))


@pytest.mark.parametrize(
    ("distort", "words"),
    [
        (lambda logit: 2.5 * logit, "over-confident"),
        (lambda logit: 0.4 * logit, "under-confident"),
        (lambda logit: logit + 1, "too high"),
    ],
)
def test_miscalibration_is_named(distort, words):
    assert words in metrics.evaluate(stated(0, 3_000, distort)).calibration().sentence()


def test_calibrated_models_are_rarely_accused():
    sentences = [metrics.evaluate(stated(seed, 300)).calibration().sentence() for seed in range(30)]
    assert sum("no clear miscalibration" in sentence for sentence in sentences) >= 27


def test_a_label_with_a_confidence_is_calibrated_on_the_top_label():
    random = np.random.default_rng(0)
    actual = random.choice(["ant", "bee", "cat"], 900)
    predicted = np.where(random.random(900) < 0.4, actual, random.choice(["ant", "bee", "cat"], 900))
    frame = pd.DataFrame({"actual": actual, "predicted": predicted, "confidence": random.uniform(0.85, 1, 900)})
    reliability = metrics.evaluate(frame).calibration()
    assert reliability.found.mean_observed == pytest.approx(np.mean(actual == predicted))
    assert "over-confident" in reliability.sentence()


def test_rare_event_probabilities_are_judged_against_their_own_size():
    random = np.random.default_rng(0)
    chance = random.uniform(0, 0.014, 40_000)
    frame = pd.DataFrame({"actual": random.random(40_000) < chance, "prob": 3 * chance})
    assert "too high" in metrics.evaluate(frame).calibration().sentence()


def test_a_filter_does_not_retune_the_threshold():
    frame = data.binary()
    frame["prob_b"] = 100 * frame["prob_b"]  # raw scores are tuned even without a goal
    for options in ({}, {"goal": "f1"}):
        whole, part = (
            metrics.evaluate(frame, filter=rows, **options).to_dict()["thresholds"] for rows in (None, "w<0.5")
        )
        assert part == whole


def test_a_threshold_on_the_other_classs_score_is_stated_in_the_files_terms():
    frame = data.binary()
    result = metrics.evaluate(frame, positive=0, score_class=1, goal="f1")
    cut = float(re.search(r"flag scores of ([\d.]+) or less", result.threshold_choice("prob_a").sentence())[1])
    expected = sk.f1_score(frame["actual"] == 0, frame["prob_a"] <= cut)
    assert result.to_dict()["models"]["prob_a"]["f1"]["value"] == pytest.approx(expected)
    assert f"{cut} or less" in result.scoreboard().table().to_text()


def test_an_option_without_effect_is_noted():
    assert metrics.evaluate(data.binary(), prevalence=0.02).notes == ["These options have no effect here: prevalence."]
