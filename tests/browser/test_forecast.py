import numpy as np
from playwright.sync_api import expect

import metrics
from harness import backtests, ranges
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


def test_no_table_of_a_report_is_cut_off_on_a_phone(browser):
    result = metrics.evaluate(ranges.backtest(np.random.default_rng(0), 3, 12, 3))
    report = metrics.report_html(result, ["backtest.csv"], include_rows=True)
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.set_content(report[: report.index("</script>", report.index("cloneNode"))] + "</script>")  # without Plotly
    assert page.locator(".figures").evaluate_all("boxes => boxes.every(box => box.scrollWidth <= box.clientWidth)")
    headings = page.locator(".figures").first.locator("thead th:not(:first-child)")
    assert headings.count() == len(result.scoreboard().table().headings)
    page.close()
