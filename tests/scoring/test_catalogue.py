"""A metric from outside the catalogue, or with a parameter, is treated like any other."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mean_pinball_loss

import metrics
from metrics.scoring.catalogue import Catalogue, Factory
from metrics.scoring.estimators import Mean
from metrics.scoring.metric import Direction, Metric
from metrics.settings import Settings
from metrics.tasks.regression.task import REGRESSION
from metrics.tasks.regression.terms import amount_term
from tests import data

FRAME = data.regression().drop(columns="w")
ROWS = metrics.evaluate(FRAME).data


def pinball(level):
    if not 0 < level < 1:
        raise ValueError
    term = amount_term(lambda rows: np.maximum(level * rows.error, (level - 1) * rows.error))
    return Metric(key="pinball", name=f"Pinball at {level:g}", estimator=Mean(term), direction=Direction.LOWER)


WITH_A_FACTORY = replace(REGRESSION, metrics=Catalogue(REGRESSION.metrics.values(), [Factory("pinball", pinball, 0.5)]))


def test_a_users_metric_needs_no_prose_and_gets_an_interval_and_a_test():
    result = REGRESSION.evaluate(ROWS, Settings(metric="mine"), extra_metrics=[replace(pinball(0.9), key="mine")])
    errors = {name: FRAME["actual"] - FRAME[name] for name in result.names}
    a, b = (np.maximum(0.9 * error, -0.1 * error) for error in errors.values())
    found = result.to_dict()
    own = found["models"]["pred_a"]["mine"]
    assert (own["low"], own["high"]) == pytest.approx(tuple(stats.ttest_1samp(a, 0).confidence_interval()))
    assert found["comparisons"][0]["p"] == pytest.approx(stats.ttest_rel(a, b).pvalue)
    assert "pinball at 0.9" in result.verdict()
    assert "Pinball at 0.9" in metrics.report_html(result, ["file.csv"])
    assert "mine" not in REGRESSION.evaluate(ROWS).metrics


def test_a_metric_with_a_parameter_is_made_only_when_it_is_named():
    result = WITH_A_FACTORY.evaluate(ROWS, Settings().changed(metric="pinball@0.25", show="Pinball@.90,pinball@0.25"))
    assert result.scoreboard().shown() == ["pinball@0.25", "pinball@0.9"]
    values = result.to_dict()["models"]["pred_b"]
    for level in (0.25, 0.9):
        expected = mean_pinball_loss(FRAME["actual"], FRAME["pred_b"], alpha=level)
        assert values[f"pinball@{level}"]["value"] == pytest.approx(expected)
    assert list(WITH_A_FACTORY.evaluate(ROWS).metrics) == list(REGRESSION.metrics)
    assert result.changed(margin=1).metric is result.metric


@pytest.mark.parametrize("name", ["pinball", "pinball@", "pinball@2", "pinball@nan", "rmse@1"])
def test_a_parameter_that_does_not_fit_is_refused(name):
    with pytest.raises(
        metrics.InputError, match="is not a regression metric" if name == "rmse@1" else "cannot be worked out"
    ):
        WITH_A_FACTORY.evaluate(ROWS, Settings(metric=name))
