"""Spans of time that are written as text."""

import pandas as pd
import pytest

from tests.intake.files import evaluated, notes, pairs, read, refusal, table
from tests.intake.kinds import amount, near, row, stars

ACTUAL, PREDICTED = (pd.to_timedelta((600 * values - 30_000).round(2), "s") for values in (amount, near))


def on_a_clock(spans, pattern="{:.0f}:{:02.0f}:{:05.2f}"):
    sizes = [(span < pd.Timedelta(0), abs(span).total_seconds()) for span in spans]
    return ["-" * is_negative + pattern.format(s // 3600, s // 60 % 60, s % 60) for is_negative, s in sizes]


@pytest.mark.parametrize(
    "spell",
    [on_a_clock, lambda spans: list(map(str, spans)), lambda spans: list(map(str, spans.to_pytimedelta()))],
    ids=["a spreadsheet", "pandas", "Python"],
)
def test_predicted_durations_are_seconds(spell):
    actual, predicted = (spans.insert(0, pd.Timedelta("-90s")) for spans in (ACTUAL, PREDICTED))
    data = read(pd.DataFrame({"duration": spell(actual), "predicted_duration": spell(predicted)}))
    found_actual, found_predicted = zip(*pairs(data), strict=True)
    assert found_actual == pytest.approx(list(actual.total_seconds()))
    assert found_predicted == pytest.approx(list(predicted.total_seconds()))
    assert "to -90" in notes(data)


def test_a_runner_who_did_not_finish_is_left_out():
    data = read("actual,predicted\n1:00:00,1:00:30\nDNF,2:00:00\n0:45:10,0:44:00\n1:30:00,1:31:00\n")
    assert pairs(data) == [(3600, 3630), (2710, 2640), (5400, 5460)]


def test_minutes_and_seconds_mix_with_hours():
    assert pairs(read("actual,predicted\n25:28,26:00\n59:59,1:00:01\n")) == [(1528, 1560), (3599, 3601)]


def test_round_estimates_beside_exact_times_are_amounts():
    rounded = PREDICTED.round("6h")
    data = read(pd.DataFrame({"actual": on_a_clock(ACTUAL), "predicted": on_a_clock(rounded)}))
    assert [predicted for _, predicted in pairs(data)] == list(rounded.total_seconds())


def test_two_parts_after_days_are_not_guessed_at():
    rows = "1:00:00,1:00:30\n2 days 01:02,3:00:00\n0:45:10,0:44:00\n1:30:00,1:31:00\n"
    assert [actual for actual, _ in pairs(read(f"actual,predicted\n{rows}"))] == [3600, 2710, 5400]


def test_a_few_slots_of_the_day_are_classes():
    slots = ["09:00", "12:00", "15:00"] * 20
    assert read(pd.DataFrame({"actual": slots, "predicted": sorted(slots)})).classes == ("09:00", "12:00", "15:00")


def test_whole_days_are_amounts():
    assert read(pd.DataFrame({"actual_days": stars, "estimated_days": stars[::-1]})).spec.task == "regression"


def test_ratings_that_are_read_as_classes_say_so():
    near_by = (stars + row % 2).clip(1, 5)
    assert "If it holds amounts" in " ".join(evaluated(pd.DataFrame({"actual": stars, "predicted": near_by})).notes)


def test_predicted_dates_are_refused_for_what_they_are():
    days = pd.date_range("2026-01-01", periods=50)
    assert "Dates are not scored" in str(
        refusal(pd.DataFrame({"actual_arrival": days, "predicted_arrival": days[::-1]}))
    )


def test_times_of_day_beside_amounts_stay_text():
    clock = on_a_clock(ACTUAL)
    found = table(pd.DataFrame({"actual": amount, "pred": near, "request_time": clock, "prediction_time": clock}))
    assert found.column("prediction_time").numbers() is None


def test_values_that_are_neither_amounts_nor_shared_classes_are_warned_of():
    actual, predicted = (on_a_clock(spans, "{:.0f}h{:02.0f}'") for spans in (ACTUAL, PREDICTED))
    result = evaluated(pd.DataFrame({"actual": actual, "predicted": [actual[0], *predicted[1:]]}))
    assert "can only count exact matches" in " ".join(result.warnings())
