"""How often the segment search is right: `python -m benchmarks.segments [RUNS]`."""

import sys

from benchmarks.timing import print_table
from harness.weak_segments import STORE_WORLDS, WORLDS, detected, false_alarms, store_false_alarms, stores_detected

if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    rows = ([name, f"{detected(name, count):.1%}", f"{false_alarms(name, count):.1%}"] for name in WORLDS)
    print_table(
        "Segment search", ["Errors", "Planted segment in the top three", "False alarms with nothing planted"], rows
    )
    rows = (
        [one, f"{stores_detected(one, count):.1%}", f"{store_false_alarms(one, count):.1%}"] for one in STORE_WORLDS
    )
    print_table("Many small groups", ["Planted", "Named first", "False alarms with nothing planted"], rows)
