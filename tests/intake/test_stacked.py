"""Files that are parts of one table."""

import numpy as np
import pandas as pd
import pytest

from metrics.intake.reading.source import Source
from metrics.roles import Role
from tests.intake.files import evaluated, notes, read, refusal, source, table

ROWS = 120


def predictions(seed=0, noise=1.0, kind="amounts"):
    """The same observations whatever the seed."""
    signal, rng = np.random.default_rng(99).normal(size=(2, ROWS)), np.random.default_rng(seed)
    truth = (50 + 10 * signal[0]).round(2)
    predicted = (truth + noise * rng.normal(size=ROWS)).round(2)
    if kind == "classes":
        truth, predicted = (signal[0] + signal[1] > 1.5).astype(int), (1 / (1 + np.exp(5 - predicted / 10))).round(4)
    return pd.DataFrame({"id": np.random.default_rng(1).permutation(ROWS) + 1000, "y_true": truth, "y_pred": predicted})


def folds(frame, pattern, seed=0, count=3):
    parts = np.array_split(np.random.default_rng(seed).permutation(len(frame)), count)
    return {pattern.format(fold): frame.iloc[np.sort(rows)] for fold, rows in enumerate(parts)}


def presets(files):
    marked = [c for c in table(files).columns if c.preset and c.preset.role in (Role.FOLD, Role.REPEAT)]
    return {column.name: column.preset.role for column in marked}


def errors(data):
    return {model.name: np.abs(model.predicted - data.actual).mean() for model in data.models}


def mae(*frames):
    return pytest.approx(np.mean([(frame.y_true - frame.y_pred).abs().mean() for frame in frames]))


IDS = {
    "an id": lambda frame: frame,
    "no id": lambda frame: frame.drop(columns="id"),
    "a saved index": lambda frame: frame.drop(columns="id").reset_index(drop=True).to_csv(),
    "an id that restarts": lambda frame: frame.assign(id=range(len(frame))),
}


@pytest.mark.parametrize("kind", ["amounts", "classes"])
@pytest.mark.parametrize("ids", IDS)
@pytest.mark.parametrize("pattern", ["oof_fold{}.csv", "split-{}.csv", "2026-1{}.csv", "site {}.csv"])
def test_files_of_other_observations_are_stacked(pattern, ids, kind):
    files = {name: IDS[ids](part) for name, part in folds(predictions(kind=kind), pattern).items()}
    data = read(files)
    assert (len(data), len(data.models)) == (ROWS, 1)
    assert set(data.table.column("file").written(np.arange(ROWS))) == {name[:-4] for name in files}
    assert presets(files) == ({"file": Role.FOLD} if "fold" in pattern or "split" in pattern else {})


def test_stratified_folds_with_one_order_of_classes_are_stacked():
    rng = np.random.default_rng(0)
    part = {"actual": ["a"] * 10 + ["b"] * 10}
    files = {f"fold{n}.csv": pd.DataFrame(part | {"predicted": rng.choice(["a", "b"], 20)}) for n in range(3)}
    assert len(read(files)) == 60


@pytest.mark.parametrize("pattern", ["model_{}.csv", "run{}.csv"])
def test_files_of_the_same_observations_are_joined(pattern):
    data = read({pattern.format(n): predictions(n).sample(frac=1, random_state=n) for n in range(3)})
    assert (len(data), len(data.models)) == (ROWS, 3)


def test_models_that_were_tested_on_other_rows_are_not_taken_for_one():
    first, second = folds(predictions(), "{}", count=2).values()
    files = {"ridge.csv": first, "lasso.csv": second}
    assert refusal(files).option == "id"
    assert len(read(files, join="stack")) == ROWS


@pytest.mark.parametrize("ids", IDS)
@pytest.mark.parametrize("lasso_folds", [0, 1])
@pytest.mark.parametrize("in_folders", [False, True])
def test_folds_of_several_models_are_stacked_and_joined(in_folders, lasso_folds, ids):
    ridge, lasso = predictions(1), predictions(2, 3)
    files = folds(ridge, "ridge_fold{}.csv") | folds(lasso, "lasso_fold{}.csv", lasso_folds)
    given = [source(IDS[ids](part), name) for name, part in files.items()]
    if in_folders:
        given = [Source(one.name[6:], one.content, one.name[:5]) for one in given]
    data = read(given)
    assert errors(data) == {"ridge": mae(ridge), "lasso": mae(lasso)}
    assert presets(given) == {"file": Role.FOLD}
    assert ("differ in file" in notes(data)) == bool(lasso_folds)


def test_periods_of_several_models_are_stacked_and_joined():
    ridge, lasso = predictions(1), predictions(2, 3)
    data = read(folds(ridge, "ridge_2026-1{}.csv") | folds(lasso, "lasso_2026-1{}.csv"))
    assert errors(data) == {"ridge": mae(ridge), "lasso": mae(lasso)}


def test_folds_of_predictions_meet_one_file_of_the_truth():
    whole = predictions()
    data = read({"truth.csv": whole[["id", "y_true"]], **folds(whole[["id", "y_pred"]], "oof_fold{}.csv")})
    assert list(errors(data).values()) == [mae(whole)]


def test_seeds_are_repeats_also_beside_the_truth_and_a_model_without_any():
    runs = {f"net_seed{seed}.csv": predictions(seed) for seed in (1, 2)}
    assert presets(runs) == {"file": Role.REPEAT}
    assert list(errors(read(runs)).values()) == [mae(*runs.values())]
    files = {name: one[["id", "y_pred"]] for name, one in (runs | {"ridge.csv": predictions(3)}).items()}
    files["truth.csv"] = predictions()[["id", "y_true"]]
    assert errors(read(files)) == {"net": mae(*runs.values()), "ridge": mae(predictions(3))}


def test_repeats_and_folds_get_a_column_each():
    files = {}
    for seed, (model, repeat) in enumerate([("ridge", 1), ("ridge", 2), ("lasso", 1), ("lasso", 2)]):
        files |= folds(predictions(seed), f"{model}_rep{repeat}_fold{{}}.csv", seed)
    assert presets(files) == {"file": Role.FOLD, "repeat": Role.REPEAT}
    assert errors(read(files))["lasso"] == mae(predictions(2), predictions(3))


def test_train_and_test_files_are_a_split():
    data = read({"preds_train.csv": predictions()[:80], "preds_test.csv": predictions()[80:]})
    assert (len(data), len(data.training)) == (40, 80)


def test_ids_that_partly_overlap_are_a_question():
    files = {"a.csv": predictions(1)[:80], "b.csv": predictions(2)[40:]}
    asked = refusal(files)
    assert (asked.option, list(asked.choices)) == ("join", ["id", "stack"])
    assert [len(read(files, join=answer)) for answer in asked.choices] == [40, 160]


def test_the_same_ids_with_other_true_values_are_periods_or_a_question():
    later = predictions().assign(y_true=lambda frame: frame.y_true.to_numpy()[::-1] + 0.5)
    assert len(read({"october.csv": predictions(), "november.csv": later})) == 2 * ROWS
    assert refusal({"ours.csv": predictions(), "theirs.csv": later}).option == "join"


def test_each_file_keeps_its_own_decimal_mark():
    first, second = predictions()[:60], predictions()[60:]
    data = read({"jan.csv": first, "feb.csv": second.to_csv(index=False, sep=";", decimal=",")})
    assert list(errors(data).values()) == [mae(predictions())]


def test_rows_keep_their_file_and_line():
    files = {name: part.reset_index(drop=True) for name, part in folds(predictions(), "fold{}.csv").items()}
    files["fold1.csv"].loc[3, "y_true"] = np.nan
    files["fold2.csv"].loc[5, "y_pred"] = 500
    result = evaluated(files)
    assert "(line 5 of fold1.csv)" in notes(result.data)
    assert result.receipt().dropna(subset="Line")[["File", "Line"]].values.tolist() == [["fold1.csv", 5]]
    assert result.worst_rows().to_frame(1).iloc[0, :2].tolist() == [7, "fold2.csv"]
    assert read(files, leave_out="fold2.csv:7").models[0].predicted.max() < 500
    assert refusal(files, leave_out="7").option == "leave_out"


def test_a_month_whose_outcome_is_not_known_yet_is_stacked_with_the_others():
    rows = pd.DataFrame(
        {"loan_id": np.arange(90) + 500, "y_true": np.arange(90) % 2, "y_prob": np.linspace(0.1, 0.9, 90)}
    )
    months = {"2026-10.csv": rows[:30], "2026-11.csv": rows[30:60], "2026-12.csv": rows[60:].drop(columns="y_true")}
    data = read({name: own.to_csv(index=False) for name, own in months.items()})
    assert (data.names, len(data), data.rows_read) == (["y_prob"], 60, 90)
    assert (
        len(read({"baseline.csv": rows[:45].to_csv(index=False), "current.csv": rows[45:].to_csv(index=False)})) == 90
    )
