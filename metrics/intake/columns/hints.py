"""How strongly a column's name says that it holds predictions."""

from enum import IntEnum

from metrics.base.memo import memo
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.class_names import class_names
from metrics.intake.columns.draft import Draft
from metrics.intake.table import Column
from metrics.roles import SCORED
from metrics.task_names import Holds

_MODEL_WORDS = vocabulary.MODEL_NAME | vocabulary.MODEL
_ONLY_MODELS = _MODEL_WORDS - vocabulary.ALSO_FEATURE
_ABOUT_MODELS = vocabulary.ROLE | _MODEL_WORDS | vocabulary.MODIFIER
_MOST_VERSIONS = 5  # more names such as V1 are anonymous features, not models


class Hint(IntEnum):
    AGAINST = -1  # lag_1, actual_delay, lower
    NONE = 0  # vendor
    POSSIBLE = 1  # gbm_mae, model_year
    LIKELY = 2  # estimated_salary
    MODEL = 3  # Ridge, pred_vendor
    PREDICTION = 4  # y_pred


def hint_of(column: Column, truth: Column | None = None) -> Hint:
    """By the name alone, and never below NONE."""
    return _hint_alone(column) if truth is None else _hint(column, truth)


@memo
def _hint_alone(column: Column) -> Hint:
    return _hint(column, None)


def _hint(column: Column, truth: Column | None) -> Hint:
    name = column.words
    own = name if truth is None else own_words(column, truth)
    if column.preset is not None:
        return Hint.PREDICTION if column.preset.role in SCORED else Hint.NONE
    if names.says_id(name):
        return Hint.NONE
    if names.says_prediction(name) and is_pure(own):
        return Hint.PREDICTION
    # A word that also names features marks a model only beside another: RandomForest, but not forest.
    is_model = is_pure(own) and names.has(own, _MODEL_WORDS if len(own) > 1 else _ONLY_MODELS)
    if is_model or not vocabulary.SURELY_PREDICTION.isdisjoint(name):
        return Hint.MODEL
    if names.says_prediction(name):
        return Hint.LIKELY
    return Hint.POSSIBLE if names.says_model(name) or names.says_score(name) else Hint.NONE


def hints_for(draft: Draft) -> dict[Column, Hint]:
    """For each column that is left, its name read beside the others. The first rule that applies decides."""
    truth, is_classes = draft.truth, draft.truth_holds != Holds.AMOUNTS
    free = [c for c in draft.free() if c.cells.null_count < len(c.cells) and not (c.is_dated() or evidence.is_id(c))]
    are_anonymous = sum(names.says_version(column.words) for column in free) > _MOST_VERSIONS
    scored_subjects = {subject for column in filter(hint_of, draft.columns) for subject in subjects(column)}
    scores = [c for c in draft.columns if evidence.is_soft_probability(c) and hint_of(c, truth)]
    bare = [c for c in (*free, *draft.outputs()) if names.only(own_words(c, truth), vocabulary.MODEL_NAME, frozenset())]
    has_bare_model = any(hint_of(column, truth) >= Hint.MODEL for column in bare)

    def hint(column: Column) -> Hint:
        own, plain = own_words(column, truth), hint_of(column, truth)
        is_probability = (
            not is_classes and names.has(own, vocabulary.PROBABILITY) and not evidence.is_probability(truth)
        )
        is_other_truth = names.has(own, vocabulary.TRUTH) and not names.says_prediction(own)
        if is_probability or is_other_truth or names.says_runner_up(own) or _is_lone_bound(column, own):
            return Hint.AGAINST
        if (are_anonymous and names.says_version(column.words)) or not vocabulary.SPREAD.isdisjoint(own):
            return Hint.NONE
        # A name with a word for an error may still be a model's, as gbm_mae is, so the values decide.
        if names.says_by_product(own):
            return min(plain, Hint.POSSIBLE)
        if is_classes and names.only(own, vocabulary.CONFIDENCE, vocabulary.ROLE | vocabulary.PERCENT):
            return Hint.PREDICTION if evidence.numbers(column) is not None else Hint.NONE
        if is_classes and is_bare_score(own):
            return max(plain, Hint.POSSIBLE if scores and column not in scores else Hint.MODEL)
        if is_classes and own[:1] == ("p",) and evidence.is_soft_probability(column):
            return max(plain, Hint.LIKELY)
        if has_bare_model and column in bare:  # tree beside ridge
            return plain
        if plain == Hint.POSSIBLE and not (names.has(own, _ONLY_MODELS | vocabulary.MODEL) or names.says_version(own)):
            # A word that features have too is no hint on its own: credit_score, ClaimNb.
            return Hint.NONE
        # A word that only models have outweighs an unknown one beside it: mlp_torch.
        if plain == Hint.POSSIBLE and names.has(own, vocabulary.MODEL_NAME - vocabulary.ALSO_FEATURE):
            return Hint.LIKELY
        if names.only(column.words, vocabulary.REPLY | vocabulary.CENTRE) or column.words in scored_subjects:
            # It may be an output, now that the truth is known: expected beside actual, top1 beside top1_prob.
            return max(plain, Hint.POSSIBLE)
        return Hint.AGAINST if not plain and names.says_feature(own) else plain

    return {column: hint(column) for column in free}


def _is_lone_bound(column: Column, own: names.Words) -> bool:
    return (
        names.says_bound(names.less(own, vocabulary.SPREAD)) and "50" not in own and not column.header.endswith("0.5")
    )


@memo(most=2)
def own_words(column: Column, truth: Column) -> tuple[str, ...]:
    """The name without the words of the truth and of a class, so that predicted_loss is not read as an error."""
    named = class_names(truth).named_in(column.header)
    # Beside a truth of numbers only a probability is named after a class: p10 beside counts is a quantile.
    is_quantile = evidence.numbers(truth) is not None and not evidence.is_probability(column)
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
    # The word score is dropped only from a sure output, since credit_score predicts no credit.
    if names.says_prediction(name) or evidence.is_soft_probability(column):
        found.add(names.less(name, outputs | vocabulary.SCORE))
    return found - {(), name}


def subject_of_truth(column: Column) -> tuple[str, ...]:
    return names.less(column.words, vocabulary.TRUTH)
