import numpy as np
import pandas as pd
import pytest

from metrics.intake.reading.source import Source
from tests.intake import kinds
from tests.intake.files import columns_by_model, notes, read, refusal
from tests.intake.kinds import amount, called, called2, chance, chance2, code, far, flag, near, row

IDS = np.array([f"r{number:03}" for number in row])
SERIES = {"store": row % 5, "date": kinds.days[row // 5]}


def frame(**columns):
    return pd.DataFrame(columns)


def shuffled(table, seed=0):
    return table.sample(frac=1, random_state=seed)


def long(column="model", **models):
    return pd.concat([table.assign(**{column: name}) for name, table in models.items()])


def assert_amounts(data, **expected):
    """Each model has the right prediction beside each truth, whatever the order of the rows."""
    assert sorted(model.name for model in data.models) == sorted(expected)
    for model in data.models:
        found = sorted(zip(data.actual, model.predicted, strict=True))
        np.testing.assert_allclose(found, sorted(zip(amount, expected[model.name], strict=True)))


def submissions(truth, column, key=None, truth_name="truth.csv"):
    key = key or {"id": IDS}
    return {
        "ridge.csv": shuffled(frame(**key, **{column: near}), 1),
        truth_name: frame(**key, **truth),
        "mine.csv": shuffled(frame(**key, **{column: far}), 2),
    }


def pair(first, second):
    return {"ridge.csv": first, "mine.csv": second}


def whole_files(truth, key, prediction="pred", **more):
    first, second = (frame(**key, **more, **{truth: amount, prediction: values}) for values in (near, far))
    return first, shuffled(second) if key else second


def long_table(*arguments, column="model", **more):
    first, second = whole_files(*arguments, **more)
    return long(column, ridge=first, mine=second)


JOINS = {
    "a truth file": submissions({"price": amount}, "prediction"),
    "a truth file by another name": submissions({"price": amount}, "prediction", truth_name="houses.csv"),
    "Kaggle": submissions({"SalePrice": amount}, "SalePrice", truth_name="solution.csv"),
    "Kaggle with usage": submissions(
        {"target": amount, "Usage": kinds.pick("Public", "Private")}, "target", None, "solution.csv"
    ),
    "y_test": submissions({"y": amount}, "y", truth_name="y_test.csv"),
    "a test set with features": submissions(
        {"estimated_tax": kinds.noise(), "cost": amount}, "cost", truth_name="test.csv"
    ),
    "a column that says actual": submissions({"actual": amount}, "target", truth_name="march.csv"),
    "a column called score": submissions({"score": amount}, "score"),
    "any column name": submissions({"kwh": amount}, "value"),
    "two key columns": submissions({"sales": amount}, "forecast", SERIES),
    "a key with no usual name": submissions({"gdp": amount}, "forecast", {"country": IDS}),
    "a key of a name and a year": submissions(
        {"gdp": amount}, "forecast", {"country": IDS[row % 5], "year": 1990 + row // 5}
    ),
    "each file has the truth": pair(*whole_files("y_true", {"id": IDS})),
    "each file has an unnamed truth": pair(*whole_files("kwh", {"id": IDS}, age=kinds.whole(1, 90))),
    "each file has a bare output": pair(*whole_files("target", {"id": IDS}, "out")),
    "identical truths without ids": pair(*whole_files("actual", {})),
    "identical unnamed truths without ids": pair(*whole_files("kwh", {})),
    "truths that identify the rows": pair(frame(y=amount, pred=near), shuffled(frame(y=amount, pred=far))),
    "only one file has the truth": pair(frame(id=IDS, y=amount, pred=near), shuffled(frame(id=IDS, pred=far))),
    "a long table": long_table("y", {"id": IDS}),
    "a shuffled long table": shuffled(long_table("y", {"id": IDS}, region=kinds.pick("a", "b"))),
    "a long table of series": shuffled(long_table("sales", SERIES, "forecast", column="Method")),
    "a long table without ids": long_table("actual", {}),
    "a long table with an unnamed truth": long_table("kwh", {"id": IDS}, column="model_name"),
    "a long table that counts its rows": long_table("actual", {}).assign(id=range(2 * len(row))),
    "a long table with bounds and errors": long_table("y", {"id": IDS})
    .eval("error = y - pred")
    .eval("lower = pred - 9"),
    "a shuffled long table without ids": shuffled(long_table("y", {})),
    "a long table with any name for its column": long_table("y", {"id": IDS}, column="who"),
    "a long table with an id in each split": long_table(
        "y", {"part": kinds.named(row // 75, "a", "b"), "id": row % 75}
    ),
    "melted": frame(id=IDS, y=amount, ridge=near, mine=far).melt(["id", "y"]),
    "melted with the truth": frame(date=kinds.days, actual=amount, ridge=near, mine=far).melt("date", var_name="model"),
    "a long table and a truth file": {
        "all.csv": long(ridge=frame(id=IDS, pred=near), mine=frame(id=IDS, pred=far)),
        "truth.csv": shuffled(frame(id=IDS, y=amount)),
    },
}


@pytest.mark.parametrize("name", JOINS)
def test_a_clean_join_is_on_the_receipt_but_has_no_notes(name):
    found = read(JOINS[name])
    assert_amounts(found, ridge=near, mine=far)
    assert notes(found) == ""
    assert any("matched" in entry.note for entry in found.receipt)

    mapping = columns_by_model(found)
    columns = [column for own in mapping.values() for column in own]
    for models in (mapping, columns, list(mapping)):
        assert_amounts(read(JOINS[name], models=models, actual=found.actual_name), ridge=near, mine=far)
    assert_amounts(read(JOINS[name], models=["mine"]), mine=far)


def test_the_header_that_models_share_chooses_them_all():
    assert_amounts(read(JOINS["a long table"], actual="y", models=["pred"]), ridge=near, mine=far)


def test_ids_match_however_they_are_written():
    files = {
        "truth.csv": frame(PassengerId=row, y=amount),
        "a.csv": shuffled(frame(passenger_id=[f"{number:05}" for number in row], pred_a=near)),
        "b.csv": shuffled(frame(row_id=row * 1.0, pred_b=far)),
    }
    assert_amounts(read(files), pred_a=near, pred_b=far)


def test_dates_match_however_they_are_written():
    spelled = pd.to_datetime(kinds.days).strftime("%d/%m/%Y")
    files = {"actuals.csv": frame(date=kinds.days, y=amount), "f.csv": shuffled(frame(Date=spelled, forecast=near))}
    assert_amounts(read(files), forecast=near)


def test_files_of_one_name_are_named_after_their_folders(tmp_path):
    for name, values in (("ridge", near), ("mine", far)):
        (tmp_path / name).mkdir()
        frame(id=IDS, y=amount, pred=values).to_csv(tmp_path / name / "out.csv", index=False)
    found = [Source.of(tmp_path / name / "out.csv") for name in ("ridge", "mine")]
    assert_amounts(read(found), ridge=near, mine=far)


def test_two_files_of_the_same_shape_are_a_question():
    files = {"march.csv": frame(id=IDS, target=near), "april.csv": frame(id=IDS, target=amount)}
    for options in ({}, {"actual": "target"}):
        error = refusal(files, **options)
        assert (error.option, error.choices) == ("truth_file", ("march", "april"))
    for chosen in ("april", "april.csv", "some/folder/april.csv"):
        assert_amounts(read(files, truth_file=chosen), march=near)


def test_a_columns_name_outweighs_its_files():
    assert_amounts(read({"solution.csv": frame(id=IDS, pred=near), "test.csv": frame(id=IDS, kwh=amount)}), pred=near)
    assert_amounts(read({"labels.csv": frame(id=IDS, label=near), "b.csv": frame(id=IDS, actual=amount)}), label=near)


def test_position_is_never_assumed():
    files = {"truth.csv": frame(y=amount).to_csv(), "model.csv": frame(pred=near).to_csv()}
    error = refusal(files)
    assert (error.option, error.choices) == ("join", ("position",))
    assert_amounts(read(files, join="position"), pred=near)
    assert "150 and 149 rows" in str(refusal({**files, "model.csv": frame(pred=near[1:])}, join="position"))


def test_an_index_that_was_reset_is_no_id():
    files = {"truth.csv": shuffled(frame(y=amount)).to_csv(), "model.csv": frame(pred=near).to_csv()}
    assert refusal(files).option == "join"


def test_a_saved_index_that_picks_rows_is_an_id():
    data = read({"truth.csv": frame(y=amount).to_csv(), "model.csv": shuffled(frame(pred=near))[:100].to_csv()})
    np.testing.assert_array_equal(data.models[0].predicted, near[data.rows])
    assert len(data) == 100


def test_each_unmatched_id_is_reported_once():
    files = {"truth.csv": frame(id=IDS, y=amount)[1:], "ridge.csv": frame(id=IDS, pred=near)[:-4]}
    data = read(files)
    assert len(data) == 145
    assert notes(data).split("\n") == [
        "1 row was left out of ridge for having no match in truth: id “r000” (line 2).",
        "4 rows were left out of truth.csv for having no match in ridge.csv: id “r146”, “r147”, “r148” and 1 more "
        "(lines 147, 148, 149 and 150).",
    ]
    assert not any(entry.serious for entry in data.receipt)


def test_a_poor_match_stands_above_the_answer():
    data = read({"truth.csv": frame(id=IDS, y=amount), "ridge.csv": frame(id=IDS, pred=near)[:99]})
    assert [entry.note[:21] for entry in data.receipt if entry.serious] == ["51 rows were left out"]


def test_training_rows_need_no_prediction():
    truth = frame(id=IDS, y=amount, split=np.where(row < 100, "train", "test"))
    data = read({"truth.csv": truth, "ridge.csv": frame(id=IDS, pred=near)[100:]})
    assert len(data) == 50
    assert "no match" not in notes(data)


def test_ids_that_repeat_or_never_match_are_refused():
    truth, model = frame(id=IDS, y=amount), frame(id=IDS, pred=near)
    repeated = refusal({"truth.csv": truth, "ridge.csv": pd.concat([model, model[3:4]])})
    assert "ridge.csv: the id r003 occurs more than once (lines 5 and 152" in str(repeated)
    assert "No id of ridge" in str(refusal({"truth.csv": truth, "ridge.csv": model.assign(id=row)}))


def test_a_named_id_column_is_used():
    files = {"truth.csv": frame(id=row, ref=row * 7, y=amount), "m.csv": frame(id=row[::-1], ref=row * 7, pred=near)}
    assert_amounts(read(files, id="ref"), pred=near)


@pytest.mark.parametrize("truth", ["y", "kwh"])
def test_truths_that_disagree_are_left_out_or_refused(truth):
    first, second = whole_files(truth, {"id": IDS})
    second.loc[[3, 8], truth] += 5
    data = read(pair(first, second))
    assert (len(data), data.rows_read) == (148, 150)
    assert [entry.lines.tolist() for entry in data.receipt if entry.serious] == [[5, 10]]
    assert "disagree" in str(refusal(pair(first, second.assign(id=IDS))))


def test_a_file_of_features_adds_no_model_but_its_groups():
    files = {"scored.csv": frame(id=IDS, y=amount, pred=near), "more.csv": frame(id=IDS, age=code, patient_id=row // 5)}
    data = read(files)
    assert_amounts(data, pred=near)
    assert data.group.name == "patient_id"


CLASSIFIERS = {
    "a label and a score in each": pair(
        frame(id=IDS, y=flag, pred=called, prob=chance), shuffled(frame(id=IDS, y=flag, pred=called2, prob=chance2))
    ),
    "a label in only one": pair(frame(id=IDS, y=flag, pred=called, prob=chance), frame(id=IDS, y=flag, prob=chance2)),
    "long": long(
        ridge=frame(id=IDS, y=flag, pred=called, p0=1 - chance, p1=chance),
        mine=frame(id=IDS, y=flag, pred=called2, p0=1 - chance2, p1=chance2),
    ),
    "Kaggle": {
        "solution.csv": frame(id=IDS, target=flag),
        **pair(frame(id=IDS, target=chance), frame(id=IDS, target=chance2)),
    },
    "a column for each class": {
        "test.csv": frame(id=IDS, label=kinds.named(flag, "no", "yes")),
        **pair(frame(id=IDS, no=1 - chance, yes=chance), frame(id=IDS, no=1 - chance2, yes=chance2)),
    },
    "predictions called label": {
        "truth.csv": frame(id=IDS, label=flag),
        **pair(frame(id=IDS, label=called, prob=chance), frame(id=IDS, label=called2, prob=chance2)),
    },
    "a pipeline's label and confidence": {
        "truth.csv": frame(id=IDS, label=flag),
        **pair(*(frame(id=IDS, label=(p >= 0.5) * 1, score=np.maximum(p, 1 - p)) for p in (chance, chance2))),
    },
    "the truth again, called label": {
        "truth.csv": frame(id=IDS, label=flag),
        **pair(frame(id=IDS, label=flag, prob=chance), frame(id=IDS, label=flag, prob=chance2)),
    },
}


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_each_part_is_one_classifier(name):
    found = read(CLASSIFIERS[name])
    mapping = columns_by_model(found)
    columns = [column for own in mapping.values() for column in own]
    for data in (found, *(read(CLASSIFIERS[name], models=one) for one in (mapping, columns))):
        assert [model.name for model in data.models] == ["ridge", "mine"]
        np.testing.assert_array_equal(data.actual, flag)
        np.testing.assert_allclose([model.scores for model in data.models], [chance, chance2], atol=1e-12)


def test_two_submissions_that_agree_are_two_models():
    same = frame(id=IDS, Survived=called)
    data = read({"solution.csv": frame(id=IDS, Survived=flag, age=code), **pair(same, same)})
    assert [(model.name, model.labels.tolist()) for model in data.models] == [
        (name, called.tolist()) for name in ("ridge", "mine")
    ]


@pytest.mark.parametrize("key", [{}, {"id": IDS}, {"date": kinds.days[row // 3]}])
def test_a_cars_model_is_a_feature(key):
    cars = kinds.named(row % 3, "Golf", "Polo", "Forester")
    data = read(frame(**key, model=cars, y=amount, pred=near))
    assert_amounts(data, pred=near)
    assert notes(data) == ""


def test_models_that_predict_different_rows_are_pooled_with_a_warning():
    data = read(frame(id=IDS, model=kinds.named(row % 2, "ridge", "xgb"), y=amount, pred=near))
    assert_amounts(data, pred=near)
    assert [entry.serious for entry in data.receipt] == [True]


def test_a_long_table_of_classes_without_ids_is_a_question():
    error = refusal(long(ridge=frame(y=flag, pred=called), xgb=shuffled(frame(y=flag, pred=called2))))
    assert error.option == "join"
