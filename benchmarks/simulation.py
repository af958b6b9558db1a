"""How often the intervals, verdicts and findings are right: `python -m benchmarks.simulation [RUNS]`.

Prints the tables of docs/simulations.md.
"""

import sys

from benchmarks.fields import OWN_TABLE
from benchmarks.timing import print_table
from harness import faults
from harness.rates import PLAIN, coverage, false_wins, fired, power
from harness.worlds import Layout
from metrics.task_names import TaskName

_TABULATED = (TaskName.REGRESSION, TaskName.BINARY, TaskName.MULTICLASS)  # the others are in labels_and_items.py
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


def span(shares: dict[str, float]) -> str:
    shares = {key: share for key, share in shares.items() if key not in OWN_TABLE}
    lowest, highest = min(shares, key=shares.__getitem__), max(shares, key=shares.__getitem__)
    if len(shares) == 1:
        return f"{shares[lowest]:.1%}"
    return f"{shares[lowest]:.1%} (`{lowest}`) to {shares[highest]:.1%} (`{highest}`)"


def main(runs: int) -> None:
    tasks = [task.capitalize() for task in _TABULATED]
    covered = ([name, *(span(coverage(task, layout, runs)) for task in _TABULATED)] for name, layout in LAYOUTS.items())
    print_table("Coverage of 95% intervals", ["Data", *tasks], covered)
    contests = {"300 independent rows": PLAIN, **DEPENDENT}
    wins = (
        [name, *(span(false_wins(task, layout, runs // 2)) for task in _TABULATED)] for name, layout in contests.items()
    )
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
