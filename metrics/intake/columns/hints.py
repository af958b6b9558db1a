"""How strongly a column's name says that it holds predictions."""

from enum import IntEnum

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.class_names import class_names
from metrics.intake.table import Column
from metrics.roles import SCORED

_MODEL_WORDS = vocabulary.MODEL_NAME | vocabulary.MODEL
_ONLY_MODELS = _MODEL_WORDS - vocabulary.ALSO_FEATURE
_ABOUT_MODELS = vocabulary.ROLE | _MODEL_WORDS | vocabulary.MODIFIER


class Hint(IntEnum):
    AGAINST = -1  # lag_1, actual_delay, lower
    NONE = 0  # vendor
    POSSIBLE = 1  # tree_height, gbm_mae, credit_score
    LIKELY = 2  # estimated_salary
    MODEL = 3  # Ridge, pred_vendor
    PREDICTION = 4  # y_pred


def hint_of(column: Column, truth: Column | None = None) -> Hint:
    """By the name alone, and never below NONE."""
    name = column.words
    own = name if truth is None else own_words(column, truth)
    if column.preset is not None:
        return Hint.PREDICTION if column.preset.role in SCORED else Hint.NONE
    if names.says_id(name):
        return Hint.NONE
    if names.says_prediction(name) and is_pure(own):
        return Hint.PREDICTION
    # A lone 'forest' or 'net' may be a feature, but not RandomForest or model_a.
    is_model = is_pure(own) and names.has(own, _MODEL_WORDS if len(own) > 1 else _ONLY_MODELS)
    if is_model or not vocabulary.SURELY_PREDICTION.isdisjoint(name):
        return Hint.MODEL
    if names.says_prediction(name):
        return Hint.LIKELY
    return Hint.POSSIBLE if names.says_model(name) or names.says_score(name) else Hint.NONE


def own_words(column: Column, truth: Column) -> tuple[str, ...]:
    """The name less the truth's and a class's: predicted_loss and p_error say nothing of errors."""
    named = class_names(truth).named_in(column.header)
    is_quantile = evidence.numbers(truth) is not None and not evidence.is_probability(column)  # p10 beside counts
    return names.less(named.stem if named and not is_quantile else column.words, frozenset(subject_of_truth(truth)))


def is_pure(name: names.Words) -> bool:
    """Every word is about models or their outputs."""
    return "".join(name) in _ABOUT_MODELS or all(len(w) == 1 or w.isdigit() or w in _ABOUT_MODELS for w in name)


def is_bare_score(name: names.Words) -> bool:
    return names.says_score(name) and is_pure(name)


def subjects(column: Column) -> set[tuple[str, ...]]:
    """What a prediction's name may say that it predicts: price for predicted_price, and score for score_pred."""
    name = column.words
    outputs = vocabulary.PREDICTION | vocabulary.PROBABILITY
    found = {names.less(name, outputs)}
    if names.says_prediction(name) or evidence.is_soft_probability(column):  # but credit_score predicts no credit
        found.add(names.less(name, outputs | vocabulary.SCORE))
    return found - {(), name}


def subject_of_truth(column: Column) -> tuple[str, ...]:
    return names.less(column.words, vocabulary.TRUTH)
