import gc
import weakref

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics as sk

import metrics
from metrics.teaching.catalogue import LESSONS
from metrics.teaching.lesson import Reads
from metrics.teaching.own_data import models_for
from tests.teaching.screen import assert_sound, settings_at_the_ends

OWN = {key: lesson.on_own_data for key, lesson in LESSONS.items() if lesson.on_own_data}
MARKUP = "<a href='x'>**name**</a>"


def amounts(rows=500, seed=0):
    rng = np.random.default_rng(seed)
    predicted = rng.uniform(10, 90, rows)
    return pd.DataFrame({"actual": predicted + rng.standard_t(3, rows), "pred": predicted})


def classes(rows=500, seed=0):
    rng = np.random.default_rng(seed)
    chance = rng.random(rows)
    return pd.DataFrame({"actual": (rng.random(rows) < chance).astype(int), "pred": chance})


def subject_for(view, rows=500, seed=0, name="pred"):
    frame = (amounts if view.reads in (Reads.REGRESSION, Reads.COLUMN) else classes)(rows, seed)
    result = metrics.evaluate(frame.rename(columns={"pred": name}), actual="actual", models=[name])
    return (result.variables().describe(name),) if view.reads == Reads.COLUMN else (result, name)


def column_of(values):
    return (metrics.describe(pd.DataFrame({"x": values}), column="x"),)


def test_six_lessons_run_on_loaded_data():
    assert set(OWN) == {"outliers", "threshold", "prevalence", "normal", "shape", "central-limit"}


@pytest.mark.parametrize("key", OWN)
@pytest.mark.parametrize("rows", [8, 100_000])
def test_both_ends_of_every_control_on_few_and_many_rows(key, rows):
    subject = subject_for(OWN[key], rows)
    for chosen in settings_at_the_ends(OWN[key]):
        shown = OWN[key].picture(chosen, subject=subject)
        assert_sound(shown)
        assert shown.charts


@pytest.mark.parametrize("key", [key for key, view in OWN.items() if view.reads == Reads.COLUMN])
@pytest.mark.parametrize(
    "values",
    [[3.0], [3.0] * 9, [1.0, 2.0], [0.0] * 9999 + [1.0], [1, 2, None, 4, 1e12], 1e9 + np.arange(50) / 100],
    ids=["one", "constant", "two", "nearly constant", "far and missing", "large offset"],
)
def test_awkward_columns(key, values):
    subject = column_of(values)
    for chosen in settings_at_the_ends(OWN[key]):
        assert_sound(OWN[key].picture(chosen, subject=subject))


@pytest.mark.parametrize("key", OWN)
def test_a_picture_belongs_to_its_data_and_goes_with_it(key):
    mine, theirs = (subject_for(OWN[key], seed=seed) for seed in (1, 2))
    shown = OWN[key].picture(subject=mine)
    assert OWN[key].picture(subject=mine) is shown
    assert OWN[key].picture(subject=theirs).charts[0].to_json() != shown.charts[0].to_json()
    kept = weakref.ref(shown)
    del mine, shown
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize("key", OWN)
def test_a_users_text_reaches_neither_markdown_nor_chart_markup(key):
    shown = OWN[key].picture(subject=subject_for(OWN[key], name=MARKUP))
    assert all("**name" not in one.label + one.text + one.detail + one.help for one in shown.readouts)
    for chart in shown.charts:
        drawn = chart.to_plotly_json()
        assert "<a " not in str(drawn["data"]) + str(drawn["layout"] | {"meta": None})


@pytest.mark.parametrize("is_weighted", [False, True])
def test_leaving_out_the_worst_rows(is_weighted):
    frame = amounts().assign(w=np.random.default_rng(1).uniform(1, 5, 500) if is_weighted else 1.0)
    result = metrics.evaluate(frame, actual="actual", models=["pred"], weight="w" if is_weighted else "none")
    shown = OWN["outliers"].picture({"worst": 4.0}, subject=(result, "pred"))
    rest = frame.loc[(frame.actual - frame.pred).abs().nsmallest(480).index]
    for rows, suffix in ((frame, ""), (rest, " of the rest")):
        scored = {"y_true": rows.actual, "y_pred": rows.pred, "sample_weight": rows.w}
        assert shown.value("MAE" + suffix) == approx(sk.mean_absolute_error(**scored))
        assert shown.value("RMSE" + suffix) == approx(sk.root_mean_squared_error(**scored))


def test_a_perfect_model_has_no_worst_rows():
    result = metrics.evaluate(amounts().assign(pred=lambda frame: frame.actual), actual="actual", models=["pred"])
    assert "matches every actual value" in OWN["outliers"].picture(subject=(result, "pred")).takeaway


def test_threshold_and_prevalence_use_the_models_own_rates():
    frame = classes()
    subject = (metrics.evaluate(frame, actual="actual", models=["pred"]), "pred")
    cut = OWN["threshold"].picture({"cut": 0.3}, subject=subject)
    assert cut.value("F1") == approx(sk.f1_score(frame.actual, frame.pred >= 0.3))
    specificity, sensitivity = sk.recall_score(frame.actual, frame.pred >= 0.5, average=None)
    moved = OWN["prevalence"].picture({"elsewhere": 10.0}, subject=subject)
    assert moved.value("PPV") == approx(0.1 * sensitivity / (0.1 * sensitivity + 0.9 * (1 - specificity)))


def test_the_slider_spans_scores_that_are_not_probabilities():
    frame = classes().assign(pred=lambda frame: 300 + 550 * frame.pred)
    subject = (metrics.evaluate(frame, actual="actual", models=["pred"], task="binary"), "pred")
    view = OWN["threshold"]
    (slider,) = view.controls_for(subject)
    assert [view.picture({"cut": end}, subject=subject).value("Recall") for end in slider.ends] == [1, 0]
    for chosen, cut in (({"cut": 612.0}, 612), ({}, slider.default)):
        shown = view.picture(chosen, subject=subject)
        assert f"At a threshold of {cut:g}," in shown.takeaway
        assert shown.value("F1") == approx(sk.f1_score(frame.actual, frame.pred >= cut))


def test_column_lessons_count_every_row():
    values = np.random.default_rng(0).lognormal(0, 0.5, 60_000)
    normal, shape, limit = (OWN[key].picture(subject=column_of(values)) for key in ("normal", "shape", "central-limit"))
    assert normal.value("Within 1 SD") == approx(np.mean(np.abs(stats.zscore(values, ddof=1)) <= 1))
    assert shape.value("Skewness") == approx(stats.skew(values, bias=False))
    assert limit.value("Population SD") == approx(values.std())
    assert limit.value("SD of the means") == approx(values.std() / np.sqrt(10), rel=0.06)
    assert [sum(one.charts[0].data[0].y) for one in (normal, shape, limit)] == [len(values)] * 3


def test_which_models_fit_which_lessons():
    def fitting(frame, **options):
        result = metrics.evaluate(frame, actual="actual", models=["pred"], **options)
        return {reads for reads in (Reads.REGRESSION, Reads.LABELS, Reads.SCORES) if models_for(reads, result)}

    assert fitting(amounts()) == {Reads.REGRESSION}
    assert fitting(classes()) == {Reads.LABELS, Reads.SCORES}
    assert fitting(classes().round()) == {Reads.LABELS}
    assert fitting(classes().assign(actual=1), task="binary") == set()
    assert fitting(pd.DataFrame({"actual": list("abcabc"), "pred": list("abccba")})) == set()


@pytest.mark.parametrize(
    "values",
    [
        np.repeat(np.arange(6), [14, 8, 6, 5, 4, 3]),
        np.random.default_rng(0).poisson(3.5, 500) / 2,
        np.append(np.zeros(40), np.random.default_rng(0).normal(50, 5, 260)),
    ],
    ids=["counts", "halves", "a spike"],
)
def test_the_mode_of_values_that_repeat_is_the_commonest(values):
    assert OWN["shape"].picture(subject=column_of(values)).value("Mode") == stats.mode(values).mode
