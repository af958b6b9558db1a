"""Regression, binary or multiclass."""

import numpy as np

from metrics.intake import limits, names, vocabulary
from metrics.intake.cells.labels import means_missing
from metrics.intake.roles import evidence
from metrics.intake.table import Column
from metrics.settings import Task

_FEW_CODES = 20


def find_task(truth: Column, predicted: list[Column]) -> tuple[Task, str]:
    """The task and the reason. Whether classes are two or more is settled once the predictions are read."""
    numeric = [column for column in predicted if evidence.numbers(column) is not None]
    if evidence.numbers(truth) is None:
        return _classes(truth), "The truth holds labels."
    if len(numeric) < len(predicted) and not numeric and evidence.is_whole(truth) and _count(truth) <= _FEW_CODES:
        return _classes(truth), "The predictions hold labels."
    count = _count(truth) if evidence.is_whole(truth) else None
    if count is None:
        return Task.REGRESSION, "The truth holds amounts."

    values = set(evidence.known_numbers(truth))
    if count <= 2 and (values <= {0, 1} or values <= {-1, 1}):
        return Task.BINARY, "The truth has two values." if count == 2 else "The truth holds a class code."
    fractional = [column for column in numeric if not evidence.is_whole(column)]
    if count <= limits.CLASSES.most and fractional and all(map(evidence.is_probability, fractional)):
        has_labels = len(fractional) < len(numeric) and any(names.says_score(c.words) for c in fractional)
        per_class = any(evidence.sum_to(fractional[:end]) for end in {count, len(fractional)})
        says_so = all(names.has(column.words, vocabulary.PROBABILITY) for column in fractional)
        if per_class or has_labels or says_so or (count == 2 and min(values) > 0):
            return _classes(truth), "The truth holds class codes, with probabilities beside them."
    if len(fractional) >= count > 2 and evidence.classes_named_by(truth, fractional) == 1:
        if all(evidence.explained(truth, column) < 0 for column in fractional[:3]):
            return Task.MULTICLASS, "The truth holds class codes, with a score for each class."
    if fractional or not numeric:
        return Task.REGRESSION, "The truth holds whole numbers, but the predictions are fractional."
    if _are_codes(truth, numeric[0], count):
        return _classes(truth), "The truth and the predictions share a set of whole numbers, read as class codes."
    return Task.REGRESSION, "The truth holds whole numbers that behave as amounts."


def _count(truth: Column) -> int:
    labels = truth.labels()
    return len(truth.cells) if labels is None else len({key for key in labels.keys() if not means_missing(key)})  # noqa: SIM118


def _classes(truth: Column) -> Task:
    return Task.BINARY if _count(truth) <= 2 else Task.MULTICLASS


def _are_codes(truth: Column, predicted: Column, count: int) -> bool:
    name = (*truth.words, *predicted.words)
    says_class = names.has(name, vocabulary.CLASS)
    if count > limits.CLASSES.most and not says_class:
        return False
    if (names.has(name, vocabulary.AMOUNT) and not says_class) or evidence.shared_labels(truth, predicted) < 0.6:
        return False
    actual, called = evidence.numbers(truth), evidence.numbers(predicted)
    assert actual is not None and called is not None
    gaps = np.abs(actual - called)
    misses = gaps[gaps > 0]
    if count <= _FEW_CODES and count < len(truth.cells) and (count <= 10 or np.mean(gaps == 0) >= 0.4):
        return True
    # A wrong class is any other code, whereas a wrong amount is a nearby one.
    by_chance = np.nanmean(np.abs(actual - np.roll(np.sort(actual), len(actual) // 3)))
    is_scattered = not len(misses) or misses.mean() > 0.6 * by_chance
    return bool(says_class or (is_scattered and np.mean(gaps == 0) >= 0.2 and 2 * count <= len(truth.cells)))
