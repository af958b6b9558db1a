"""Large and certain, small but certain, not established and not checked are four different things to say."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import metrics
from metrics.base.text import number
from tests.teaching.screen import picture


def scored(errors, rows, seed=0):
    """`errors` is given standard noise and each row's place from −1 to 1."""
    random = np.random.default_rng(seed)
    place = random.uniform(-1, 1, rows)
    predicted = 100 + 50 * place
    frame = pd.DataFrame({"actual": predicted + errors(random.normal(size=rows), place), "pred": predicted})
    return frame, metrics.evaluate(frame)


def test_a_small_but_certain_bias_is_given_with_its_size():
    frame, result = scored(lambda noise, place: noise - 0.15, 5_000)
    errors = frame["pred"] - frame["actual"]
    low, high = stats.ttest_1samp(errors, 0).confidence_interval()
    sentence = result.residuals().sentence()
    assert f"run {errors.mean():.3f} too high on average (95% interval {low:.3f} to {high:.3f})" in sentence
    assert "a small bias. These rows do not establish curvature or growing spread." in sentence
    assert result.findings() == []


@pytest.mark.parametrize("rows", [20, 60, 400])
def test_the_sentence_never_denies_a_bias_that_the_scoreboard_shows(rows):
    shown = []
    for seed in range(20):
        _, result = scored(lambda noise, place: noise + 2 / np.sqrt(rows), rows, seed)
        bias = result.to_dict()["models"]["pred"]["bias"]
        shown.append(bias["low"] > 0)
        assert (f"run {number(bias['value'])} too low" in result.residuals().sentence()) == shown[-1]
    assert set(shown) == {True, False}


@pytest.mark.parametrize(
    ("errors", "words"),
    [
        (lambda noise, place: noise + 0.4 * (place**2 - 1 / 3), "curve slightly"),
        (lambda noise, place: noise * (1 + 0.15 * place), "a small difference"),
        (lambda noise, place: noise - noise.mean(), "do not establish bias, curvature or growing spread"),
    ],
)
def test_small_but_certain_shapes(errors, words):
    _, result = scored(errors, 20_000)
    assert words in result.residuals().sentence()
    assert result.findings() == []


def test_what_could_not_be_checked_is_not_cleared():
    frame = pd.DataFrame({"actual": np.linspace(-1, 1, 100), "pred": 0.01})
    assert metrics.evaluate(frame, "actual", ["pred"]).residuals().sentence() == (
        "The residuals of “pred” do not establish bias. "
        "Its predictions vary too little to check for curvature or growing spread."
    )


@pytest.mark.parametrize(
    ("signal", "rows", "words"), [(0.15, 100_000, "only slightly better than"), (0.05, 300, "not shown to be better")]
)
def test_a_small_but_certain_gain_over_guessing(signal, rows, words):
    predicted, noise = np.random.default_rng(0).normal(size=(2, rows))
    frame = pd.DataFrame({"actual": signal * predicted + noise, "pred": signal * predicted})
    (finding,) = metrics.evaluate(frame, "actual", ["pred"]).findings()
    assert words in finding.text


def test_the_lesson_names_a_faint_bias_where_a_t_test_does():
    for seed in range(1, 9):
        shown = picture("residuals", seed=seed, fault="Bias", strength=10)
        is_certain = stats.ttest_rel(shown.exercise["actual"], shown.exercise["predicted"]).pvalue < 0.05
        assert ("too low on average" in shown.takeaway) == is_certain
