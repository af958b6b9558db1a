"""How often the figures and readings of quantiles are right, on seeded backtests."""

from collections import Counter

import numpy as np
import pandas as pd
from scipy import special

import metrics
from harness.rates import seeded_runs
from metrics.scoring.differences import Verdict
from metrics.tasks.regression.evaluation import RegressionEvaluation

KEYS = ("pinball", "wql", "interval_coverage", "interval_score")
_LEVELS = (0.1, 0.5, 0.9)
_OWN_NOISE = 0.3  # of each model, beside the error that all share


def backtest(random: np.random.Generator, series: int, cutoffs: int, steps: int, width: float = 1.0) -> pd.DataFrame:
    """Three equally good models. An error is the sum of the shocks since its cutoff, so windows overlap.

    A quarter of each shock's variance is common to all series. At `width` 1 the quantiles are the true ones.
    """
    times = cutoffs + steps
    shocks = np.sqrt(0.75) * random.normal(size=(series, times)) + 0.5 * random.normal(size=times)
    walks = 1_000 + shocks.cumsum(axis=1)
    one, cutoff, step = np.indices((series, cutoffs, steps)).reshape(3, -1)
    columns = {"unique_id": one, "ds": cutoff + step + 1, "cutoff": cutoff, "y": walks[one, cutoff + step + 1]}
    spread = width * np.sqrt(step + 1 + _OWN_NOISE**2)
    for model in ("ets", "arima", "theta"):
        median = walks[one, cutoff] + random.normal(0, _OWN_NOISE, (series, cutoffs))[one, cutoff]
        columns |= {f"{model}_ql{level}": median + spread * special.ndtri(level) for level in _LEVELS}
    return pd.DataFrame(columns)


def rates(series: int, cutoffs: int, steps: int, runs: int) -> dict[str, float]:
    """The share of intervals that hold each metric's true value, and of runs with each kind of verdict."""
    spread = float(np.sqrt(np.arange(1, steps + 1) + _OWN_NOISE**2).mean())
    losses = spread * np.exp(-(special.ndtri(_LEVELS) ** 2) / 2) / np.sqrt(2 * np.pi)
    truth = dict(zip(KEYS, (losses.mean(), losses.mean() / 500, 0.8, 20 * losses[0]), strict=True))
    counts: Counter[str] = Counter()
    for random in seeded_runs(runs, 7):
        result = _evaluated(backtest(random, series, cutoffs, steps))
        for key, value in truth.items():
            found = result.scorers[0].estimate(result.metrics[key])
            counts[key] += found.low is not None and found.high is not None and found.low <= value <= found.high
        counts["false wins"] += any(gap.verdict != Verdict.UNDECIDED for gap in result.comparisons())
        counts["false alarms"] += _is_faulted(result)
    narrow = [backtest(random, series, cutoffs, steps, width=0.7) for random in seeded_runs(max(1, runs // 5), 8)]
    power = sum(_is_faulted(_evaluated(frame)) for frame in narrow) / len(narrow)
    return {key: count / runs for key, count in counts.items()} | {"power": power}


def _evaluated(frame: pd.DataFrame) -> RegressionEvaluation:
    result = metrics.evaluate(frame, metric="pinball")
    assert isinstance(result, RegressionEvaluation)
    return result


def _is_faulted(result: RegressionEvaluation) -> bool:
    return result.coverage().reading(result.names[0]).is_fault
