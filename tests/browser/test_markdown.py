import metrics
from tests import data
from tests.browser.test_walk import csv_of


def test_the_scoreboard_copies_as_markdown(dashboard):
    frame = data.regression().rename(columns={"pred_a": 'pred "a" --> </style> 5%'})
    dashboard.page.context.grant_permissions(["clipboard-read"])
    dashboard.open()
    dashboard.upload({"in.csv": csv_of(frame)})
    dashboard.go("Scoreboard")
    dashboard.page.get_by_role("button", name="Copy as Markdown").click()
    assert dashboard.page.evaluate("navigator.clipboard.readText()") == metrics.evaluate(frame).to_markdown()
