"""Tables with a weak segment planted or not, and how often the search is right about them."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import metrics
from harness.rates import seeded_runs
from harness.worlds import Layout, Random
from metrics.analyses.segments.view import Segment
from metrics.base.arrays import Floats
from metrics.intake.filters import meeting

ROWS = 4_000
WORSE = 2.5
STORES, WEEKS, STORE_WORSE = 45, 13, 8.0
World = Callable[[Random, pd.DataFrame, Floats], pd.DataFrame]  # the last is how many times larger each error is


def _amounts(errors: Callable[[Random], Floats]) -> World:
    def world(random: Random, frame: pd.DataFrame, sizes: Floats) -> pd.DataFrame:
        predicted = random.uniform(50, 150, ROWS)
        return frame.assign(predicted=predicted, actual=predicted + 5 * sizes * errors(random))

    return world


def _clusters(random: Random, frame: pd.DataFrame, sizes: Floats) -> pd.DataFrame:
    """Each customer has a bias, a spread and two features of its own."""
    customer = random.integers(40, size=ROWS)
    own = {"plan": random.choice(list("abcd"), 40), "tenure": random.uniform(0, 10, 40)}
    frame = frame.assign(customer_id=customer, **{name: values[customer] for name, values in own.items()})
    bias, spread = random.normal(0, 0.7, 40)[customer], random.lognormal(0, 0.3, 40)[customer]
    return _amounts(lambda random: bias + spread * random.normal(size=ROWS))(random, frame, sizes)


def _timed(random: Random, frame: pd.DataFrame, sizes: Floats) -> pd.DataFrame:
    dates = pd.date_range("2015-01-01", periods=ROWS)
    return _amounts(Layout(ROWS, timed=True).noise)(random, frame.assign(date=dates, month=dates.month_name()), sizes)


def _labels(random: Random, frame: pd.DataFrame, sizes: Floats) -> pd.DataFrame:
    actual = random.random(ROWS) < 0.4
    return frame.assign(actual=actual, predicted=actual ^ (random.random(ROWS) < 0.15 * sizes))


def _chances(usual: float) -> World:
    """Web orders are riskier, and rightly predicted so. The planted rows have higher odds than the model says."""

    def world(random: Random, frame: pd.DataFrame, sizes: Floats) -> pd.DataFrame:
        odds = usual * random.lognormal(0, 0.8, ROWS) * np.where(frame["channel"] == "web", 3, 1)
        true_odds = odds * sizes**1.5
        return frame.assign(actual=random.random(ROWS) < true_odds / (1 + true_odds), probability=odds / (1 + odds))

    return world


WORLDS: dict[str, World] = {
    "normal errors": _amounts(lambda random: random.normal(size=ROWS)),
    "heavy tails (t, 2 df)": _amounts(lambda random: random.standard_t(2, ROWS)),
    "nine errors in ten are zero": _amounts(lambda random: random.normal(size=ROWS) * (random.random(ROWS) < 0.1)),
    "40 clusters": _clusters,
    "lag-1 0.7": _timed,
    "wrong labels": _labels,
    "probabilities": _chances(0.15),
    "probabilities of rare events": _chances(0.02),
}


def _search(world: str, random: Random, worse: float) -> list[Segment]:
    frame = pd.DataFrame(
        {
            "region": random.choice(["north", "south", "east", "west", "centre"], ROWS),
            "age": random.integers(20, 80, ROWS),
            "channel": random.choice(["web", "shop", "phone"], ROWS),
            **{f"measure {number}": random.lognormal(size=ROWS) for number in range(3)},
        }
    )
    sizes = np.where((frame["region"] == "east") & (frame["age"] >= 59), worse, 1.0)  # 7% of the rows
    return metrics.evaluate(WORLDS[world](random, frame, sizes)).segments().found()


def detected(world: str, runs: int) -> float:
    found = (_search(world, random, WORSE)[:3] for random in seeded_runs(runs, 5))
    return (
        sum(any(one.columns == ("region", "age") and "region=east" in one.conditions for one in top) for top in found)
        / runs
    )


def false_alarms(world: str, runs: int) -> float:
    return sum(any(map(_is_false, _search(world, random, 1.0))) for random in seeded_runs(runs, 6)) / runs


# The kind of errors, and the share of the stores that are weak.
STORE_WORLDS = {
    "one weak store": ("normal", 1 / STORES),
    "one weak store, heavy tails (t, 2 df)": ("heavy", 1 / STORES),
    "one weak store, lag-1 0.7": ("persistent", 1 / STORES),
    "60% of the stores are weak": ("normal", 0.6),
}


def _search_stores(world: str, random: Random, worse: float) -> float | None:
    """How far the first segment and the weak stores are the same rows; None if nothing is reported."""
    kind, share = STORE_WORLDS[world]
    errors = random.standard_t(2, (WEEKS, STORES)) if kind == "heavy" else random.normal(size=(WEEKS, STORES))
    for week in range(1, WEEKS) if kind == "persistent" else ():
        errors[week] = 0.7 * errors[week - 1] + np.sqrt(1 - 0.7**2) * errors[week]
    weeks, store = np.divmod(np.arange(WEEKS * STORES), STORES)
    is_weak = store < round(share * STORES)
    predicted = random.normal(1_000, 200, STORES)[store] + random.normal(0, 50, len(store))
    frame = pd.DataFrame(
        {
            "date": pd.Timestamp("2025-01-06") + pd.to_timedelta(7 * weeks, "D"),
            "store": store,
            "promo": random.random(len(store)) < 0.5,
            "predicted": predicted,
            "actual": predicted + 30 * errors.ravel() * np.where(is_weak, worse, 1),
        }
    )
    result = metrics.evaluate(frame, group="store")
    if not (found := result.segments().found()):
        return None
    inside = meeting(result.data, found[0].conditions)
    return float((inside & is_weak).sum() / (inside | is_weak).sum())


def stores_detected(world: str, runs: int) -> float:
    return sum((_search_stores(world, random, STORE_WORSE) or 0) >= 0.9 for random in seeded_runs(runs, 7)) / runs


def store_false_alarms(world: str, runs: int) -> float:
    return sum(_search_stores(world, random, 1.0) is not None for random in seeded_runs(runs, 8)) / runs


def _is_false(segment: Segment) -> bool:
    """Customers do differ, and web orders are risky, so it is no false alarm to say either."""
    return "customer_id" not in segment.columns and not segment.goes_with_risk
