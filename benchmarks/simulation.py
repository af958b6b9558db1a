"""How often the intervals, verdicts and findings are right: `python -m benchmarks.simulation [RUNS]`.

Prints the tables of docs/simulations.md.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.timing import print_table
from harness import faults, worlds
from harness.worlds import Layout, evaluated
from metrics.scoring.catalogue import CATALOGUE
from metrics.scoring.differences import Verdict
from metrics.settings import Task

DEPENDENT = {
    **{f"{groups} clusters of 15": Layout(15 * groups, groups=groups) for groups in (12, 20, 40)},
    **{f"{rows} rows, lag-1 0.7": Layout(rows, timed=True) for rows in (8, 25, 40, 600)},
    **{f"40 clusters × {times} times": Layout(40 * times, groups=40, timed=True) for times in (8, 15, 25, 40, 60, 240)},
}
LAYOUTS = {
    "200 independent rows": Layout(200),
    "1,000 independent rows": Layout(1_000),
    "5,000 independent rows": Layout(5_000),
    "400 weighted rows": Layout(400, weighted=True),
    **DEPENDENT,
    "30 rows": Layout(30),
    "200 rows, heavy tails (t, 3 df)": Layout(200, heavy_tails=True),
}
POWER_LAYOUTS = {
    **{name: DEPENDENT[name] for name in ("12 clusters of 15", "40 clusters of 15", "600 rows, lag-1 0.7")},
    **{
        f"40 clusters × {times} times{note}": Layout(40 * times, groups=40, timed=True, shocks=not note)
        for note in (", no shared shock", "")
        for times in (8, 15, 30)
    },
}
_PLAIN = Layout(300)
_POPULATION = 2_000_000


def seeded_runs(count: int, seed: int) -> Iterator[np.random.Generator]:
    return (np.random.default_rng([seed, run]) for run in range(count))


def coverage(task: Task, layout: Layout, runs: int, population: int = _POPULATION) -> dict[str, float]:
    """For each metric, the share of intervals that hold its value on a very large population."""
    whole = Layout(population, heavy_tails=layout.heavy_tails)  # dependence leaves each row's distribution as it is
    everyone = evaluated(worlds.WORLDS[task](np.random.default_rng(0), whole))
    truth = {metric: everyone.scorers[0].value(metric) for metric in CATALOGUE[task].values()}
    given: Counter[str] = Counter()
    held: Counter[str] = Counter()
    for random in seeded_runs(runs, 1):
        result = evaluated(worlds.WORLDS[task](random, layout))
        for metric, value in truth.items():
            found = result.contest.estimate(metric, result.scorers[0])
            if value is not None and found.low is not None and found.high is not None:
                given[metric.key] += 1
                held[metric.key] += found.low <= value <= found.high
    return {key: held[key] / count for key, count in given.items()}


def false_wins(task: Task, layout: Layout, runs: int, keys: Sequence[str] = ()) -> dict[str, float]:
    """For each metric, the share of runs in which any of five equally good models is called better."""
    metrics = [metric for metric in CATALOGUE[task].values() if metric.ranks and (not keys or metric.key in keys)]
    wins = dict.fromkeys((metric.key for metric in metrics), 0)
    for random in seeded_runs(runs, 2):
        if task == Task.REGRESSION:
            result = evaluated(worlds.regression(random, layout, (1.0,) * 5), predictors=3)
        else:
            result = evaluated((worlds.binary if task == Task.BINARY else worlds.multiclass)(random, layout, 5))
        for metric in metrics:
            verdicts = {gap.verdict for gap in result.contest.all_pairs(metric, result.scorers)}
            wins[metric.key] += bool(verdicts & {Verdict.A_BETTER, Verdict.B_BETTER})
    return {key: count / runs for key, count in wins.items()}


def power(key: str, runs: int, layout: Layout = _PLAIN, size: float = 1.25, models: int = 2) -> float:
    """How often the best model beats a given rival, when all the others have errors `size` times as large."""
    sizes = (1.0, *[size] * (models - 1))
    results = (evaluated(worlds.regression(random, layout, sizes), metric=key) for random in seeded_runs(runs, 3))
    return sum(result.comparisons()[0].verdict == Verdict.A_BETTER for result in results) / runs


def fired(make: faults.Maker, rows: int, runs: int, kind: str | None = None) -> float:
    """How often a finding of this kind, or of any kind, is reported."""
    found = (evaluated(make(random, rows)).findings() for random in seeded_runs(runs, 4))
    return sum(any(kind in (None, finding.kind) for finding in findings) for findings in found) / runs


def _span(shares: dict[str, float]) -> str:
    lowest, highest = min(shares, key=shares.__getitem__), max(shares, key=shares.__getitem__)
    return f"{shares[lowest]:.1%} (`{lowest}`) to {shares[highest]:.1%} (`{highest}`)"


def main(runs: int) -> None:
    tasks = [task.capitalize() for task in Task]
    covered = ([name, *(_span(coverage(task, layout, runs)) for task in Task)] for name, layout in LAYOUTS.items())
    print_table("Coverage of 95% intervals", ["Data", *tasks], covered)
    contests = {"300 independent rows": _PLAIN, **DEPENDENT}
    wins = ([name, *(_span(false_wins(task, layout, runs // 2)) for task in Task)] for name, layout in contests.items())
    print_table("False wins among five equal models", ["Data", *tasks], wins)
    caught = ([f"`{key}`", f"{power(key, runs):.1%}"] for key in ("rmse", "mae", "r2"))
    print_table("Catching 25% larger errors on 300 rows", ["Metric", "Caught"], caught)
    rivals = [(size, models) for size in (1.25, 1.5, 2) for models in (2, 5)]
    beaten = (
        [name, *(f"{power('rmse', runs // 5, layout, *rival):.0%}" for rival in rivals)]
        for name, layout in POWER_LAYOUTS.items()
    )
    header = [f"× {size}, {models} models" for size, models in rivals]
    print_table("Catching larger errors on dependent rows", ["Data", *header], beaten)
    sizes = {100: runs // 4, 500: runs // 4, 100_000: runs // 100}
    header = [f"{rows:,} rows" for rows in sizes]
    planted = (
        [f"`{kind}`", fault, *(f"{fired(make, rows, count, kind):.0%}" for rows, count in sizes.items())]
        for kind, fault, make in faults.PLANTED
    )
    print_table("Findings on planted faults", ["Finding", "Fault", *header], planted)
    healthy = (
        [name, *(f"{fired(make, rows, count):.1%}" for rows, count in sizes.items())]
        for name, make in faults.HEALTHY.items()
    )
    print_table("Any finding on healthy data", ["Data", *header], healthy)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
