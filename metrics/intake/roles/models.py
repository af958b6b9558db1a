"""Grouping prediction columns into models: a label column and its scores are one model."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from metrics.intake import names, vocabulary
from metrics.intake.roles import evidence
from metrics.intake.roles.candidates import ROLE_WORDS
from metrics.intake.roles.class_names import ClassNames
from metrics.intake.roles.families import Scores, find_families, lone_score
from metrics.intake.table import Column, unique_name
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


def group_models(columns: list[Column], truth: Column, task: Task, as_one: bool = False) -> list[ModelColumns]:
    if task == Task.REGRESSION:
        return [ModelColumns(column.name, column) for column in columns]
    classes = ClassNames.of(truth)
    scores = find_families(columns, classes)
    used = {column for family in scores for column in family.columns}
    rest = [column for column in columns if column not in used]
    labels = [column for column in rest if _holds_labels(column, truth, task)]
    lone = [column for column in rest if column not in labels]
    scores += [lone_score(column, lone, classes) for column in lone]

    models = []
    for family in scores:
        label = _partner(family, scores, labels, as_one)
        labels = [column for column in labels if column is not label]
        is_confidence = label is not None and _is_confidence(family, label, task)
        models.append(ModelColumns(_name(label, family), label, family, is_confidence))
    models += [ModelColumns(column.name, column) for column in labels]
    return sorted(models, key=lambda model: min(map(columns.index, model.columns)))


def named_apart(models: list[ModelColumns]) -> list[ModelColumns]:
    """The only model of a joined file, or of a long table's block, takes that name."""
    owners = Counter(model.columns[0].owner for model in models)
    renamed: dict[str, ModelColumns] = {}
    for model in models:
        owner = model.columns[0].owner
        name = unique_name(owner if owner and owners[owner] == 1 else model.name, renamed)
        renamed[name] = replace(model, name=name)
    return list(renamed.values())


def _holds_labels(column: Column, truth: Column, task: Task) -> bool:
    if evidence.numbers(column) is None:
        return True
    shared = evidence.shared_labels(truth, column)
    if shared == 1 or not evidence.is_whole(column):
        return shared == 1
    says_score = names.says_score(column.words) or names.has(column.words, vocabulary.PROBABILITY)
    distinct = len(np.unique(evidence.known_numbers(column)))
    if distinct <= 2 or says_score:
        return distinct <= 2
    return task == Task.MULTICLASS or shared >= 0.5 or (evidence.numbers(truth) is None and distinct == 3)


def _own_words(name: names.Words) -> tuple[str, ...]:
    return tuple(word for word in name if word not in ROLE_WORDS)


def _partner(family: Scores, families: list[Scores], labels: list[Column], as_one: bool) -> Column | None:
    """The label column that goes with these scores."""
    owner = family.columns[0].owner
    labels = [column for column in labels if column.owner == owner or as_one]
    rivals = [other for other in families if other.columns[0].owner == owner]
    stem = _own_words(family.stem)
    for label in labels:
        if as_one or _own_words(label.words) == stem:
            return label
    free = [label for label in labels if all(_own_words(label.words) != _own_words(other.stem) for other in rivals)]
    if len(family.columns) > 1 and len(rivals) == len(free) == 1 and not (stem and _own_words(free[0].words)):
        return free[0]
    return next((label for label in free if _is_cut_from(label, family)), None)


def _is_cut_from(label: Column, family: Scores) -> bool:
    """Some threshold on the score gives exactly these labels."""
    scores, keys = evidence.numbers(family.columns[-1]), evidence.label_keys(label)
    assert scores is not None
    sides = [scores[(keys == key) & ~np.isnan(scores)] for key in set(keys) - {""}]
    if len(sides) != 2 or not all(map(len, sides)):
        return False
    return bool(sides[0].max() <= sides[1].min() or sides[1].max() <= sides[0].min())


def _is_confidence(family: Scores, label: Column, task: Task) -> bool:
    column = family.columns[0]
    if len(family.columns) > 1 or task == Task.MULTICLASS:
        return len(family.columns) == 1
    if family.classes[0] is not None or not evidence.is_probability(column) or _is_cut_from(label, family):
        return False
    values, keys = evidence.known_numbers(column), set(evidence.label_keys(label)) - {""}
    if names.has(column.words, vocabulary.CONFIDENCE) and np.median(values) >= 0.5:
        return True
    return bool(values.min() >= 0.5 and (len(keys) > 1 or keys.isdisjoint(vocabulary.POSITIVE)))


def _name(label: Column | None, family: Scores) -> str:
    """The columns' common word where they have one (rf_pred, rf_prob), else the first column's name."""
    first = label or family.columns[0]
    if label is None and len(family.columns) == 1:
        return first.name
    stem = _own_words(family.stem)
    if stem and (label is None or _own_words(label.words) == stem):
        start = first.header.casefold().find(stem[0])
        end = first.header.casefold().rfind(stem[-1]) + len(stem[-1])
        name = first.header[start:end] if 0 <= start < end else " ".join(stem)
        return f"{first.owner}: {name}" if first.owner else name
    return label.name if label else "model"
