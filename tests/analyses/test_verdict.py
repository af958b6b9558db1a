import numpy as np
import pandas as pd
import pytest

import metrics
from metrics.finding import merged
from tests import data


def with_errors(sizes, rows=400, shift=0.0, **options):
    random = np.random.default_rng(1)
    actual = random.uniform(0, 100, rows)
    models = {name: actual + shift + random.normal(0, size, rows) for name, size in sizes.items()}
    return metrics.evaluate(pd.DataFrame({"actual": actual, **models}), "actual", list(sizes), **options)


def standings(result):
    return {row.name: row.standing for row in result.scoreboard().table().rows if not row.is_baseline}


def test_the_contenders_are_named_and_marked_together():
    result = with_errors({"a": 5, "b": 5, "far": 9})
    assert sorted(result.to_dict()["contenders"]) == ["a", "b"]
    first = result.verdict().split(". ")[0]
    assert "“a”" in first and "“b”" in first and "far" not in first
    assert standings(result) == {"a": "contender", "b": "contender", "far": None}


def test_a_clear_winner_stands_alone():
    result = with_errors({"a": 9, "b": 5})
    assert result.contenders() == ["b"]
    assert result.verdict().startswith("“b” is best")
    assert standings(result) == {"b": "best", "a": None}


def test_many_contenders_take_one_short_sentence():
    assert with_errors(dict.fromkeys("abcdefghijkl", 5)).verdict().startswith("All 12 models are contenders")


@pytest.mark.parametrize("task", data.FRAMES)
def test_the_verdict_gives_the_leaders_figure_for_whichever_metric_ranks(task):
    frame = data.FRAMES[task]()
    for metric in metrics.evaluate(frame).available():
        if metric.ranks and (result := metrics.evaluate(frame, metric=metric.key)).ranked():
            assert metric.in_sentence in result.verdict()
            value = result.scorer().value(metric)
            assert any(metric.show(value, digits) in result.verdict() for digits in range(3, 7))


def test_the_cards_name_their_model():
    assert {card.model for card in with_errors({"a": 9, "b": 5}).scoreboard().headlines()} == {"b"}


def test_a_finding_that_repeats_is_said_once():
    result = with_errors({"a": 5, "b": 6, "c": 7}, shift=8)
    assert [finding["model"] for finding in result.to_dict()["findings"]] == ["a", "b", "c"]
    (found,) = merged(result.findings())
    assert found.text.startswith("“a”: ") and found.text.endswith("Also found in “b” and “c”.")


def test_a_warning_that_repeats_is_said_once_and_settled_at_once():
    frame = data.binary(rows=600)
    frame = frame.assign(prob_a=1 - frame["prob_a"], prob_b=1 - frame["prob_b"])
    (doubt,) = metrics.evaluate(frame).doubts()
    assert len(doubt.remedies) == 2
    assert all(metrics.evaluate(frame, **remedy.options).warnings() == [] for remedy in doubt.remedies)


def test_far_baselines_leave_the_models_most_of_the_chart():
    result = with_errors({"a": 5, "b": 5.2, "c": 5.5})
    low, high = result.comparison().forest_chart().layout.xaxis.range
    gaps = [gap for scorer, gap in result.comparison().against() if scorer.name in result.names]
    assert max(gap.high for gap in gaps) - min(0, *(gap.low for gap in gaps)) > 0.7 * (high - low)
