"""The fields' own figures, and the finding on calibration: `python -m benchmarks.fields [RUNS]`."""

import sys

from benchmarks.timing import print_table
from harness import faults, worlds
from harness.rates import coverage, false_wins, fired
from harness.worlds import Layout
from metrics.task_names import TaskName

KEYS = {
    TaskName.BINARY: ("gini", "ks", "selection_rate", "observed_to_expected", "fbeta@2"),
    TaskName.MULTICLASS: ("top_k@2", "kappa_quadratic"),
    TaskName.REGRESSION: ("observed_to_expected", "rmsle", "poisson_deviance", "gamma_deviance", "tweedie@1.5"),
}
OWN_TABLE = {key for keys in KEYS.values() for key in keys}
LAYOUTS = {
    "200 rows": Layout(200),
    "1,000 rows": Layout(1_000),
    "400 weighted": Layout(400, weighted=True),
    "40 clusters of 15": Layout(600, groups=40),
    "600 rows, lag-1 0.7": Layout(600, timed=True),
}
STATED: dict[str, faults.Maker] = {
    "Right": faults.misstated(),
    "Right, 3% positives": faults.misstated(prevalence=0.03),
    "Right, four classes": faults.HEALTHY["multiclass"],
    "Right, 40 clusters": lambda random, rows: worlds.binary(random, Layout(rows, groups=40)),
    "Logits 0.15 too high": faults.misstated(0.15),
    "Logits 0.5 too high": faults.misstated(0.5),
    "Logits 0.8 too high": faults.misstated(0.8),
    "Logits 0.8 too high, 3% positives": faults.misstated(0.8, prevalence=0.03),
    "Logits 2.5 times too large": faults.misstated(slope=2.5),
    "Logits 2.5 times too small": faults.misstated(slope=0.4),
}


def main(runs: int) -> None:
    rows = []
    for task, keys in KEYS.items():
        held = [coverage(task, layout, runs, keys=keys) for layout in LAYOUTS.values()]
        wins = [false_wins(task, layout, runs // 2, keys) for layout in LAYOUTS.values()]
        for key in keys:
            cells = (
                f"{a[key]:.1%}" + (f" / {b[key]:.1%}" if key in b else "") for a, b in zip(held, wins, strict=True)
            )
            rows.append([f"`{key}` ({task})", *cells])
    print_table("Coverage, and false wins among five equal models", ["Metric", *LAYOUTS], rows)
    sizes = {100: runs // 2, 500: runs // 2, 2_000: runs // 2, 100_000: runs // 50}
    found = (
        [name, *(f"{fired(make, size, count, 'miscalibrated'):.1%}" for size, count in sizes.items())]
        for name, make in STATED.items()
    )
    print_table("The finding on calibration", ["Probabilities", *(f"{size:,} rows" for size in sizes)], found)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000)
