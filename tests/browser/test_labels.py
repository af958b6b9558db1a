"""Several labels at once, by clicks alone."""

import metrics
from tests import data
from tests.browser.test_walk import csv_of, table_in


def test_read_the_table_by_label_and_open_one_label(dashboard):
    frame = data.multilabel()
    dashboard.open()
    dashboard.upload({"tags.csv": csv_of(frame)})
    dashboard.go("Classification")
    assert sorted(table_in(dashboard.download())["Label"]) == ["art", "law", "sport"]
    dashboard.pick("Label", "law")
    assert metrics.evaluate(frame, target="law").classification().sentence() in dashboard.text()
    assert "Choose a threshold" in dashboard.tabs()
    dashboard.pick("Label", "All labels")
    assert "By label" in dashboard.tabs()
