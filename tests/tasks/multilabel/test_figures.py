"""Figures over several labels, against scikit-learn and against each label on its own."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

import metrics
from harness import rates, worlds
from tests import data

LABELS = ["art", "law", "sport", "tax", "war"]


def with_odd_labels():
    """No row has tax, and war is never predicted."""
    frame = data.multilabel(labels=LABELS)
    return frame.assign(true_tax=0, rf_prob_war=frame["rf_prob_war"] / 2.1)


def arrays(frame, model="rf"):
    return (frame[[f"{stem}_{label}" for label in LABELS]].to_numpy() for stem in ("true", f"{model}_prob"))


@pytest.mark.filterwarnings("ignore:No positive class")
@pytest.mark.parametrize("weight", [None, "w"])
def test_figures_follow_scikit_learn(weight):
    frame = with_odd_labels()
    (actual, chances), by = arrays(frame), {"sample_weight": weight and frame[weight]}
    called, macro, occurs = chances >= 0.5, {"average": "macro", "zero_division": 0, **by}, actual.any(axis=0)
    each = [sk.balanced_accuracy_score(actual[:, code], called[:, code], **by) for code in np.flatnonzero(occurs)]
    assert data.values(frame, "rf", weight=weight) == pytest.approx(
        {
            "accuracy": sk.accuracy_score(actual, called, **by),
            "hamming_loss": sk.hamming_loss(actual, called, **by),
            "f1_micro": sk.f1_score(actual, called, average="micro", **by),
            "f1": sk.f1_score(actual, called, **macro),
            "precision": sk.precision_score(actual, called, **macro),
            "recall": sk.recall_score(actual, called, **macro),
            "auc": sk.roc_auc_score(actual[:, occurs], chances[:, occurs], **by),
            "average_precision": sk.average_precision_score(actual, chances, **by),
            "balanced_accuracy": np.mean(each),
        }
    )


def test_exact_match_has_mcnemars_test():
    frame = data.multilabel(labels=LABELS)
    a, b = (((chances >= 0.5) == actual).all(axis=1) for actual, chances in (arrays(frame), arrays(frame, "svm")))
    (gap,) = metrics.evaluate(frame, metric="accuracy").comparisons()
    assert gap.p == pytest.approx(stats.binomtest(int((a & ~b).sum()), int((a != b).sum())).pvalue)


def test_the_table_by_label_agrees_with_each_label_opened():
    result = metrics.evaluate(data.multilabel(), weight="w")
    table, targets = result.classification("svm").to_frame().set_index("Label"), result.to_dict()["targets"]
    assert list(targets) == ["art", "law", "sport"] and table["F1"].is_monotonic_increasing
    for label, own in targets.items():
        assert (own["task"], list(own["models"]), own["warnings"]) == ("binary", result.names, [])
        for name in ("Precision", "Recall", "F1", "AUC"):
            assert table.loc[label, name] == pytest.approx(own["models"]["svm"][name.lower()]["value"])


def test_findings_name_the_labels_that_an_average_hides():
    frame = data.multilabel(rows=1_500, labels=LABELS)
    assert metrics.evaluate(frame).findings() == []
    noise = np.random.default_rng(1).random(len(frame))
    found = metrics.evaluate(frame.assign(rf_prob_war=frame["rf_prob_war"] / 2.1, svm_prob_law=noise)).findings()
    assert [(one.kind, one.model) for one in found] == [("label_never_predicted", "rf"), ("label_not_learnt", "svm")]
    assert "“war”" in found[0].text and "“law”" in found[1].text


def test_worst_rows_say_which_labels_are_wrong():
    frame = data.multilabel(labels=LABELS)
    actual, chances = arrays(frame)
    worst = metrics.evaluate(frame).worst_rows("rf").to_frame().iloc[0]
    row = worst["Row"] - 1
    assert worst["Wrong labels"] == ((chances >= 0.5) != actual).sum(axis=1).max()
    assert worst["Missed"] == ", ".join(np.array(LABELS)[actual[row] > (chances[row] >= 0.5)])


def test_rare_labels_give_few_false_wins():
    made = (
        worlds.multilabel(random, worlds.Layout(200, has_rare_labels=True), 5) for random in rates.seeded_runs(40, 0)
    )
    wins = [any(gap.p_adjusted < 0.05 for gap in worlds.evaluated(sets).comparisons()) for sets in made]
    assert sum(wins) <= 2


def test_a_weak_segment_is_found():
    frame = data.multilabel(rows=1_200).assign(region=["north", "south", "east", "west"] * 300)
    frame.loc[frame["region"] == "east", ["rf_prob_art", "rf_prob_law", "svm_prob_art", "svm_prob_law"]] = 0.9
    assert "east" in metrics.evaluate(frame).segments().sentence()
