"""How often intervals, verdicts and findings are right on seeded data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from harness import faults, worlds
from harness.worlds import Layout, evaluated
from metrics.scoring.differences import Verdict
from metrics.scoring.metric import Metric
from metrics.task_names import TaskName
from metrics.tasks.registry import TASKS

PLAIN = Layout(300)
_POPULATION = 2_000_000


def seeded_runs(count: int, seed: int) -> Iterator[np.random.Generator]:
    return (np.random.default_rng([seed, run]) for run in range(count))


def _chosen(task: TaskName, keys: Sequence[str]) -> list[Metric]:
    declared = next(one.metrics for one in TASKS if one.name == task).with_every_kind()
    return [metric for metric in declared.values() if not keys or metric.key in keys]


def coverage(
    task: TaskName, layout: Layout, runs: int, population: int = _POPULATION, keys: Sequence[str] = ()
) -> dict[str, float]:
    """For each metric, the share of intervals that hold its value on a very large population."""
    # Dependence leaves each row's distribution as it is.
    whole = Layout(population, heavy_tails=layout.heavy_tails, has_rare_labels=layout.has_rare_labels)
    everyone = evaluated(worlds.WORLDS[task](np.random.default_rng(0), whole))
    truth = {metric: everyone.scorers[0].value(metric) for metric in _chosen(task, keys)}
    given: Counter[str] = Counter()
    held: Counter[str] = Counter()
    for random in seeded_runs(runs, 1):
        result = evaluated(worlds.WORLDS[task](random, layout))
        for metric, value in truth.items():
            found = result.scorers[0].estimate(metric)
            if value is not None and found.low is not None and found.high is not None:
                given[metric.key] += 1
                held[metric.key] += found.low <= value <= found.high
    return {key: held[key] / count for key, count in given.items()}


def false_wins(task: TaskName, layout: Layout, runs: int, keys: Sequence[str] = ()) -> dict[str, float]:
    """For each metric, the share of runs in which any of five equally good models is called better."""
    metrics = [metric for metric in _chosen(task, keys) if metric.ranks]
    wins = dict.fromkeys((metric.key for metric in metrics), 0)
    for random in seeded_runs(runs, 2):
        if task == TaskName.REGRESSION:
            result = evaluated(worlds.regression(random, layout, (1.0,) * 5), predictors=3)
        else:
            result = evaluated(worlds.WORLDS[task](random, layout, 5))
        for metric in metrics:
            verdicts = {gap.verdict for gap in result.study.differences(metric, list(combinations(result.scorers, 2)))}
            wins[metric.key] += bool(verdicts & {Verdict.A_BETTER, Verdict.B_BETTER})
    return {key: count / runs for key, count in wins.items()}


def power(key: str, runs: int, layout: Layout = PLAIN, size: float = 1.25, models: int = 2) -> float:
    """How often the best model beats a given rival, when all the others have errors `size` times as large."""
    sizes = (1.0, *[size] * (models - 1))
    results = (evaluated(worlds.regression(random, layout, sizes), metric=key) for random in seeded_runs(runs, 3))
    return sum(result.comparisons()[0].verdict == Verdict.A_BETTER for result in results) / runs


def fired(make: faults.Maker, rows: int, runs: int, kind: str | None = None) -> float:
    """How often a finding of this kind, or of any kind, is reported."""
    found = (evaluated(make(random, rows)).findings() for random in seeded_runs(runs, 4))
    return sum(any(kind in (None, finding.kind) for finding in findings) for findings in found) / runs
