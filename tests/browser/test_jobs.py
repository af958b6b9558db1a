"""Whole jobs, by clicks alone."""

import numpy as np
import pytest
from playwright.sync_api import expect

import metrics
from tests import data
from tests.browser.test_walk import csv_of, table_in


def test_find_a_weak_segment_download_its_rows_and_filter_by_it(dashboard):
    frame = data.with_weak_segment()
    dashboard.open()
    dashboard.upload({"sales.csv": csv_of(frame)})
    dashboard.go("Segments")
    assert "does worst where region is east and age is 5" in dashboard.text()
    rows = table_in(dashboard.download(position=1))
    expected = frame[(frame["region"] == "east") & (frame["age"] >= rows["age"].min())]
    assert rows["Line"].tolist() == (expected.index + 2).tolist()

    dashboard.click("Use as a filter")
    dashboard.go("Scoreboard")
    assert f"{len(expected)} of 4,000 rows · only region=east" in dashboard.text()
    assert metrics.evaluate(expected).verdict() in dashboard.text()
    dashboard.click("Remove the filter")
    assert metrics.evaluate(frame).verdict() in dashboard.text()


def test_a_segment_as_a_filter_keeps_the_chosen_model(dashboard):
    frame = data.with_weak_segment()
    frame["pred_rival"] = frame["predicted"] + 30
    dashboard.open()
    dashboard.upload({"sales.csv": csv_of(frame)})
    dashboard.go("Residuals")
    dashboard.pick("Model", "pred_rival")
    dashboard.go("Segments")
    dashboard.click("Use as a filter")
    dashboard.go("Residuals")
    conditions = metrics.evaluate(frame).segments().found()[0].conditions
    assert metrics.evaluate(frame, filter=conditions).residuals("pred_rival").sentence() in dashboard.text()


def test_filter_any_page_by_a_range_and_keep_the_model(dashboard):
    frame = data.regression()
    frame.loc[frame["actual"] > 100, "pred_a"] -= 10
    dashboard.open()
    dashboard.upload({"sales.csv": csv_of(frame)})
    dashboard.go("Compare")
    dashboard.click("Filter")
    dashboard.pick("Keep the rows where", "actual")
    dashboard.enter("From", 100)
    dashboard.click(f"Keep {(frame['actual'] >= 100).sum()} rows")
    assert "“pred_b” is best" in dashboard.text()
    dashboard.go("Residuals")
    assert metrics.evaluate(frame, filter="actual>=100").residuals("pred_a").sentence() in dashboard.text()


def test_choose_a_cut_when_a_miss_costs_ten_false_alarms_at_two_percent(dashboard):
    frame = data.binary(rows=2_000, decimals=3)
    positives, negatives = (frame["prob_a"][frame["actual"] == label].to_numpy() for label in (1, 0))

    def cost(cut):
        return 10 * 20 * np.mean(positives < cut) + 980 * np.mean(negatives >= cut)

    dashboard.open()
    dashboard.upload({"fraud.csv": csv_of(frame)})
    dashboard.go("Classification")
    dashboard.tab("Choose a threshold")
    dashboard.pick("Choose the threshold for", "The least cost")
    dashboard.enter("Cost of a miss", 10)
    dashboard.enter("Positives expected in use", 2)
    chosen = table_in(dashboard.download()).iloc[0]
    cut = float(chosen["Threshold"].removeprefix("Chosen: "))
    assert chosen["Cost"] == pytest.approx(min(map(cost, frame["prob_a"].unique())))
    assert chosen["Cost"] == pytest.approx(cost(cut))

    dashboard.go("Scoreboard")
    assert table_in(dashboard.download())["Recall"][0] == pytest.approx(np.mean(positives >= cut))
    dashboard.tab("Report and command")
    assert "--goal=cost --miss-cost=10 --prevalence=0.02" in dashboard.text()


def test_judge_a_weekly_demand_forecast_that_has_zeros(dashboard):
    frame = data.weekly_demand()
    dashboard.open()
    dashboard.upload({"demand.csv": csv_of(frame)})
    dashboard.go("Scoreboard")
    assert f"{abs(frame['actual'] - frame['forecast']).sum() / frame['actual'].sum():.1%}" in dashboard.text()
    assert "12 groups by “sku” and 8 periods by “week”" in dashboard.text()
    dashboard.pick("Rank by", "MAPE")
    assert f"Leaves out {(frame['actual'] == 0).sum()} rows whose actual value is 0" in dashboard.text()
    dashboard.pick("Rank by", "WMAPE")

    dashboard.go("Forecast")
    dashboard.pick("Series", "P03")
    expect(dashboard.page.locator(".gtitle").first).to_contain_text("over time: P03")
    dashboard.tab("Against the last value")
    assert "“forecast” leads “last value (one step ahead)”" in dashboard.text()
    dashboard.tab("Prediction intervals")
    assert f"{frame['actual'].between(frame['forecast_lo_80'], frame['forecast_hi_80']).mean():.1%}" in dashboard.text()


def test_save_a_report_and_open_it_with_no_network(dashboard, browser, tmp_path):
    dashboard.open("/scoreboard?sample=binary")
    verdict = dashboard.page.locator(".lead").inner_text()
    (path := tmp_path / "report.html").write_bytes(dashboard.download("Save the report"))

    with browser.new_context(offline=True) as context:
        page, troubles = context.new_page(), []
        page.on("request", lambda request: request.url.startswith("http") and troubles.append(request.url))
        page.on("pageerror", lambda error: troubles.append(error))
        page.goto(path.as_uri())
        expect(page.locator(".lead")).to_have_text(verdict)
        expect(page.locator(".chart .gtitle")).to_have_count(page.locator(".chart").count())
        assert page.locator(".chart").count() >= 5
        assert troubles == []
