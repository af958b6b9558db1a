"""How often tuned thresholds make a win: `python -m benchmarks.tuning [RUNS]`.

Prints the table of docs/simulations.md.
"""

import sys

from benchmarks.timing import print_table
from harness.tuned_pairs import CONTESTS, wins

if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000
    rows = ([name, *(f"{share:.1%}" for share in wins(*contest, count))] for name, contest in CONTESTS.items())
    print_table("Wins at tuned thresholds", ["Models", "Plain paired test", "Verdict"], rows)
