import numpy as np
from pytest import approx

from metrics.teaching.lessons import winners
from tests.teaching.screen import picture


def draws(view, *values):
    return [view(np.random.default_rng(seed), *values) for seed in range(25)]


def test_equal_models_trade_places_and_few_leads_are_called_real():
    shown = draws(winners.trade_places, 0, 200)
    a, b, called = (sum(one.value(label) for one in shown) for label in ("A leads", "B leads", "Called real"))
    assert a == approx(b, rel=0.25)
    assert called <= 0.05 * winners.TEST_SETS * len(shown)


def test_a_real_advantage_is_found_once_there_are_rows_enough():
    assert picture("winners", advantage=5, **{"test-rows": 3000}).value("Called real") == winners.TEST_SETS


def test_the_best_of_many_falls_back_to_the_true_accuracy():
    shown = draws(winners.pick_the_best, 40, 200)
    assert np.mean([one.value("The winner") for one in shown]) > winners.ACCURACY + 0.05
    assert np.mean([one.value("The winner again") for one in shown]) == approx(winners.ACCURACY, abs=0.015)
