"""How strongly a column's name says that it holds predictions."""

from enum import IntEnum

from metrics.intake import names, vocabulary
from metrics.intake.roles import evidence
from metrics.intake.table import Column

_MODEL_WORDS = vocabulary.MODEL_NAME | vocabulary.MODEL
_ONLY_MODELS = _MODEL_WORDS - vocabulary.ALSO_FEATURE
_ABOUT_MODELS = vocabulary.ROLE | _MODEL_WORDS | vocabulary.MODIFIER


class Hint(IntEnum):
    NONE = 0
    POSSIBLE = 1  # estimated_salary, credit_score, tree_height: the values decide
    MODEL = 2  # Ridge
    PREDICTION = 3  # y_pred


def hint_of(column: Column, own: names.Words | None = None) -> Hint:
    """`own` is the name without the words of the truth or of a class, where those are known."""
    name = column.words
    own = name if own is None else own
    if column.role is not None:
        return Hint.PREDICTION if column.role == "prediction" else Hint.NONE
    if names.says_id(name):
        return Hint.NONE
    if not vocabulary.SURELY_PREDICTION.isdisjoint(name):
        return Hint.PREDICTION
    if names.says_prediction(name):
        return Hint.PREDICTION if is_pure(own) else Hint.POSSIBLE
    # A lone 'forest' or 'net' may be a feature, but not RandomForest or model_a.
    if is_pure(own) and names.has(own, _MODEL_WORDS if len(own) > 1 else _ONLY_MODELS):
        return Hint.MODEL
    return Hint.POSSIBLE if names.says_model(name) or names.says_score(name) else Hint.NONE


def is_pure(name: names.Words) -> bool:
    """Every word is about models or their outputs."""
    return "".join(name) in _ABOUT_MODELS or all(len(w) == 1 or w.isdigit() or w in _ABOUT_MODELS for w in name)


def is_bare_score(column: Column) -> bool:
    return names.says_score(column.words) and is_pure(column.words)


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
