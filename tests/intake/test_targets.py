"""Several targets: each is found, and scored as it would be in a file of its own."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score, root_mean_squared_error

import metrics
from metrics.analyses.across_targets import AcrossTargets
from metrics.cli import main
from metrics.report import report_html
from tests.intake.files import evaluated, read
from tests.intake.kinds import amount, chance, chance2, code, far, flag, named, near, row, top, top2

_random = np.random.default_rng(5)
fat = _random.normal(20, 4, len(row)).round(2)
TRUTHS = {"water": amount, "fat": fat}
PREDICTED = {
    "water": {"rf": near, "xgb": far},
    "fat": {model: (fat + _random.normal(0, sd, len(row))).round(2) for model, sd in (("rf", 2), ("xgb", 1))},
}


def wide(truth, prediction, models=("rf", "xgb")):
    truths = {truth.format(t=target): values for target, values in TRUTHS.items()}
    predicted = {prediction.format(t=t, m=model): PREDICTED[t][model] for t in TRUTHS for model in models}
    return pd.DataFrame(truths | predicted)


def long(column="target", truth="y_true"):
    return pd.concat(pd.DataFrame({"id": row, column: t, truth: TRUTHS[t], **PREDICTED[t]}) for t in TRUTHS)


def by_model(truth, prediction):
    return {model: wide(truth, prediction, [model]).assign(id=row) for model in ("rf", "xgb")}


def submissions(prediction):
    files = {f"{m}.csv": frame.iloc[::-1, 2:] for m, frame in by_model("true {t}", prediction).items()}
    return {"truth.csv": pd.DataFrame({"id": row, **TRUTHS}), **files}


def two_rows():
    return "Actual,,rf,,xgb,\nwater,fat,water,fat,water,fat\n" + wide("{t}", "{t} {m}").iloc[
        :, [0, 1, 2, 4, 3, 5]
    ].to_csv(index=False, header=False)


MELTED = long().melt(["id", "target", "y_true"], var_name="model", value_name="y_pred")
LAYOUTS = {
    "suffixes": wide("{t}", "{t}_{m}"),
    "marked": wide("{t}_actual", "{t}_pred_{m}").assign(age=code, fat_source=named(flag, "cow", "goat")),
    "prefixes": wide("y_true_{t}", "y_pred_{m}_{t}"),
    "brackets": wide("Actual ({t})", "{m} prediction ({t})"),
    "with errors": wide("{t}", "{m}_{t}").assign(water_error=near - amount, fat_lag_1=np.roll(fat, 1)),
    "two-row header": two_rows(),
    "long": long(),
    "long and interleaved": long("property", "measured").sort_values("id", kind="stable"),
    "long under any name": long("nutrient"),
    "long with models": MELTED,
    "long with models and no id": MELTED.drop(columns="id"),
    "pairs with a model column": pd.concat(one.assign(model=m) for m, one in by_model("{t}", "{t}_pred").items()),
    "a file for each model": {f"{m}.csv": one for m, one in by_model("{t}", "{t}_pred").items()},
    "a long file for each model": {f"{m}.csv": one.drop(columns="model") for m, one in MELTED.groupby("model")},
    "a file for each target": {f"{t}.csv": wide("{t}", "{t}_{m}").filter(like=t) for t in TRUTHS},
    "melted with its truth": long(truth="actual").melt(["id", "target"]),
    "files that name their model": {f"{m}.csv": one for m, one in by_model("{t}", "{t}_{m}").items()},
    "a truth file": submissions("{t}_pred"),
    "submissions": submissions("{t}"),
}
MIXED = pd.DataFrame(
    {
        **wide("{t}", "{t}_{m}").filter(like="water"),
        "churn": named(flag, "stay", "leave"),
        "churn_rf_proba": chance,
        "churn_xgb_proba": chance2,
        "fault": named(code, "jam", "leak", "wear"),
        "rf_pred_fault": named(top, "jam", "leak", "wear"),
        "xgb_pred_fault": named(top2, "jam", "leak", "wear"),
    }
)


def values(result, key):
    return {model: result.scorer(model).value(result.metrics[key]) for model in result.names}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_target_is_scored_with_models_that_line_up(layout):
    result = evaluated(LAYOUTS[layout])
    assert (list(result.targets()), result.data.spec.target) == (["water", "fat"], "water")
    for target, one in result.targets().items():
        expected = {model: root_mean_squared_error(TRUTHS[target], own) for model, own in PREDICTED[target].items()}
        assert values(one, "rmse") == pytest.approx(expected)
        assert one.warnings() == []


def test_models_need_no_known_name():
    frame = wide("{t}", "{t}_{m}").rename(columns=lambda name: name.replace("rf", "ours").replace("xgb", "Acme"))
    assert [one.names for one in evaluated(frame).targets().values()] == [["ours", "Acme"]] * 2


def test_a_plain_truth_comes_before_a_named_one():
    frame = pd.DataFrame({"fat": fat, "fat_pred": PREDICTED["fat"]["rf"], "actual": amount, "pred": near})
    found = {name: values(one, "rmse") for name, one in evaluated(frame).targets().items()}
    assert list(found) == ["actual", "fat"]
    assert found["fat"] == pytest.approx({"model": root_mean_squared_error(fat, frame["fat_pred"])})


def test_json_holds_what_each_target_gives():
    whole = evaluated(MIXED).to_dict()
    assert [one["task"] for one in whole["targets"].values()] == ["regression", "binary", "multiclass"]
    assert whole["targets"]["churn"] == evaluated(MIXED, target="churn").to_dict()
    assert whole["targets"]["churn"]["models"]["rf"]["auc"]["value"] == pytest.approx(roc_auc_score(flag, chance))
    assert whole["targets"]["water"] == whole | {"targets": None}


def test_a_long_table_may_mix_tasks():
    classes = pd.DataFrame({"target": "churn", "actual": named(flag, "no", "yes"), "proba": chance})
    frame = pd.concat([pd.DataFrame({"target": "water", "actual": amount, "pred": near}), classes])
    found = [(one.task.name, one.warnings()) for one in evaluated(frame).targets().values()]
    assert found == [("regression", []), ("binary", [])]


@pytest.mark.parametrize(
    ("options", "taken_by"),
    [
        ({"metric": "auc"}, ["churn"]),
        ({"metric": "mae", "margin": 2}, ["water"]),
        ({"threshold": 0.3}, ["churn"]),
        ({"threshold": {"rf": 0.3}}, ["churn"]),
        ({"positive": "stay"}, ["churn"]),
        ({"task": "regression"}, ["water"]),
        ({"models": ["rf"]}, ["water", "churn", "fault"]),
    ],
)
def test_an_option_applies_to_the_targets_that_it_fits(options, taken_by):
    results = dict(evaluated(MIXED, **options).targets())
    for option in options:
        assert [name for name, one in results.items() if getattr(one.settings, option) is not None] == taken_by
    assert [name for name, one in results.items() if "not applied" not in " ".join(one.notes)] == taken_by


def test_each_target_shows_its_own_of_the_metrics():
    shown = [one.settings.show for one in evaluated(MIXED, show="mae,f1").targets().values()]
    assert shown == [("mae",), ("f1",), ("f1",)]


@pytest.mark.parametrize("options", [{"metric": "nope"}, {"target": "nope"}, {"show": "mae,nope"}, {"filter": "x=1"}])
def test_an_option_that_fits_no_target_is_refused(options):
    with pytest.raises(metrics.InputError) as raised:
        evaluated(MIXED, **options)
    assert raised.value.option in options


def test_a_filter_or_a_model_that_fits_one_target_opens_it():
    result = evaluated(long(), filter="target=fat")
    assert (result.data.spec.target, result.warnings()) == ("fat", [])
    assert "not applied" in result.targets()["water"].warnings()[0]
    result = evaluated(LAYOUTS["suffixes"], models=["fat_xgb"])
    assert (result.data.spec.target, result.names) == ("fat", ["xgb"])


@pytest.mark.parametrize("layout", ["suffixes", "a file for each model"])
def test_a_chosen_truth_is_scored_alone(layout):
    result = evaluated(LAYOUTS[layout], actual="fat")
    assert (result.targets(), len(result.names), result.warnings()) == (None, 2, [])


def test_a_target_that_cannot_be_scored_says_why():
    result = evaluated(wide("{t}", "{t}_pred", ["rf"]).assign(water=np.nan))
    assert result.data.spec.target == "fat"
    assert "water" in result.to_dict()["targets"]["water"]["error"]
    assert "“water” cannot be scored" in report_html(result, ["file.csv"])


def test_the_command_and_the_report_cover_every_target(tmp_path, capsys):
    LAYOUTS["suffixes"].to_csv(path := tmp_path / "milk.csv", index=False)
    result = metrics.evaluate(path)
    sentence = AcrossTargets(result.targets()).sentence()
    assert sentence == "“rf” leads on 1 of 2 targets and “xgb” on 1. Each lead is more than chance would explain."
    assert main(["score", str(path)]) == 0
    for text in (capsys.readouterr().out, report_html(result, ["milk.csv"])):
        assert all(said in text for said in (sentence, *(one.verdict() for one in result.targets().values())))
    assert main(["segments", str(path), "--json"]) == 0
    assert list(json.loads(capsys.readouterr().out)["targets"]) == ["water", "fat"]


ONE_TARGET = {
    "a target in words": {"target": named(flag, "no", "yes"), "y_true": flag, "proba": chance},
    "a kind of property": {"property": named(flag, "house", "flat"), "actual": amount, "pred": near},
    "one target in logs too": {"y": amount, "y_pred": near, "log_y": np.log(amount), "log_y_pred": np.log(near)},
    "a truth for each model": {"a_true": amount, "a_pred": near, "b_true": amount, "b_pred": far},
    "features with their ranges": {"actual": amount, "pred": near, "t": fat, "t_max": fat + 1, "u": far, "u_max": far},
}


def test_ordinary_files_have_one_target():
    assert [name for name, columns in ONE_TARGET.items() if read(pd.DataFrame(columns)).spec.targets] == []


def test_keys_and_features_that_files_share_are_no_targets():
    shared = {"store": row % 10, "week": row // 10, "price": fat}
    files = {"truth.csv": pd.DataFrame({**shared, "target": amount}), "rf.csv": pd.DataFrame({**shared, "target": near})}
    assert evaluated(files).targets() is None


def test_the_column_of_targets_can_be_chosen_or_switched_off():
    coded = long("k").replace({"water": 1, "fat": 2})
    assert list(evaluated(coded, target_column="k").targets()) == ["1", "2"]
    assert evaluated(long(), target_column="none").targets() is None
