"""Awkward files, and the questions that they raise."""

import pandas as pd
from playwright.sync_api import expect

from metrics.samples import SAMPLES
from tests import data
from tests.browser.test_walk import csv_of, table_in
from tests.intake.kinds import amount, far, near, row


def test_an_unreadable_file_leaves_the_loaded_data_alone(dashboard):
    dashboard.open()
    dashboard.upload({"good.csv": csv_of(data.regression())})
    dashboard.upload({"bad.csv": 'actual,pred\n1,2\n"3,4\n5,6\n'})
    assert "line 3 opens a quote" in dashboard.text()
    assert "good.csv is ready" in dashboard.text()
    dashboard.click("Clear")
    assert "Drop in a file" in dashboard.text()


def test_when_detection_fails_the_table_stays_with_its_pickers(dashboard):
    dashboard.open()
    dashboard.upload({"odd.csv": csv_of(data.regression().set_axis(["alpha", "beta", "gamma", "w"], axis=1))})
    assert "no column is clearly the truth" in dashboard.text()
    expect(dashboard.page.locator("[data-testid=stDataFrame]")).to_be_visible()
    dashboard.go("Distribution")
    assert "The distribution of “alpha”" in dashboard.text()
    dashboard.go("Upload")
    dashboard.pick("Truth column", "alpha")
    assert "odd.csv is ready: 2 models" in dashboard.text()


def test_an_ambiguous_number_raises_one_question_and_lands_on_the_receipt(dashboard):
    dashboard.open()
    dashboard.upload({"sales.csv": "actual;forecast\n1,234;1,200\n2,500;2,450\n3,100;#N/A\n4,700;4,820\n"})
    assert "Which is the decimal mark?" in dashboard.text()
    dashboard.pick("Decimal mark", "A comma: 1.234,5")
    dashboard.tab("Receipt")
    receipt = table_in(dashboard.download())
    assert receipt.query("Action == 'left out'")["Line"].tolist() == [4]
    assert receipt.query("Written == '1,234'")["Read as"].tolist() == [1.234]


def test_models_can_be_renamed_hidden_and_brought_back(dashboard):
    dashboard.open("/scoreboard?sample=regression")
    dashboard.tab("Adjusted R²")
    dashboard.enter("Predictors of `linear`", 10)
    dashboard.go("Upload")
    dashboard.edit_column("linear", "Model", "Least squares")
    dashboard.edit_column("knn", "Role", "Hidden model")
    expect(dashboard.page.locator(".lead")).to_contain_text("2 models")
    dashboard.go("Scoreboard")
    assert "“Least squares” is best" in dashboard.text()
    adjusted = data.values(SAMPLES["regression"].source(), "linear", predictors=10)["adjusted_r2"]
    assert f"{adjusted:.3f}" in dashboard.text()  # from the count that it had under the old name
    assert "knn" not in dashboard.text()
    dashboard.go("Upload")
    dashboard.edit_column("knn", "Role", "Prediction")
    expect(dashboard.page.locator(".lead")).to_contain_text("3 models")


def test_pasted_cells_and_added_files(dashboard):
    dashboard.open()
    dashboard.tab("Paste cells")
    dashboard.page.get_by_role("textbox").fill("id\tactual\nk1\t10.5\nk2\t20\nk3\t30\n")
    dashboard.click("Use these cells")
    dashboard.tab("Other data")
    added = {"name": "ridge.csv", "mimeType": "text/csv", "buffer": b"id,prediction\nk3,33\nk1,11.5\nk2,22\n"}
    dashboard.picker(adds=True).set_input_files(added)
    expect(dashboard.page.locator(".lead")).to_contain_text("1 model on 3 rows")
    dashboard.go("Scoreboard")
    assert table_in(dashboard.download())["MAE"][0] == 2


def test_a_doubt_stands_on_every_page_until_its_button_settles_it(dashboard):
    dashboard.open()
    dashboard.upload({"logs.csv": csv_of(pd.DataFrame({"y": amount, "pred": far, "**vendor**": near}))})
    dashboard.go("Compare")
    expect(dashboard.page.get_by_role("alert")).to_contain_text("**vendor** is scored as a model")
    dashboard.go("Scoreboard")
    dashboard.click("It is a feature")
    expect(dashboard.page.get_by_role("alert")).to_have_count(0)
    assert "vendor" not in dashboard.page.locator(".lead").inner_text()


def test_choices_survive_a_new_truth_and_an_added_file_and_clear_forgets_a_question(dashboard):
    dashboard.open()
    dashboard.upload({"a.csv": csv_of(pd.DataFrame({"id": row, "kwh": amount, "ridge": near, "target": far + 9}))})
    dashboard.edit_column("ridge", "Model", "Ours")
    dashboard.pick("Truth column", "kwh")
    dashboard.tab("Other data")
    added = csv_of(pd.DataFrame({"id": row, "xgboost": far})).encode()
    dashboard.picker(adds=True).set_input_files({"name": "b.csv", "mimeType": "text/csv", "buffer": added})
    expect(dashboard.page.locator(".lead")).to_contain_text("2 models")
    dashboard.go("Scoreboard")
    assert "truth: kwh" in dashboard.text()
    assert "“Ours” is best" in dashboard.text()
    dashboard.go("Upload")
    dashboard.click("Remove a file")
    dashboard.click("b.csv")
    assert "a.csv · regression · truth: kwh" in dashboard.text()
    dashboard.upload({"ragged.csv": "actual,pred\n10,11\n20,22\n30,33,x\n40,44\n"})
    assert "more cells" in dashboard.text()
    dashboard.click("Clear")
    assert "more cells" not in dashboard.text()


def test_rows_are_left_out_and_restored(dashboard):
    dashboard.open()
    dashboard.upload(
        {"sums.csv": "town,y,pred\nBern,10.5,11\nLyon,20,18.25\nKiel,30,33\nGent,41,40\nSum,101.5,102.25\n"}
    )
    dashboard.tab("Rows")
    assert "on 4 rows" in dashboard.text()
    dashboard.pick("Lines to restore", "6")
    assert "on 5 rows" in dashboard.text()
    dashboard.page.keyboard.press("Escape")
    dashboard.enter("Lines to leave out", "2,3")
    assert "on 3 rows" in dashboard.text()
