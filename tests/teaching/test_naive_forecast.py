import pytest
from pytest import approx

from metrics.teaching.lessons.naive_forecast import FURTHEST, LESSON

YESTERDAY, FURTHER, SEASON = LESSON.views
SEEDS = range(1, 6)


@pytest.mark.parametrize("seed", SEEDS)
def test_r2_praises_a_model_alike_whether_or_not_yesterday_beats_it(seed):
    sticky, loose = (YESTERDAY.picture({"carried": share, "model-miss": 4.0}, seed) for share in (0.98, 0.0))
    assert sticky.value("R² of the model") == approx(loose.value("R² of the model"), abs=0.01)
    assert sticky.value("R² of the model") > 0.8
    assert sticky.value("RMSSE") > 1 > loose.value("RMSSE")
    assert "not worth having" in sticky.takeaway
    assert "the mean is the harder" in loose.takeaway


@pytest.mark.parametrize("seed", SEEDS)
def test_the_last_value_wins_tomorrow_and_loses_next_month(seed):
    near, far = (FURTHER.picture({"days-ahead": days}, seed) for days in (1, FURTHEST))
    assert near.value("RMSE of the last value") < near.value("RMSE of the model") < far.value("RMSE of the last value")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_season_makes_last_month_too_easy_to_beat(seed):
    shown = SEASON.picture(seed=seed)
    assert shown.value("MASE, season 1") < 1 < shown.value("MASE, season 12")
    assert SEASON.picture({"swing": 0}, seed).takeaway.endswith("here, last month.")
