"""Monitoring and fairness, by clicks alone."""

from tests.analyses.test_breakdown import applicants, year
from tests.browser.test_walk import csv_of


def test_find_the_month_that_drifted(dashboard):
    dashboard.open()
    dashboard.upload({"loans.csv": csv_of(year(rows=370, shift=1, is_daily=True))})
    dashboard.go("Scoreboard")
    assert "Changed over time" in dashboard.text()

    with dashboard.rerunning():
        dashboard.page.locator(".st-key-show-changed_over_time button").first.click()
    dashboard.page.get_by_text("against Jan 2026").wait_for()
    assert "changed. In “Dec 2026”, its mean prediction" in dashboard.text()


def test_read_the_ratio_of_selection_rates(dashboard):
    frame = applicants()
    rates = (frame["prob_a"] >= 0.5).groupby(frame["origin"]).mean()
    dashboard.open()
    dashboard.upload({"applicants.csv": csv_of(frame)})
    dashboard.go("Segments")
    dashboard.tab("By column")
    gap = dashboard.page.locator("tr", has=dashboard.page.locator("th[scope=row]", has_text="Selection rate"))
    assert "north" in gap.inner_text() and f"{rates.min() / rates.max():.3f}" in gap.inner_text()
