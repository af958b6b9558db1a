"""Seeded tables of predictions."""

import numpy as np
import pandas as pd
from scipy import special

import metrics
from metrics.tasks.registry import TASKS

CATALOGUE = {task.name: task.metrics.with_every_kind() for task in TASKS}
TEMPLATES = {task.name: task.template for task in TASKS}


def regression(seed=0, rows=300):
    random = np.random.default_rng(seed)
    level = random.uniform(-20, 120, rows)
    return pd.DataFrame(
        {
            "actual": level + random.normal(0, 10, rows),
            "pred_a": level + random.normal(0, 3, rows),
            "pred_b": level + random.normal(2, 9, rows),
            "w": random.uniform(0.1, 3, rows),
        }
    )


def binary(seed=0, rows=300, decimals=2):
    random = np.random.default_rng(seed)
    actual = (random.random(rows) < 0.35).astype(int)
    scores = {
        name: special.expit(gap * (actual - 0.6) + random.normal(size=rows)) for name, gap in (("a", 2), ("b", 1.4))
    }
    chances = {f"prob_{name}": values.round(decimals).clip(0.01, 0.99) for name, values in scores.items()}
    return pd.DataFrame({"actual": actual, **chances, "w": random.uniform(0.1, 3, rows)})


def multiclass(seed=0, rows=300, classes=("ant", "bee", "cat", "dog")):
    random = np.random.default_rng(seed)
    actual = random.integers(len(classes), size=rows)
    chances = special.softmax(random.normal(size=(rows, len(classes))) + 1.5 * np.eye(len(classes))[actual], axis=1)
    frame = pd.DataFrame(chances, columns=[f"p_{name}" for name in classes])
    return frame.assign(actual=np.array(classes)[actual], w=random.uniform(0.1, 3, rows))


def item_scores(seed=0, rows=300):
    random = np.random.default_rng(seed)
    ease = random.normal(size=rows)
    passes = {name: (ease + skill + random.normal(size=rows) > 0).astype(int) for name, skill in (("a", 1), ("b", 0.4))}
    columns = {f"system_{name}": values for name, values in passes.items()}
    return pd.DataFrame({**columns, "w": random.uniform(0.1, 3, rows)})


def multilabel(seed=0, rows=300, labels=("art", "law", "sport")):
    random = np.random.default_rng(seed)
    columns = {}
    for label, share in zip(labels, np.linspace(0.5, 0.2, len(labels)), strict=True):
        actual = columns[f"true_{label}"] = (random.random(rows) < share).astype(int)
        for model, gap in (("rf", 2), ("svm", 1.4)):
            columns[f"{model}_prob_{label}"] = special.expit(gap * (actual - 0.6) + random.normal(size=rows)).round(3)
    return pd.DataFrame({**columns, "w": random.uniform(0.1, 3, rows)})


FRAMES = {
    "regression": regression,
    "binary": binary,
    "multiclass": multiclass,
    "multilabel": multilabel,
    "item_scores": item_scores,
}


def within_every_domain(task, seed=0, rows=300):
    """With amounts above 0, and classes that are numbers."""
    if task == "multiclass":
        return multiclass(seed, rows, classes=("1", "2", "3", "10"))
    frame = FRAMES[task](seed, rows)
    return frame.abs() if task == "regression" else frame


def with_weak_segment(seed=0, rows=4_000, times=2.5):
    """Errors are larger in the east among the oldest third: 7% of the rows."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "region": random.choice(["north", "south", "east", "west", "centre"], rows),
            "age": random.integers(20, 80, rows),
            "channel": random.choice(["web", "shop", "phone"], rows),
            "income": random.lognormal(10, 0.5, rows).round(),
            "predicted": random.uniform(50, 150, rows).round(2),
        }
    )
    is_weak = (frame["region"] == "east") & (frame["age"] >= 59)
    return frame.assign(actual=(frame["predicted"] + random.normal(0, 5, rows) * np.where(is_weak, times, 1)).round(2))


def weekly_demand(seed=0, weeks=60, products=12):
    """Counts with many zeros, in shuffled rows, with an 80% interval."""
    random = np.random.default_rng(seed)
    index = pd.MultiIndex.from_product(
        [[f"P{number:02}" for number in range(products)], pd.date_range("2025-01-06", periods=weeks, freq="7D")],
        names=["sku", "week"],
    )
    rate = np.repeat(random.uniform(0.3, 5, products), weeks) * (1 + 0.5 * np.sin(np.arange(len(index)) / 4))
    spread = 1.28 * np.sqrt(rate)
    columns = {"forecast": rate, "forecast_lo_80": rate - spread, "forecast_hi_80": rate + spread}
    frame = pd.DataFrame({"actual": random.poisson(rate), **columns}, index).round(2).reset_index()
    return frame.assign(week=frame["week"].dt.strftime("%Y-%m-%d")).sample(frac=1, random_state=seed, ignore_index=True)


def in_full(frame, **options):
    """The JSON, with the metrics that are on request and each factory's example."""
    result = metrics.evaluate(frame, **options)
    return result.changed(show=list(result.metrics.with_every_kind())).to_dict()


def scores(frame, model=None, **options):
    """Every metric of one model, as value, low, high and note."""
    found = in_full(frame, **options)["models"]
    return found[model or next(iter(found))]


def values(frame, model=None, **options):
    return {key: found["value"] for key, found in scores(frame, model, **options).items()}
