import numpy as np
import pandas as pd
import pytest

import metrics
from harness import backtests
from harness.backtests import Backtest
from metrics.present.blocks import Medium
from metrics.present.terminal import as_text
from metrics.tasks.regression.time.sections import BY_HORIZON
from tests import data

FORECASTS, HISTORY = backtests.frames(np.random.default_rng(0), Backtest(4, 6, 3, history=30), (0.5, 1.5))
KNOWN = pd.concat([HISTORY, FORECASTS[HISTORY.columns]]).drop_duplicates(["unique_id", "ds"])
FIRST = FORECASTS[FORECASTS["cutoff"] == FORECASTS["cutoff"].min()].drop(columns="cutoff")


def scaled(rows, past, power, season=1):
    """As utilsforecast's mase and rmsse: a score for each series."""
    errors = (abs(rows["y"] - rows["model_0"]) ** power).groupby(rows["unique_id"]).mean()
    changes = abs(past.sort_values("ds").groupby("unique_id")["y"].diff(season)) ** power
    return (errors / changes.groupby(past["unique_id"]).mean()) ** (1 / power)


def value(result, key, model="model_0"):
    return result.scorer(model).value(result.metrics[key])


def saved(folder, **frames):
    for name, frame in frames.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    return [folder / f"{name}.csv" for name in frames]


@pytest.fixture(scope="module")
def backtest():
    return metrics.evaluate([FORECASTS.sample(frac=1, random_state=0), HISTORY], season=7)


def test_scaled_errors_follow_the_history_and_rank_several_series(backtest):
    assert value(backtest, "mase") == pytest.approx(scaled(FORECASTS, HISTORY, 1, 7).mean())
    assert value(backtest, "rmsse") == pytest.approx(scaled(FORECASTS, HISTORY, 2, 7).mean())
    found = backtest.to_dict()
    assert (found["metric"], found["cutoff"], found["warnings"]) == ("rmsse", "cutoff", [])
    assert "in its history" in found["models"]["model_0"]["mase"]["note"]


def test_without_history_each_scored_time_counts_once_and_a_season_is_only_suggested():
    result = metrics.evaluate(FORECASTS)
    own = FORECASTS.drop_duplicates(["unique_id", "ds"])
    assert value(result, "rmsse") == pytest.approx(scaled(FORECASTS, own, 2).mean())
    assert metrics.evaluate([FORECASTS, HISTORY]).suggested_season() == 7


def test_the_interval_deletes_one_block_at_a_time(backtest):
    scorer, (blocks,) = backtest.scorer("model_0"), backtest.design.blockings
    rows = FORECASTS.sample(frac=1, random_state=0)
    each = np.array([scaled(rows[blocks.codes != block], HISTORY, 2, 7).mean() for block in range(blocks.count)])
    (spread,) = scorer.spreads(backtest.metric)
    assert spread.error == pytest.approx(blocks.widening * each.std() * np.sqrt(blocks.count - 1))


def test_baselines_see_only_what_the_cutoff_saw(backtest):
    known, rows = KNOWN.set_index(["unique_id", "ds"])["y"].sort_index(), FORECASTS
    guesses = {
        "last value": known[list(zip(rows["unique_id"], rows["cutoff"], strict=True))],
        "last season": known[list(zip(rows["unique_id"], rows["ds"] - pd.Timedelta(days=7), strict=True))],
        "series mean": [known[one][:cutoff].mean() for one, cutoff in rows[["unique_id", "cutoff"]].to_numpy()],
    }
    found = {one.name: one.value(backtest.metrics["mae"]) for one in backtest.study.fair_baselines()}
    assert found == pytest.approx({name: abs(rows["y"] - np.array(one)).mean() for name, one in guesses.items()})


def test_a_baseline_that_lacks_rows_is_compared_on_the_others():
    result = metrics.evaluate(FORECASTS, metric="mae")
    known = FORECASTS.drop_duplicates(["unique_id", "ds"]).rename(columns={"ds": "seen", "y": "last"})
    rows = FORECASTS.merge(
        known[["unique_id", "seen", "last"]], left_on=["unique_id", "cutoff"], right_on=["unique_id", "seen"]
    )
    gap = next(gap for one, gap in result.comparison().against("model_0") if one.name == "last value")
    assert gap.difference == pytest.approx((abs(rows["y"] - rows["last"]) - abs(rows["y"] - rows["model_0"])).mean())


def test_one_cutoff_without_history_has_no_baseline_and_says_so():
    result = metrics.evaluate(FIRST.assign(cutoff=FORECASTS["cutoff"].min()))
    assert not result.study.fair_baselines()
    assert "no naive baseline" in result.cautions()[-1]


def test_a_filter_changes_neither_the_last_value_nor_the_scale():
    rows = KNOWN.sort_values("ds").assign(model_0=lambda f: f["y"] + 1, promo=lambda f: f["ds"].dt.day % 3)
    rows = rows.reset_index(drop=True)
    result = metrics.evaluate(rows, filter="promo=0")
    kept = rows["promo"] == 0
    assert value(result, "mase") == pytest.approx(scaled(rows[kept], rows, 1).mean())
    last = result.study.naive()[0].value(result.metrics["mae"])
    assert last == pytest.approx(abs(rows.groupby("unique_id")["y"].diff())[kept].mean())


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ({"cv": FORECASTS.drop(columns="y"), "sales": KNOWN}, FORECASTS),
        ({"cv": FORECASTS, "all": KNOWN}, FORECASTS),
        (
            {
                "cv": FORECASTS.assign(h=(FORECASTS["ds"] - FORECASTS["cutoff"]).dt.days).drop(columns="cutoff"),
                "train": HISTORY,
            },
            FORECASTS,
        ),
        ({"rows": pd.concat([HISTORY.assign(split="train"), FIRST.assign(split="test")])}, FIRST),
        ({"forecasts": FIRST.drop(columns="y"), "actuals": KNOWN[KNOWN["ds"] <= FIRST["ds"].max()]}, FIRST),
        (
            {
                "train": HISTORY,
                "test": FIRST[HISTORY.columns],
                "predictions": FIRST.drop(columns="y"),
            },
            FIRST,
        ),
    ],
)
def test_history_is_found_however_it_is_saved(tmp_path, files, rows):
    result = metrics.evaluate(saved(tmp_path, **files))
    assert value(result, "mase") == pytest.approx(scaled(rows, HISTORY, 1).mean())
    assert (len(result.data), result.warnings()) == (len(rows), [])


@pytest.mark.parametrize("name", ["cutoff", "forecast_date", "origin", "as_of"])
def test_a_horizon_counts_the_files_own_times(name):
    days = pd.bdate_range("2025-01-01", periods=40)
    seen, ahead = np.indices((30, 3)).reshape(2, -1)
    walk = 100 + np.random.default_rng(0).normal(size=40).cumsum()
    frame = pd.DataFrame({name: days[seen], "date": days[seen + ahead + 1], "actual": walk[seen + ahead + 1]})
    result = metrics.evaluate(frame.assign(prediction=walk[seen] + 0.1))
    assert (result.data.cutoff.name, result.warnings()) == (name, [])
    assert result.data.table.head()["horizon"].tolist() == (ahead + 1).tolist()


def test_ordinary_files_see_none_of_it():
    frame = data.regression()
    days = pd.Series(pd.date_range("2025-01-01", periods=30).repeat(10))
    assert "mase" not in metrics.evaluate(frame).to_dict()["models"]["pred_a"]
    loans = metrics.evaluate(frame.assign(date=days, issue_date=days - pd.Timedelta(days=90), origin="JFK", cutoff=50))
    found = loans.to_dict()
    assert (found["cutoff"], found["metric"], list(found["baselines"])) == (None, "rmse", ["mean", "median"])
    assert "horizon" not in found["columns"]


def test_intermittent_demand_leaves_out_constant_series():
    rows = KNOWN.reset_index(drop=True)
    rows["y"] = np.random.default_rng(0).poisson(0.4, len(rows)) * (rows["unique_id"] > 0)
    result = metrics.evaluate(rows.assign(model_0=0.4, Naive=0))
    assert result.scorer().name == "model_0"
    assert result.changed(metric="mase").scorer().name == "Naive"
    assert value(result, "rmsse") == pytest.approx(scaled(rows.assign(model_0=0.4), rows, 2)[1:].mean())
    assert "Leaves out 1 series whose scale is 0" in result.scorer().note(result.metric)


def test_a_price_model_that_loses_to_yesterday_is_told_so():
    random = np.random.default_rng(0)
    price = 200 + random.normal(size=200).cumsum()
    frame = pd.DataFrame({"date": pd.date_range("2025-01-01", periods=200), "actual": price})
    result = metrics.evaluate(frame.assign(bad=price + random.normal(0, 2, 200)), models=["bad"])
    assert "loses_to_last_value" in [finding.kind for finding in result.findings()]
    assert "for repeating the last value, one step ahead" in result.verdict()
    assert not metrics.evaluate(frame.assign(prediction=price + random.normal(0, 0.5, 200))).findings()


def test_a_win_in_every_series_is_established_although_two_carry_the_error():
    result = metrics.evaluate(backtests.uneven(np.random.default_rng(0)))
    assert result.contenders() == ["AutoETS"]
    assert "best in 34 of 34 series" in result.verdict()
    assert len(result.changed(metric="rmse").contenders()) == 2


def test_each_cutoff_is_its_own_path(backtest):
    forecast = backtest.forecast("model_0")
    worst = scaled(FORECASTS, HISTORY, 2, 7).idxmax()
    assert next(iter(forecast.series())) == str(worst)
    paths = np.append(forecast.chart().data[-1].y, np.nan).reshape(6, 4)
    assert paths[:, :3].ravel() == pytest.approx(FORECASTS[FORECASTS["unique_id"] == worst]["model_0"].to_numpy())


def test_the_command_says_where_the_leader_stops_beating_the_last_value():
    result = metrics.evaluate(backtests.fading(np.random.default_rng(0)))
    assert BY_HORIZON in result.sections(Medium.TERMINAL)
    assert "up to horizon 3, and stops beating it at horizon 4" in as_text(BY_HORIZON.blocks_for(result))


def test_overlapping_cutoffs_keep_intervals_and_verdicts_honest():
    found = backtests.rates(Backtest(1, 24, 12), 8)
    assert found["rmsse covered"] >= 0.75
    assert found["rmsse false wins"] <= 0.125
