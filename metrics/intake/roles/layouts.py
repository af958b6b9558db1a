"""Tools whose predictions are known by where they stand, because their names say nothing or mislead."""

from collections.abc import Sequence
from dataclasses import replace

from metrics.intake import names
from metrics.intake.roles import evidence
from metrics.intake.roles.hints import Hint, hint_of
from metrics.intake.table import Column, Table

_NIXTLA_FRAME = frozenset({"unique_id", "ds", "cutoff", "y"})


def with_known_predictions(table: Table, actual: str | None) -> Table:
    known = {*_cross_validation(table.columns), *_predicted_label(table.columns)} - {table.find(actual or "")}
    if not known:
        return table
    return replace(table, columns=tuple(replace(c, role="prediction") if c in known else c for c in table.columns))


def _cross_validation(columns: Sequence[Column]) -> list[Column]:
    """Nixtla writes unique_id, ds, cutoff and y, and beside them nothing but models and their bounds."""
    by_header = {column.header: column for column in columns}
    if not by_header.keys() >= _NIXTLA_FRAME:
        return []
    rest = [column for column in columns if column.header not in _NIXTLA_FRAME and not names.says_id(column.words)]
    return [column for column in rest if evidence.explained(by_header["y"], column) > -100]  # on the truth's scale


def _predicted_label(columns: Sequence[Column]) -> list[Column]:
    """PyCaret 2 and Hugging Face pipelines call their prediction Label, and its confidence Score."""
    position = next((place for place, column in enumerate(columns) if column.words == ("label",)), None)
    if position is None:
        return []
    label = columns[position]
    scores = [column for column in columns[position + 1 :] if column.words[:1] == ("score",)]
    others = [column for column in columns if column is not label and column not in scores]
    if any(hint_of(column) >= Hint.MODEL for column in others):
        return []
    is_appended = label.header == "Label" and position + len(scores) == len(columns) - 1 and len(others) > 1
    return [label] if looks_predicted(label, scores, is_appended) and _predicts_one_of(label, others) else []


def looks_predicted(label: Column, scores: list[Column], is_appended: bool) -> bool:
    """Whether the scores are a model's grounds for this label. `is_appended`: it stands where a prediction would."""
    if not scores:
        return is_appended and evidence.is_fractional(label)
    if not all(map(evidence.is_soft_probability, scores)):
        return False
    if evidence.follows_from(label, scores):  # as does the truth, where a model is perfect
        return is_appended
    # The likeliest of k classes has a probability of at least 1/k.
    return len(scores) == 1 and bool(evidence.known_numbers(scores[0]).min() >= 1 / max(2, evidence.class_count(label)))


def _predicts_one_of(label: Column, others: Sequence[Column]) -> bool:
    if evidence.is_fractional(label):
        return any(evidence.fit(column, label) > 0.1 for column in others)
    return any(evidence.shared_labels(column, label) == 1 and evidence.fit(column, label) > 0.1 for column in others)
