"""Tuning curves, and more models than a page can show."""

import math

import numpy as np
import pandas as pd
import pytest

import metrics
from metrics.analyses.sections import SCOREBOARD
from metrics.analyses.tuning_curve import TUNING
from metrics.report import report_html

MODELS, ROWS = 70, 100


@pytest.fixture(scope="module")
def result():
    rng = np.random.default_rng(0)
    truth, alphas = rng.normal(50, 10, ROWS), np.logspace(-3, 3, MODELS)
    frame = pd.DataFrame(
        {"id": np.tile(range(ROWS), MODELS), "alpha": alphas.repeat(ROWS), "y": np.tile(truth, MODELS)}
    )
    errors = rng.normal(size=len(frame)) * (1 + np.log10(frame.alpha) ** 2)
    return metrics.evaluate(frame.assign(y_pred=frame.y + errors))


def test_many_models_are_compared_with_the_leader_as_strictly_as_all_pairs(result):
    gaps = result.comparisons()
    assert [gap.a for gap in gaps] == [result.scorer().name] * (MODELS - 1)
    other = result.between(result.names[0], result.names[20])
    for gap in [*gaps, other]:
        assert gap.p_adjusted == min(1, gap.p * math.comb(MODELS, 2))
    assert 1 < len(result.contenders()) < MODELS / 2
    assert result.study.scorer(result.names[0]) is result.scorers[0]


def test_views_lead_with_the_contenders_and_data_keep_every_model(result):
    shown = [row.name for row in SCOREBOARD.blocks_for(result)[0].table.rows if not row.is_baseline]
    assert len(shown) == 12
    assert shown[: len(result.contenders())] == result.contenders()[:12]
    assert len(result.to_dict()["models"]) == MODELS
    assert f"leading 12 of {MODELS} models" in report_html(result, ["grid.csv"])


def test_the_metric_is_drawn_against_the_parameter(result):
    (figure,) = TUNING.blocks_for(result)[1].draw()
    assert figure.layout.xaxis.type == "log"
    assert list(figure.data[-1].x) == pytest.approx(np.logspace(-3, 3, MODELS))
    assert list(figure.data[-1].y) == [scorer.value(result.metric) for scorer in result.scorers]
