"""Grouping prediction columns into models: a label column and its scores are one model."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from metrics.intake import names, vocabulary
from metrics.intake.roles import evidence
from metrics.intake.roles.class_names import ClassNames
from metrics.intake.roles.families import Scores, find_families, lone_score
from metrics.intake.table import Column, Table, unique_name
from metrics.settings import Task


@dataclass(frozen=True)
class ModelColumns:
    name: str
    prediction: Column | None = None  # amounts, or labels
    scores: Scores | None = None
    is_confidence: bool = False  # its lone score is for whichever label it predicted

    @property
    def columns(self) -> tuple[Column, ...]:
        return (*([self.prediction] if self.prediction else []), *(self.scores.columns if self.scores else ()))


class Grouping:
    def __init__(self, table: Table, truth: Column, task: Task) -> None:
        self._table = table
        self._truth = truth
        self._task = task

    def models(self, columns: list[Column], as_one: bool = False) -> list[ModelColumns]:
        """In the order of the columns. With `as_one`, the user has said that the columns belong together."""
        if self._task == Task.REGRESSION:
            return [ModelColumns(column.name, column) for column in columns]
        labels, families = self._labels_and_scores(columns)
        models = []
        for family in families:
            label = next(iter(labels), None) if as_one else _partner(family, families, labels)
            labels = [column for column in labels if column is not label]
            is_confidence = label is not None and _is_confidence(family, label, self._task)
            models.append(ModelColumns(_name(label, family, self._truth), label, family, is_confidence))
        models += [ModelColumns(column.name, column) for column in labels]
        position = {column: place for place, column in enumerate(columns)}
        return sorted(models, key=lambda model: min(position[column] for column in model.columns))

    def _labels_and_scores(self, columns: list[Column]) -> tuple[list[Column], list[Scores]]:
        classes = ClassNames.of(self._truth)
        families = find_families(columns, classes)
        used = {column for family in families for column in family.columns}
        rest = [column for column in columns if column not in used]
        labels = [column for column in rest if self._holds_labels(column)]
        lone = [lone_score(column, self._table.columns, classes) for column in rest if column not in labels]
        return labels, families + lone

    def _holds_labels(self, column: Column) -> bool:
        shared = evidence.shared_labels(self._truth, column)
        if evidence.numbers(column) is None or shared == 1:
            return True
        if evidence.is_fractional(column):
            return False
        distinct = len(np.unique(evidence.known_numbers(column)))
        if names.says_score(column.words) or names.has(column.words, vocabulary.PROBABILITY):
            return distinct <= 2
        # Codes that match no class are still labels, so that they are refused and not ranked as scores.
        return distinct <= 3 or self._task == Task.MULTICLASS or shared >= 0.5


def named_apart(models: list[ModelColumns]) -> list[ModelColumns]:
    """The only model of a joined file, or of a long table's block, takes that name."""
    owners = Counter(model.columns[0].owner for model in models)
    renamed: dict[str, ModelColumns] = {}
    for model in models:
        owner = model.columns[0].owner
        name = unique_name(owner if owner and owners[owner] == 1 else model.name, renamed)
        renamed[name] = replace(model, name=name)
    return list(renamed.values())


def _model_words(name: names.Words) -> tuple[str, ...]:
    """rf for both rf_pred and rf_proba."""
    return names.less(name, vocabulary.ROLE)


def _partner(family: Scores, families: list[Scores], labels: list[Column]) -> Column | None:
    """The label column that goes with these scores: by name, by being the only one, or by following from them."""
    origin, stem = family.columns[0].origin, _model_words(family.stem)
    label_stems = {label: _model_words(label.words) for label in labels if label.origin == origin}
    if (namesake := next((label for label, own in label_stems.items() if own == stem), None)) is not None:
        return namesake
    family_stems = [_model_words(other.stem) for other in families if other.columns[0].origin == origin]
    free = [label for label, own in label_stems.items() if own not in family_stems]
    is_only_pair = len(family_stems) == len(free) == 1 and not (stem and label_stems[free[0]])
    if is_only_pair and (len(family.columns) > 1 or names.has(family.columns[0].words, vocabulary.CONFIDENCE)):
        return free[0]
    return next((label for label in free if evidence.follows_from(label, family.columns)), None)


def _is_confidence(family: Scores, label: Column, task: Task) -> bool:
    if len(family.columns) > 1 or task == Task.MULTICLASS:
        return len(family.columns) == 1
    (column,) = family.columns
    if family.classes[0] is not None or not evidence.is_probability(column):
        return False
    values = evidence.known_numbers(column)
    is_called_so = names.has(column.words, vocabulary.CONFIDENCE) or column.words == ("prediction", "score")
    if evidence.follows_from(label, [column]):  # as a confidence does too, by chance, in a few rows
        return is_called_so and bool(values.min() >= 0.5)
    if names.has(column.words, vocabulary.CONFIDENCE):
        return bool(np.median(values) >= 0.5)
    # For a model that always calls the positive class, the two readings agree.
    return bool(values.min() >= 0.5)


def _name(label: Column | None, family: Scores, truth: Column) -> str:
    """The columns' common word where they have one (rf_pred, rf_prob), else the first column's name."""
    first = label or family.columns[0]
    if label is None and len(family.columns) == 1:
        return first.name
    stem = _model_words(family.stem)
    is_a_name = bool(stem) and not stem[0].isdigit() and stem != truth.words
    if not is_a_name or (label is not None and _model_words(label.words) != stem):
        return label.name if label else "model"
    header = first.header.casefold()
    start, end = header.find(stem[0]), header.rfind(stem[-1]) + len(stem[-1])
    name = first.header[start:end] if 0 <= start < end else " ".join(stem)
    return f"{first.owner}: {name}" if first.owner else name
