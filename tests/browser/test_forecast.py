import numpy as np
from playwright.sync_api import expect

from harness import backtests
from tests.browser.test_walk import csv_of


def test_find_the_horizon_at_which_the_leader_stops_winning_and_open_its_worst_series(dashboard):
    dashboard.open()
    dashboard.upload({"backtest.csv": csv_of(backtests.fading(np.random.default_rng(0)))})
    dashboard.go("Forecast")
    dashboard.pick("Series", "S0")
    dashboard.tab("Error by horizon")
    assert "“ets” beats the last value up to horizon 3, and stops beating it at horizon 4" in dashboard.text()

    dashboard.tab("Series")
    table = dashboard.page.locator("[data-testid=stDataFrame]")
    expect(table.locator("td").first).to_have_text("S3")
    with dashboard.rerunning():
        table.click(position={"x": 40, "y": 50})
    expect(dashboard.page.locator(".gtitle").first).to_contain_text("Actual and ets over time: S3")
