"""How surely a column's name marks it as the truth."""

from collections.abc import Sequence
from enum import IntEnum

from metrics.intake import names, vocabulary
from metrics.intake.cells.labels import label_key
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import hint_of, is_pure, subject_of_truth, subjects
from metrics.intake.table import Column
from metrics.roles import Role


class Claim(IntEnum):
    """How strongly a name claims to be the truth. From SCORED up it needs no support from the values."""

    NONE = 0
    MENTION = 1  # real_estate_tax, class_size
    OUTCOME = 2  # churned
    SCORED = 3  # churn beside churn_probability, though that may also be a model's label
    TARGET = 4  # label, y
    MARKED = 5  # target, actual_price
    SUBJECT = 6  # price beside predicted_price; y_test
    TRUTH = 7  # actual, y_true


def named_truths(columns: Sequence[Column]) -> tuple[Claim, list[Column]]:
    """The columns whose names most surely mark the truth, and how surely."""
    claims = claims_of(columns, columns)
    best = max(claims.values(), default=Claim.NONE)
    return best, [column for column, claim in claims.items() if claim == best]


def claims_of(columns: Sequence[Column], beside: Sequence[Column]) -> dict[Column, Claim]:
    """The columns whose names may mark the truth. The names of those `beside` them may say what is predicted."""
    mentioned: dict[tuple[str, ...], Claim] = {}
    for column in filter(hint_of, beside):
        claim = Claim.SUBJECT if names.has(column.words, vocabulary.PREDICTION) else Claim.SCORED
        mentioned |= {subject: max(claim, mentioned.get(subject, claim)) for subject in subjects(column)}
    claims = {column: _claim(column, mentioned.get(subject_of_truth(column), Claim.NONE)) for column in columns}
    return {column: claim for column, claim in claims.items() if claim and not _is_class(column, beside)}


def _claim(column: Column, as_subject: Claim) -> Claim:
    if column.preset is not None:
        return Claim.TRUTH if column.preset.role == Role.TRUTH else Claim.NONE
    name = column.words
    if as_subject and names.has(name, vocabulary.TRUTH):
        as_subject = Claim.TRUTH
    # A model's name is never what is predicted: rf beside rf_proba.
    is_model = names.says_model(name) and is_pure(name)
    claim = max(_claim_of_name(name), Claim.NONE if is_model else as_subject)
    if not claim or names.says_prediction(name) or evidence.is_id(column) or column.is_dated():
        return Claim.NONE
    # A truth for the training rows or on another scale gives way: y_train and y_scaled to y_test.
    is_second_best = names.has(name, vocabulary.TRAIN | vocabulary.TRANSFORM)
    return min(claim, Claim.OUTCOME) if is_second_best else claim


def _claim_of_name(name: names.Words) -> Claim:
    if names.only(name, vocabulary.TRUTH, vocabulary.FILLER | vocabulary.TARGET):
        return Claim.TRUTH
    if names.has(name, vocabulary.TRUTH) and not names.has(name, vocabulary.ERROR):
        return Claim.MARKED if names.has(name, vocabulary.TRUTH - vocabulary.MAYBE_TRUTH) else Claim.MENTION
    if names.only(name, vocabulary.TARGET):
        if name[0] == "y" and len(name) > 1:
            return Claim.SUBJECT
        return Claim.MARKED if "target" in name else Claim.TARGET
    if names.has(name, vocabulary.TARGET) and not names.says_by_product(name):
        return Claim.MENTION
    return Claim.OUTCOME if names.only(name, vocabulary.OUTCOME, frozenset({"is"})) else Claim.NONE


def _is_class(column: Column, columns: Sequence[Column]) -> bool:
    """One of several columns named after another's classes: their probabilities (real, fake), or one-hot flags."""
    if not evidence.is_probability(column):
        return False
    headers = {label_key(other.header) for other in columns}
    in_words = (set(evidence.label_keys(other)) for other in columns if evidence.numbers(other) is None)
    return any(label_key(column.header) in classes and len(classes & headers) > 1 for classes in in_words)
