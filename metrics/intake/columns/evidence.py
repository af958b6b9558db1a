"""What values say about a column's role. Judged on a glance at evenly spaced rows; every row is checked later."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow.compute as pc
import scipy  # which loads its submodules on first use

from metrics.base.arrays import Array, Floats, ratio
from metrics.base.memo import memo
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells.labels import Labels, means_missing
from metrics.intake.table import Column
from metrics.intake.values import sums_to

SHARED = 0.9  # the share of a column's values that must be classes of the truth, for it to be labels


@memo
def numbers(column: Column) -> Floats | None:
    found = column.glance().numbers()
    if found is None or np.isnan(found.values).all():
        return None
    return np.clip(found.values, -limits.LARGEST_NUMBER, limits.LARGEST_NUMBER)


def known_numbers(column: Column) -> Floats:
    values = numbers(column)
    return np.empty(0) if values is None else values[~np.isnan(values)]


@memo
def is_fractional(column: Column) -> bool:
    values = known_numbers(column)
    return bool((values != np.round(values)).any())


def is_whole(column: Column) -> bool:
    return numbers(column) is not None and not is_fractional(column)


@memo
def is_probability(column: Column) -> bool:
    values = known_numbers(column)
    return bool(len(values) and values.min() >= 0 and values.max() <= 1)


def is_flag(column: Column) -> bool:
    return is_probability(column) and not is_fractional(column)


def is_soft_probability(column: Column) -> bool:
    """A probability that cannot be a 0/1 label."""
    return is_probability(column) and is_fractional(column)


def is_id(column: Column) -> bool:
    """Its name marks an id. Under a weaker name, such as Obs or No., its values must also count the rows."""
    if names.says_id(column.words):
        return True
    if not names.only(column.words, vocabulary.COUNTER, frozenset()) or not is_whole(column):
        return False
    values = known_numbers(column)
    return len(np.unique(values)) == len(values) and values.min() in (0, 1) and values.max() <= len(column.cells)


def sum_to(columns: Sequence[Column], total: float = 1) -> bool:
    parts = [values for column in columns if (values := numbers(column)) is not None]
    return len(parts) >= max(2, len(columns)) and sums_to(np.array(parts), total)


def class_count(column: Column) -> int:
    """The number of classes among all its rows, not counting markers of a missing value."""
    labels = None if is_fractional(column) else column.labels()
    return len(column.cells) if labels is None else sum(not means_missing(key) for key in labels.classes)


@memo
def stray_classes(truth: Column) -> list[str]:
    """The keys of a row or two beside two classes that hold all the others: probably slips of the hand."""
    labels = None if is_fractional(truth) else truth.labels()
    sizes: Counter[str] = Counter()
    for key, count in zip(labels.keys, labels.counts(), strict=True) if labels else ():
        if count and not means_missing(key):
            sizes[key] += count
    ranked = sizes.most_common()
    strays = sum(count for _, count in ranked[2:])
    is_slip = 0 < strays <= max(1, sizes.total() // 500) and ranked[1][1] >= 3 * strays
    return [key for key, _ in ranked[2:]] if is_slip else []


def _glanced_labels(column: Column) -> Labels:
    labels = column.glance().labels()
    assert labels is not None  # a glance has too few rows for too many spellings
    return labels


@memo
def label_keys(column: Column) -> Array:
    """Each glanced row's class, or '' where it has none."""
    labels = _glanced_labels(column)
    return np.array([*labels.keys, ""], object)[labels.codes]


def shared_labels(truth: Column, other: Column) -> float:
    """The share of the other column's values that are classes of the truth."""
    labels = truth.labels()
    if labels is None:
        return 0.0
    if len(values := known_numbers(other)):
        return float(np.isin(values, labels.numeric_classes()).mean())
    keys = [key for key in label_keys(other) if key]
    return sum(key in labels.classes for key in keys) / max(1, len(keys))


def holds_labels_of(truth: Column, other: Column) -> bool:
    """Nearly all its values are classes. For words, such as an LLM's answers, half do if they agree with the truth."""
    if is_fractional(other):
        return False
    shared = shared_labels(truth, other)
    are_answers = shared >= 0.5 and numbers(other) is None
    return shared >= SHARED or (are_answers and agreement(label_keys(truth), label_keys(other)) > 0.2)


def best_recoding(truth: Column, other: Column) -> dict[str, str]:
    """For each of the other column's few labels, the class that the truth most often has beside it."""
    if is_fractional(other) or pc.count_distinct(other.glance().cells).as_py() > max(
        2, len(other.glance().cells) // 12
    ):
        return {}
    pairs = Counter(zip(label_keys(other), label_keys(truth), strict=True))
    return {key: actual for (key, actual), _ in sorted(pairs.items(), key=lambda one: one[::-1]) if key and actual}


def are_copies(first: Column, second: Column) -> bool:
    """The same values, or the same classes under other names or codes."""
    if is_fractional(first) or is_fractional(second):
        return explained(first, second) > 1 - 1e-12
    one, other = label_keys(first), label_keys(second)
    is_recoded = (
        len(set(zip(one, other, strict=True))) == len(set(one)) == len(set(other)) <= max(len(one) / 2, len(one) - 8)
    )
    return is_recoded or np.array_equal(one, other)


def follows_from(label: Column, scores: Sequence[Column]) -> bool:
    """The scores decide these labels: by a threshold, or by which of them is largest."""
    parts = [values for column in scores if (values := numbers(column)) is not None]
    if not parts or is_fractional(label):
        return False
    if len(parts) <= 2:
        return label_above_cut(label, scores[-1]) is not None
    ordered = np.sort(parts, axis=0)
    is_clear = ordered[-1] > ordered[-2]
    winners, keys = np.argmax(parts, axis=0)[is_clear], label_keys(label)[is_clear]
    return len(set(zip(winners, keys, strict=True))) == len(set(winners)) == len(set(keys)) > 1


def label_above_cut(label: Column, score: Column) -> str | None:
    """Where some threshold on the score gives exactly these two labels, the key of the one above it."""
    values, keys = numbers(score), label_keys(label)
    classes = sorted(set(keys) - {""})
    if values is None or len(classes) != 2:
        return None
    sides = {key: values[(keys == key) & ~np.isnan(values)] for key in classes}
    for low, high in (classes, classes[::-1]):
        below, above = sides[low], sides[high]
        # Rounding can leave a score that is on the threshold on either side.
        if len(below) and len(above) and below.max() <= above.min() and below.min() < above.max():
            return str(high)
    return None


def correlation(first: Floats, second: Floats) -> float:
    both = ~np.isnan(first + second)
    if both.sum() < 2:
        return 0.0
    a, b = first[both] - first[both].mean(), second[both] - second[both].mean()
    return float(np.nan_to_num(ratio(a @ b, np.sqrt(a @ a) * np.sqrt(b @ b))))


def ranks(values: Floats) -> Floats:
    """Ties share their mean rank. scipy.stats has this too, but takes half a second to import."""
    return np.asarray(pd.Series(values).rank())


@memo
def ranked(column: Column) -> Floats:
    return ranks(known_numbers(column))


def association(first: Column, second: Column) -> float:
    """The correlation of their ranks: 1 where one is the other on another scale."""
    a, b = numbers(first), numbers(second)
    if a is None or b is None:
        return 0.0
    if (both := ~np.isnan(a + b)).all():
        return correlation(ranked(first), ranked(second))
    return correlation(ranks(a[both]), ranks(b[both]))


def explained(truth: Column, other: Column) -> float:
    """R² of the other column as a prediction: far below zero when it is on another scale."""
    actual, predicted = numbers(truth), numbers(other)
    return -np.inf if actual is None or predicted is None else r_squared(actual, predicted)


def r_squared(actual: Floats, predicted: Floats) -> float:
    if not (both := ~np.isnan(actual + predicted)).any():
        return -np.inf
    unexplained = ratio(np.mean((actual[both] - predicted[both]) ** 2), np.var(actual[both]))
    return float(np.nan_to_num(1 - unexplained, nan=-np.inf))


def agreement(first: Array, second: Array) -> float:
    """Cohen's kappa of two columns of label keys: 0 by chance, and 1 where they always agree."""
    both = (first != "") & (second != "")
    ours, theirs = Counter(first[both]), Counter(second[both])
    chance = sum(count * theirs[key] for key, count in ours.items()) / max(1, both.sum()) ** 2
    return (float(np.mean(first[both] == second[both])) - chance) / (1 - chance) if both.any() and chance < 1 else 0.0


@memo
def in_commonest_class(truth: Column) -> Floats:
    keys = label_keys(truth)
    commonest = max(sorted(_glanced_labels(truth).classes), key=Counter(keys).__getitem__, default="")
    return np.where(keys == "", np.nan, keys == commonest)


def fit(truth: Column, other: Column) -> float:
    """How well the other column predicts this one: about 0 for not at all, and 1 for perfectly."""
    if is_fractional(truth):
        return 0.0 if is_flag(other) else max(0.0, explained(truth, other))  # a flag may be cut from this column
    count = len(_glanced_labels(truth).classes)
    if count < 2:
        return 0.0
    if holds_labels_of(truth, other):
        return max(agreement(label_keys(truth), label_keys(other)), explained(truth, other))
    if count == 2 and (scores := numbers(other)) is not None:
        return abs(correlation(in_commonest_class(truth), scores))
    return max(0.0, explained(truth, other))


def chance_agreement(truth: Column) -> float:
    """How often guesses drawn from the classes' shares would be right."""
    counts = np.array([count for key, count in Counter(label_keys(truth)).items() if key])
    return float(np.sum((counts / counts.sum()) ** 2))


def classes_named_by(truth: Column, others: Sequence[Column]) -> float:
    """The share of this column's values that end the names of scores, as cat and dog do in p_cat and p_dog."""
    classes = {names.words(key) for key in set(label_keys(truth)) if key}
    endings = {other.words[start:] for other in others for start in range(len(other.words))}
    return len(classes & endings) / len(classes) if len(classes) > 1 else 0.0


def best_matching(label: Column, scores: Sequence[Column]) -> tuple[list[str], float]:
    """The class key for each score under which they agree best with these labels, and that agreement."""
    keys, values = label_keys(label), np.nan_to_num(np.array([numbers(column) for column in scores], float))
    classes = sorted(set(keys) - {""})
    means = np.array([values[:, keys == key].mean(axis=1) for key in classes]).reshape(len(classes), len(scores))
    rows, positions = scipy.optimize.linear_sum_assignment(means, maximize=True)
    matched = np.full(len(scores), "", object)
    matched[positions] = [classes[row] for row in rows]
    return matched.tolist(), agreement(keys, matched[values.argmax(axis=0)])
