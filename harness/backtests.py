"""Backtests whose cutoffs overlap, with models of known quality."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import signal

import metrics
from harness.rates import seeded_runs
from metrics.base.arrays import Floats
from metrics.scoring.differences import Verdict

_HISTORY = 60
_PERSISTENCE = 0.7  # of a model's own mistake, from one cutoff to the next
_SHARED = 0.3  # of the variance of every shock and mistake, by all series


@dataclass(frozen=True)
class Backtest:
    series: int
    cutoffs: int
    horizon: int
    apart: int = 1  # steps between cutoffs
    history: int = _HISTORY


def _noise(random: np.random.Generator, series: int, length: int) -> Floats:
    own, common = random.normal(size=(series, length)), random.normal(size=length)
    return np.sqrt(1 - _SHARED) * own + np.sqrt(_SHARED) * common


def frames(random: np.random.Generator, plan: Backtest, mistakes: Sequence[float] = (1.0,)) -> list[pd.DataFrame]:
    """The forecasts and their history. The series are random walks of very different sizes.

    Each model takes the last value and adds a drift of its own, of the size in `mistakes`.
    """
    length = plan.history + (plan.cutoffs - 1) * plan.apart + plan.horizon
    sizes = np.exp(np.linspace(0, 5, plan.series))[:, None]
    walks = sizes * (100 + _noise(random, plan.series, length).cumsum(axis=1))
    days = pd.date_range("2000-01-01", periods=length)
    series, cutoff, ahead = np.indices((plan.series, plan.cutoffs, plan.horizon)).reshape(3, -1)
    seen = plan.history - 1 + cutoff * plan.apart
    time = seen + ahead + 1
    columns = {"unique_id": series, "ds": days[time], "cutoff": days[seen], "y": walks[series, time]}
    for place, size in enumerate(mistakes):
        drifts = signal.lfilter([1], [1, -_PERSISTENCE], _noise(random, plan.series, length))
        drifts *= size * sizes * np.sqrt(1 - _PERSISTENCE**2)
        columns[f"model_{place}"] = walks[series, seen] + drifts[series, seen] * np.sqrt(ahead + 1)
    series, time = np.indices((plan.series, plan.history)).reshape(2, -1)
    return [pd.DataFrame(columns), pd.DataFrame({"unique_id": series, "ds": days[time], "y": walks[series, time]})]


def coverage(plan: Backtest, runs: int) -> dict[str, float]:
    """How often the intervals hold the value that endless cutoffs would give, at the same scales."""
    held: Counter[str] = Counter()
    ahead = np.arange(1, plan.horizon + 1)
    errors = {"mase": np.mean(np.sqrt(2 * ahead * 2 / np.pi)), "rmsse": np.sqrt(np.mean(2 * ahead))}
    for random in seeded_runs(runs, 5):
        forecasts, history = frames(random, plan)
        changes = np.diff(history["y"].to_numpy().reshape(plan.series, -1))
        changes /= np.exp(np.linspace(0, 5, plan.series))[:, None]
        scales = {"mase": np.abs(changes).mean(axis=1), "rmsse": np.sqrt(np.mean(changes**2, axis=1))}
        result = metrics.evaluate([forecasts, history])
        for key, error in errors.items():
            found = result.scorers[0].estimate(result.metrics[key])
            held[key] += (found.low or np.inf) <= np.mean(error / scales[key]) <= (found.high or 0)
    return {key: count / runs for key, count in held.items()}


def wins(plan: Backtest, runs: int, mistakes: Sequence[float]) -> dict[str, float]:
    """How often any model is called better than another."""
    won = dict.fromkeys(("rmsse", "mase", "rmse"), 0)
    for random in seeded_runs(runs, 6):
        result = metrics.evaluate(frames(random, plan, mistakes))
        for key in won:
            verdicts = {gap.verdict for gap in result.changed(metric=key).comparisons()}
            won[key] += bool(verdicts & {Verdict.A_BETTER, Verdict.B_BETTER})
    return {key: count / runs for key, count in won.items()}


def uneven(random: np.random.Generator, times: int = 24) -> pd.DataFrame:
    """34 series, of which two dwarf the rest. A model makes four fifths of the naive one's error, give or take."""
    sizes = np.append([40, 50], random.uniform(1, 8, 32)).repeat(times)
    actual = sizes * (20 + random.normal(size=(34, times)).cumsum(axis=1).ravel())
    missed = sizes * random.normal(size=len(sizes))
    frame = pd.DataFrame({"unique_id": np.arange(34).repeat(times), "y": actual, "Naive": actual + missed})
    days = np.tile(pd.date_range("2020-01-01", periods=times, freq="MS"), 34)
    return frame.assign(ds=days, model=actual + 0.75 * missed + 0.25 * sizes * random.normal(size=len(sizes)))
