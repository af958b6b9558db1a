"""How often cross-validation and seeds name a winner: `python -m benchmarks.refits [RUNS]`.

Prints the table of docs/simulations.md.
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import product

from benchmarks.timing import print_table
from harness.refits import LEARNERS, SCHEMES, cross_validated, many_equal, seeded, wins
from metrics.tasks.regression.outputs import Amounts

GAP = 0.35


def row(scheme: str, learner: str, make: Callable[..., Amounts], runs: int) -> list[str]:
    shares = (*wins(make, runs), wins(partial(make, gap=GAP), runs // 3)[1])
    return [scheme, learner, *(f"{share:.1%}" for share in shares)]


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1_200
    rows = [
        row(scheme, learner, partial(cross_validated, learner=learner, repeats=repeats, folds=folds), count)
        for scheme, (repeats, folds) in SCHEMES.items()
        for learner in LEARNERS
    ]
    rows += [row(f"{n} seeds", "a random offset in each fit", partial(seeded, seeds=n), count) for n in (3, 5, 10)]
    for models, learner in product((5, 30), LEARNERS):
        shares = wins(partial(many_equal, learner=learner, models=models), count // 3)
        rows.append([f"5 folds, {models} models", learner, *(f"{share:.1%}" for share in shares), ""])
    print_table("Wins after refitting", ["Scheme", "Learner", "False wins by row", "False wins", "Power"], rows)
