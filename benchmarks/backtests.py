"""How often intervals and verdicts are right when cutoffs overlap: `python -m benchmarks.backtests [RUNS]`."""

import sys

from benchmarks.timing import print_table
from harness.backtests import Backtest, power, rates

PLANS = (
    Backtest(1, 24, 4),
    Backtest(1, 24, 12),
    Backtest(1, 100, 12),
    Backtest(5, 12, 6, apart=2),
    Backtest(34, 12, 4),
    Backtest(34, 24, 12),
    Backtest(34, 4, 12, apart=6),
    Backtest(34, 3, 12, apart=12),
    Backtest(34, 1, 12),
)


def _row(plan: Backtest, runs: int) -> list[str]:
    shares = (f"{share:.1%}" for share in rates(plan, runs).values())
    return [*map(str, (plan.series, plan.cutoffs, plan.apart, plan.horizon)), *shares, f"{power(plan, runs // 5):.0%}"]


def main(runs: int) -> None:
    header = ["Series", "Cutoffs", "Steps apart", "Horizon", "MASE covered", "RMSSE covered"]
    header += ["False wins, RMSSE", "False wins, MASE", "False wins, RMSE", "Of two models", "Caught"]
    print_table("Backtests", header, (_row(plan, runs) for plan in PLANS))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
