import numpy as np
import pandas as pd
import pytest

import metrics
from harness import backtests, ranges
from harness.backtests import Backtest
from metrics.base.text import shared_decimals
from metrics.inference.intervals import on_natural_scale
from metrics.inference.spread import Uncertainty


def panel(errors, sizes=None, times=60):
    """Twelve random walks. `errors` gets standard noise and the frame, and gives the errors before sizing."""
    random = np.random.default_rng(0)
    series, time = np.indices((12, times)).reshape(2, -1)
    sizes = (2.0 ** np.arange(12) if sizes is None else sizes)[series]
    actual = sizes * (100 + random.normal(size=(12, times)).cumsum(axis=1).ravel())
    days = pd.date_range("2025-01-01", periods=times)[time]
    frame = pd.DataFrame({"unique_id": [f"S{one}" for one in series], "ds": days, "y": actual})
    frame["promo"] = random.choice(["yes", "no"], len(frame), p=[0.2, 0.8])
    return frame.assign(prediction=actual + 0.3 * sizes * errors(random.normal(size=len(frame)), frame))


@pytest.fixture(scope="module")
def uneven():
    return metrics.evaluate(panel(lambda noise, _: noise))


@pytest.fixture(scope="module")
def banded():
    return metrics.evaluate(ranges.backtest(np.random.default_rng(0), 3, 12, 3))


def test_a_metric_that_does_not_rank_has_no_leader(banded):
    assert banded.ranked(banded.metrics["interval_coverage"]) == []
    assert "coverage" not in (banded.comparison().depends_on_metric() or "")


def test_the_line_over_time_averages_to_the_figure_that_it_names(uneven):
    one_series = metrics.evaluate(panel(lambda noise, _: noise), filter="unique_id=S0", metric="rmse")
    for result, key in ((uneven, "mase"), (one_series, "mae")):
        chart, metric = result.forecast().metric_chart(), result.metrics[key]
        assert chart.layout.meta["title"] == f"{metric.name} over time"
        assert np.mean(chart.data[0].y) == pytest.approx(result.scorer().value(metric))


def test_large_series_are_neither_weak_segments_nor_findings(uneven):
    assert (uneven.segments().found(), uneven.findings()) == ([], [])
    assert "differ in size" in uneven.residuals().sentence()


def test_a_small_weak_series_and_a_weak_feature_are_found_beside_a_constant_series():
    frame = panel(lambda noise, f: noise * np.where(f["unique_id"] == "S1", 6, np.where(f["promo"] == "yes", 3, 1)))
    frame.loc[frame["unique_id"] == "S5", "y"] = 3_000
    segments = metrics.evaluate(frame).segments()
    assert {one.label for one in segments.found()} == {"unique_id is S1", "promo is yes"}
    assert "its MASE is" in segments.sentence()


def test_rows_that_stand_out_in_their_own_series_still_carry_the_error():
    result = metrics.evaluate(panel(lambda noise, f: noise + 30 * (f.index % 60 == 9)))
    assert "few_rows_carry_error" in [finding.kind for finding in result.findings()]


def test_series_of_one_size_are_searched_in_their_own_units():
    assert metrics.evaluate(panel(lambda noise, _: noise, np.ones(12))).segments().metric.key == "mae"


def test_a_win_in_every_series_that_settles_nothing_says_why():
    frame = panel(lambda noise, _: noise, times=12)
    spell = np.where(frame["ds"].dt.day < 4, 3, 1)
    result = metrics.evaluate(frame.assign(forecast=frame["y"] + spell * (frame["prediction"] - frame["y"])))
    lead, details = result.verdict_parts()
    assert "cannot tell" in lead
    assert "best in 12 of 12" in details
    assert "the series share the same 12 times" in details


def test_a_baseline_that_beats_every_model_wins_its_series():
    frame = panel(lambda noise, f: noise * np.where(f["unique_id"] == "S2", 20, 1))
    result = metrics.evaluate(frame.assign(forecast=2 * frame["prediction"] - frame["y"]))
    table = result.by_series().frame(result.scorer()).set_index("Series")[["Winner", "Beats the last value"]]
    assert table.loc["S2"].tolist() == ["last value (baseline)", "no"]
    assert table.drop("S2").drop_duplicates().to_numpy().tolist() == [["prediction", "yes"]]


def test_a_column_shares_its_decimals():
    assert [shared_decimals(one) for one in ([3.6546, 2.215, np.nan], [0, 0.0123], [1234.5], [])] == [2, 4, 0, 0]


def test_horizons_with_too_few_times_say_so_and_promise_no_bands():
    view = metrics.evaluate(backtests.frames(np.random.default_rng(0), Backtest(6, 3, 4))).by_horizon()
    assert "each has only 3 times, and that takes 4" in view.sentence("model_0")
    assert "Bands" not in view.chart().layout.title.text


def test_baselines_differ_in_their_dashes(banded):
    chart = banded.breakdown("horizon").chart(None, tuple(banded.study.naive()), True)
    assert len({trace.line.dash for trace in chart.data[-2:]}) == 2


def test_the_last_value_is_shown_only_on_metrics_that_it_has(banded):
    _, table = banded.forecast().against_last_value()
    assert all(cell.value is not None for row in table.rows for cell in row.cells)


def test_the_interval_score_allows_for_having_seen_few_misses():
    result = metrics.evaluate(ranges.backtest(np.random.default_rng(0), 1, 100, 6), metric="interval_score")
    found, reach = result.scorer().estimate(result.metric), Uncertainty.of(result.scorer().spreads(result.metric)).reach
    low, high = on_natural_scale(found.value, reach, result.metric.range)
    assert found.low == pytest.approx(low)
    assert high < found.high < 2 * high


def test_scaled_errors_and_the_quantile_loss_agree_with_utilsforecast():
    from utilsforecast import losses

    forecasts, history = backtests.frames(np.random.default_rng(0), Backtest(4, 1, 12))
    levels = np.array([0.1, 0.5, 0.9])
    quantiles = {f"model_0_ql{level}": forecasts["model_0"] + 9 * (level - 0.5) for level in levels}
    forecasts = forecasts.assign(**quantiles).drop(columns="cutoff")
    result = metrics.evaluate([forecasts, history], season=7, show=["pinball@0.9"])
    oracles = {
        "mase": losses.mase(forecasts, ["model_0"], 7, history),
        "rmsse": losses.rmsse(forecasts, ["model_0"], 7, history),
        "pinball": losses.mqloss(forecasts, {"model_0": list(quantiles)}, levels),
        "pinball@0.9": losses.quantile_loss(forecasts, {"model_0": "model_0_ql0.9"}, 0.9),
    }
    for key, by_series in oracles.items():
        assert result.scorer().value(result.metrics[key]) == pytest.approx(by_series["model_0"].mean()), key
