"""Awkward files, and the questions that they raise."""

from playwright.sync_api import expect

from metrics.samples import SAMPLES
from tests import data
from tests.browser.test_walk import csv_of, table_in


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
    assert "The distribution of alpha" in dashboard.text()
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
    dashboard.tab("Rename or hide models")
    dashboard.enter("Name of `linear`", "Least squares")
    dashboard.page.get_by_text("Show", exact=True).nth(1).click()
    expect(dashboard.page.locator(".lead")).to_contain_text("2 models")
    dashboard.go("Scoreboard")
    assert "Least squares has the lowest RMSE" in dashboard.text()
    adjusted = data.values(SAMPLES["regression"].source(), "linear", predictors=10)["adjusted_r2"]
    assert f"{adjusted:.3f}" in dashboard.text()  # from the count that it had under the old name
    assert "knn" not in dashboard.text()
    dashboard.go("Upload")
    dashboard.page.get_by_text("Show", exact=True).nth(1).click()
    expect(dashboard.page.locator(".lead")).to_contain_text("3 models")


def test_pasted_cells_and_added_files(dashboard):
    dashboard.open()
    dashboard.tab("Paste cells")
    dashboard.page.get_by_role("textbox").fill("id\tactual\nk1\t10.5\nk2\t20\nk3\t30\n")
    dashboard.click("Use these cells")
    dashboard.tab("Other data")
    added = {"name": "ridge.csv", "mimeType": "text/csv", "buffer": b"id,prediction\nk3,33\nk1,11.5\nk2,22\n"}
    dashboard.page.locator("input[type=file]").nth(1).set_input_files(added)
    expect(dashboard.page.locator(".lead")).to_contain_text("1 model on 3 rows")
    dashboard.go("Scoreboard")
    assert "misses by 2.00 on average" in dashboard.text()
