"""Coverage and false wins for several labels and item scores: `python -m benchmarks.labels_and_items [RUNS]`.

Prints the table of docs/simulations.md.
"""

import sys

from benchmarks.simulation import LAYOUTS, span
from benchmarks.timing import print_table
from harness.rates import coverage, false_wins
from harness.worlds import Layout
from metrics.task_names import TaskName

_USUAL = {name: LAYOUTS[name] for name in ("200 independent rows", "400 weighted rows", "40 clusters of 15")}
CASES = {
    TaskName.MULTILABEL: {**_USUAL, "300 rows, 20 labels from 1%": Layout(300, has_rare_labels=True)},
    TaskName.ITEM_SCORES: _USUAL,
}

if __name__ == "__main__":
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000
    rows = (
        [f"`{task}`", name, span(coverage(task, layout, runs, 500_000)), span(false_wins(task, layout, runs // 2))]
        for task, layouts in CASES.items()
        for name, layout in layouts.items()
    )
    print_table("Several labels and item scores", ["Task", "Data", "Coverage", "False wins"], rows)
