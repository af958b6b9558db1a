"""How often the leader of 100 equal models is called better: `python -m benchmarks.many_models [RUNS]`.

Prints the table of docs/simulations.md.
"""

import sys
from collections.abc import Callable

import numpy as np

from benchmarks.timing import print_table
from harness import worlds
from harness.rates import seeded_runs
from harness.worlds import Layout, Random
from metrics.inference.significance import ALPHA, holm
from metrics.intake.predictions import Predictions

MODELS = 100
CONTESTS: dict[str, Callable[[Random], Predictions]] = {
    "RMSE, 300 rows": lambda random: worlds.regression(random, Layout(300), (1.0,) * MODELS),
    "AUC, 300 rows": lambda random: worlds.binary(random, Layout(300), MODELS),
}


def false_wins(world: Callable[[Random], Predictions], runs: int) -> list[float]:
    """The share of runs in which the leader beats some model if its selection is ignored; some; and all."""
    found = []
    for random in seeded_runs(runs, 6):
        result = worlds.evaluated(world(random))
        unselected = min(p for p in holm([gap.p for gap in result.comparisons()]) if p is not None)
        found.append((unselected < ALPHA, len(result.contenders()) < MODELS, len(result.contenders()) == 1))
    return list(np.mean(found, axis=0))


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000
    rows = ([name, *(f"{share:.1%}" for share in false_wins(world, count))] for name, world in CONTESTS.items())
    headings = ["Metric", "Beats some, adjusted for 99 tests only", "Beats some", "Beats all"]
    print_table("False wins among 100 equal models", headings, rows)
