"""A visitor's way through the pages."""

import io
import struct

import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn import metrics as sk

import metrics
from metrics.samples import SAMPLES
from tests import data

RESULT_PAGES = ["Scoreboard", "Compare", "Residuals", "Forecast", "Classification", "Distribution", "Segments"]


def csv_of(frame):
    return frame.to_csv(index=False)


def table_in(download):
    return pd.read_csv(io.BytesIO(download))


def test_an_upload_is_scored_on_every_page_and_nothing_leaves_the_machine(dashboard):
    frame = data.regression()
    dashboard.open()
    dashboard.upload({"houses.csv": csv_of(frame)})
    assert "houses.csv is ready: 2 models on 300 rows" in dashboard.text()

    dashboard.click("See the scoreboard")
    assert metrics.evaluate(frame).verdict() in dashboard.text()
    assert table_in(dashboard.download())["MAE"][0] == pytest.approx(
        sk.mean_absolute_error(frame["actual"], frame["pred_a"])
    )
    dashboard.pick("Rank by", "MAE")

    dashboard.go("Residuals")
    dashboard.pick("Model", "pred_b")
    dashboard.tab("Worst rows")
    assert table_in(dashboard.download())["Line"][0] == abs(frame["actual"] - frame["pred_b"]).idxmax() + 2

    dashboard.go("Classification")
    assert "does not fit these data" in dashboard.text()
    dashboard.go("Distribution")
    assert "The distribution of “pred_b residuals”" in dashboard.text()
    dashboard.go("Compare")
    assert "Its MAE is" in dashboard.text()
    dashboard.go("Residuals")
    assert "Largest misses first" in dashboard.text()
    expect(dashboard.page.get_by_role("combobox", name="Model")).to_have_value("pred_b")

    dashboard.go("Upload")
    dashboard.upload({"other.csv": csv_of(data.regression(1))})
    dashboard.go("Scoreboard")
    assert metrics.evaluate(data.regression(1)).verdict() in dashboard.text()
    assert [url for url in dashboard.requests if not url.startswith((dashboard.address, "data:", "blob:"))] == []


def test_the_threshold_moves_matrix_rates_and_scoreboard_and_a_cell_leads_to_its_rows(dashboard):
    frame = data.binary()
    dashboard.open()
    dashboard.upload({"churn.csv": csv_of(frame)})
    dashboard.go("Classification")
    with dashboard.rerunning():
        dashboard.page.get_by_role("slider").press("PageDown")
    expect(dashboard.page.locator(".lead")).to_contain_text("At a threshold of 0.4,")
    called = frame["prob_a"] >= 0.4
    recall = f"{sk.recall_score(frame['actual'], called):.1%}"
    assert recall in dashboard.text()

    cell = dashboard.page.locator(".textpoint", has_text="false alarms").bounding_box()
    dashboard.page.mouse.click(cell["x"] + cell["width"] / 2, cell["y"] + cell["height"] / 2, delay=50)
    expect(dashboard.page.get_by_text("Actually 0, predicted 1")).to_be_visible()
    assert (
        table_in(dashboard.download())["Line"].tolist() == (frame.index[called & (frame["actual"] == 0)] + 2).tolist()
    )

    dashboard.go("Scoreboard")
    assert recall in dashboard.text()
    dashboard.click("Swap positive class")
    assert "positive: 0" in dashboard.text()
    assert table_in(dashboard.download())["AUC"][0] == pytest.approx(sk.roc_auc_score(frame["actual"], frame["prob_a"]))


@pytest.mark.parametrize("key", ["multiclass", "backtest", "folds"])  # test_privacy.py walks the plainer kinds
def test_every_tab_of_every_page_draws(dashboard, key):
    dashboard.open(f"/scoreboard?sample={key}")
    for page in [*RESULT_PAGES, "Upload"]:
        dashboard.go(page)
        assert f"sample={key}" in dashboard.page.url
        for name in dashboard.tabs()[1:]:
            dashboard.tab(name)
            assert SAMPLES[key].title in dashboard.text()


def test_a_chart_saves_as_a_png(dashboard):
    dashboard.open("/residuals?sample=regression")
    dashboard.page.locator(".js-plotly-plot").hover()
    with dashboard.page.expect_download() as arriving:
        dashboard.page.locator(".modebar-btn[data-title*='Download']").click()
    assert arriving.value.suggested_filename == "residuals-of-linear.png"
    assert struct.unpack(">4sxxxxxxxxxxxxI", arriving.value.path().read_bytes()[:20]) >= (b"\x89PNG", 1_000)
    expect(dashboard.page.locator(".gtitle")).to_contain_text("Residuals of linear")


def test_a_finding_leads_to_its_chart(dashboard):
    dashboard.open("/scoreboard?sample=regression")
    dashboard.click("Show me")
    expect(dashboard.page.locator(".gtitle")).to_contain_text("linear: size of the error by level")


def test_a_box_on_a_density_takes_every_row_inside_it(dashboard):
    dashboard.open()
    dashboard.upload({"large.csv": csv_of(data.regression(rows=20_000))})
    dashboard.go("Residuals")
    area = dashboard.page.locator(".nsewdrag").first.bounding_box()
    dashboard.page.mouse.move(area["x"] + 0.2 * area["width"], area["y"] + 0.3 * area["height"])
    dashboard.page.mouse.down()
    dashboard.page.mouse.move(area["x"] + 0.8 * area["width"], area["y"] + 0.7 * area["height"], steps=5)
    dashboard.page.mouse.up()
    expect(dashboard.page.get_by_text("Selected:")).to_be_visible()
    rows = table_in(dashboard.download())
    assert len(rows) > 5_000
    assert rows["Residual"].abs().max() < 30
