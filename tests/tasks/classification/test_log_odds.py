"""Probabilities that crowd at one end are spread out, and no others."""

import numpy as np
import pandas as pd
import pytest

import metrics
from metrics.tasks.classification.log_odds.scale import LogOdds

RANDOM = np.random.default_rng(0)
RARE = 10 ** RANDOM.normal(-3, 0.5, 3_000)


@pytest.mark.parametrize(
    "chances",
    [RANDOM.random(500), np.append(RARE, 1 - RARE), np.zeros(50), np.append(np.zeros(950), RANDOM.random(50))],
    ids=["even", "at both ends", "all zero", "mostly zero"],
)
def test_other_probabilities_keep_an_even_scale(chances):
    assert LogOdds.if_crowded(chances) is None


@pytest.mark.parametrize("chances", [RARE, 1 - RARE, np.append(RARE, [0, 1e-200, 1]), np.full(9, 0.01)])
def test_every_probability_has_a_place_in_order(chances):
    scale = LogOdds.if_crowded(chances)
    places = scale.place(np.sort(chances))
    assert np.isfinite(places).all()
    assert (np.diff(places) >= 0).all()
    assert len(scale.marks()) >= 2


@pytest.mark.parametrize(("positive", "threshold"), [("1", 0.00237), ("0", 0.99763)])
def test_the_slider_and_charts_spread_a_rare_event(positive, threshold):
    frame = pd.DataFrame({"actual": (np.random.default_rng(1).random(len(RARE)) < 5 * RARE).astype(int), "proba": RARE})
    result = metrics.evaluate(frame, positive=positive, score_class="1", threshold=threshold)
    view = result.cut()
    stops, scores = view.stops(), view.scorer.model.scores
    assert threshold in stops
    assert np.histogram(scores, stops)[0].max() < 0.15 * len(scores)

    chart = view.score_chart()
    assert max(chart.data[0].y) < 0.15
    axis = chart.layout.xaxis
    under_the_line = np.interp(chart.layout.shapes[0].x0, axis.tickvals, [float(text) for text in axis.ticktext])
    assert under_the_line == pytest.approx(threshold, abs=0.003)
    assert np.ptp(result.calibration().chart().data[-1].x) > 2  # decades
