"""Each doubt stands above the answer, names its cause, and is settled by every one of its remedies."""

import shlex
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest
from scipy import special
from sklearn.metrics import accuracy_score, brier_score_loss, roc_auc_score, root_mean_squared_error

from metrics.cli import main
from metrics.command_line import flags_for, options_from_flags, written_options
from metrics.settings import OPTIONS, Settings
from tests.intake.files import evaluated, notes, read, refusal
from tests.intake.kinds import (
    KINDS,
    amount,
    called,
    chance,
    chances,
    code,
    far,
    flag,
    named,
    near,
    per_class,
    poor,
    row,
    stars,
    top,
)


@dataclass
class Case:
    columns: dict
    cause: str  # in the warning
    figures: dict = field(default_factory=dict)  # of the leader, after the first remedy

    @property
    def frame(self):
        return pd.DataFrame(self.columns)


def rmse(predicted, keep=slice(None), weights=None):
    return {"rmse": root_mean_squared_error(amount[keep], predicted[keep], sample_weight=weights)}


def stacked(name, **blocks):
    return pd.concat([pd.DataFrame({"y": amount, "pred": one, name: key}) for key, one in blocks.items()])


RIGHT = {"accuracy": accuracy_score(code, top)}
SHARES = stars / stars.mean()
CASES = {
    "an unnamed winner": Case({"y": amount, "pred_a": far, "vendor": near}, "vendor is scored", rmse(near)),
    "an unnamed poor model": Case({"y": amount, "pred": near, "vendor": poor}, "Not scored: vendor", rmse(near)),
    "an unnamed biased model": Case({"y": amount, "pred": far, "vendor": near + 300}, "Not scored: vendor"),
    "an unnamed flag among flags": Case(
        {"y": flag, "pred": np.where(row % 3, called, 0), "member": row % 2, "vendor": called},
        "Not scored: vendor",
        {"accuracy": accuracy_score(flag, called)},
    ),
    "a raw score that would win": Case(
        {"y": flag, "prob": chance[::-1] * 0.7 + chance * 0.3, "vendor": 80 * chance},
        "Not scored: vendor",
        {"auc": roc_auc_score(flag, chance)},
    ),
    "a winner in logs": Case({"y": amount, "pred": far, "vendor": np.log(near)}, "Not scored: vendor"),
    "a winner with other labels": Case(
        {"y": code, "pred": np.where(row % 3, top, 0), "vendor": named(top, "Cat.", "Dog.", "Fox.")},
        "Not scored: vendor",
        RIGHT,
    ),
    "a class-weighted winner": Case(
        {"y": flag, "prob": chance[::-1] * 0.2 + chance * 0.8, "vendor": chance**0.1},
        "vendor is scored",
        {"auc": roc_auc_score(flag, chance)},
    ),
    "a plan that would win": Case({"y": amount, "pred": far, "budget": near}, "Not scored: budget", rmse(near)),
    "a model's name on other values": Case({"y": amount, "pred": near, "baseline": chance}, "Not scored: baseline"),
    "a feature named as the truth": Case({"label": row % 2, "left": flag, "pred": called}, "follow left"),
    "the truth of a weak model": Case({"rooms": stars, "kwh": amount, "pred": poor}, "kwh was taken", rmse(poor)),
    "a name for the truth that the values refute": Case(
        {"target": stars, "kwh": amount, "pred": near}, "and not target", rmse(near)
    ),
    "neither side named": Case({"left": flag, "ext_score": chance}, "left as the truth"),
    "normalised weights": Case({"y": amount, "pred": near, "w": SHARES}, "w looks like", rmse(near, weights=SHARES)),
    "a stale total": Case(
        {"y": [*amount, 0.97 * amount.sum()], "pred": [*near, 0.96 * near.sum()]}, "total on line 152", rmse(near)
    ),
    "zeros where nothing was predicted": Case(
        {"y": amount, "oof_pred": np.where(row < 30, 0, near)}, "exactly 0", rmse(near, row >= 30)
    ),
    "a code for no prediction": Case(
        {"y": amount, "pred": np.where(row % 20, near, -999)}, "exactly −999", rmse(near, row % 20 > 0)
    ),
    "zeros where no probability was predicted": Case(
        {"y": flag, "prob": np.where(row < 50, 0, chance)}, "exactly 0", {"auc": roc_auc_score(flag[50:], chance[50:])}
    ),
    "forecasts that were overwritten": Case(
        {"date": pd.date_range("2026-01-01", periods=150), "y": amount, "forecast": np.where(row < 90, amount, near)},
        "overwritten",
        rmse(near, row >= 90),
    ),
    "a frequency table": Case(
        {"y": [0, 0, 1, 1], "pred": [0, 1, 0, 1], "count": [50, 10, 15, 25]}, "count looks like", {"accuracy": 0.75}
    ),
    "training rows under any name": Case(
        pd.concat(
            pd.DataFrame(
                {"id": row, "fold": fold, "y": amount, "pred": np.where(is_out, near, amount + fold / 9)}
            ).assign(loop=np.where(is_out, "b", "a"))
            for fold in range(3)
            for is_out in [row % 3 == fold]
        ),
        "turn at loop=b",
        rmse(near),
    ),
    "logs": Case({"y": amount, "pred": np.log(near)}, "pred seems to be in natural logs", rmse(near)),
    "logs to base 10": Case({"y": amount, "pred": np.log10(near)}, "base 10", rmse(near)),
    "a truth in logs": Case({"y": np.log(amount), "pred": near}, "y seems to be in natural logs", rmse(near)),
    "other units": Case({"y": [f"{one} kg" for one in amount], "pred": [f"{one:.1f} lb" for one in near]}, "in lb"),
    "standardised predictions": Case({"y": amount, "pred": (near - 200) / 50}, "standardised"),
    "codes from one": Case({"y": code, "pred": top + 1}, "one higher", RIGHT),
    "codes from zero": Case({"y": code + 1, "pred": top}, "one lower", RIGHT),
    "an ignore label": Case(
        {"y": np.where(row % 5, code, -100), "pred": top},
        "−100 in 30 rows",
        {"accuracy": accuracy_score(code[row % 5 > 0], top[row % 5 > 0])},
    ),
    "a code for no amount": Case(
        {"y": np.where(row % 30, amount, -999), "pred": near}, "−999", rmse(near, row % 30 > 0)
    ),
    "a mistyped label": Case(
        {"y": ["yse", *named(flag, "no", "yes")[1:]], "pred": named(called, "no", "yes")},
        "“yse”",
        {"accuracy": accuracy_score(flag[1:], called[1:])},
    ),
    "scores against their labels": Case(
        {"y": code, "pred": top, **per_class("prob_{}", chances, 1, 2, 0)}, "contradict", RIGHT
    ),
    "scores in another order": Case(
        {"y": named(code, "low", "mid", "high"), **per_class("p{}", chances, 0, 1, 2)}, "another order", RIGHT
    ),
    "inverted scores": Case({"y": flag, "prob": 1 - chance}, "inverted", {"auc": roc_auc_score(flag, chance)}),
    "free text": Case({"y": [f"it is {n}" for n in row], "pred": [f"it is {n - n % 2}" for n in row]}, "free text"),
    "a model with few rows": Case(
        {"y": amount, "pred_a": far, "pred_b": np.where(row < 60, near, np.nan)}, "set aside", rmse(near, row < 60)
    ),
    "fractions among percentages": Case({"y": flag, "prob": np.where(row < 40, 100 * chance, chance)}, "may mix"),
    "a model with no values": Case({"y": amount, "pred": near, "ridge": "NA"}, "ridge. There is no value", rmse(near)),
}

UNEXPLAINED = {
    "answers of two systems": Case(
        pd.concat(
            pd.DataFrame({"question": [f"Why {n}?" for n in row], "gold": code, "pred": answers, "who": who})
            for who, answers in (("ours", top), ("theirs", row % 3))
        ),
        "values of who",
        RIGHT,
    ),
    "runs that stop at different epochs": Case(
        pd.concat(
            pd.DataFrame({"image": [f"im{n}.png" for n in row], "y": code, "pred": top, "epoch": epoch})[row < reached]
            for epoch, reached in enumerate((150, 150, 150, 100))
        ),
        "values of epoch",
    ),
    "a grid of an unknown parameter": Case(stacked("knob", a=far, b=near), "values of knob", rmse(near)),
}


def leader(result, keys):
    return {key: result.to_dict()["models"][result.scorer().name][key]["value"] for key in keys}


@pytest.mark.parametrize("name", CASES)
def test_a_doubt_is_told_and_each_remedy_settles_it(name):
    case = CASES[name]
    result = evaluated(case.frame)
    (doubt,) = result.doubts()
    assert case.cause in doubt.note
    assert result.to_dict()["warnings"] == [doubt.note]
    settled = [evaluated(case.frame, **remedy.options) for remedy in doubt.remedies]
    assert all(doubt.note not in one.warnings() for one in settled)
    assert leader(settled[0], case.figures) == pytest.approx(case.figures)


@pytest.mark.parametrize("name", ["an unnamed winner", "a stale total", "scores against their labels", "free text"])
def test_the_command_prints_flags_that_settle_it(name, tmp_path, capsys):
    CASES[name].frame.to_csv(path := tmp_path / "file.csv", index=False)
    assert main(["score", str(path)]) == 0
    flags = flags_for(Settings().changed(**evaluated(CASES[name].frame).doubts()[0].remedies[0].options))
    assert flags in capsys.readouterr().out
    assert main(["score", str(path), *shlex.split(flags)]) == 0
    assert "Check first" not in capsys.readouterr().out


def test_an_unnamed_model_is_a_warning_only_under_a_metric_by_which_it_leads():
    table = pd.DataFrame({"y": amount, "pred": near + 9, "ours": np.where(row % 25, amount + 1, amount + 99)})
    assert [len(evaluated(table, metric=metric).warnings()) for metric in ("rmse", "mae")] == [0, 1]
    assert "ours is scored as a model" in notes(read(table))


@pytest.mark.parametrize(
    "columns",
    [
        {"y": np.where(row % 3, amount, 0), "pred": np.roll(np.where(row % 3, amount, 0), 1)},
        {"y": np.abs(amount - 200), "pred": np.maximum(np.abs(near - 200) - 15, 0)},
        {"y": flag, "prob": np.where(chance < 0.2, 0, chance)},
        {"y": flag, "pred": called, "count": stars},
    ],
    ids=["intermittent demand", "clipped amounts", "clipped probabilities", "a feature called count"],
)
def test_real_zeros_and_counts_raise_no_doubt(columns):
    assert evaluated(pd.DataFrame(columns)).warnings() == []


@pytest.mark.parametrize(
    ("name", "held_out", "training"),
    [("in_bag", False, True), ("oob", 1, 0), ("held_out", True, False), ("type", "forecast", "fitted")],
)
def test_training_rows_are_left_out_under_other_words(name, held_out, training):
    table = pd.DataFrame({"y": amount, "pred": near, name: np.where(row < 100, training, held_out)})
    assert leader(evaluated(table), ["rmse"]) == pytest.approx(rmse(near, row >= 100))


def test_two_codes_with_a_comma_are_a_question_and_decimals_are_not():
    cells = [f"{one},{(one + 1 + n % 4) % 6}" if n % 3 == 0 else str(one) for n, one in enumerate(row // 7 % 6)]
    assert refusal(pd.DataFrame({"labels": cells, "predictions": np.roll(cells, 1)})).option == "task"
    grades = np.resize(["1", "1,3", "1,7", "2", "2,3", "2,7", "3", "3,5", "4"], 150)
    assert read(pd.DataFrame({"actual": grades, "pred": near / 100})).actual[1] == 1.3


def test_the_log_of_an_ab_test_is_not_joined_by_its_dates():
    days = pd.Timestamp("2026-01-01") + pd.to_timedelta(row // 10, "D")
    log = {"request_id": row, "ts": days, "model_version": named(row % 2, "v1", "v2"), "score": chance, "label": flag}
    assert "predict different rows" in evaluated(pd.DataFrame(log)).warnings()[0]


@pytest.mark.parametrize("role", ["hidden", "prediction"])
def test_settling_one_unnamed_model_leaves_the_others_scored(role):
    random = np.random.default_rng(1)
    truth = random.integers(0, 2, 600)
    skills = {"ours": 1.2, "theirs": 1.0, "refund": 8}
    scores = {name: special.expit(skill * (truth - 0.5) + random.normal(size=600)) for name, skill in skills.items()}
    table = pd.DataFrame({"churned": truth, **scores})
    assert {"ours", "theirs"} <= set(evaluated(table).names) & set(evaluated(table, role_of={"refund": role}).names)


@pytest.mark.parametrize("condition", ["region=east", "region!=east"])
def test_a_filter_that_misses_another_spelling_says_so(condition):
    table = pd.DataFrame({"y": amount, "pred": near, "region": named(row % 3, "east", "East", "west")})
    (doubt,) = evaluated(table, filter=condition).doubts()
    assert "has “East”" in doubt.note
    assert evaluated(table, filter=condition, **doubt.remedies[0].options).warnings() == []


def test_a_fraction_as_the_threshold_of_scores_out_of_100_is_a_doubt():
    table = pd.DataFrame({"y": flag, "model_score": 100 * chance})
    (doubt,) = evaluated(table, threshold=0.3).doubts()
    settled = evaluated(table, threshold=0.3, **doubt.remedies[0].options)
    assert (settled.warnings(), leader(settled, ["tp"])) == ([], {"tp": flag[chance >= 0.3].sum()})


def test_thresholds_that_differ_are_told_beside_a_verdict_that_rests_on_them():
    table, cuts = pd.DataFrame({"y": flag, "prob_a": chance, "prob_b": chance**2}), {"prob_a": 0.3}
    assert "0.3 for “prob_a” and 0.5 for “prob_b”" in evaluated(table, threshold=cuts, metric="f1").cautions()[0]
    assert evaluated(table, threshold=cuts).cautions() == evaluated(table, metric="f1").cautions() == []


def test_an_exposure_is_a_question():
    table = pd.DataFrame({"y": amount, "pred": near, "Exposure": chance})
    error = refusal(table)
    assert (error.option, error.choices) == ("weight", ("Exposure", "none"))
    assert leader(evaluated(table, weight="Exposure"), ["rmse"]) == pytest.approx(rmse(near, weights=chance))
    assert leader(evaluated(table, weight="none"), ["rmse"]) == pytest.approx(rmse(near))


@pytest.mark.parametrize("labels", [(1, 2), (1, -1), ("No", "Yes"), ("LABEL_0", "LABEL_1")])
def test_labels_written_another_way_are_refused_with_a_way_out(labels):
    table = pd.DataFrame({"y": flag, "pred": named(called, *labels)})
    (remedy,) = refusal(table).remedies
    assert leader(evaluated(table, **remedy.options), ["accuracy"]) == {"accuracy": accuracy_score(flag, called)}


def test_a_mistyped_label_beside_a_score_is_a_listed_row():
    data = read(pd.DataFrame({"y": ["yse", *named(flag, "no", "yes")[1:]], "prob": chance}))
    assert (data.spec.classes, len(data)) == (("no", "yes"), 149)
    assert "such as “yse” (line 2)" in notes(data)


def test_probabilities_up_to_100_are_percentages_unless_the_user_says_otherwise():
    table = pd.DataFrame({"y": flag, "probability": 100 * chance})
    assert leader(evaluated(table), ["brier"]) == pytest.approx({"brier": brier_score_loss(flag, chance)})
    assert leader(evaluated(table, threshold=20), ["tp"]) == {"tp": np.sum(flag[chance >= 0.2])}
    assert leader(evaluated(table, scale_of={"probability": "as_written"}), ["brier"]) == {"brier": None}


@pytest.mark.parametrize("name", ["a confidence at another threshold", "class columns beside an unnamed truth"])
def test_the_positive_class_gets_its_probability(name):
    np.testing.assert_allclose(read(KINDS[name].frame).models[0].scores, chance, atol=1e-12)


@pytest.mark.parametrize(
    "name",
    [
        "probabilities in one cell",
        "a one-hot truth",
        "a one-hot truth in one cell",
        "unordered class names beside codes",
    ],
)
def test_each_class_gets_its_probability(name):
    data = read(KINDS[name].frame)
    np.testing.assert_array_equal(data.actual, code)
    np.testing.assert_allclose(data.models[0].scores.T, chances)


@pytest.mark.parametrize(("name", "scale"), [("score", 1), ("confidence", 1), ("confidence", 100)])
def test_a_confidence_is_found_where_no_probability_reaches_a_half(name, scale):
    low = (chance / 2.5).round(4)
    table = pd.DataFrame({"y": flag, "pred": (low >= 0.15) * 1, name: scale * np.where(low >= 0.15, low, 1 - low)})
    np.testing.assert_allclose(read(table).models[0].scores, low)


def test_a_one_hot_truth_may_be_true_and_false_or_a_solution_file():
    flags, names = np.eye(3, dtype=bool)[code], ("cat", "dog", "fox")
    table = pd.DataFrame(per_class("true_{}", flags, *names) | per_class("pred_{}", chances, *names))
    files = {
        name: pd.DataFrame({"id": row, **per_class("{}", values, *names)})
        for name, values in (("solution.csv", flags * 1), ("sub.csv", chances))
    }
    assert [leader(evaluated(content), ["accuracy"]) for content in (table, files)] == [pytest.approx(RIGHT)] * 2


def test_scores_sorted_in_each_row_are_not_matched_to_classes():
    assert refusal(pd.DataFrame({"y": code, "scores": [str(sorted(one, reverse=True)) for one in chances.tolist()]}))


def test_statistics_under_a_table_of_names_are_left_out():
    rows = "".join(f"S{n},{n * n},{n * n + 2}\n" for n in range(3, 12))
    assert len(read(f"store,y,pred\n{rows}Max,121,123\nMin,9,11\nStd,38.6,38.7\n")) == 9


def test_any_row_can_be_left_out_or_restored():
    text = "split,y,pred\ntrain,1.5,1\ntest,2.5,3\ntest,3.5,3\ntest,,4\ntest,9.5,8\n"
    assert read(text, leave_out=[3, 6]).actual.tolist() == [3.5]
    restored = read(text, keep=[2, 5])
    assert (restored.actual.tolist(), restored.rows_read) == ([1.5, 2.5, 3.5, 9.5], 5)
    assert "Line 5 could not be restored" in notes(restored)
    assert "no row to leave out on line 99" in notes(read(text, leave_out=99))
    assert refusal(text, leave_out="2,3,4,5,6").option == "leave_out"


def test_a_line_may_name_its_file():
    files = {"model.csv": "id,pred\nc,3\na,1\nb,2\n", "truth.csv": "id,actual\na,1.5\nb,2.5\nc,3.5\n"}
    assert [read(files, leave_out=lines).actual.tolist() for lines in ("2-3", "model.csv:2")] == [[3.5], [1.5, 2.5]]


def test_a_line_of_a_long_table_takes_its_observation_along():
    text = "id,model,y,pred\n1,ridge,1.5,1\n2,ridge,2.5,3\n3,ridge,4,3\n1,xgb,1.5,2\n2,xgb,2.5,2\n3,xgb,4,5\n"
    assert read(text, leave_out=6).actual.tolist() == [1.5, 4]


def test_one_column_can_serve_twice():
    table = pd.DataFrame({"y": flag, "prob": chance, "at_half": called, "at_tenth": (chance > 0.1) * 1})
    data = read(table, models={"half": ["at_half", "prob"], "tenth": ["at_tenth", "prob"]})
    assert [model.scores.tolist() for model in data.models] == [chance.tolist()] * 2
    np.testing.assert_array_equal(read(pd.DataFrame({"y": amount, "pred": near}), weight="y").weights, amount)


def test_options_for_columns_survive_the_command_line():
    settings = Settings().changed(class_of={"P (y=a)": "<=50K", 'say "x"': "a,b"}, role_of={"x": "id"}, keep=[3, 4])
    given = {name: [] for name, _ in written_options(settings) if OPTIONS[name].repeats}
    for name, text in written_options(settings):
        given[name].append(text)
    assert Settings().changed(**options_from_flags(given)) == settings


@pytest.mark.parametrize("name", UNEXPLAINED)
def test_repeats_that_nothing_explains_are_asked_about_and_every_answer_is_taken(name):
    case = UNEXPLAINED[name]
    question = refusal(case.frame)
    assert case.cause in str(question)
    as_models, as_repeats, apart = (evaluated(case.frame, **remedy.options) for remedy in question.remedies)
    assert leader(as_models, case.figures) == pytest.approx(case.figures)
    assert (as_repeats.design.copies, apart.design.copies) == (len(case.frame) / len(row), 1)


def test_ids_that_simply_come_twice_can_be_counted_once():
    once = pd.DataFrame({"idx": row, "y": amount, "pred": near})
    twice = pd.concat([once, once])
    (gathered,) = (one for one in refusal(twice).remedies if "group" in one.options)
    found, expected = (
        one.to_dict()["models"]["pred"]["mae"] for one in (evaluated(twice, **gathered.options), evaluated(once))
    )
    assert [found["low"], found["high"]] == pytest.approx([expected["low"], expected["high"]], rel=0.01)
