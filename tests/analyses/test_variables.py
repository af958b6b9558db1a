"""Which rows a description covers, against pandas."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import metrics
from tests import data


@pytest.fixture
def frame():
    found = data.regression().rename(columns={"w": "size"}).assign(region=["north", "south", "south"] * 100)
    found.loc[::4, "pred_a"] = np.nan
    found.loc[::7, "actual"] = np.nan
    return found


@pytest.mark.parametrize("conditions", [None, ["region=south"]])
def test_a_column_is_described_on_all_its_rows_that_meet_the_filter(frame, conditions):
    variables = metrics.evaluate(frame, filter=conditions).variables()
    rows = frame[frame["region"] == "south"] if conditions else frame
    for name in ("actual", "pred_a", "size"):
        found = variables.describe(name).to_dict()
        assert (found["n"], found["missing"]) == (rows[name].count(), rows[name].isna().sum())
        assert found["mean"] == approx(rows[name].mean())
        assert f"All {len(rows)} rows" in found["notes"][0]
        assert f"including {len(rows) - len(rows.dropna())} that" in found["notes"][0]
    assert variables.describe("region").to_dict()["counts"] == rows["region"].value_counts().to_dict()
    assert variables.describe("pred_b residuals").to_dict()["n"] == len(rows.dropna())


def test_residuals_meet_a_column_row_by_row(frame):
    variables = metrics.evaluate(frame).variables()
    (correlation, _, both), _ = variables.describe("pred_a residuals").relation(variables.describe("actual"))
    assert float(correlation.text) == approx((frame["actual"] - frame["pred_a"]).corr(frame["actual"]), abs=5e-4)
    assert both.text == str(len(frame.dropna()))


def test_an_outlier_in_an_unscored_row_leads_to_its_own_row(frame):
    frame.loc[28, "size"] = 500
    found = metrics.evaluate(frame, filter=["region=south"]).variables().describe("size").outliers().to_frame()
    assert found[["Value", "size", "pred_b"]].to_numpy().tolist() == [[500, 500, frame["pred_b"][28]]]


def test_a_classifier_opens_on_its_scores_and_not_on_a_truth_of_classes():
    frame = pd.DataFrame({"actual": [0, 1, 1, 0], "prob_a": [0.1, 0.8, 0.6, 0.3], "prob_b": [0.2, 0.7, 0.4, 0.5]})
    assert metrics.evaluate(frame).variables().names("prob_b") == ["prob_b", "prob_a", "actual"]
    assert metrics.describe(frame).name == "actual"
