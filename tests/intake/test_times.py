import io

import numpy as np
import pandas as pd
import pytest

import metrics
from metrics.base.arrays import as_numbers
from metrics.base.errors import InputError

MONTHS = pd.date_range("1998-07-01", periods=30, freq="MS")
QUARTERS = pd.date_range("1996-01-01", periods=20, freq="QS")
WEEKS = pd.date_range("2020-10-05", periods=30, freq="W-MON")  # 2020 has a week 53
DAYS = pd.date_range("1999-12-10", periods=40)
HOURS = pd.date_range("2024-01-31 13:00", periods=30, freq="h")
ISO = WEEKS.isocalendar().reset_index(drop=True)


def frame(columns):
    table = pd.DataFrame({name: list(cells) for name, cells in columns.items()})
    actual = np.random.default_rng(0).normal(100, 10, (2, len(table))).round(2)
    return table.assign(actual=actual[0], forecast=actual[0] + actual[1] / 10 - 10)


def evaluated(columns, **options):
    return metrics.evaluate(pd.read_csv(io.StringIO(frame(columns).to_csv(index=False)), dtype=str), **options)


def panel(times, stores=6):
    return {"week": np.repeat(times, stores), "store": [f"s{n}" for n in range(stores)] * len(times)}


@pytest.mark.parametrize(
    ("times", "layouts"),
    [
        (MONTHS, ["%b-%y", "%Y %b", "%b '%y", "%B, %Y", "%Ym%-m", "%Y-%-m", "%Y%m", "%Y年%-m月"]),
        (pd.date_range("1965-01-01", periods=90, freq="MS"), ["%b-%y"]),
        (WEEKS, ["%G%V", "%G-W%V", "%G W%V", "%Gw%-V", "%G-%V", "KW %-V/%G"]),
        (DAYS, ["%Y%m%d", "%d%b%y", "%d/%m/%y", "%Y-%b-%d", "%b-%d-%Y"]),
        (HOURS, ["%d%b%Y:%H:%M:%S", "%a %b %d %H:%M:%S UTC %Y", "%Y%m%d%H", "%m/%d/%Y %I:%M %p GMT"]),
    ],
)
def test_spellings_of_a_time(times, layouts):
    for layout in layouts:
        found = evaluated({"period": [time.strftime(layout) for time in times]}).data.time
        np.testing.assert_array_equal(found.values, times, layout)


@pytest.mark.parametrize("layout", ["%Y Q%q", "%qQ%y", "Q%q-%y", "FY%y Q%q", "Q%q%Y", "%Y%q"])
def test_spellings_of_a_quarter(layout):
    found = evaluated({"quarter": QUARTERS.to_period().strftime(layout)}).data.time
    np.testing.assert_array_equal(found.values, QUARTERS)


@pytest.mark.parametrize("zone", ["%Z", "GMT%z (%Z)"])
def test_zones_keep_the_hour_that_comes_twice_in_autumn(zone):
    hours = pd.date_range("2024-10-26 20:00", periods=12, freq="h")
    written = hours.tz_localize("UTC").tz_convert("Europe/Paris").strftime(f"%Y-%m-%d %H:%M:%S {zone}")
    np.testing.assert_array_equal(evaluated({"time": written}).data.time.values, hours)


def test_the_name_tells_weeks_from_months_where_the_values_cannot():
    numbers = range(202401, 202413)
    assert evaluated({"year_week": numbers}).data.time.values[-1] == np.datetime64("2024-03-18")
    assert evaluated({"yyyymm": numbers}).data.time.values[-1] == np.datetime64("2024-12-01")
    assert evaluated({"date": range(45292, 45304)}).data.time.values[0] == np.datetime64("2024-01-01")
    assert evaluated({"timestep": range(45292, 45304)}).data.time.values[0] == 45292
    assert evaluated({"order": numbers}).data.time is None
    assert len(evaluated({"week": numbers}, filter="week>202404").data) == 8


@pytest.mark.parametrize("unit", ["Y", "Q", "M", "W", "D", "h"])
def test_a_period_index(unit):
    periods = pd.period_range("2001-01-01", periods=14, freq=unit)
    found = metrics.evaluate(frame({"x": np.ones(14)}).set_index(periods)).data.time
    np.testing.assert_array_equal(found.values, periods.start_time)


@pytest.mark.parametrize(
    ("times", "columns"),
    [
        (WEEKS, {"year": ISO.year, "week": ISO.week}),
        (WEEKS, {"Jahr": ISO.year, "KW": ISO.week, "Monat": WEEKS.month}),
        (MONTHS, {"month": MONTHS.strftime("%B"), "year": MONTHS.strftime("%y")}),
        (MONTHS, {"fiscal_year": MONTHS.strftime("FY%Y"), "period": MONTHS.strftime("P%m")}),
        (QUARTERS, {"year": QUARTERS.year, "qtr": [f"Q{n}" for n in QUARTERS.quarter]}),
        (DAYS, {"year": DAYS.year, "month": DAYS.month, "day": DAYS.day, "day_of_week": DAYS.day_of_week}),
        (DAYS, {"year": DAYS.year, "day_of_year": DAYS.day_of_year}),
        (HOURS, {"date": HOURS.date, "hour": HOURS.hour}),
        (HOURS, {"Date": HOURS.strftime("%d/%m/%Y"), "Time": HOURS.strftime("%H:%M")}),
        (HOURS, {"year": HOURS.year, "month": HOURS.month, "day": HOURS.day, "hour": HOURS.hour}),
    ],
)
def test_several_columns_are_one_time(times, columns):
    result = evaluated(columns)
    np.testing.assert_array_equal(result.data.time.values, times)
    assert result.data.names == ["forecast"]


@pytest.mark.parametrize("layout", ["%U", "%W"])
def test_weeks_that_are_not_iso_stay_apart_and_in_order(layout):
    weeks = pd.Series(pd.date_range("2022-11-01", "2025-02-01").strftime(f"%Y {layout}")).drop_duplicates()
    times = evaluated({"year": weeks.str[:4], "week": weeks.str[5:]}).data.time.values
    assert (times[1:] > times[:-1]).all()


def test_weeks_that_cross_new_year_without_a_year_are_a_warning():
    assert "cross New Year" in evaluated({"week": ISO.week}).to_dict()["warnings"][0]
    assert evaluated({"week": range(1, 53)}).to_dict()["warnings"] == []


def test_the_firsts_of_a_few_months_are_not_days_of_january():
    np.testing.assert_array_equal(evaluated({"date": MONTHS[6:12].strftime("%m/%d/%Y")}).data.time.values, MONTHS[6:12])


@pytest.mark.parametrize("columns", [{"year": ISO.year, "week": ISO.week}, {"yearweek": 100 * ISO.year + ISO.week}])
def test_a_history_is_dated_like_its_forecasts(columns, tmp_path):
    table, paths = frame(columns), [tmp_path / "past.csv", tmp_path / "ahead.csv"]
    table[:16].drop(columns="forecast").to_csv(paths[0], index=False)
    table[16:].to_csv(paths[1], index=False)
    (history,) = metrics.evaluate(paths).data.table.histories
    np.testing.assert_array_equal(history.times, as_numbers(WEEKS[:16].to_numpy("datetime64[us]")))


def test_a_joined_time_can_be_chosen_filtered_and_switched_off():
    columns = {"year": ISO.year, "week": ISO.week, "a": ISO.year, "b": ISO.week}
    for time in ("year + week", "week", "a,b"):
        np.testing.assert_array_equal(evaluated(columns, time=time).data.time.values, WEEKS)
    assert len(evaluated(columns, filter="year + week>=2021-01-01").data) == 17
    assert evaluated(columns, time="none", role_of={"year + week": "feature"}).data.time is None
    with pytest.raises(InputError, match="do not make a time"):
        evaluated(columns, time="year,forecast")


@pytest.mark.parametrize(
    "columns",
    [
        {"year_built": MONTHS.year, "month_sold": MONTHS.month},
        {"birth_year": MONTHS.year, "birth_month": MONTHS.month},
        {"fiscal_year": MONTHS.year, "month": MONTHS.strftime("%b")},
        {"date": np.repeat(WEEKS[:5], 40), "region": list("abcd") * 50, "id": range(200)},
        {"date": np.repeat(WEEKS[:5], 40), "index": [*range(40)] * 5},
        {"year": np.repeat(range(2010, 2020), 20), "make": list("abcd") * 50},
    ],
)
def test_ordinary_columns_are_no_time(columns):
    data = evaluated(columns).data
    assert data.time is None
    assert data.table.names == [*columns, "actual", "forecast"]


@pytest.mark.parametrize("times", [WEEKS[:8], np.arange(1, 9), [202451, 202452, 202501, 202502]])
def test_a_few_times_are_a_time_when_series_run_through_them(times):
    assert evaluated(panel(times)).design.periods.count == len(times)
    assert evaluated({"week": times}).data.time is not None


def test_the_hour_of_unrelated_rows_stays_a_feature():
    rng = np.random.default_rng(0)
    assert evaluated({"date": rng.choice(DAYS, 900), "hour": rng.integers(24, size=900)}).data.time.name == "date"


def test_three_times_are_drawn_and_cost_no_interval():
    result = evaluated(panel(WEEKS[:3], stores=40))
    assert result.data.time is not None
    assert result.design.has_enough
    assert "too few times" in result.design.caution
