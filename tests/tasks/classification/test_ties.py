"""Rows that stand exactly at the threshold, against whole-number arithmetic."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

import metrics
from tests import data

POINTS = np.repeat(np.arange(101), 2)
ACTUAL = np.tile([0, 1], 101)


@pytest.mark.parametrize(("written", "scale"), [(POINTS / 100, "as_written"), (POINTS, "percent")])
def test_swapping_the_positive_class_keeps_the_rows_at_the_threshold(written, scale):
    frame = pd.DataFrame({"actual": ACTUAL, "p_1": written})
    options = {"actual": "actual", "models": ["p_1"], "task": "binary", "positive": "0", "scale_of": {"p_1": scale}}
    for cut in (7, 10, 20, 45, 66, 68, 93):
        found = data.values(frame, threshold=cut / 100, **options)
        assert found["tp"] == np.count_nonzero((cut <= 100 - POINTS) & (ACTUAL == 0)), cut


def test_a_confidence_in_the_other_class_keeps_them_too():
    frame = pd.DataFrame({"actual": [1, 0] * 10, "label": [0, 0, 1, 1] * 5, "sure": [0.9, 0.93, 0.8, 0.7] * 5})
    options = {"role_of": {"label": "prediction", "sure": "confidence"}, "model_of": {"label": "m", "sure": "m"}}
    assert data.values(frame, threshold=0.07, **options)["fp"] == 10
    assert data.values(frame, threshold=0.1, **options)["tp"] == 10


def test_swapping_makes_no_ties_of_close_scores():
    frame = pd.DataFrame({"actual": [0, 1] * 10, "p_1": [0.25 + 2**-52, 0.25 + 2**-51] * 10})
    found = data.values(frame, actual="actual", models=["p_1"], task="binary", positive="0")
    assert found["auc"] == roc_auc_score(frame["actual"], frame["p_1"]) == 1


@pytest.mark.parametrize("positive", ["1", "0"])
@pytest.mark.parametrize("cut", [0.3, 0.5, 0.72])
def test_the_slider_rests_on_the_cut_that_gives_the_files_own_labels(cut, positive):
    frame = data.binary().rename(columns={"prob_a": "y_proba"})[["actual", "y_proba"]]
    frame["y_pred"] = (frame["y_proba"] >= cut).astype(int)
    own = metrics.evaluate(frame, positive=positive).cut()
    moved = metrics.evaluate(frame, positive=positive, threshold=own.position())
    assert (
        moved.classification().matrix().counts.tolist() == confusion_matrix(frame["actual"], frame["y_pred"]).tolist()
    )
    assert "not in use" in own.label()
    assert "not in use" not in moved.cut().label()
