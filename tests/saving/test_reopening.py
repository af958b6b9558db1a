"""A saved file gives what was saved, whatever detection has become."""

import datetime
import decimal
import json

import numpy as np
import pandas as pd
import pytest

import metrics
from metrics.cli import main
from metrics.intake import dataset
from metrics.intake.columns import propose
from metrics.intake.joining import join, stacking
from metrics.intake.reading import clutter, decoding, delimited, several
from metrics.intake.table import Column
from metrics.samples import SAMPLES
from metrics.saving.opening import opened
from metrics.tasks.regression.evaluation import RegressionEvaluation
from tests import data
from tests.intake.files import evaluated, source
from tests.intake.kinds import KINDS
from tests.saving.layouts import LAYOUTS, amounts, churn
from tests.saving.trips import applied, document, figures, outline, reopened, saved, with_document

COST = metrics.row_metric("Toll", lambda actual, predicted: np.abs(actual - predicted) ** 1.5)
CASES = {
    **{name: ([kind.frame], {}) for name, kind in KINDS.items()},
    **{f"sample {key}": ([sample.source()], {}) for key, sample in SAMPLES.items()},
    **{f"frame {task}": ([make(rows=60)], {"weight": "w"}) for task, make in data.FRAMES.items()},
    **LAYOUTS,
}


def first_and_saved(name):
    files, options = CASES[name]
    result = metrics.evaluate(files, **options)
    return result, saved(result)


@pytest.mark.parametrize("name", CASES)
def test_no_role_is_detected_on_reopening(name, monkeypatch):
    result, file = first_and_saved(name)
    expected = outline(result)
    monkeypatch.setattr(dataset, "Proposer", None)
    assert outline(metrics.evaluate(file)) == expected


def _no_totals(table, kept):
    return np.empty(0, np.int64)


@pytest.mark.parametrize(
    ("name", "owner", "step", "broken"),
    [
        ("choices", delimited, "find_separator", lambda data: ","),
        ("choices", decoding, "_detected", lambda data: "cp1251"),
        ("workbook", several, "_roles_named", lambda table: -len(table.columns)),
        ("total", clutter, "find_totals", _no_totals),
        ("total", clutter, "find_totals", lambda table, kept: np.flatnonzero(~kept & (table.lines >= 60))),
        (
            "joined",
            join,
            "find_key",
            lambda tables, settings, real=join.find_key: settings.id and real(tables, settings),
        ),
        ("long", stacking, "_describe_same_rows", lambda *_: False),
        ("joined", Column, "words", ("unknown",)),
        ("items", Column, "words", ("unknown",)),
        ("long", RegressionEvaluation, "_default_metric", lambda self: self.metrics["mae"]),
    ],
)
def test_reading_joining_and_the_metric_are_as_saved(name, owner, step, broken, monkeypatch):
    result, file = first_and_saved(name)
    expected = figures(result), result.data.table.head().to_csv(), result.warnings()
    monkeypatch.setattr(owner, step, broken)
    again = metrics.evaluate(file)
    assert (figures(again), again.data.table.head().to_csv(), again.warnings()) == expected


def test_a_table_that_cannot_be_made_again_is_never_passed_off_as_the_saved_one(monkeypatch):
    _, file = first_and_saved("backtest")
    monkeypatch.setattr(dataset, "with_history", lambda table, histories: table)
    assert "no longer read or joined as they were saved" in metrics.evaluate(file).warnings()[0]


def test_a_first_target_that_failed_does_not_leave_the_others_to_detection(monkeypatch):
    parts = [amounts().assign(target="fat", actual=None), amounts().assign(target="water")]
    result = evaluated(pd.concat(parts), target_column="target")
    file = saved(result)
    monkeypatch.setattr(Column, "words", ("unknown",))
    again = metrics.evaluate(file)
    assert (again.targets().names, again.verdict()) == (("fat", "water"), result.verdict())


def test_a_figure_that_has_changed_is_reported():
    file = saved(evaluated(amounts(), extra_metrics=[COST], metric="Toll"))
    other = metrics.row_metric("Toll", lambda actual, predicted: np.full(len(actual), 1.25))
    (warning,) = metrics.evaluate(file, extra_metrics=[other]).warnings()
    assert "Toll of “pred_a” was saved as" in warning
    assert "is now 1.25" in warning


def test_choices_that_were_edited_by_hand_win_over_what_was_resolved():
    file = saved(evaluated(churn(), positive="churn"))
    result = metrics.evaluate(with_document(file, document(file) | {"choices": {"positive": "stay"}}))
    assert result.positive == "stay"
    assert "was edited" in result.warnings()[-1]
    assert not metrics.evaluate(with_document(file, document(file))).warnings()


def test_choices_alone_pin_the_same_bytes_too(monkeypatch):
    files, options = LAYOUTS["joined"]
    result = metrics.evaluate(files, **options)
    assert applied(result, files[::-1]).to_dict() == result.to_dict()
    file = saved(result, with_data=False)
    monkeypatch.setattr(propose, "STEPS", ())
    assert figures(metrics.evaluate([file, *files])) == figures(result)


def test_a_warning_comes_back_with_its_remedies():
    frame = amounts().assign(pred_b=lambda frame: frame["actual"])
    result = evaluated(frame)
    (before,), (after,) = result.doubts(), reopened(result).doubts()
    assert (after.note, [one.label for one in after.remedies]) == (before.note, [one.label for one in before.remedies])
    workspace, settings = opened([saved(result)])
    assert not any(workspace.evaluation(settings.extended(**one.options)).warnings() for one in after.remedies)


@pytest.mark.parametrize(
    "change",
    [
        {"actual": "age"},
        {"task": "regression"},
        {"role_of": {"prob_b": "hidden"}},
        {"group": "age"},
        {"positive": None},
    ],
)
def test_choices_can_be_changed_after_reopening_and_saved_again(change):
    frame = churn().assign(
        actual=lambda frame: (frame["actual"] == "churn").astype(int), pred_age=lambda f: f["age"] + f["prob_a"]
    )
    result = evaluated(frame, actual="actual", positive="0")
    workspace, settings = opened([saved(result)])
    assert settings == result.settings
    fresh = opened([source(frame)])[0].evaluation(settings.picked(**change))
    changed = workspace.evaluation(settings.picked(**change))
    assert outline(changed) == outline(fresh) == outline(reopened(changed))


def test_one_change_leaves_the_other_columns_as_saved(monkeypatch):
    file = saved(evaluated(churn()))
    expected = figures(evaluated(churn(), weight="age"))
    monkeypatch.setattr(Column, "words", ("unknown",))
    assert figures(metrics.evaluate(file, weight="age")) == expected


def _odd_frames():
    frame = amounts().drop(columns="id")
    rows = np.arange(len(frame))
    days = pd.date_range("2025-01-01", periods=len(frame), unit="s")
    odd = {
        "mixed": [1, "a", None, 2.5] * 15,
        "cut": pd.cut(rows, 3),
        "nested": [{"a": row, "b": [row]} for row in rows],
        "exact": [decimal.Decimal(int(row)) / 4 for row in rows],
        "small": rows.astype(np.float32) / 10,
        "span": pd.to_timedelta(rows, "h"),
        "born": [datetime.date(1980, 1, 1 + row % 28) for row in rows],
        "seen": days[::-1].tz_localize("Europe/Paris"),
        "gaps": pd.array([None, 1, 2] * 20, "Int8"),
        "nothing": None,
    }
    yield frame.assign(**odd)
    yield frame.set_axis(days + pd.to_timedelta(rows, "h").as_unit("s"))
    yield frame.set_axis(pd.period_range("2020-01", periods=len(frame), freq="M"))
    yield frame.set_axis(pd.MultiIndex.from_arrays([rows // 6, rows % 6 * 2]))
    yield frame.iloc[::-1].set_axis(["actual", "pred", "pred", ""], axis=1)
    yield frame.set_axis([("y", "true"), ("y", "pred"), 3, "__index_level_0__"], axis=1)


@pytest.mark.parametrize("frame", list(_odd_frames()))
def test_any_dataframe_comes_back_cell_for_cell(frame):
    result = metrics.evaluate(frame)
    again = reopened(result)
    assert outline(again) == outline(result)
    pd.testing.assert_frame_equal(again.data.table.head(), result.data.table.head())


def test_arrays_are_saved_as_they_were_read():
    frame = data.multiclass(rows=60)
    chances = frame.filter(like="p_").to_numpy().copy()
    result = metrics.evaluate(frame["actual"], {"net": chances})
    chances[:] = 0.25
    assert outline(reopened(result)) == outline(result)


def test_own_metrics_are_asked_for_by_name_and_outlast_a_save_without_them():
    result = evaluated(amounts(), extra_metrics=[COST], metric="Toll", margin=2)
    with pytest.raises(metrics.InputError, match=r"own metric “Toll”.*extra_metrics"):
        reopened(result)
    without = reopened(result, extra_metrics=[])
    assert (without.metric.key, without.margin) == ("rmse", None)
    assert "“Toll”" in without.warnings()[0]
    again = reopened(without, extra_metrics=[COST])
    assert (outline(again), again.margin) == (outline(result), 2)


@pytest.mark.parametrize("command", [["score"], ["segments"], ["breakdown", "--by", "region"]])
def test_commands_take_a_saved_file(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    churn().to_csv("in.csv", index=False)
    metrics.evaluate("in.csv", positive="stay", metric="brier").save("work.zip")
    printed = []
    for given in (["in.csv", "--positive=stay", "--metric=brier"], ["work.zip"], ["in.csv", "--settings", "work.zip"]):
        assert main([*command, *given, "--json"]) == 0
        printed.append(json.loads(capsys.readouterr().out))
    assert printed[0] == printed[1] == printed[2]


def test_describe_takes_the_saved_truth_and_any_joined_column():
    assert metrics.describe(saved(evaluated(amounts(), actual="pred_b"))).name == "pred_b"
    assert metrics.describe(first_and_saved("joined")[1], "ridge_jan: pred").name == "ridge_jan: pred"
