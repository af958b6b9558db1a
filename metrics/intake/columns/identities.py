"""Exact relations that show a column to be made from the truth and a prediction, whatever it is called."""

from collections.abc import Sequence

import numpy as np

from metrics.base.arrays import ratio
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint
from metrics.intake.table import Column

_FEWEST_ROWS = 8  # in fewer, anything holds by chance
_FEWEST_FOR_COPIES = 20  # in fewer rows, a model may be perfect
_MOST_COMPARED = 12  # predictions
_EXACT = 0.9995  # a correlation that allows for rounding


def derivation(column: Column, hint: Hint, truth: Column, predictions: Sequence[Column]) -> str | None:
    """The reason to take the column for a by-product of the truth, or of one of these predictions."""
    is_named = hint >= Hint.LIKELY
    # Predicted labels are believed by their name, since in a few rows they may match an error by chance.
    is_sure = hint == Hint.PREDICTION or (is_named and evidence.holds_labels_of(truth, column))
    if not is_named and len(column.cells) >= _FEWEST_FOR_COPIES:
        if evidence.are_copies(truth, column) or _is_rescaled_truth(column, truth):
            return f"It repeats {truth.name}."
        if not evidence.is_probability(column) and predictions and evidence.follows_from(truth, [column]):
            return f"{truth.name} is cut from it."
    for prediction in [one for one in predictions if one.origin == column.origin][:_MOST_COMPARED]:
        if is_named and _is_rewritten(column, prediction, truth):
            return f"It is {prediction.name} written another way."
        if not is_sure and len(column.cells) >= _FEWEST_ROWS:
            if _marks_hits(column, truth, prediction):
                return f"It says where {prediction.name} is right."
            if measures_error(column, truth, prediction):
                return f"It is the error of {prediction.name}."
    return None


def is_summary_of(column: Column, scores: Sequence[Column]) -> bool:
    """It is the largest of a model's probabilities, or the one that it gave to the true class."""
    values, parts = evidence.numbers(column), [evidence.numbers(one) for one in scores]
    if values is None or len(values) < _FEWEST_ROWS or any(part is None for part in parts):
        return False
    # The first row settles it for most pairs, of which 500 models have many.
    if len(parts) == 1 and parts[0] is not None and abs(abs(parts[0][0] - 0.5) - abs(values[0] - 0.5)) > 0.01:
        return False
    table = np.array(parts if len(parts) > 1 else [parts[0], 1 - np.array(parts[0])], float)
    is_equal = np.isclose(table, values, atol=min(0.006, np.nanstd(values) / 20)) | np.isnan(values + table)
    return bool(is_equal.any(axis=0).all() and (len(parts) > 1 or not is_equal[0].all()))


def _is_rescaled_truth(column: Column, truth: Column) -> bool:
    return evidence.explained(truth, column) < 0 and evidence.association(truth, column) > 1 - 1e-6


def _is_rewritten(column: Column, prediction: Column, truth: Column) -> bool:
    """The same labels as codes, or the same amounts on a scale that is not the truth's."""
    if not evidence.is_fractional(column):
        is_foreign = evidence.shared_labels(truth, column) == 0 < evidence.shared_labels(truth, prediction)
        return is_foreign and evidence.are_copies(column, prediction)
    is_other_scale = evidence.explained(truth, column) < -2 < evidence.explained(truth, prediction)
    is_marked = names.has(column.words, vocabulary.TRANSFORM)
    return is_other_scale and is_marked and evidence.association(column, prediction) > _EXACT


def _marks_hits(column: Column, truth: Column, prediction: Column) -> bool:
    if evidence.is_fractional(column) or not evidence.holds_labels_of(truth, prediction):
        return False
    hits, keys = evidence.label_keys(truth) == evidence.label_keys(prediction), evidence.label_keys(column)
    is_two_valued = len(set(zip(hits, keys, strict=True))) == len(set(keys)) == len(set(hits)) == 2
    return is_two_valued and not evidence.are_copies(truth, column)


def measures_error(column: Column, truth: Column, prediction: Column) -> bool:
    """It is the prediction's error in any unit: signed, absolute, relative or squared."""
    values, actual, predicted = map(evidence.numbers, (column, truth, prediction))
    if values is None or actual is None or predicted is None or len(values) < _FEWEST_ROWS:
        return False
    error = np.clip(actual - predicted, -1e50, 1e50)
    # A constant's error runs with the truth, so a good model would pass for that error.
    if evidence.correlation(error, actual) > _EXACT and evidence.explained(truth, column) > 0.9:
        return False
    relative = np.clip(ratio(error, actual), -1e50, 1e50)
    forms = (error, np.abs(error), error**2, relative, np.abs(relative))
    return any(abs(evidence.correlation(values, form)) > _EXACT for form in forms)
