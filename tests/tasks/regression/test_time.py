import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.stattools import acf

import metrics
from tests import data


def test_the_last_value_stays_within_its_series():
    frame = data.weekly_demand()
    ordered = frame.sort_values(["sku", "week"])
    known = ordered.assign(last=ordered.groupby("sku")["actual"].shift()).dropna()
    sentence, table = metrics.evaluate(frame).forecast().against_last_value()
    errors = table.to_frame().set_index("Model")["MAE"]
    assert errors["last value (one step ahead)"] == pytest.approx(abs(known["actual"] - known["last"]).mean())
    assert errors["forecast"] == pytest.approx(abs(known["actual"] - known["forecast"]).mean())
    assert f"{len(known)} rows" in sentence


def test_a_series_is_drawn_in_time_order_with_its_band():
    frame = data.weekly_demand()
    expected = frame[frame["sku"] == "P03"].sort_values("week")
    traces = metrics.evaluate(frame).forecast().chart("P03").data
    outline = [*expected["forecast_lo_80"], *expected["forecast_hi_80"][::-1]]
    for trace, values in zip(traces, [outline, expected["actual"], expected["forecast"]], strict=True):
        assert trace.y == pytest.approx(np.array(values))


def test_autocorrelation_matches_statsmodels():
    errors = np.convolve(np.random.default_rng(0).normal(size=303), [1, 0.8, 0.5, 0.2], "valid")
    frame = pd.DataFrame({"date": pd.date_range("2025-01-01", periods=300), "actual": 50 + errors, "forecast": 50.5})
    bars = metrics.evaluate(frame.sample(frac=1, random_state=0)).forecast().autocorrelation_chart().data[0].y
    assert bars == pytest.approx(acf(errors, adjusted=True, nlags=24)[1:])


def test_coverage_width_and_crossed_bounds():
    frame = data.weekly_demand()
    frame.loc[:2, ["forecast_lo_80", "forecast_hi_80"]] = [9, 1]
    lower, upper = frame["forecast_lo_80"], frame["forecast_hi_80"]
    coverage = metrics.evaluate(frame).coverage()
    row = coverage.table().to_frame().iloc[0]
    assert (row["Promised"], row["Crossed rows"]) == (0.8, 3)
    assert row["Covered"] == pytest.approx(frame["actual"].between(lower, upper).mean())
    assert row["Mean width"] == pytest.approx((upper - lower).clip(0).mean())
    assert "in 3 rows" in coverage.sentence("forecast")


@pytest.mark.parametrize(
    ("names", "level"),
    [
        (("yhat", "yhat_lower", "yhat_upper"), None),
        ((".pred", ".pred_lower", ".pred_upper"), None),
        (("fitted", "lwr", "upr"), None),
        (("AutoETS", "AutoETS-lo-95", "AutoETS-hi-95"), 0.95),
        (("prediction", "q05", "q95"), 0.9),
        (("forecast", "forecast_p10", "forecast_p90"), 0.8),
    ],
)
def test_interval_columns_are_recognised(names, level):
    frame = data.regression()
    columns = dict(zip(names, (frame["pred_a"] + shift for shift in (0, -3, 3)), strict=True))
    result = metrics.evaluate(pd.DataFrame({"actual": frame["actual"], **columns}), interval_level=0.5)
    ((_, band),) = result.coverage().bands
    assert band.level == (level or 0.5)
    assert "too narrow" in result.coverage().sentence(names[0])


@pytest.mark.parametrize("levels", [{"shop": list("abc")}, {"store_id": range(12), "item": list("xyz")}])
def test_series_are_told_apart_even_when_they_are_not_the_groups(levels):
    index = pd.MultiIndex.from_product(
        [*levels.values(), pd.date_range("2025-01-01", periods=60)], names=[*levels, "date"]
    )
    random = np.random.default_rng(0)
    walks = random.normal(size=(len(index) // 60, 60)).cumsum(axis=1) + 100 * np.arange(len(index) // 60)[:, None]
    frame = pd.DataFrame({"actual": walks.ravel(), "forecast": walks.ravel() + random.normal(0, 9, len(index))}, index)
    forecast = metrics.evaluate(frame.reset_index().sample(frac=1, random_state=0)).forecast()
    errors = forecast.against_last_value()[1].to_frame().set_index("Model")["MAE"]
    assert errors["last value (one step ahead)"] == pytest.approx(abs(np.diff(walks)).mean())
    assert len(forecast.series()) == len(walks)


def test_there_is_no_last_value_where_rows_share_a_time_but_no_series():
    frame = data.regression().assign(date=pd.date_range("2025-01-01", periods=30).repeat(10))
    assert metrics.evaluate(frame).forecast().against_last_value() is None
