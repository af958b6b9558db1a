"""Seeded files of many shapes, written once into a folder."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from scipy import special

Random = np.random.Generator
_REGIONS = np.array(["north", "south", "east", "west", "centre"])


def binary(random: Random, rows: int, models: int = 3, decimals: int = 9) -> pd.DataFrame:
    actual = (random.random(rows) < 0.3).astype(np.int8)
    gaps = np.linspace(2, 1.5, models)
    scores = {
        f"prob_{n}x": special.expit(gap * (actual - 0.7) + random.normal(size=rows)) for n, gap in enumerate(gaps)
    }
    return pd.DataFrame({"id": np.arange(rows), "actual": actual, **scores}).round(decimals)


def regression(random: Random, rows: int) -> pd.DataFrame:
    level = random.uniform(100, 900, rows)
    models = {f"pred_{name}": level + random.normal(0, sd, rows) for name, sd in zip("abc", (10, 20, 30), strict=True)}
    return pd.DataFrame({"id": np.arange(rows), "actual": level + random.normal(0, 40, rows), **models}).round(4)


def with_features(random: Random, rows: int, columns: int = 20) -> pd.DataFrame:
    features = {
        f"feature {number}": _REGIONS[random.integers(len(_REGIONS), size=rows)]
        if number % 4 == 0
        else random.lognormal(size=rows).round(3)
        for number in range(columns)
    }
    frame = pd.concat([regression(random, rows), pd.DataFrame(features)], axis=1)
    is_weak = (frame["feature 0"] == "east") & (frame["feature 1"] > 1.5)
    return frame.assign(actual=(frame["actual"] + is_weak * random.normal(0, 80, rows)).round(4))


def _regions(random: Random, rows: int) -> pd.DataFrame:
    return binary(random, rows).assign(region=_REGIONS[random.integers(len(_REGIONS), size=rows)])


def _labels(random: Random, rows: int, classes: int) -> pd.DataFrame:
    names = np.array([f"species {code}" for code in range(classes)])
    actual = random.integers(classes, size=rows)
    called = [
        np.where(random.random(rows) < right, actual, random.integers(classes, size=rows)) for right in (0.8, 0.7, 0.6)
    ]
    return pd.DataFrame(dict(zip(("actual", "pred_a", "pred_b", "pred_c"), names[[actual, *called]], strict=True)))


def _class_probabilities(random: Random, rows: int, classes: int) -> pd.DataFrame:
    actual = random.integers(classes, size=rows)
    scores = random.normal(size=(rows, classes))
    scores[np.arange(rows), actual] += 4
    return pd.DataFrame(special.softmax(scores, axis=1).round(6)).add_prefix("p").assign(actual=actual)


def _panel(random: Random, rows: int) -> pd.DataFrame:
    days = np.datetime_as_string(np.datetime64("2024-01-01") + np.arange(500))
    return (
        regression(random, rows)
        .drop(columns="id")
        .assign(store_id=np.arange(rows) // 500, date=days[np.arange(rows) % 500])
    )


def _repeated_folds(random: Random, rows: int) -> pd.DataFrame:
    once = regression(random, rows // 5)
    repeats = (
        once.assign(pred_a=(once["pred_a"] + random.normal(size=len(once))).round(4), repeat=repeat)
        for repeat in range(5)
    )
    return pd.concat(own.assign(fold=random.permutation(len(own)) % 5) for own in repeats)


def _grid(random: Random, rows: int) -> pd.DataFrame:
    once = regression(random, rows // 500)
    noise = random.normal(size=(500, len(once)))
    return pd.concat(
        once[["id", "actual"]].assign(k=k + 1, pred=(once["pred_a"] + noise[k]).round(4)) for k in range(500)
    )


def _targets(random: Random, rows: int) -> pd.DataFrame:
    pairs = {letter: regression(random, rows)[["actual", "pred_a"]] for letter in "abcdefghijklmnopqrst"}
    return pd.concat([own.set_axis([f"true_q{name}", f"pred_q{name}"], axis=1) for name, own in pairs.items()], axis=1)


def _many_labels(random: Random, rows: int) -> pd.DataFrame:
    flags = (random.random((rows, 100)) < 0.2).astype(np.int8)
    chances = special.expit(2 * flags - 2 + random.normal(size=flags.shape)).round(4)
    return pd.concat([pd.DataFrame(flags).add_prefix("true_tag"), pd.DataFrame(chances).add_prefix("prob_tag")], axis=1)


def _items(random: Random, rows: int) -> pd.DataFrame:
    item, model = np.divmod(np.arange(rows // 4 * 4), 4)
    names = np.array(["gemma", "llama", "mistral", "qwen"])
    passes = random.random(len(item)) < 0.5 + 0.05 * model
    return pd.DataFrame({"question_id": item, "model": names[model], "correct": passes})


def _backtest(random: Random, rows: int) -> pd.DataFrame:
    count = rows // 100
    series, cutoff, ahead = np.indices((count, 5, 20)).reshape(3, -1)
    days, time = np.datetime_as_string(np.datetime64("2024-01-01") + np.arange(101)), 20 * cutoff + ahead + 1
    actual = (100 + random.normal(size=(count, 101)).cumsum(axis=1))[series, time]
    names = np.char.add("series_", np.arange(count).astype(str))
    columns = {"unique_id": names[series], "ds": days[time], "cutoff": days[20 * cutoff], "y": actual}
    for name in ("ETS", "ARIMA", "Theta"):
        point = actual + random.normal(0, 2, len(actual))
        columns |= {name: point, f"{name}-lo-80": point - 2.5, f"{name}-hi-80": point + 2.5}
    return pd.DataFrame(columns).round(3)


SHAPES: dict[str, Callable[[Random, int], pd.DataFrame]] = {
    "binary": binary,
    "regression": regression,
    "regions": _regions,
    "20 features": with_features,
    "500 columns": lambda random, rows: with_features(random, rows, 495),
    "50 models": lambda random, rows: binary(random, rows, models=50, decimals=5),
    "heavy ties": lambda random, rows: binary(random, rows, decimals=1),
    "text labels": lambda random, rows: _labels(random, rows, 8),
    "1,000 classes": lambda random, rows: _labels(random, rows, 1_000),
    "1,000 class probabilities": lambda random, rows: _class_probabilities(random, rows, 1_000),
    "weights": lambda random, rows: binary(random, rows).assign(sample_weight=random.uniform(0.1, 3, rows).round(3)),
    "groups and dates": _panel,
    "5 × 5 folds": _repeated_folds,
    "500 settings": _grid,
    "20 targets": _targets,
    "100 labels": _many_labels,
    "item scores in JSON Lines": _items,
    "backtest of 10,000 series": _backtest,
}


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def paths(self, shape: str, rows: int, seed: int = 0) -> list[Path]:
        folder = self._folder / f"{shape} {rows} {seed}"
        if not folder.exists():
            folder.mkdir(parents=True)
            _write(SHAPES.get(shape, regression)(np.random.default_rng(seed), rows), shape, folder)
        return sorted(folder.iterdir())

    def path(self, shape: str, rows: int, seed: int = 0) -> Path:
        return self.paths(shape, rows, seed)[0]


def cells_in(shape: str, rows: int) -> int:
    return rows * len(SHAPES[shape](np.random.default_rng(0), 1_000).columns)


def _write(frame: pd.DataFrame, shape: str, folder: Path) -> None:
    if shape == "Excel":
        frame.to_excel(folder / "predictions.xlsx", index=False)
    elif shape == "European CSV":
        frame.to_csv(folder / "predictions.csv", sep=";", decimal=",", index=False, lineterminator="\r\n")
    elif shape.endswith("JSON Lines"):
        frame.to_json(folder / "predictions.jsonl", orient="records", lines=True)
    elif shape == "join of four files":
        for seed, column in enumerate(frame.columns[1:]):
            _csv(frame[["id", column]].sample(frac=1, random_state=seed), folder / f"{column}.csv")
    else:
        _csv(frame, folder / "predictions.csv")


def _csv(frame: pd.DataFrame, path: Path) -> None:
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame, preserve_index=False), path, options)
