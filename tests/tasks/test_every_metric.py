"""Properties that every metric in the catalogue must have."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import metrics
from metrics.scoring.estimators import Total
from metrics.scoring.metric import Direction
from metrics.task_names import TaskName
from tests import data
from tests.data import CATALOGUE

CLASSES = ("1", "2", "3", "10")
FACTOR = 1024  # a power of two, since rounding a weight can move the interval of a median among tied errors

tasks = pytest.mark.parametrize("task", list(TaskName))
# Some tables hold positive amounts alone, as deviances need.
amounts = (
    st.shared(st.sampled_from([1, -2_000]))
    .flatmap(lambda least: st.integers(least, 12_000))
    .map(lambda cents: cents / 100)
)
chances = st.integers(1, 99).map(lambda percent: percent / 100)
weights = st.integers(1, 30).map(lambda tenths: tenths / 10)
# No two are equal, since the names of the classes would then decide which is predicted.
shares = st.lists(st.integers(1, 99), min_size=len(CLASSES), max_size=len(CLASSES), unique=True).map(
    lambda odds: [one / sum(odds) for one in odds]
)

# The columns of each task, and what its rows hold after the truth.
SHAPES = {
    TaskName.REGRESSION: (["pred_a", "pred_b"], st.tuples(amounts, amounts)),
    TaskName.BINARY: (["prob_a", "prob_b"], st.tuples(chances, chances)),
    TaskName.MULTICLASS: ([f"p_{name}" for name in CLASSES], shares),
    TaskName.ITEM_SCORES: (["a_score", "b_score"], st.tuples(amounts, amounts)),
    TaskName.MULTILABEL: (["prob_0", "prob_1"], st.tuples(chances, chances)),
}
TRUTHS = {
    TaskName.REGRESSION: amounts,
    TaskName.BINARY: st.integers(0, 1),
    TaskName.MULTICLASS: st.sampled_from(CLASSES),
    TaskName.ITEM_SCORES: st.none(),
    TaskName.MULTILABEL: st.sampled_from(["[0, 0]", "[0, 1]", "[1, 0]", "[1, 1]"]),
}


@st.composite
def tables(draw, task, lengths=(5, 12, 30), weights=weights):
    columns, outputs = SHAPES[task]
    rows = [(draw(TRUTHS[task]), *draw(outputs), draw(weights)) for _ in range(draw(st.sampled_from(lengths)))]
    return pd.DataFrame(rows, columns=["actual", *columns, "w"])


def values(frame, task, **options):
    """Of a named model, since the first is the leader, and a tie could make that either."""
    models = data.in_full(frame, task=task, **options)["models"]
    return {key: found["value"] for key, found in models[min(models)].items()}


@tasks
@settings(max_examples=5)
@given(st.data())
def test_row_order_changes_no_value(task, drawing):
    frame = drawing.draw(tables(task))
    order = drawing.draw(st.permutations(range(len(frame))[::-1]))
    assert values(frame.iloc[order], task) == pytest.approx(values(frame, task), abs=1e-8)


@tasks
def test_rows_pooled_into_blocks_give_the_same_output_again_and_the_same_values_in_any_order(task):
    frame = data.FRAMES[task](rows=2_500)
    assert data.in_full(frame, weight="w") == data.in_full(frame, weight="w")
    assert data.values(frame.sample(frac=1, random_state=0)) == pytest.approx(data.values(frame), abs=1e-8)


@tasks
@settings(max_examples=5)
@given(st.data())
def test_scaling_the_weights_changes_only_totals(task, drawing):
    frame = drawing.draw(tables(task))
    before, after = (data.scores(frame.assign(w=frame["w"] * times), task=task, weight="w") for times in (1, FACTOR))
    for key, metric in CATALOGUE[task].items():
        if isinstance(metric.estimator, Total):
            assert after[key]["value"] == pytest.approx(FACTOR * before[key]["value"]), key
        else:
            assert after[key] == pytest.approx(before[key]), key


@tasks
@settings(max_examples=5)
@given(st.data())
def test_a_weight_of_two_is_a_repeated_row(task, drawing):
    frame = drawing.draw(tables(task, weights=st.integers(1, 3)))
    copied = frame.loc[frame.index.repeat(frame["w"])].drop(columns="w")
    weighted, repeated = values(frame, task, weight="w"), values(copied, task)
    for key in set(CATALOGUE[task]) - {"residual_sd"}:  # whose n − 1 counts rows
        assert weighted[key] == pytest.approx(repeated[key]), key


@settings(max_examples=5)
@given(tables(TaskName.MULTICLASS), st.permutations(["zebra", "yak", "wren", "vole"]))
def test_renaming_the_classes_changes_nothing(frame, names):
    new = dict(zip(CLASSES, names, strict=True))
    renamed = frame.replace({"actual": new}).rename(columns={f"p_{old}": f"p_{new[old]}" for old in new})
    expected = values(frame, TaskName.MULTICLASS) | {"kappa_quadratic": None}  # names have no order
    assert values(renamed, TaskName.MULTICLASS) == pytest.approx(expected)


@tasks
@settings(max_examples=20)
@given(st.data(), st.sampled_from([None, "w"]))
def test_values_and_intervals_stay_in_range_or_say_why_not(task, drawing, weight):
    frame = drawing.draw(tables(task, lengths=(1, 2, 3, 5, 12, 60)))
    result = data.in_full(frame, task=task, weight=weight)
    json.dumps(result, allow_nan=False)
    for found in (*result["models"].values(), *result["baselines"].values()):
        for key, metric in CATALOGUE[result["task"]].items():
            value, low, high, note = found[key].values()
            assert note if value is None else metric.range[0] <= value <= metric.range[1], key
            assert low is high is None or metric.range[0] <= low <= value <= high <= metric.range[1], key
            assert low is None or low < high, key


@pytest.mark.parametrize("task", [task for task in TaskName if "actual" in data.FRAMES[task](rows=1)])
def test_a_perfect_model_is_at_least_as_good_in_the_declared_direction(task):
    frame = data.within_every_domain(task)
    perfect = frame.copy()
    for column in frame.columns.drop(["actual", "w"], errors="ignore"):
        if task == TaskName.MULTILABEL:
            perfect[column] = frame[f"true_{column.rpartition('_')[2]}"] * (1 if "true" in column else 0.98)
            continue
        perfect[column] = (
            (frame["actual"] == column[2:]) * 0.96 + 0.01 if task == TaskName.MULTICLASS else frame["actual"]
        )
    if task == TaskName.BINARY:
        perfect[["prob_a", "prob_b"]] = perfect[["prob_a", "prob_b"]] * 0.98 + 0.01
    options = {"predictors": 2} if task == TaskName.REGRESSION else {}
    applying = {metric.key for metric in metrics.evaluate(frame, **options).offered()}
    best, usual = data.values(perfect, **options), data.values(frame, **options)
    for key, metric in CATALOGUE[task].items():
        if metric.direction != Direction.NONE and key in applying:
            assert metric.badness(best[key]) < metric.badness(usual[key]), key


@tasks
def test_every_metric_explains_itself_and_is_found_by_its_aliases(task):
    for metric in CATALOGUE[task].values():
        assert all(part.endswith(".") for part in (metric.meaning, metric.prefer, metric.misleads, metric.undefined))
        assert metric.formula in metric.help
        assert {CATALOGUE[task].find(name.upper()) for name in (metric.key, metric.name, *metric.aliases)} == {metric}


def frame_of(actual, predicted):
    return pd.DataFrame({"actual": actual, "pred": predicted})


def test_a_large_offset_costs_no_precision():
    frame = data.regression()[["actual", "pred_a"]].round()
    near, far = data.values(frame, task="regression"), data.values(frame + 2.0**40, task="regression")
    for key in ("rmse", "r2", "sst", "ssr", "correlation", "residual_sd", "bias"):
        assert far[key] == pytest.approx(near[key], rel=1e-9)


def test_constant_actuals_leave_r2_undefined():
    found = data.scores(frame_of([0.1] * 3, [0.2, 0.1, 0.3]))
    assert found["r2"]["value"] is found["correlation"]["value"] is None
    assert "equal" in found["r2"]["note"]
    assert found["sst"]["value"] == 0


def test_percentage_errors_leave_out_zero_actuals_and_say_so():
    found = data.scores(frame_of([0, 10, -20], [2, 12, -15]), task="regression")
    assert found["mape"]["value"] == pytest.approx((0.2 + 0.25) / 2)
    assert found["mpe"]["value"] == pytest.approx((-0.2 - 0.25) / 2)
    assert "1 row" in found["mape"]["note"]
    assert data.values(frame_of([0, 0], [0, 1.5]), task="regression")["smape"] == 1


def test_adjusted_r2_needs_spare_rows():
    frame = frame_of([3, 5, 8, 12], [4.5, 5, 6, 13])
    assert data.values(frame, predictors=3)["adjusted_r2"] is None
    assert data.values(frame, predictors={"pred": 2})["adjusted_r2"] is not None


def test_nothing_called_positive_is_undefined_not_zero():
    found = data.values(pd.DataFrame({"actual": [1, 0, 0, 1], "score": [0.4, 0.3, 0.2, 0.1]}))
    assert (found["precision"], found["mcc"], found["recall"], found["f1"]) == (None, None, 0, 0)


def test_a_class_never_predicted_counts_as_zero_and_an_absent_one_is_left_out():
    found = data.scores(frame_of(list("aabbc"), list("aabdb")))
    assert found["precision"]["value"] == pytest.approx((1 + 0.5 + 0) / 3)
    assert "1 class" in found["precision"]["note"]


def test_raw_scores_start_at_youdens_cut_and_have_no_log_loss():
    result = metrics.evaluate(
        pd.DataFrame({"actual": [0, 0, 1, 0, 1, 1], "score": [41, 42, 43, 44, 45, 47.5]})
    ).to_dict()
    found = result["models"]["score"]
    assert result["thresholds"]["score"] == 45
    assert found["log_loss"]["value"] is None
    assert "tuned" in found["accuracy"]["note"]


def test_own_labels_stand_until_a_threshold_is_set():
    frame = pd.DataFrame({"actual": [0, 0, 1, 1], "pred": [0, 1, 1, 1], "prob": [0.1, 0.3, 0.6, 0.9]})
    assert data.values(frame)["accuracy"] == 0.75
    assert data.values(frame, threshold=0.6)["accuracy"] == 1


def test_certain_and_wrong_rows_are_clipped_and_counted():
    found = data.scores(pd.DataFrame({"actual": [1, 0, 1], "prob": [0, 0.5, 1]}))["log_loss"]
    assert found["value"] == pytest.approx((-np.log(np.finfo(float).eps) + np.log(2)) / 3)
    assert "1 row was certain and wrong" in found["note"]
