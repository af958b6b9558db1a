"""How often a change over time is named, and a gap falsely claimed: `python -m benchmarks.breakdown [RUNS]`.

Prints the tables of docs/simulations.md on breakdowns.
"""

import sys
from functools import partial

from benchmarks.timing import print_table
from harness.periods import Year, claims, false_gaps, loans, named, sales
from harness.worlds import Layout

DECEMBER = ("In “2026-12", "In “Dec 2026")
STORES = Layout(20 * 365, groups=20, timed=True, shocks=False)
CHANGED: dict[str, tuple[Year, tuple[str, ...]]] = {
    "Logit + 0.5 in one month": (partial(loans, shift=0.5), DECEMBER),
    "Logit − 0.5 in one month": (partial(loans, shift=-0.5), DECEMBER),
    "Logit + 0.5, dated by day": (partial(loans, shift=0.5, is_daily=True), DECEMBER),
    "Logit + 0.5, 7% positives": (partial(loans, shift=0.5, centre=-3), DECEMBER),
    "Logit + 0.5, 370 rows a month": (partial(loans, rows=370, shift=0.5), DECEMBER),
    "Logit + 0.5 from September on": (partial(loans, shift=0.5, months=(9, 10, 11, 12)), ("From “2026-09",)),
    "Scores shuffled in one month": (partial(loans, is_shuffled=True), DECEMBER),
    "Claim counts up 45%, 5,000 rows a month": (partial(claims, rise=0.45), DECEMBER),
    "20 stores by day, one month 1 SD too low": (partial(sales, layout=STORES, bias=1), DECEMBER),
    "20 stores by day, one month's errors tripled": (partial(sales, layout=STORES, spread=3), DECEMBER),
}
STEADY: dict[str, Year] = {
    "1,000 rows a month": loans,
    "Dated by day": partial(loans, is_daily=True),
    "100 rows a month, 7% positives": partial(loans, rows=100, centre=-3),
    "A season that the model foresees": partial(loans, season=0.7),
    "Claim counts, 1,000 rows a month, with a season": partial(claims, rows=1_000, season=0.7),
    "Skewed claim costs, 1,000 rows a month": partial(claims, rows=1_000, cost=2_000),
    "One daily series of 4 years, lag-1 0.7": partial(sales, layout=Layout(1_460, timed=True)),
    "20 stores by day, with shared shocks": partial(sales, layout=Layout(20 * 365, groups=20, timed=True)),
}
GROUPS = {"2 of 300": (300, 300), "12 of 100": (100,) * 12, "1,000, 200, 30 and 10": (1_000, 200, 30, 10)}
KEYS = ("selection_rate", "recall", "fpr", "auc", "log_loss", "observed_to_expected")


def main(runs: int) -> None:
    caught = ([name, f"{named(year, runs, opening):.1%}"] for name, (year, opening) in CHANGED.items())
    print_table("Naming the period that changed", ["Change", "Named"], caught)
    raised = ([name, f"{named(year, runs):.1%}"] for name, year in STEADY.items())
    print_table("A change found in steady data", ["Data", "Found"], raised)
    claimed = (
        [name, *(f"{share:.1%}" for share in false_gaps(runs, sizes, KEYS).values())] for name, sizes in GROUPS.items()
    )
    print_table("False gaps between equal groups", ["Rows in the groups", *(f"`{key}`" for key in KEYS)], claimed)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
