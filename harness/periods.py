"""Seeded years of predictions, steady or with a change planted, as tables with a column of dates."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import special

import metrics
from harness.worlds import Layout, Random
from metrics.analyses.breakdown.change import changes
from metrics.intake.predictions import Predictions

Year = Callable[[Random], pd.DataFrame]


def loans(
    random: Random,
    rows: int = 1_000,
    shift: float = 0.0,
    months: tuple[int, ...] = (12,),
    centre: float = -1.3,
    is_daily: bool = False,
    is_shuffled: bool = False,
    season: float = 0.0,
) -> pd.DataFrame:
    """`rows` in each month. In `months` the logit is off by `shift`. A `season` moves the risk, and is foreseen."""
    month = np.repeat(np.arange(1, 13), rows)
    logit = random.normal(centre + season * np.sin(month / 2), 1.0)
    is_changed = np.isin(month, months)
    stated = special.expit(logit + shift * is_changed)
    if is_shuffled:
        stated[is_changed] = random.permutation(stated[is_changed])
    days = random.integers(28, size=len(month)) if is_daily else 0
    dates = (np.datetime64("2025-12") + month).astype("datetime64[D]") + days
    actual = (random.random(len(month)) < special.expit(logit)).astype(int)
    return pd.DataFrame({"date": dates, "actual": actual, "probability": stated})


def sales(random: Random, layout: Layout, bias: float = 0.0, spread: float = 1.0) -> pd.DataFrame:
    """A row for each store and day. The last month's errors are off by `bias` SD, and `spread` times as large."""
    stores = max(1, layout.groups)
    dates = np.datetime64("2026-01-01") + np.arange(layout.rows) // stores
    is_last = dates.astype("datetime64[M]") == dates[-1].astype("datetime64[M]")
    predicted = random.uniform(60, 140, layout.rows)
    errors = 10 * (layout.noise(random) * np.where(is_last, spread, 1) + bias * is_last)
    frame = pd.DataFrame({"date": dates, "actual": predicted + errors, "predicted": predicted})
    return frame.assign(store_id=np.arange(layout.rows) % stores) if layout.groups else frame


def claims(
    random: Random, rows: int = 5_000, rise: float = 0.0, cost: float = 0.0, season: float = 0.0
) -> pd.DataFrame:
    """Counts, or with a mean `cost` their totals. December's rise by `rise`. A `season` is foreseen."""
    month = np.repeat(np.arange(1, 13), rows)
    rate = random.lognormal(-2.2 + season * np.sin(month / 2), 0.5)
    counts = random.poisson(rate * (1 + rise * (month == 12)))
    actual = counts * random.lognormal(np.log(cost) - 0.72, 1.2, len(month)) if cost else counts
    dates = (np.datetime64("2025-12") + month).astype("datetime64[D]")
    return pd.DataFrame({"date": dates, "actual": actual, "predicted": rate * (cost or 1)})


def late_bias(random: Random, rows: int) -> Predictions:
    month, predicted = 1 + np.arange(rows) * 5 // rows, random.uniform(60, 140, rows)
    actual = predicted + 10 * random.normal(month == 5)
    return metrics.evaluate(pd.DataFrame({"month": month, "actual": actual, "predicted": predicted})).data


def change_in(frame: pd.DataFrame) -> str:
    """The text of the finding, or nothing."""
    result = metrics.evaluate(frame)
    return "".join(one.text for one in changes(result.study, result.task.lens, result.scorers[0]))


def named(year: Year, runs: int, opening: tuple[str, ...] = ("In", "From")) -> float:
    """How often a finding is raised that opens in one of these ways."""
    return sum(change_in(year(np.random.default_rng([5, run]))).startswith(opening) for run in range(runs)) / runs


def false_gaps(runs: int, sizes: tuple[int, ...], keys: tuple[str, ...]) -> dict[str, float]:
    """For each metric, how often equally served groups of these sizes are said to differ."""
    found = dict.fromkeys(keys, 0)
    for run in range(runs):
        random = np.random.default_rng([6, run])
        frame = loans(random, -(-sum(sizes) // 12), centre=-0.7).drop(columns="date").head(sum(sizes))
        groups = np.repeat([f"group {place}" for place in range(len(sizes))], sizes)
        breakdown = metrics.evaluate(frame.assign(kind=groups)).breakdown("kind")
        for key in keys:
            found[key] += "is more than chance" in breakdown.sentence(metric=key)
    return {key: count / runs for key, count in found.items()}
