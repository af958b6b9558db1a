"""Several targets, by clicks alone."""

import metrics
from tests.browser.test_walk import csv_of
from tests.intake.test_targets import MIXED


def test_open_the_second_of_three_targets(dashboard):
    verdicts = {name: one.verdict() for name, one in metrics.evaluate(MIXED).targets().items()}
    dashboard.open()
    dashboard.upload({"plant.csv": csv_of(MIXED)})
    dashboard.go("Scoreboard")
    assert "leads on 3 of 3 targets" in dashboard.text()
    assert verdicts["water"] in dashboard.text()

    dashboard.pick("Target", "churn")
    assert verdicts["churn"] in dashboard.text()
    assert verdicts["water"] not in dashboard.text()
    dashboard.go("Classification")
    assert "target: churn · positive: leave" in dashboard.text()
