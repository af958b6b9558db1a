"""Edits to the table of columns, one after another, as the Upload page makes them."""

import pandas as pd
import pytest

from metrics import InputError
from metrics.analyses.column_table import ColumnTable
from metrics.intake.dataset import Dataset
from metrics.settings import Settings
from metrics.workspace import Workspace
from pages.shared.session import Visit
from pages.shared.store import STORE, Work
from tests.intake.files import columns_by_model, sources
from tests.intake.kinds import KINDS, amount, days, far, near, poor, row, stars

TABLE = pd.DataFrame({"id": row, "kwh": amount, "ridge": near, "forest": far, "target": poor, "n": stars})


def visit_of(content, settings=None):
    work = Work(Workspace(Dataset(sources(content))), "", settings or Settings(), "browser")
    return Visit(STORE.add(work, "tab"), "tab")


def edit(visit, column, field, value):
    proposal = visit.workspace.dataset.proposal(visit.applied())
    table = ColumnTable(proposal.table, proposal.spec)
    visit.change(**table.edit(visit.settings, list(table.to_frame()["Column"]).index(column), field, value))
    return visit.evaluation()


def test_choices_survive_further_choices():
    visit = visit_of(TABLE)
    edit(visit, "ridge", "Model", "Ours")
    edit(visit, "forest", "Role", "hidden")
    edit(visit, "kwh", "Role", "truth")
    visit.change_for_model("predictors", "Ours", 4)
    result = edit(visit, "n", "Role", "prediction")
    assert (result.data.actual_name, result.names) == ("kwh", ["Ours", "n"])
    edit(visit, "ridge", "Role", "hidden")
    edit(visit, "ridge", "Role", "prediction")
    assert edit(visit, "ridge", "Model", "Best").settings.predictors == (("Best", 4),)


def test_choices_survive_a_file_whose_columns_have_the_same_names():
    first = {"a.csv": TABLE.rename(columns={"ridge": "pred"}).drop(columns="forest")}
    visit = visit_of(first)
    edit(visit, "kwh", "Role", "truth")
    edit(visit, "pred", "Model", "Ours")
    result = visit_of(first | {"b.csv": pd.DataFrame({"id": row, "pred": far})}, visit.settings).evaluation()
    assert (result.data.actual_name, columns_by_model(result.data)) == ("kwh", {"Ours": ["a: pred"], "b": ["b: pred"]})


def test_a_model_of_several_columns_is_hidden_renamed_parted_and_joined_by_one_edit():
    visit = visit_of(KINDS["two classifiers"].frame)
    assert edit(visit, "rf_proba", "Role", "hidden").names == ["lr"]
    assert columns_by_model(edit(visit, "rf_pred", "Role", "prediction").data)["rf"] == ["rf_pred", "rf_proba"]
    assert edit(visit, "lr_proba", "Model", "Logistic").names == ["Logistic", "rf"]
    assert edit(visit, "lr_proba", "Model", "").names == ["Logistic", "lr_proba", "rf"]
    assert columns_by_model(edit(visit, "lr_proba", "Model", "Logistic").data)["Logistic"] == ["lr_pred", "lr_proba"]


@pytest.mark.parametrize("role", ["weight", "group", "time"])
def test_a_role_is_given_and_taken_away(role):
    visit = visit_of(TABLE[["kwh", "ridge", "n"]])
    assert getattr(edit(visit, "n", "Role", role).data, role).name == "n"
    assert getattr(edit(visit, "n", "Role", "feature").data, role) is None


def test_a_class_is_swapped_with_the_column_that_had_it():
    visit = visit_of(KINDS["predict_proba without names"].frame)
    before = visit.evaluation().data.models[0].scores
    assert edit(visit, "0", "Class", "1").data.models[0].scores == pytest.approx(1 - before)


def test_any_two_columns_can_bound_a_model():
    visit = visit_of(pd.DataFrame({"y": amount, "pred": near, "a": near - 300, "b": near + 300}))
    edit(visit, "a", "Role", "lower")
    assert "100%" in edit(visit, "b", "Role", "upper").coverage().sentence("pred")


def test_a_long_table_can_be_pooled_and_parted_again():
    visit = visit_of(pd.concat([pd.DataFrame({"y": amount, "pred": near, "model": name}) for name in ("rf", "xgb")]))
    edit(visit, "rf: pred", "Model", "Forest")
    assert edit(visit, "model", "Role", "feature").names == ["pred"]
    assert edit(visit, "model", "Role", "model_name").names == ["Forest", "xgb"]


def test_taking_the_truth_away_asks_for_another_and_can_be_undone():
    visit = visit_of(pd.DataFrame({"actual": amount, "pred": far, "vendor": near}))
    for role in ("feature", "weight"):
        with pytest.raises(InputError, match="Which one holds the actual values"):
            edit(visit, "actual", "Role", role)
        visit.undo()
        assert (visit.evaluation().data.actual_name, visit.evaluation().data.weight) == ("actual", None)


def test_trying_a_role_on_another_column_leaves_the_found_one_to_return():
    visit = visit_of(pd.DataFrame({"date": days, "n": stars, "y": amount, "pred": near}))
    assert [edit(visit, "n", "Role", role).data.time.name for role in ("time", "feature")] == ["n", "date"]
    assert edit(visit, "date", "Role", "feature").data.time is None


def test_one_number_for_every_model_stays_with_the_others_when_one_is_changed():
    visit = visit_of(TABLE[["kwh", "ridge", "forest"]], Settings().changed(actual="kwh", predictors=3))
    visit.change_for_model("predictors", "ridge", 5)
    assert dict(visit.settings.predictors) == {"ridge": 5, "forest": 3}
