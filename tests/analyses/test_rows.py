"""The source rows behind a table or a download."""

import csv
import io

import pandas as pd
import pytest

import metrics
from metrics.base.escaping import for_spreadsheet
from metrics.intake.reading.source import Source
from tests import data


def downloaded(rows):
    return list(csv.DictReader(io.StringIO(for_spreadsheet(rows.to_frame()).decode("utf-8-sig"))))


@pytest.mark.parametrize(
    "cells",
    [
        ["00173", "12345", "7"],
        ["9007199254740993", "9007199254740995", "1"],
        ["-9007199254740993", "-007", "1"],
        ["+442079460000", "+15550100", "+3"],
        ["12E3", "40E1", "7"],
        ["1.1", "1.10", "1.2"],
        ["173", "", "5"],
        ["01.5", "02.5", "3.5"],
        ["1.25", "n/a", "3.5"],
        ["0.00012345678", "123456.789012345", "-2.5"],
    ],
    ids=lambda cells: cells[0],
)
def test_source_rows_hold_the_cells_as_written(cells):
    lines = [f"{row}.5,{row * 1.1:.2f},{cell}" for row, cell in enumerate(cells * 4)]
    source = Source("codes.csv", "\n".join(["actual,predicted,note", *lines]).encode())
    result = metrics.evaluate(source, "actual", ["predicted"])
    rows = downloaded(result.residuals().worst_rows())
    assert {int(row["Line"]): row["note"] for row in rows} == dict(enumerate(cells * 4, 2))
    report = metrics.report_html(result, ["codes.csv"], include_rows=True)
    assert [cell for cell in cells if f"<td>{cell}</td>" not in report] == []


def test_amounts_stay_numbers_so_that_a_table_sorts_them():
    source = Source("amounts.csv", b"actual,predicted\n9.50,10\n100.25,90\n2.00,3\n")
    frame = metrics.evaluate(source).residuals().worst_rows().to_frame()
    pd.testing.assert_series_equal(frame["actual"], pd.Series([100.25, 2, 9.5], name="actual"))


@pytest.mark.parametrize("conditions", [None, ["w>1"]])
def test_worst_rows_hold_a_miss_where_another_model_is_blank(conditions):
    frame = data.regression()
    frame.loc[::5, "pred_b"] = frame.loc[::11, "pred_a"] = None
    rows = (frame[frame["w"] > 1] if conditions else frame).dropna(subset="pred_a")
    expected = rows.loc[(rows["actual"] - rows["pred_a"]).abs().sort_values(ascending=False).index]
    found = metrics.evaluate(frame, filter=conditions).residuals("pred_a").worst_rows().to_frame()
    assert found["Residual"].tolist() == (expected["actual"] - expected["pred_a"]).tolist()
    assert found["actual"].tolist() == expected["actual"].tolist()
    assert (found["Scored"] == "yes").tolist() == expected["pred_b"].notna().tolist()


def test_so_do_a_classifiers_mistakes():
    frame = data.binary()
    frame.loc[::5, "prob_b"] = None
    found = metrics.evaluate(frame, threshold=0.3).classification("prob_a").mistakes().to_frame()
    wrong = frame[(frame["prob_a"] >= 0.3) != frame["actual"]]
    assert sorted(found["w"]) == sorted(wrong["w"])
    assert (found["prob_a"] - found["actual"]).abs().round(9).is_monotonic_decreasing
