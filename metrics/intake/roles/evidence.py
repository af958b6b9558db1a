"""What values say about a column's role. Judged on a glance at evenly spaced rows; every row is checked later."""

import numpy as np

from metrics.arrays import Array, Floats, ratio
from metrics.intake import names
from metrics.intake.cells.labels import label_key
from metrics.intake.table import Column


def numbers(column: Column) -> Floats | None:
    found = column.glance().numbers()
    return None if found is None or np.isnan(found.values).all() else np.clip(found.values, -1e100, 1e100)


def known_numbers(column: Column) -> Floats:
    values = numbers(column)
    return np.empty(0) if values is None else values[~np.isnan(values)]


def is_whole(column: Column) -> bool:
    values = known_numbers(column)
    return bool(len(values) and (values == np.round(values)).all())


def is_probability(column: Column) -> bool:
    values = known_numbers(column)
    return bool(len(values) and values.min() >= 0 and values.max() <= 1)


def sum_to(columns: list[Column], total: float = 1) -> bool:
    """Rounded probabilities count, such as three times 0.33."""
    parts = [values for column in columns if (values := numbers(column)) is not None]
    if len(parts) < max(2, len(columns)):
        return False
    sums = np.sum(parts, axis=0)
    sums = sums[~np.isnan(sums)]
    return bool(len(sums) and np.mean(np.abs(sums / total - 1) <= min(0.1, 0.006 * len(parts))) >= 0.98)


def label_keys(column: Column) -> Array:
    """Each glanced row's class, or '' where it has none."""
    labels = column.glance().labels()
    assert labels is not None
    return np.array([*("" if name is None else label_key(name) for name in labels.names), ""], object)[labels.codes]


def shared_labels(truth: Column, other: Column) -> float:
    """The share of the other column's values that are classes of the truth."""
    labels = truth.labels()
    keys = [key for key in label_keys(other) if key]
    classes = set() if labels is None else labels.keys()
    return sum(key in classes for key in keys) / max(1, len(keys))


def correlation(first: Floats, second: Floats) -> float:
    both = ~np.isnan(first + second)
    if both.sum() < 2:
        return 0.0
    a, b = first[both] - first[both].mean(), second[both] - second[both].mean()
    return float(np.nan_to_num(ratio(a @ b, np.sqrt(a @ a) * np.sqrt(b @ b))))


def explained(truth: Column, other: Column) -> float:
    """R² of the other column as a prediction: far below zero when it is on another scale."""
    actual, predicted = numbers(truth), numbers(other)
    if actual is None or predicted is None or not (both := ~np.isnan(actual + predicted)).any():
        return -np.inf
    unexplained = ratio(np.mean((actual[both] - predicted[both]) ** 2), np.var(actual[both]))
    return float(np.nan_to_num(1 - unexplained, nan=-np.inf))


def fit(truth: Column, other: Column) -> float:
    """How well the other column predicts this one: about 0 for not at all, and 1 for perfectly."""
    actual = label_keys(truth)
    classes, counts = np.unique(actual[actual != ""], return_counts=True)
    scores = numbers(other)
    are_codes = numbers(truth) is None or len(classes) == 2 or (is_whole(truth) and is_whole(other))
    if len(classes) < 2:
        return 0.0
    if are_codes and shared_labels(truth, other) >= 0.9:
        chance = float(np.sum((counts / counts.sum()) ** 2))
        agreement = (float(np.mean(actual == label_keys(other))) - chance) / (1 - chance)
        return max(agreement, explained(truth, other))
    if len(classes) == 2 and scores is not None:
        return abs(correlation((actual == classes[0]).astype(np.float64), scores))
    return max(0.0, explained(truth, other))


def classes_named_by(truth: Column, others: list[Column]) -> float:
    """The share of this column's values that end other columns' names, as cat and dog do in p_cat and p_dog."""
    classes = {names.words(key) for key in label_keys(truth) if key}
    endings = {
        other.words[start:] for other in others if numbers(other) is not None for start in range(len(other.words))
    }
    return len(classes & endings) / len(classes) if len(classes) > 1 else 0.0
