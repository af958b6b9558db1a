"""The table of quantiles and intervals in docs/simulations.md: python -m benchmarks.ranges [RUNS]"""

import sys

from harness.ranges import KEYS, rates

BACKTESTS = ((1, 200, 1), (1, 100, 6), (20, 12, 6))  # series, cutoffs, steps


def main(runs: int) -> None:
    print("| Series × cutoffs × steps | 95% intervals hold | False wins | True band faulted | Narrow band faulted |")
    print("|---|---|---|---|---|")
    for shape in BACKTESTS:
        found = rates(*shape, runs)
        held = [found[key] for key in KEYS]
        verdicts = " | ".join(f"{found[key]:.1%}" for key in ("false wins", "false alarms", "power"))
        print(f"| {' × '.join(map(str, shape))} | {min(held):.1%} to {max(held):.1%} | {verdicts} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 250)
