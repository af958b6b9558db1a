import json
from functools import partial

import numpy as np
import pandas as pd
import pytest
from fairlearn import metrics as fair
from sklearn import metrics as sk

import metrics
from harness import periods
from harness.worlds import Layout
from metrics.analyses.breakdown.sections import answer, opening_period
from metrics.cli import main
from tests import data


def year(**options):
    return periods.loans(np.random.default_rng(0), **{"rows": 200} | options)


def applicants(rows=600):
    frame = data.binary(rows=rows)[["actual", "prob_a", "w"]]
    origin = np.array(["east", "north", "west"])[np.arange(rows) % 3]
    chances = frame["prob_a"] * np.where(origin == "north", 0.6, 1)
    return frame.assign(case_id=np.arange(rows), income=np.sin(np.arange(rows)), origin=origin, prob_a=chances)


@pytest.mark.parametrize("weight", [None, "w"])
def test_levels_and_gaps_are_those_of_fairlearn(weight):
    frame = applicants()
    found = metrics.evaluate(frame, weight=weight, threshold=0.4).breakdown("origin").to_dict()
    oracles = {"selection_rate": fair.selection_rate, "recall": sk.recall_score, "fpr": fair.false_positive_rate}
    expected = fair.MetricFrame(
        metrics=oracles,
        y_true=frame["actual"],
        y_pred=(frame["prob_a"] >= 0.4).astype(int),
        sensitive_features=frame["origin"],
        sample_params={key: {"sample_weight": frame[weight]} for key in oracles} if weight else None,
    )
    for key in oracles:
        values = {label: level["models"]["prob_a"][key]["value"] for label, level in found["levels"].items()}
        gap = found["gaps"]["prob_a"][key]
        assert values == pytest.approx(expected.by_group[key].to_dict())
        assert (gap["difference"], gap["ratio"]) == pytest.approx((expected.difference()[key], expected.ratio()[key]))
    assert found["gaps"]["prob_a"]["selection_rate"]["p_adjusted"] < 0.05


def test_it_opens_on_a_column_that_means_something_and_takes_a_reference():
    breakdown = metrics.evaluate(applicants(), reference_level="west").breakdown()
    found = breakdown.to_dict()
    rates = {label: own["models"]["prob_a"]["selection_rate"]["value"] for label, own in found["levels"].items()}
    gaps = found["against_reference"]["prob_a"]["selection_rate"]
    assert (breakdown.column, set(gaps)) == ("origin", {"east", "north"})
    assert gaps["north"]["ratio"] == pytest.approx(rates["north"] / rates["west"])
    assert set(breakdown.rows("north").to_frame()["origin"]) == {"north"}
    with pytest.raises(metrics.InputError, match="has no level “south”"):
        metrics.evaluate(applicants()).breakdown("origin", "south")


def test_a_small_extreme_level_does_not_hide_a_clear_gap():
    frame = pd.DataFrame({"kind": ["a"] * 500 + ["b"] * 500 + ["c"] * 2, "actual": np.arange(1002) % 2})
    is_wrong = np.r_[np.arange(500) < 50, np.arange(500) < 150, False, False]
    found = metrics.evaluate(frame.assign(predicted=frame["actual"] ^ is_wrong)).breakdown("kind")
    assert "70.0% where kind is “b” and 90.0% where it is “a”" in found.sentence()
    assert "Chance could explain the wider gap between “b” and “c”" in found.sentence()
    gaps = found.gap_table(keys=["accuracy"]).to_frame()
    assert list(gaps["Highest"]) == ["c", "a"] and list(gaps["Adjusted p"] < 0.05) == [False, True]


@pytest.mark.parametrize("is_daily", [False, True])
def test_a_month_takes_its_interval_from_its_rows_and_its_filter_selects_them(is_daily):
    frame = year(is_daily=is_daily)
    level = metrics.evaluate(frame).breakdown("date").levels[2]
    alone = metrics.evaluate(frame[frame["date"].dt.month == 3].drop(columns="date"))
    assert level.estimate(alone.metric, alone.scorer()) == alone.scorer().estimate(alone.metric)
    filtered = metrics.evaluate(frame, filter=level.conditions)
    assert len(filtered.data) == len(level.rows) == 200 and filtered.design.has_enough


def test_errors_that_persist_keep_runs_of_time_as_the_units():
    frame = periods.sales(np.random.default_rng(0), Layout(1_460, timed=True))
    assert "periods" in metrics.evaluate(frame).breakdown("date").levels[0].study().design().unit


def test_monthly_files_stand_in_the_order_of_the_calendar(tmp_path):
    frame = year(rows=400, shift=1.2)
    for month, name in ((10, "oct"), (11, "nov"), (12, "dec")):
        frame[frame["date"].dt.month == month].drop(columns="date").to_csv(tmp_path / f"{name}.csv", index=False)
    result = metrics.evaluate(sorted(tmp_path.iterdir()))
    levels = result.breakdown("file").to_dict()["levels"]
    assert list(levels) == ["oct", "nov", "dec"]
    assert [one.text[:9] for one in result.findings() if one.kind == "changed_over_time"] == ["In “dec”,"]

    first, last = (frame.loc[frame["date"].dt.month == month, "probability"] for month in (10, 12))
    edges = np.r_[0, np.quantile(first, np.arange(1, 10) / 10), 1]
    a, b = (np.histogram(own, edges)[0] / 400 for own in (first, last))
    (about,) = levels["dec"]["predictions"].values()
    assert about["psi"] == pytest.approx(np.sum((a - b) * np.log(a / b)), rel=0.05)
    assert about["mean_predicted"] == pytest.approx(last.mean())


def test_a_change_is_named_and_a_steady_year_is_left_alone():
    assert periods.named(partial(periods.loans, shift=0.5), 8, ("In “2026-12",)) >= 7 / 8
    assert periods.named(partial(periods.loans, rows=300, season=0.7), 8) == 0
    assert periods.change_in(year(shift=1, months=(9, 10, 11, 12))).startswith("From “2026-09")
    assert "its AUC is 0." in periods.change_in(year(rows=1_000, is_shuffled=True))


@pytest.mark.parametrize("name", ["year", "tenure_month", "birth_month", "hours_per_week"])
def test_a_feature_that_only_sounds_like_a_period_is_not_monitored(name):
    frame = year(shift=2)
    assert not periods.change_in(frame.drop(columns="date").assign(**{name: frame["date"].dt.month}))


@pytest.mark.parametrize("is_daily", [False, True])
def test_periods_that_cannot_be_scored_are_named_and_show_their_predictions(is_daily):
    frame = year(shift=2, is_daily=is_daily)
    month = frame["date"].dt.month
    result = metrics.evaluate(
        frame.assign(actual=frame["actual"].mask(month == 12), probability=frame["probability"].mask(month == 5))
    )
    found = result.breakdown("date")
    may, december = (one.label for one in found.unscored)
    said = answer(result, found)[0].text
    assert f"“{may}” could not be scored, with no predictions. “{december}” could not be scored, with no out" in said
    shown, scored = (
        one.model_table().to_frame().iloc[-1] for one in (found, metrics.evaluate(frame).breakdown("date"))
    )
    assert shown["date"] == scored["date"]
    assert list(shown[["Rows", "Predicted", "PSI"]]) == pytest.approx(list(scored[["Rows", "Predicted", "PSI"]]))
    assert (
        not metrics.evaluate(frame.mask(month == 12).assign(date=frame["date"]), filter="date<2026-07-01")
        .breakdown("date")
        .unscored
    )


def test_every_column_that_says_when_is_checked():
    frame = year(shift=1.5)
    later = frame["date"].sample(frac=1, random_state=0).to_numpy() + np.timedelta64(900, "D")
    result = metrics.evaluate(frame.assign(vintage=frame["date"].dt.strftime("%Y-%m"), date=later), time="date")
    assert opening_period(result) == "vintage" and result.breakdown("vintage").is_over_time
    assert any("In “2026-12”" in one.text and "“vintage”" in one.text for one in result.findings())


def test_the_last_file_comes_before_the_current_one(tmp_path):
    frame = year(shift=1.5)
    for month, name in ((11, "previous_month"), (12, "current_month")):
        frame[frame["date"].dt.month == month].drop(columns="date").to_csv(tmp_path / f"{name}.csv", index=False)
    found = metrics.evaluate(sorted(tmp_path.iterdir())).findings()
    assert any(one.text.startswith("In “current_month”") for one in found)


def test_a_file_without_outcomes_is_a_period_too(tmp_path):
    for day, own in year(rows=40).tail(120).groupby("date"):
        own = own.assign(actual=np.nan) if day.month == 12 else own
        own.drop(columns="date").to_csv(tmp_path / f"{day:%Y-%m}.csv", index=False)
    unscored = metrics.evaluate(sorted(tmp_path.iterdir()), join="stack").breakdown("file").to_dict()["unscored"]
    assert {label: own["rows"] for label, own in unscored.items()} == {"2026-12": 40}


def test_months_to_come_are_unscored_but_a_history_is_not():
    frame = periods.sales(np.random.default_rng(0), Layout(181, timed=True))
    month = frame["date"].dt.month
    frame = frame.assign(actual=frame["actual"].mask(month == 6), predicted=frame["predicted"].mask(month == 1))
    assert [one.label for one in metrics.evaluate(frame).breakdown("date").unscored] == ["Jun 2026"]


def test_counts_are_judged_against_their_mean():
    frame = periods.claims(np.random.default_rng(0), rows=3_000, rise=0.45)
    assert periods.change_in(frame).startswith("In “2026-12")
    assert "observed_to_expected" in metrics.evaluate(frame[::50]).breakdown("date").usual_metrics()


def test_each_bad_month_is_named_and_left_out_of_the_others():
    frame = year(rows=400, shift=1.2, months=(3, 10))
    said, others = periods.change_in(frame), frame[~frame["date"].dt.month.isin([3, 10])]
    assert said.startswith("In “2026-03") and "In “2026-10" in said
    assert f"other periods it is {others['probability'].mean():.1%}" in said


def test_mirrored_scores_are_shown_as_the_file_has_them():
    frame = applicants()
    points = (800 - 300 * frame["prob_a"]).round()
    result = metrics.evaluate(frame[["actual", "origin"]].assign(points=points), models=["points"], score_class="0")
    assert result.breakdown("tenth").to_dict()["levels"]["1"]["from"] == points.min()
    assert "or less are called positive, a threshold that was tuned" in result.breakdown("origin").caption()


def test_bands_stand_in_the_order_of_their_amounts():
    bands = ["<500", "500-2k", "2,000-9,999", "10-50k", "50k+", "unknown"]
    found = metrics.evaluate(applicants().assign(band=np.resize(bands, 600))).breakdown("band")
    assert [level.label for level in found.levels] == bands


def test_the_tenths_share_out_the_exposure():
    random = np.random.default_rng(0)
    exposure, rate = random.uniform(0.1, 1, 2_000), random.gamma(4, 0.1, 2_000)
    frame = pd.DataFrame({"actual": random.poisson(rate * exposure) / exposure, "predicted": rate, "years": exposure})
    tenths = list(metrics.evaluate(frame, weight="years").breakdown("tenth").to_dict()["levels"].values())
    assert [one["weight"] for one in tenths] == pytest.approx([exposure.sum() / 10] * 10, abs=1)
    claims, top = frame["actual"] * exposure, rate >= tenths[1]["from"]
    assert tenths[1]["capture"] == pytest.approx(claims[top].sum() / claims.sum())
    assert tenths[1]["cumulative_lift"] == pytest.approx(tenths[1]["capture"] * exposure.sum() / exposure[top].sum())
    assert tenths[-1]["capture"] == 1


def test_equal_predictions_stay_in_one_tenth_and_labels_have_none():
    frame = applicants()[["actual", "prob_a"]]
    assert len(metrics.evaluate(frame.assign(prob_a=0.2 + 0.6 * (frame["prob_a"] > 0.5))).breakdown().levels) == 2
    with pytest.raises(metrics.InputError, match="Tenths need"):
        metrics.evaluate(pd.DataFrame({"actual": [0, 1] * 9, "predicted": [0, 1, 1] * 6})).breakdown("tenth")


def test_the_command_and_the_report(tmp_path, capsys):
    applicants().to_csv(file := str(tmp_path / "in.csv"), index=False)
    assert main(["breakdown", file, "--by", "origin", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["levels"]["east"]["rows"] == 200
    assert main(["breakdown", file, "--by", "tenth"]) == 0 and "Cumulative lift" in capsys.readouterr().out
    assert main(["report", file, "--by", "orign"]) == 2 and 'with "origin", "tenth"' in capsys.readouterr().err
    assert main(["breakdown", file, "--by", "origin", "--reference-level", "west"]) == 0
    printed = capsys.readouterr().out
    assert "\n\nThe recall of" in printed and "Scores of 0.5 or more are called positive." in printed
    assert max(len(line) for line in printed.splitlines() if line.startswith("Against west")) < 120
    assert "Against west" in metrics.report_html(metrics.evaluate(file, by="origin", reference_level="west"), [file])
