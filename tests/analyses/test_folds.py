"""Cross-validation and seeds: what is read from a file, and what the verdicts allow for."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import roc_auc_score

import metrics
from harness import refits

ROWS, FOLDS = 120, 5


def experiment(repeats=4, is_binary=False, worse=0.4):
    random = np.random.default_rng(3)
    age = random.normal(50, 10, ROWS).round(4)
    signal, noise = random.normal(size=(2, ROWS))
    actual = (signal + noise > 0).astype(int) if is_binary else (50 + 10 * (signal + noise)).round(2)
    frames = []
    for repeat in range(repeats):
        guesses = signal + random.normal(0, [[0.3], [worse]], (2, ROWS))
        guesses = 1 / (1 + np.exp(-guesses)) if is_binary else 50 + 10 * guesses
        columns = {"patient_id": np.arange(ROWS) + 700, "age": age, "y_true": actual, "pred_a": guesses[0]}
        frame = pd.DataFrame(
            columns | {"pred_b": guesses[1], "repeat": repeat, "fold": random.permutation(ROWS) % FOLDS}
        )
        frames.append(frame.sort_values("fold"))
    return pd.concat(frames, ignore_index=True)


def squared_gaps(frame):
    return (frame.pred_a - frame.y_true) ** 2 - (frame.pred_b - frame.y_true) ** 2


def as_caret(frame):
    names = "Fold" + (frame.fold + 1).astype(str) + ".Rep" + (frame["repeat"] + 1).astype(str)
    return frame.drop(columns=["fold", "repeat"]).assign(Resample=names).rename(columns={"patient_id": "rowIndex"})


def as_tidymodels(frame):
    named = frame.assign(id="Repeat" + frame["repeat"].astype(str), id2="Fold" + frame.fold.astype(str))
    return named.drop(columns=["fold", "repeat"]).rename(columns={"patient_id": ".row"})


def numbered_through(frame, name="fold"):
    return frame.drop(columns=["repeat", "fold"]).assign(**{name: frame["repeat"] * FOLDS + frame.fold})


SAVINGS = {
    "with ids": lambda frame: frame,
    "with features alone": lambda frame: frame.drop(columns="patient_id"),
    "as caret": as_caret,
    "as tidymodels": as_tidymodels,
    "numbered through": numbered_through,
    "as iterations": partial(numbered_through, name="iteration"),
    "numbered through, with no ids": lambda frame: numbered_through(frame).drop(columns="patient_id"),
    "as runs, with no ids": lambda frame: frame.drop(columns="patient_id").rename(columns={"repeat": "run"}),
    "with an index for each fold": lambda frame: frame.drop(columns="patient_id").assign(
        index=frame.groupby(["repeat", "fold"]).cumcount()
    ),
    "shuffled": lambda frame: frame.sample(frac=1, random_state=0),
}


@pytest.mark.parametrize("is_binary", [False, True])
@pytest.mark.parametrize("saving", SAVINGS)
def test_repeated_folds_read_alike_however_they_are_saved(saving, is_binary):
    frame = experiment(is_binary=is_binary)
    usual, found = metrics.evaluate(frame), metrics.evaluate(SAVINGS[saving](frame))
    assert "4 × 5 cross-validation" in found.subject()
    assert found.warnings() == []
    assert found.comparisons()[0].p == approx(usual.comparisons()[0].p)
    assert found.scorer().estimate(found.metric).low == approx(usual.scorer().estimate(usual.metric).low)


def test_the_subject_says_what_was_understood():
    assert {"120 patients", "4 × 5 cross-validation", "2 models"} <= set(metrics.evaluate(experiment()).subject())


def test_one_repeat_takes_the_larger_p_of_the_rows_and_the_folds():
    frame = experiment(1)
    gaps = squared_gaps(frame)
    by_row, by_fold = (stats.ttest_1samp(one, 0) for one in (gaps, gaps.groupby(frame.fold).mean()))
    (gap,) = metrics.evaluate(frame, metric="mse").comparisons()
    assert gap.p == approx(max(by_row.pvalue, by_fold.pvalue))
    assert gap.low == approx(min(by_row.confidence_interval().low, by_fold.confidence_interval().low))


def test_several_repeats_take_the_larger_p_of_the_observations_and_the_corrected_test():
    frame = experiment()
    gaps = squared_gaps(frame)
    by_fit = gaps.groupby([frame["repeat"], frame.fold]).mean()
    corrected = 2 * stats.t.sf(abs(by_fit.mean()) / np.sqrt(by_fit.var() * (1 / 20 + 1 / 4)), 19)
    by_observation = stats.ttest_1samp(gaps.groupby(frame.patient_id).mean(), 0).pvalue
    assert metrics.evaluate(frame, metric="mse").comparisons()[0].p == approx(max(corrected, by_observation))


def test_seeds_add_their_variance_to_that_of_the_observations():
    frame = experiment().drop(columns="fold").rename(columns={"repeat": "seed"})
    shares = [stats.sem(squared_gaps(frame).groupby(frame[name]).mean()) ** 2 for name in ("patient_id", "seed")]
    degrees = sum(shares) ** 2 / (shares[0] ** 2 / (ROWS - 1) + shares[1] ** 2 / 3)
    result = metrics.evaluate(frame, metric="mse")
    (gap,) = result.comparisons()
    assert gap.high - gap.difference == approx(stats.t.ppf(0.975, degrees) * np.sqrt(sum(shares)))
    assert "4 runs on one test set" in result.subject()


def test_rows_that_cannot_be_told_apart_count_as_one_repeat():
    frame = experiment(is_binary=True).drop(columns=["patient_id", "age"])
    whole, one = (metrics.evaluate(rows).to_dict()["models"] for rows in (frame, frame[frame["repeat"] == 0]))
    for key in ("auc", "accuracy", "brier"):
        widths = [found[key]["high"] - found[key]["low"] for found in (*whole.values(), *one.values())]
        assert widths[0] == approx(widths[2], rel=0.15)


def test_each_fold_is_scored_as_scikit_learn_scores_it():
    frame = experiment(is_binary=True)
    expected = [roc_auc_score(rows.y_true, rows.pred_a) for _, rows in frame.groupby(["repeat", "fold"])]
    found = next(iter(metrics.evaluate(frame, metric="auc").to_dict()["folds"].values()))
    assert found["values"] == approx(expected)
    assert [found["mean"], found["sd"]] == approx([np.mean(expected), np.std(expected, ddof=1)])


@pytest.mark.parametrize("folds", [2, ROWS])
def test_two_folds_and_leave_one_out_are_tested_by_row(folds):
    frame = experiment(1).assign(fold=np.arange(ROWS) % folds)
    found, plain = metrics.evaluate(frame), metrics.evaluate(frame, fold="none")
    assert found.comparisons()[0].p == approx(plain.comparisons()[0].p)
    assert plain.to_dict()["fold"] is plain.to_dict()["folds"] is None


def test_folds_of_a_sorted_data_set_are_not_taken_for_one_test_set():
    classes = np.tile(np.repeat(["a", "b", "c"], 10), FOLDS)
    guesses = np.where(np.random.default_rng(0).random(150) < 0.8, classes, "b")
    frame = pd.DataFrame(
        {"index": np.arange(150) % 30, "fold": np.arange(150) // 30, "actual": classes, "pred": guesses}
    )
    assert "5-fold cross-validation" in metrics.evaluate(frame).subject()


@pytest.mark.parametrize("name", ["seed", "repeat", "run", "rep", "split", "iteration"])
def test_a_feature_that_only_has_such_a_name_stays_a_feature(name):
    frame = experiment(1, is_binary=True).drop(columns=["repeat", "fold"])
    frame[name] = np.random.default_rng(0).choice(4, ROWS, p=[0.55, 0.25, 0.15, 0.05])
    assert metrics.evaluate(frame).to_dict()["columns"][name]["role"] == "feature"


def test_a_filter_to_one_repeat_leaves_plain_folds():
    assert "5-fold cross-validation" in metrics.evaluate(experiment(), filter="repeat=1").subject()


@pytest.mark.parametrize("repeats", [1, 5])
def test_equal_unstable_learners_seldom_have_a_winner(repeats):
    make = partial(refits.cross_validated, learner="a random offset in each fit", repeats=repeats, folds=5)
    by_row, by_verdict = refits.wins(make, 100)
    assert by_verdict <= 0.09 < by_row


def test_a_far_worse_model_is_no_contender_among_many_on_five_folds():
    frame, random = experiment(1), np.random.default_rng(0)
    frame = frame.assign(**{f"pred_{n}": frame.pred_a + random.normal(0, 2, ROWS) for n in range(30)})
    result = metrics.evaluate(frame.assign(pred_far=frame.pred_a + random.choice([-25, 25], ROWS)))
    assert "pred_far" not in result.contenders() and len(result.contenders()) > 25


def test_seeds_in_one_order_need_no_id():
    frame = experiment(is_binary=True).sort_values(["repeat", "patient_id"]).drop(columns=["fold", "age"])
    with_id, without = (metrics.evaluate(rows).comparisons()[0] for rows in (frame, frame.drop(columns="patient_id")))
    assert without.p == approx(with_id.p)


def test_truths_that_tie_do_not_change_the_count_of_observations():
    frame = numbered_through(experiment()).drop(columns=["patient_id", "age"]).round({"y_true": 0})
    assert {"120 observations", "4 × 5 cross-validation"} <= set(metrics.evaluate(frame).subject())


@pytest.mark.parametrize(
    ("name", "values"),
    [("seed", ["oat", "rye", "wheat"]), ("seed", [1, 2, 3]), ("repeat", [0, 1]), ("fold", ["alpha", "beta", "barrel"])],
)
def test_a_balanced_feature_with_such_a_name_stays_a_feature(name, values):
    frame = experiment(1).drop(columns=["repeat", "fold"]).assign(**{name: np.resize(values, ROWS)})
    assert metrics.evaluate(frame).to_dict()["columns"][name]["role"] == "feature"
