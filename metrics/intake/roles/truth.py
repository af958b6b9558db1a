"""Finding the column of true values."""

from collections.abc import Sequence
from dataclasses import dataclass

from metrics.errors import InputError
from metrics.intake import names, vocabulary
from metrics.intake.roles import evidence
from metrics.intake.table import Column, Table
from metrics.text import listing

_ROLE_WORDS = vocabulary.PREDICTION | vocabulary.PROBABILITY | vocabulary.SCORE
SURE = 3  # ranks from here up need no support from the values


@dataclass(frozen=True)
class Truth:
    column: Column
    reason: str
    guessed: bool = False


def hints_at_prediction(column: Column) -> bool:
    name = column.words
    if column.role is not None:
        return column.role == "prediction"
    is_hinted = names.says_prediction(name) or names.says_model(name) or names.says_score(name)
    return is_hinted and not names.says_id(name)


def named_truths(columns: Sequence[Column]) -> tuple[int, list[Column]]:
    """The columns whose names most surely mark the truth, with that rank (0 for none)."""
    predicted = [column for column in columns if hints_at_prediction(column)]
    subjects = {tuple(word for word in column.words if word not in _ROLE_WORDS) for column in predicted}
    subjects |= {c.words[1:] for c in predicted if c.words[:1] and c.words[0] in vocabulary.PREDICTION}
    subjects |= {c.words[:-1] for c in predicted if c.words[-1:] and c.words[-1] in vocabulary.PREDICTION}
    ranks = [_rank(column, subjects) for column in columns]
    if [column.header for column in columns[-2:]] == ["Label", "Score"] and _is_predicted_label(columns):
        ranks[-2] = 0
    best = max(ranks, default=0)
    return best, [column for column, rank in zip(columns, ranks, strict=True) if rank == best > 0]


def _is_predicted_label(columns: Sequence[Column]) -> bool:
    """PyCaret 2 appends Label and Score, its predicted class and the confidence in it."""
    confidence = evidence.known_numbers(columns[-1])
    is_confidence = len(columns) > 2 and evidence.is_probability(columns[-1]) and confidence.mean() > 0.5
    return bool(is_confidence and evidence.shared_labels(columns[-3], columns[-2]) == 1)


def _rank(column: Column, subjects: set[tuple[str, ...]]) -> int:
    name = column.words
    if column.role is not None:
        return 7 if column.role == "truth" else 0
    if names.says_id(name) or names.says_prediction(name) or column.is_dated():
        return 0
    subject = tuple(word for word in name if word not in vocabulary.TRUTH)
    is_subject = subject in subjects and not names.says_model(name)  # price beside predicted_price
    if names.only(name, vocabulary.TRUTH, vocabulary.FILLER | vocabulary.TARGET):
        return 6
    if names.has(name, vocabulary.TRUTH) and is_subject and subject:
        return 6
    if names.only(name, vocabulary.TARGET) and name[0] == "y" and len(name) > 1:  # y_test
        return 5
    if is_subject and name:
        return 5
    if names.says_by_product(name) and not names.has(name, vocabulary.TRUTH):
        return 0
    if names.has(name, vocabulary.TRUTH) and not names.has(name, vocabulary.FEATURE | vocabulary.ERROR):
        return 4 if {"actual", "true", "truth", "observed"} & set(name) else 2  # but real_estate_tax
    if names.only(name, vocabulary.TARGET):
        return 4 if "target" in name else SURE
    return 2 if names.has(name, vocabulary.TARGET) else int(names.only(name, vocabulary.OUTCOME, frozenset({"is"})))


def find_truth(table: Table, chosen: str | None, model_columns: list[Column]) -> Truth:
    """`model_columns` are those that the user named as predictions."""
    if chosen is not None:
        return Truth(table.column(chosen, "actual"), "You chose it.")
    if len(table.columns) == 1:
        raise InputError(
            f"{table.place.file} has one column, but scoring needs the true values and a prediction beside them. "
            "If it should have more, separate them with commas, semicolons, tabs or bars."
        )
    columns = [column for column in table.columns if column not in model_columns]
    rank, named = named_truths(columns)
    predicted = model_columns or [c for c in columns if hints_at_prediction(c) and c not in named]
    predicted = [c for c in predicted if not names.says_by_product(c.words)] or predicted
    others = [c for c in columns if c not in predicted and _could_be_truth(c)]

    if rank >= SURE and len(named) == 1:
        rival = _far_better(named[0], others, predicted) if rank == SURE else None
        if rival is None:
            return Truth(named[0], "Its name marks it as the truth.")
        return Truth(rival, f"The predictions follow it, and not {named[0].name}.", guessed=True)
    if rank >= SURE:
        others = named
    if rank and not predicted and len(named) == 1:
        return Truth(named[0], "Its name suggests an outcome.", guessed=True)

    fits = sorted(((_fit(c, predicted), c in named, c) for c in others), key=lambda found: -found[0] - 0.2 * found[1])
    if fits:
        (best, is_named, column), runner_up = fits[0], fits[1][0] if len(fits) > 1 else 0.0
        if rank >= SURE and all(evidence.fit(column, other) > 0.999 or other is column for other in named):
            return Truth(column, "Its name marks it as the truth.")
        is_alone = len(fits) == 1 and (best > 0.1 or is_named)
        if is_alone or (best >= (0.1 if is_named else 0.4) and best - runner_up >= (0.05 if is_named else 0.2)):
            return Truth(column, "It is the column that the predictions follow.", guessed=not (is_named and best > 0.1))
    choices = [column.name for _, _, column in fits] or [column.name for column in columns]
    raise InputError(
        f"{table.place.file}: no column is clearly the truth among {listing(table.names, 8)}. "
        "Which one holds the actual values? If they are in another file, give both files.",
        option="actual",
        choices=choices + [column.name for column in columns if column.name not in choices],
    )


def _could_be_truth(column: Column) -> bool:
    name = column.words
    return not (names.says_id(name) or names.says_by_product(name) or column.is_dated() or hints_at_prediction(column))


def _fit(column: Column, predicted: list[Column]) -> float:
    by_values = max((evidence.fit(column, other) for other in predicted[:6]), default=0.0)
    return max(by_values, evidence.classes_named_by(column, predicted) * (evidence.numbers(column) is None))


def _far_better(named: Column, others: list[Column], predicted: list[Column]) -> Column | None:
    """A feature can be called class, label or y. The predictions then follow another column."""
    if not predicted or len(others) < 2 or _fit(named, predicted) > 0.1 or len(named.cells) < 20:
        return None
    if evidence.shared_labels(named, predicted[0]) > 0.5 or evidence.is_probability(predicted[0]):
        return None  # it may be the truth of a poor model
    return next((column for column in others[:200] if column is not named and _fit(column, predicted) > 0.5), None)
