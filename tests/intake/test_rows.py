import numpy as np
import pandas as pd
import pytest

from tests.intake import kinds
from tests.intake.files import notes, pairs, read, refusal
from tests.intake.kinds import amount, near, row

CONTEXT = pd.DataFrame(
    {
        "date": kinds.days,
        "patient_id": row // 5,
        "sample_weight": 1 + row % 3,
        "split": np.where(row < 50, "train", "test"),
        "y": amount,
        "pred": near,
    }
)
OPTIONS = ("weight", "group", "time", "split")


def marked(*parts):
    return "split,actual,pred\n" + "".join(f"{part},{number}.5,{number}\n" for number, part in enumerate(parts))


@pytest.mark.parametrize(
    ("parts", "scored", "training"),
    [
        (("train", "test", "Train", "TEST"), [1, 3], [0, 2]),
        (("train", "val", "test", "test"), [2, 3], [0]),
        (("training", "validation", "validation"), [1, 2], [0]),
        (("train", "live", "live", ""), [1, 2, 3], [0]),
        (("in-sample", "out-of-sample"), [1], [0]),
        (("entrenamiento", "prueba"), [1], [0]),
    ],
)
def test_held_out_rows_are_scored_and_training_rows_kept_beside_them(parts, scored, training):
    data = read(marked(*parts))
    assert data.models[0].predicted.tolist() == scored
    assert data.training.models[0].predicted.tolist() == training
    assert "as training rows" in notes(data)


def test_only_training_rows_are_scored_with_a_warning():
    data = read(marked("train", "train"))
    assert (len(data), [entry.serious for entry in data.receipt]) == (2, [True])


def test_only_test_rows_need_no_note():
    assert notes(read(marked("test", "test"))) == ""


def test_detected_context_has_its_reasons():
    data = read(CONTEXT)
    assert (data.weight.name, data.group.name, data.time.name, len(data)) == (
        "sample_weight",
        "patient_id",
        "date",
        100,
    )
    assert len({use.reason for use in data.spec.having(*OPTIONS)}) == 4


def test_none_switches_each_off():
    data = read(CONTEXT, **dict.fromkeys(OPTIONS, "none"))
    assert (data.weight, data.group, data.time, len(data)) == (None, None, None, 150)
    assert not data.spec.having(*OPTIONS)


def test_a_named_column_always_applies():
    data = read("w,fold,step,y,pred\n0.5,a,2,1.5,1\n2,b,1,2.5,3\n", weight="w", group="fold", time="step")
    assert [marker.values.tolist() for marker in (data.weight, data.group, data.time)] == [[0.5, 2], [0, 1], [2, 1]]
    assert data.spec.by_column()["fold"].reason == "You chose it."


@pytest.mark.parametrize("option", ["actual", "models", *OPTIONS])
def test_an_unknown_column_is_a_question(option):
    error = refusal(CONTEXT, **{option: "nothing"})
    assert (error.option, error.choices) == (option, tuple(CONTEXT.columns))


@pytest.mark.parametrize("option", ["weight", "time", "split"])
def test_a_column_of_the_wrong_kind_is_refused(option):
    assert refusal("town,y,pred\nBern,1.5,1\nLyon,2.5,3\n", **{option: "town"}).option == option


def test_weights_may_be_zero_but_not_negative():
    assert pairs(read("y,pred,w\n1.5,1,0\n2.5,3,1\n3.5,3,\n", weight="w")) == [(2.5, 3)]
    assert "negative weight (“-1” on line 2)" in str(refusal("y,pred,w\n1.5,1,-1\n2.5,3,1\n", weight="w"))


def test_a_row_without_a_group_or_a_time_is_kept_with_a_note():
    table = CONTEXT.drop(columns="split").astype({"patient_id": "Int64"})
    table.loc[3, "date"] = table.loc[[5, 6], "patient_id"] = None
    data = read(table)
    assert len(data) == 150
    assert "2 rows have no group in patient_id (lines 7 and 8)" in notes(data)
    assert "1 row has no time in date (line 5)" in notes(data)


def test_models_are_compared_on_the_rows_that_all_predict():
    data = read("actual,pred_a,pred_b\n10,11,12\n20,21,22\n30,31,32\n100,130,\n,1,\n")
    assert [model.coverage for model in data.models] == [1, 0.75]
    assert pairs(data, 1) == [(10, 12), (20, 22), (30, 32)]
    assert [entry.lines.tolist() for entry in data.receipt if len(entry.lines)] == [[6], [5]]


def test_a_model_that_covers_few_rows_is_set_aside():
    data = read("actual,pred_a,pred_b\n10,11,12\n20,21,\n30,31,\n")
    assert ([model.name for model in data.models], len(data)) == (["pred_a"], 3)
    assert "pred_b was set aside" in notes(data)


def test_nothing_to_score_is_refused():
    assert refusal("actual,pred\n,1\n,2\n").option == "actual"
    assert refusal("actual,pred\n1.5,\n2.5,\n").option == "models"
