"""Forecasts as demand planners lay them out. Each layout must give the figures of the plain one."""

import numpy as np
import pandas as pd
import pytest

from metrics.intake.cells.arrow import from_strings
from metrics.intake.cells.periods import read_periods
from metrics.intake.reading import totals
from metrics.roles import Role
from tests.intake.files import evaluated, notes, read, table

MONTHS = pd.date_range("2022-07-01", periods=24, freq="MS")
RANDOM = np.random.default_rng(0)


def with_forecasts(rows):
    return rows.assign(Forecast=(rows.Actual * RANDOM.normal(1, 0.05, len(rows))).round(2))


ALL = pd.DataFrame({"SKU": np.repeat(list("ABCD"), 24), "Month": np.tile(MONTHS, 4)})
ALL["Actual"] = RANDOM.poisson(np.repeat([200, 500, 900, 1400], 24))
PAST, PLAN = ALL[MONTHS[12] > ALL.Month], with_forecasts(ALL[MONTHS[12] <= ALL.Month])
LAGS = pd.concat(
    with_forecasts(ALL[MONTHS[cutoff + lag] == ALL.Month]).assign(cutoff=MONTHS[cutoff], lag=lag)
    for cutoff in range(11, 15)
    for lag in range(1, 7)
)


def doubts(content):
    return [entry for entry in read(content).receipt if entry.serious]


def figures(content, **options):
    result = evaluated(content, **options)
    assert not result.warnings()
    scorers = [*(result.scorer(name) for name in result.data.names[:1]), *result.study.naive()]
    return pytest.approx([scorer.value(result.metrics["rmsse"]) for scorer in scorers])


@pytest.fixture(scope="module")
def plain():
    return figures(PLAN).expected


@pytest.fixture(scope="module")
def with_history():
    return figures(
        {"a.csv": PLAN.rename(columns={"SKU": "unique_id"}), "b.csv": PAST.rename(columns={"SKU": "unique_id"})}
    ).expected


@pytest.fixture(scope="module")
def backtest():
    return figures(LAGS.drop(columns="lag")).expected


@pytest.mark.parametrize(
    ("name", "first"), [("Lag", 1), ("Lag", 0), ("lead_time", 1), ("step", 1), ("months_ahead", 1)]
)
def test_a_lag_is_the_horizon(backtest, name, first):
    rows = LAGS.drop(columns=["cutoff", "lag"]).assign(**{name: LAGS.lag - 1 + first})
    assert figures(rows) == backtest


def test_a_suppliers_lead_time_is_a_feature():
    rows = PLAN.assign(lead_time=np.repeat([1, 2, 3, 4], 12), Actual=np.tile(np.arange(12) + 50, 4))
    assert not read(rows).spec.having(Role.HORIZON)


@pytest.mark.parametrize(("layout", "dropped"), [("%Y-%m", []), ("%Y-%m", ["cutoff"]), ("%Y%m%d", ["cutoff"])])
def test_a_file_for_each_cutoff_is_stacked(backtest, layout, dropped):
    files = {f"fc_{at:{layout}}.csv": own.drop(columns=["lag", *dropped]) for at, own in LAGS.groupby("cutoff")}
    assert figures(files) == backtest


def test_files_for_each_cutoff_take_their_truth_from_the_history():
    files = {f"fc_{at:%Y-%m}.csv": own[["SKU", "Month", "Forecast"]] for at, own in LAGS.groupby("cutoff")}
    assert figures(files | {"all.csv": ALL}) == figures({"cv.csv": LAGS.drop(columns="lag"), "all.csv": ALL}).expected


def test_rivals_run_on_different_days_are_still_joined():
    assert len(read({"run_2023-06-01.csv": PLAN, "run_2023-06-02.csv": with_forecasts(PLAN)}).models) == 2


@pytest.mark.parametrize("options", [{}, {"time": "Month"}])
def test_months_without_a_year_are_a_time(plain, options):
    assert figures(PLAN.assign(Month=PLAN.Month.dt.strftime("%b")), **options) == plain


@pytest.mark.parametrize(
    ("written", "steps"),
    [
        ("Nov Nov Dec Dec Jan Jan", [1, 1, 2, 2, 3, 3]),
        ("Q3 Q4 Q1 Q2 Q3 Q4 Q1 Q2", [1, 2, 3, 4, 1, 2, 3, 4]),
        ("Q2 Q3 Q4 Q1 Q2 Q3 Q4", [2, 3, 4, 1, 2, 3, 4]),  # the first series begins late
        ("April March February January", [4, 3, 2, 1]),
    ],
)
def test_the_order_of_periods(written, steps):
    assert read_periods(from_strings(written.split())).tolist() == steps


@pytest.mark.parametrize("series", ["SKU", "Material"])
def test_a_history_under_any_name_of_series(with_history, series):
    names = {"SKU": series, "Forecast": "Stat Forecast"}
    assert figures({"a.csv": PLAN.rename(columns=names), "b.csv": PAST.rename(columns=names)}) == with_history


def test_fables_output_with_its_history(with_history):
    rows = PLAN[["SKU", "Month"]].assign(Trips=PLAN.Forecast.map("N({:.0f}, 546)".format))
    rows = rows.assign(**{".model": "ets", ".mean": PLAN.Forecast})
    assert figures({"fc.csv": rows, "tourism.csv": ALL.rename(columns={"Actual": "Trips"})}) == with_history


def with_future(actual):
    return pd.concat([PAST, PLAN, PLAN.assign(Month=PLAN.Month + pd.DateOffset(years=1), Actual=actual)])


def test_history_and_future_rows_are_no_loss(with_history):
    assert figures(with_future(np.nan)) == with_history


def test_gaps_among_the_forecasts_are_a_loss():
    (warning,) = doubts(PLAN.assign(Forecast=PLAN.Forecast.mask(PLAN.Month.dt.month.isin([9, 10, 11]))))
    assert "Only 36 of 48" in warning.note


def test_zeros_for_the_future_are_warned_of(with_history):
    (warning,) = doubts(with_future(0))
    assert figures(with_future(0), **warning.remedies[0].options) == with_history
    assert len(read(with_future(0), **warning.remedies[1].options)) == 96


def test_zeros_that_came_before_are_not():
    closed = ALL.assign(Actual=ALL.Actual.mask(ALL.Month.dt.month == 6, 0))
    assert not doubts(with_forecasts(closed))


def test_a_forecast_of_zero_is_a_model_or_a_question():
    rows = PLAN.assign(Actual=np.tile([0, 7, 0, 0, 12, 3], 8), Forecast=RANDOM.uniform(2, 5, 48))
    assert read(rows.assign(Zero=0)).names == ["Forecast", "Zero"]
    assert "Not scored: Vendor" in notes(read(rows.assign(Vendor=0)))


def test_a_series_that_sums_the_others_is_warned_of(plain):
    rows = pd.concat([PLAN, PLAN.groupby("Month", as_index=False).sum(numeric_only=True).assign(SKU="World")])
    (warning,) = doubts(rows)
    assert figures(rows, **warning.remedies[0].options) == plain


@pytest.mark.parametrize("layout", ["%b-%y", "%b"])
def test_months_across_the_columns(plain, layout):
    long = PLAN.melt(["SKU", "Month"], var_name="Measure")
    wide = long.pivot(index=["SKU", "Measure"], columns="Month", values="value")
    wide = wide.rename(columns=lambda month: month.strftime(layout)).assign(Total=wide.sum(axis=1))
    wide = wide.reset_index().assign(Family="toys", SKU=lambda rows: rows.SKU.mask(rows.SKU.duplicated()))
    assert figures(wide) == plain


def test_layouts_that_are_not_read_get_a_note():
    sparse = with_forecasts(ALL.assign(Actual=RANDOM.poisson(0.6, len(ALL))).query("Actual > 0"))
    assert "rows of zeros" in notes(read(sparse))
    by_horizon = PLAN.assign(forecast_h2=with_forecasts(PLAN).Forecast).rename(columns={"Forecast": "forecast_h1"})
    assert "look like horizons" in notes(read(by_horizon))


def test_an_end_row_near_the_mean_costs_no_search_for_subtotals(monkeypatch):
    monkeypatch.setattr(totals, "find_subtotals", lambda ledger: pytest.fail("searched"))
    rows = pd.DataFrame(np.random.default_rng(1).normal(100, 10, (12_000, 2)).round(2), columns=["actual", "predicted"])
    rows.iloc[-1] = [100.31, 100.27]
    assert len(table(rows)) == len(rows)
