"""Long tables of tuning settings, and of models with repeats."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from tests.intake.files import read, table

ROWS = 60
TRUTH = np.random.default_rng(0).normal(50, 10, ROWS).round(2)


def long_table(settings, repeats=1, same_folds=True, truth=TRUTH):
    """The nth setting errs by n + 1 in every row. Rows are in order of fold, as a loop writes them."""
    parts = []
    for (place, setting), repeat in product(enumerate(settings), range(repeats)):
        rng = np.random.default_rng([repeat, 0 if same_folds else place])
        predicted = truth + (place + 1) * rng.choice([-1, 1], ROWS)
        own = {"id": range(ROWS), "repeat": repeat, "fold": rng.permutation(ROWS) % 3, "y_true": truth}
        parts.append(pd.DataFrame(own | {"y_pred": predicted} | setting).sort_values("fold", kind="stable"))
    frame = pd.concat(parts, ignore_index=True)
    return frame if repeats > 1 else frame.drop(columns="repeat")


def assert_models(frame, names, repeats=1):
    data = read(frame)
    assert (data.names, len(data)) == (names, repeats * ROWS)
    for place, model in enumerate(data.models):
        assert np.allclose(np.abs(model.predicted - data.actual), place + 1)
    return data


def caret(frame):
    frame["Resample"] = [
        f"Fold{fold}.Rep{repeat}" for fold, repeat in zip(frame.pop("fold"), frame.pop("repeat"), strict=True)
    ]
    return frame.rename(columns={"id": "rowIndex", "y_true": "obs", "y_pred": "pred"}).sample(frac=1, random_state=0)


def tidymodels(frame):
    frame = frame.rename(columns={"id": ".row", "y_true": "price", "y_pred": ".pred"})
    return frame.assign(id="Repeat" + frame.pop("repeat").astype(str), id2="Fold" + frame.pop("fold").astype(str))


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ([{"k": 1}, {"k": 5}], ["k=1", "k=5"]),
        ([{"param_svc__C": 0.1, "param_shrinking": s} for s in "ab"], ["shrinking=a", "shrinking=b"]),
        (
            [{"alpha": a, "warmup": w} for a, w in product((2, 3), (7, 8))][:3],
            ["alpha=2, warmup=7", "alpha=2, warmup=8", "alpha=3, warmup=7"],
        ),
        ([{"regr.rpart.cp": 1 / 3}, {"regr.rpart.cp": 2 / 3}], ["regr.rpart.cp=0.3333", "regr.rpart.cp=0.6667"]),
        ([{"params": "{'a': 1}"}, {"params": "{'a': 2}"}], ["{'a': 1}", "{'a': 2}"]),
        ([{"max_depth": "3"}, {"max_depth": None}], ["max_depth=3", "max_depth=default"]),
        (
            [{"model": "ridge", "alpha": 2}, {"model": "ridge", "alpha": 4}, {"model": "knn", "k": 3}],
            ["ridge, alpha=2", "ridge, alpha=4", "knn, k=3"],
        ),
    ],
)
@pytest.mark.parametrize("has_id", [True, False])
def test_each_setting_is_a_model(settings, names, has_id):
    assert_models(long_table(settings).drop(columns=[] if has_id else "id"), names)


@pytest.mark.parametrize("same_folds", [True, False])
def test_caret_may_call_a_parameter_anything(same_folds):
    data = read(
        caret(long_table([{"mfinal": 1, "coeflearn": "Zhu"}, {"mfinal": 5, "coeflearn": "Zhu"}], 2, same_folds))
    )
    assert (sorted(data.names), len(data)) == (["mfinal=1", "mfinal=5"], 2 * ROWS)


def test_tidymodels_settings_go_by_their_parameters_or_else_their_config():
    grid = [{"mtry": n, "min_n": 9 - n, ".config": f"Preprocessor1_Model{n}"} for n in (1, 2)]
    assert_models(tidymodels(long_table(grid, 2)), ["mtry=1, min_n=8", "mtry=2, min_n=7"], 2)
    sets = [
        ("a_rf", "rand_forest", "M1"),
        ("a_rf", "rand_forest", "M2"),
        ("b_rf", "rand_forest", "M1"),
        ("a_lm", "lm", "M1"),
    ]
    flows = [{"model": model, "wflow_id": flow, ".config": config, "preproc": flow[0]} for flow, model, config in sets]
    assert_models(tidymodels(long_table(flows, 2)), ["a_rf, M1", "a_rf, M2", "b_rf, M1", "a_lm, M1"], 2)


@pytest.mark.parametrize("repeat", ["repeat", "seed", None])
@pytest.mark.parametrize("has_id", [True, False])
@pytest.mark.parametrize("same_folds", [True, False])
def test_models_with_repeats_keep_their_folds_once(same_folds, has_id, repeat):
    frame = long_table([{"model": "ridge"}, {"model": "lasso"}], 3, same_folds).drop(columns=[] if has_id else "id")
    frame = (
        frame.rename(columns={"repeat": repeat}) if repeat else frame.assign(fold=3 * frame.pop("repeat") + frame.fold)
    )
    data = assert_models(frame, ["ridge", "lasso"], 3)
    assert [name for name in data.table.names if "fold" in name or str(repeat) in name] == [
        *filter(None, [repeat]),
        "fold",
    ]


def test_a_grid_with_repeats_meets_one_file_of_the_truth():
    truth = pd.DataFrame({"id": range(ROWS), "y_true": TRUTH})
    tuned = long_table([{"k": 1}, {"k": 5}], 2).drop(columns="y_true")
    assert_models({"truth.csv": truth, "tuned.csv": tuned}, ["k=1", "k=5"], 2)


def test_rows_that_nothing_tells_apart_are_paired_with_a_warning():
    frame = long_table([{"model": "ridge"}, {"model": "lasso"}], 2, False, TRUTH.round(-1) + 0.5).drop(columns="id")
    data = assert_models(frame, ["ridge", "lasso"], 2)
    assert any(entry.serious and "paired in order" in entry.note for entry in data.receipt)


@pytest.mark.parametrize("name", ["seed", "run", "quantile", "cutoff", "horizon", "target"])
def test_what_else_repeats_a_row_is_no_parameter(name):
    frame = long_table([{"k": k, name: value} for k, value in product((1, 5), (1, 2))])
    assert list(table(frame).grid) == ["k=1", "k=5"]
    assert not table(long_table([{name: 1}, {name: 2}])).grid


def test_a_quantile_called_alpha_is_no_parameter():
    frame = long_table([{"alpha": level} for level in (0.1, 0.5, 0.9)])
    assert not table(frame.assign(y_pred=frame.y_true + 20 * (frame.alpha - 0.5))).grid


def test_a_feature_with_a_parameters_name_stays_a_feature():
    frame = long_table([{"model": "ridge"}, {"model": "lasso"}])
    assert "alpha" in assert_models(frame.assign(alpha=frame.id % 4), ["ridge", "lasso"]).table.names
    balanced = pd.DataFrame({"gamma": np.repeat([1, 2], 40), "y_true": np.tile(np.repeat([0, 1], 20), 2)})
    assert not table(balanced.assign(y_pred=np.random.default_rng(0).random(80))).grid
    assert not table(long_table([{}], 3).rename(columns={"fold": "k"})).grid
