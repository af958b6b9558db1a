"""Residuals, outliers and percentage errors."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn import metrics as sk

import metrics
from metrics.base.text import number
from metrics.teaching.lessons import residuals
from tests.teaching.screen import picture, points, trace

FOUND_AS = {
    "No fault": [],
    "Bias": ["bias"],
    "Curvature": ["curvature"],
    "Growing spread": ["growing_spread"],
    "Outliers": ["few_rows_carry_error"],
}


@pytest.mark.parametrize("fault", residuals.FAULTS)
def test_the_real_checks_find_the_planted_fault_and_no_other(fault):
    found = [residuals.planted(np.random.default_rng(seed), fault, 0.7).findings() for seed in range(20)]
    assert sum([one.kind for one in each] == FOUND_AS[fault] for each in found) >= 19


def test_independent_tests_see_the_planted_faults():
    def p_values(fault):
        rows = picture("residuals", fault=fault).exercise
        miss, level = rows.actual - rows.predicted, rows.predicted - rows.predicted.mean()
        bend = sm.OLS(miss, np.vander(level, 3)).fit(cov_type="HC3").pvalues.iloc[0]
        return bend, sm.stats.het_breuschpagan(miss, np.vander(level, 2))[1]

    assert min(p_values("No fault")) > 0.01
    assert p_values("Curvature")[0] < 1e-6
    assert p_values("Growing spread")[1] < 1e-4


def test_the_exercise_scores_as_the_lesson_did(tmp_path):
    shown = picture("residuals", fault="Bias")
    shown.exercise.to_csv(tmp_path / "exercise.csv", index=False)
    (finding,) = metrics.evaluate(tmp_path / "exercise.csv").findings()
    assert finding.text in shown.takeaway
    assert shown.value("RMSE") == approx(sk.root_mean_squared_error(shown.exercise.actual, shown.exercise.predicted))


def test_the_quiz_asks_about_every_fault_and_gives_none_away():
    asked = [picture("residuals", "Name the fault", seed) for seed in range(1, 21)]
    assert {one.quiz.answer for one in asked[:5]} == set(residuals.FAULTS)
    for one in asked:
        assert one.quiz.answer.lower() not in one.takeaway.lower()
        assert [found.kind for found in metrics.evaluate(one.exercise).findings()] == FOUND_AS[one.quiz.answer]


def test_residuals_average_zero_and_are_smaller_than_the_errors():
    shown = picture("residuals", "Error or residual", points=12)
    x, y = points(shown.charts[0])
    errors = y - np.interp(x, *trace(shown.charts[0], "True line"))
    assert shown.value("Sum of squared residuals") == approx(sm.OLS(y, sm.add_constant(x)).fit().ssr)
    assert shown.value("Sum of squared errors") == approx(errors @ errors)
    assert shown.value("Sum of squared residuals") < shown.value("Sum of squared errors")
    assert shown.value("Mean residual") == 0 != shown.value("Mean error")


def test_one_far_point_moves_rmse_more_than_mae():
    near, far = (picture("outliers", miss=miss) for miss in (0, 100))
    predicted, actual = points(far.charts[0])
    assert far.value("MAE") == approx(sk.mean_absolute_error(actual, predicted))
    assert far.value("MSE") == approx(sk.mean_squared_error(actual, predicted))
    assert far.value("RMSE") == approx(sk.root_mean_squared_error(actual, predicted))
    assert far.value("MAE") - near.value("MAE") == approx(100 / len(actual))
    assert far.value("RMSE") - near.value("RMSE") > 3 * (far.value("MAE") - near.value("MAE"))
    assert number(far.value("RMSE")) in far.takeaway


@pytest.mark.parametrize("last", [10, 150])
def test_the_median_minimises_mae_and_the_mean_rmse(last):
    shown = picture("outliers", "Best single guess", last=last)
    _, values = points(shown.charts[0])
    (guesses, mae), (_, rmse) = (trace(shown.charts[1], name) for name in ("MAE", "RMSE"))
    assert guesses[mae.argmin()] == shown.value("Median") == np.median(values)
    assert guesses[rmse.argmin()] == approx(values.mean(), abs=0.25)
    assert shown.value("Mean") == approx(values.mean())


def sales(shown):
    actual, forecast = (np.array(one.y) for one in shown.charts[0].data)
    return actual, forecast


def test_a_small_actual_dominates_mape_but_not_wmape():
    large, small = (picture("percentage-errors", smallest=units) for units in (50, 1))
    actual, forecast = sales(small)
    assert small.value("MAPE") == approx(sk.mean_absolute_percentage_error(actual, forecast))
    assert small.value("MPE") == approx(np.mean((actual - forecast) / actual))
    assert small.value("WMAPE") == approx(np.abs(actual - forecast).sum() / actual.sum())
    assert small.value("MAPE") > 10 * large.value("MAPE")
    assert small.value("WMAPE") == approx(large.value("WMAPE"), rel=0.06)
    assert small.value("MAE") == approx(large.value("MAE"))


def test_a_zero_actual_is_left_out_of_mape():
    shown = picture("percentage-errors", smallest=0)
    actual, forecast = sales(shown)
    assert shown.value("MAPE") == approx(sk.mean_absolute_percentage_error(actual[actual > 0], forecast[actual > 0]))
    assert "leaves that month out" in shown.takeaway


def test_mape_rewards_forecasts_that_run_low():
    fair, low = (picture("percentage-errors", "Under bias", lean=lean) for lean in (0, -20))
    assert fair.value("Bias") == approx(0, abs=1e-9)
    assert low.value("MAPE") == approx(sk.mean_absolute_percentage_error(*points(low.charts[0])))
    assert low.value("MAPE") < fair.value("MAPE")
    assert fair.value("MPE") < low.value("MPE")
