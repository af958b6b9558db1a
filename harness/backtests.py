"""Backtests whose cutoffs overlap, with models of known quality."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import signal

import metrics
from harness.rates import seeded_runs
from metrics.base.arrays import Floats
from metrics.inference.significance import ALPHA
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
    return np.asarray(np.sqrt(1 - _SHARED) * own + np.sqrt(_SHARED) * common)


def frames(random: np.random.Generator, plan: Backtest, mistakes: Sequence[float] = (1.0,)) -> list[pd.DataFrame]:
    """The forecasts and their history. The series are random walks of very different sizes.

    Each model takes the last value and adds a drift of its own, of the size in `mistakes`.
    """
    length = plan.history + (plan.cutoffs - 1) * plan.apart + plan.horizon
    sizes = _sizes(plan)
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


def rates(plan: Backtest, runs: int) -> dict[str, float]:
    """Among five equal models: how often an interval holds the truth, and how often any model is called better."""
    counts: dict[str, float] = defaultdict(float)
    for random in seeded_runs(runs, 5):
        forecasts, history = frames(random, plan, (1.0,) * 5)
        result = _scored([forecasts, history], 5)
        for key, truth in _true_values(plan, history).items():
            found = result.scorers[0].estimate(result.metrics[key])
            counts[f"{key} covered"] += bool((found.low or np.inf) <= truth <= (found.high or 0))
        for key in ("rmsse", "mase", "rmse"):
            verdicts = {gap.verdict for gap in result.changed(metric=key).comparisons()}
            counts[f"{key} false wins"] += bool(verdicts & {Verdict.A_BETTER, Verdict.B_BETTER})
        alone = [
            gap.p is not None and gap.p < ALPHA for gap in result.comparisons()
        ]  # as if only that pair were tested
        counts["false wins of two"] += sum(alone) / len(alone)
    return {key: count / runs for key, count in counts.items()}


def power(plan: Backtest, runs: int) -> float:
    """How often a model is shown to beat one whose RMSSE is 60% higher."""
    results = (_scored(frames(random, plan, (0.5, 1.5)), 2) for random in seeded_runs(runs, 6))
    return sum(result.comparisons()[0].verdict == Verdict.A_BETTER for result in results) / runs


def _scored(tables: list[pd.DataFrame], models: int) -> metrics.Evaluation:
    return metrics.evaluate(tables, models=[f"model_{place}" for place in range(models)], metric="rmsse")


def _true_values(plan: Backtest, history: pd.DataFrame) -> dict[str, float]:
    """What endless cutoffs would give, at the same scales. An error h steps ahead is normal, of variance 2h."""
    ahead = np.arange(1, plan.horizon + 1)
    changes = np.diff(history["y"].to_numpy().reshape(plan.series, -1)) / _sizes(plan)
    return {
        "mase": float(np.mean(np.sqrt(4 * ahead / np.pi).mean() / np.abs(changes).mean(axis=1))),
        "rmsse": float(np.mean(np.sqrt(2 * ahead.mean() / np.mean(changes**2, axis=1)))),
    }


def _sizes(plan: Backtest) -> Floats:
    return np.exp(np.linspace(0, 5, plan.series))[:, None]


def uneven(random: np.random.Generator, cutoffs: int = 4, horizon: int = 12, apart: int = 3) -> pd.DataFrame:
    """34 series, of which two carry most of the squared error. The model errs about a fifth less than the naive one."""
    series, cutoff, ahead = np.indices((34, cutoffs, horizon)).reshape(3, -1)
    time, months = cutoff * apart + ahead + 1, pd.date_range("2020-01-01", periods=cutoffs * apart + horizon, freq="MS")
    sizes = np.append([30, 40], random.uniform(1, 8, 32))[series]
    actual = sizes * (20 + random.normal(size=(34, len(months))).cumsum(axis=1)[series, time])
    missed, own = sizes * random.normal(size=(2, len(sizes)))
    columns = {"unique_id": series, "ds": months[time], "cutoff": months[cutoff * apart], "y": actual}
    return pd.DataFrame(columns | {"Naive": actual + missed, "AutoETS": actual + 0.75 * missed + 0.25 * own})


def fading(random: np.random.Generator) -> pd.DataFrame:
    """Its errors grow faster than the last value's, and pass them at horizon 4. They are largest in the series S3."""
    frame, _ = frames(random, Backtest(6, 60, 6), (0.0,))
    ahead, series = (frame["ds"] - frame["cutoff"]).dt.days, frame["unique_id"]
    missed = (frame.pop("model_0") - frame["y"]) * ahead / 4 * np.where(series == 3, 1.8, 1.0)
    return frame.assign(unique_id="S" + series.astype(str), ets=frame["y"] + missed, arima=frame["y"] - 1.5 * missed)
