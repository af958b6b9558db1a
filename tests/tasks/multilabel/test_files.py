"""The ways in which labels are saved, and files that only look like them."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import metrics
from tests import data

LABELS = np.array(["art", "civil law", "sport", "tax"])
_FRAME = data.multilabel(rows=90, labels=LABELS)
ACTUAL, CHANCES = (_FRAME[[f"{stem}_{label}" for label in LABELS]].to_numpy() for stem in ("true", "rf_prob"))
CALLED = (CHANCES >= 0.5).astype(int)
IDS = {"id": np.arange(90) + 100}


def wide(pattern, values):
    return {pattern.format(label): values[:, code] for code, label in enumerate(LABELS)}


def sets(flags, write, labels=LABELS):
    return [write(labels[row == 1].tolist()) for row in flags]


def both(write, truth="true_labels", predicted="predicted_labels", labels=LABELS):
    return {truth: sets(ACTUAL, write, labels), predicted: sets(CALLED, write, labels)}


def saved(folder, columns, name="tags.csv"):
    pd.DataFrame(columns).to_csv(folder / name, index=False)
    return folder / name


SAVED = {
    "bars": both("|".join),
    "commas": both(", ".join, "genres", "predicted_genres"),
    "semicolons": IDS | both(";".join, "labels", "prediction"),
    "python lists": both(str, "y_true", "y_pred"),
    "python sets": both(lambda own: str(set(own))),
    "tuples": both(lambda own: str(tuple(own))),
    "numpy arrays": both(lambda own: str(np.array(own))),
    "numpy strings": both(lambda own: str(list(np.array(own)))),
    "json lists": both(json.dumps, labels=np.array(["é", "a, b", 'c"', "d"])),
    "lists of codes": both(str, labels=np.array([3, 7, 11, 20])),
    "codes with bars": both("|".join, labels=np.array(list("1234"))),
    "codes with commas": IDS | both(",".join, labels=np.array(list("1234"))),
    "unnamed truth": both("|".join, "tags", "predicted"),
    "mlr": wide("truth.{}", ACTUAL == 1) | wide("prob.{}", CHANCES) | wide("response.{}", CALLED == 1),
    "two ways": {"actual": sets(ACTUAL, "|".join), "pred": sets(CALLED, lambda own: str(own[::-1]).upper())},
    "probabilities": wide("true_{}", ACTUAL) | wide("prob_{}", CHANCES),
    "flags": wide("y_true_{}", ACTUAL == 1) | wide("y_pred_{}", CALLED),
    "yes and no": wide("{} (actual)", np.where(ACTUAL, "Yes", "No")) | wide("{} (pred)", np.where(CALLED, "Yes", "No")),
    "bare truth": IDS | wide("{}", ACTUAL) | wide("{}_pred", CHANCES) | {"is_long": ACTUAL[::-1, 0]},
    "flags and scores": wide("label_{}", ACTUAL) | wide("pred_{}", CALLED) | wide("score_{}", CHANCES / 3),
    "percentages": wide("true_{}", ACTUAL) | wide("prob_{}", CHANCES * 100),
    "logits": wide("true_{}", ACTUAL) | wide("logit_{}", CHANCES - 0.4999),
    "with errors": wide("true_{}", ACTUAL) | wide("p_{}", CHANCES) | wide("correct_{}", ACTUAL == CALLED),
    "sets and probabilities": {"labels": sets(ACTUAL, "|".join)} | wide("prob_{}", CHANCES),
    "sets and bare probabilities": {"labels": sets(ACTUAL, "|".join)} | wide("{}", CHANCES),
    "sets and a list of scores": {"labels": sets(ACTUAL, str), "probs": CHANCES.tolist()},
    "lists of flags": {"labels": ACTUAL.tolist(), "probs": CHANCES.tolist(), "preds": CALLED.tolist()},
}


def check(result):
    found = result.to_dict()
    assert (found["task"], found["rows"]["used"], found["warnings"]) == ("multilabel", 90, [])
    (name,) = found["models"]
    assert found["models"][name]["f1"]["value"] == pytest.approx(f1_score(ACTUAL, CALLED, average="macro"))
    assert [(own["task"], list(own["models"])) for own in found["targets"].values()] == [("binary", [name])] * 4
    shares = sorted(own["models"][name]["prevalence"]["value"] for own in found["targets"].values())
    assert shares == pytest.approx(sorted(ACTUAL.mean(axis=0)))


@pytest.mark.parametrize("kind", SAVED)
def test_each_way_of_saving_gives_the_same_figures(kind, tmp_path):
    check(metrics.evaluate(saved(tmp_path, SAVED[kind])))


def test_real_lists(tmp_path):
    frame = pd.DataFrame(both(list))
    frame.to_json(tmp_path / "tags.jsonl", orient="records", lines=True)
    frame.to_parquet(tmp_path / "tags.parquet")
    for source in (frame, tmp_path / "tags.jsonl", tmp_path / "tags.parquet"):
        check(metrics.evaluate(source))


@pytest.mark.parametrize(
    "files",
    [
        (wide("{}", ACTUAL), wide("{}", CHANCES)),
        ({"tags": sets(ACTUAL, "|".join)}, {"tags": sets(CALLED, "|".join)}),
    ],
)
def test_a_solution_and_a_submission(files, tmp_path):
    shuffled = pd.DataFrame(IDS | files[1]).sample(frac=1, random_state=0)
    check(metrics.evaluate([saved(tmp_path, IDS | files[0], "solution.csv"), saved(tmp_path, shuffled, "bert.csv")]))


@pytest.mark.parametrize("kind", ["bars", "probabilities", "flags", "bare truth"])
def test_a_long_table_of_models(kind):
    frame = pd.DataFrame(IDS | SAVED[kind])
    other = frame.assign(**{name: frame[name].to_numpy()[::-1] for name in frame if "pr" in name})
    result = metrics.evaluate(pd.concat([frame.assign(model="bert"), other.assign(model="svm")], ignore_index=True))
    assert (result.task.name, result.names, len(result.data)) == ("multilabel", ["bert", "svm"], 90)


def test_models_can_be_chosen_hidden_and_renamed():
    frame = data.multilabel(rows=60)
    for target in (None, "law"):
        assert metrics.evaluate(frame, models=["svm"], target=target).names == ["svm"]
        assert metrics.evaluate(frame, role_of={"rf_prob_art": "hidden"}, target=target).names == ["svm"]
        assert metrics.evaluate(frame, model_of={"rf_prob_art": "forest"}, target=target).names == ["forest", "svm"]


def test_a_gap_among_flags_leaves_the_row_out_and_a_partial_model_is_warned_of():
    frame = data.multilabel(rows=60).drop(columns="svm_prob_sport").astype(float)
    frame.loc[3, "true_law"] = frame.loc[5, "rf_prob_art"] = np.nan
    result = metrics.evaluate(frame)
    assert (result.names, len(result.data)) == (["rf"], 58)
    assert "sport" in result.warnings()[0] and "true flags is empty (row 4)" in " ".join(result.notes)


def test_labels_with_many_gaps_are_each_scored_on_their_own_rows():
    frame = data.multilabel(rows=60).astype(float)
    frame.loc[:29, "true_art"] = frame.loc[40:, "true_law"] = np.nan
    assert [len(own.data) for own in metrics.evaluate(frame).targets().values()] == [30, 40, 60]


def test_sets_can_be_one_of_several_targets():
    amounts = {"fat": CHANCES[:, 0] * 9, "fat_pred": CHANCES[:, 0] * 9 + CHANCES[:, 1]}
    targets = metrics.evaluate(pd.DataFrame(both("|".join, "tags", "tags_pred") | amounts)).targets()
    assert {name: own.task.name for name, own in targets.items()} == {"tags": "multilabel", "fat": "regression"}


def test_multiclass_on_request_counts_each_combination():
    result = metrics.evaluate(pd.DataFrame(SAVED["python lists"]), task="multiclass")
    assert result.task.name == "multiclass" and "[]" in result.classes and result.targets() is None


def pair(*cells):
    random = np.random.default_rng(0)
    actual = random.choice(cells, 90)
    return {"actual": actual, "pred": np.where(random.random(90) < 0.7, actual, random.choice(cells, 90))}


ONE_HOT = np.eye(4, dtype=int)[CHANCES.argmax(axis=1)[::-1]]
OTHERS = {
    "one-hot": wide("true_{}", ONE_HOT) | wide("prob_{}", CHANCES / CHANCES.sum(axis=1, keepdims=True)),
    "places": pair("Paris, France", "Lyon, France", "Rome, Italy", "Monaco"),
    "paths": pair("animal|dog", "animal|cat", "plant|oak"),
    "ranges": pair("(0, 10]", "(10, 20]", "(20, 30]"),
    "decimal commas": pair("1,5", "1", "5", "2,5", "2"),
    "grades": pair("very good", "good", "bad", "very bad"),
    "labels of models": {"actual": ACTUAL[:, 0], "rf": CALLED[:, 0], "rf_prob": CHANCES[:, 0]}
    | {"mine": CALLED[:, 1], "mine_prob": CHANCES[:, 1]},
}


@pytest.mark.parametrize("kind", OTHERS)
def test_other_files_are_not_taken_for_it(kind, tmp_path):
    assert metrics.evaluate(saved(tmp_path, OTHERS[kind])).task.name != "multilabel"


@pytest.mark.parametrize(
    "columns", [pair("Sales", "Marketing", "Sales, Marketing"), both(" ".join, labels=np.array(list("pqrs")))]
)
def test_it_asks_where_a_cell_could_be_one_class(columns):
    with pytest.raises(metrics.InputError) as asked:
        metrics.evaluate(pd.DataFrame(columns))
    assert (asked.value.option, asked.value.choices) == ("task", ("multilabel", "multiclass"))
    assert len(metrics.evaluate(pd.DataFrame(columns), task="multilabel").classes) in (2, 4)
