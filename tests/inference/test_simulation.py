"""A quick, seeded form of benchmarks/simulation.py. The bounds allow for its few runs."""

import numpy as np
import pytest

from harness import rates
from harness.worlds import Layout
from metrics.task_names import TaskName


@pytest.mark.parametrize("task", list(TaskName))
def test_intervals_cover_on_independent_rows(task):
    shares = list(rates.coverage(task, Layout(200), runs=250, population=200_000).values())
    assert 0.92 <= np.mean(shares) <= 0.98
    assert min(shares) >= 0.9


@pytest.mark.parametrize(
    "layout", [Layout(600, groups=40), Layout(600, timed=True), Layout(600, groups=40, timed=True)], ids=repr
)
def test_intervals_cover_on_dependent_rows(layout):
    shares = list(rates.coverage(TaskName.REGRESSION, layout, runs=120, population=200_000).values())
    assert np.mean(shares) >= 0.9
    assert min(shares) >= 0.88


@pytest.mark.parametrize(
    ("task", "keys"), [(TaskName.REGRESSION, ["rmse", "bias"]), (TaskName.BINARY, ["auc", "f1", "accuracy"])]
)
def test_equal_models_rarely_yield_a_winner(task, keys):
    assert max(rates.false_wins(task, Layout(300), 150, keys).values()) <= 0.08


@pytest.mark.parametrize(
    ("task", "layout", "key"),
    [
        (TaskName.MULTICLASS, Layout(320, groups=40, timed=True), "log_loss"),
        (TaskName.BINARY, Layout(150, groups=10), "precision"),
    ],
)
def test_few_times_or_groups_rarely_yield_a_winner(task, layout, key):
    assert rates.false_wins(task, layout, 200, [key])[key] <= 0.055


def test_larger_errors_are_caught():
    assert rates.power("rmse", 100) >= 0.9


@pytest.mark.parametrize("layout", [Layout(600, groups=40), Layout(600, groups=40, timed=True, shocks=False)], ids=repr)
def test_much_larger_errors_are_caught_on_dependent_rows(layout):
    assert rates.power("rmse", 40, layout, 1.5) >= 0.9
