"""A classifier's columns → its labels and scores."""

from dataclasses import dataclass, field

import numpy as np

from metrics.arrays import Floats, Ints
from metrics.intake import vocabulary
from metrics.intake.cells.labels import label_key
from metrics.intake.classes import Classes
from metrics.intake.predictions import Model
from metrics.intake.receipt import Entry
from metrics.intake.roles import evidence
from metrics.intake.roles.families import Scores
from metrics.intake.roles.models import ModelColumns
from metrics.intake.roles.truth import CHOSEN
from metrics.text import listing, quoted

_ROUNDING = 1e-6  # a probability of 1.0000001 is still a probability


def find_positive(classes: Classes, models: tuple[ModelColumns, ...], chosen: str | None) -> tuple[int, str]:
    """The positive one of two classes, and the reason for it."""
    if chosen is not None:
        return classes.code(chosen), CHOSEN
    for scores in (model.scores for model in models):
        if scores and len(scores.columns) == 1 and scores.classes[0] is not None:
            return classes.code(scores.classes[0]), f"The column {scores.columns[0].name} names it."
    keys = [label_key(name) for name in classes.names]
    if usual := next((word for word in vocabulary.POSITIVE if word in keys), None):
        return keys.index(usual), "It is the usual name of a positive class."
    return min((1, 0), key=classes.sizes.__getitem__), "It is the rarer class."


@dataclass
class ClassModelReader:
    classes: Classes
    positive: int
    score_class: int | None  # what the user says a lone score is for, where nothing else does
    receipt: list[Entry] = field(default_factory=list)

    def read(self, columns: ModelColumns) -> Model:
        labels = None if columns.prediction is None else self.classes.codes(columns.prediction)
        if columns.scores is None:
            return Model(columns.name, labels)
        if len(columns.scores.columns) == 1:
            return self._with_lone_score(columns, columns.scores, labels)
        scores, are_probabilities = self._per_class(columns.name, columns.scores)
        if len(scores) == 2:
            scores = scores[self.positive] - (0 if are_probabilities else scores[1 - self.positive])
        return Model(columns.name, labels, scores, are_probabilities)

    def _with_lone_score(self, columns: ModelColumns, family: Scores, labels: Ints | None) -> Model:
        (column,) = family.columns
        scores, are_probabilities = _as_probabilities(column.require_numbers("models"))
        if len(self.classes.names) > 2:
            if labels is None:
                raise column.error(
                    f"is a single score, but there are {len(self.classes.names)} classes "
                    f"({listing(self.classes.names)}). Give one probability column for each class, or a column of "
                    "predicted labels.",
                    "models",
                )
            return Model(columns.name, labels, confidence=scores if are_probabilities else None)
        if columns.is_confidence and are_probabilities:
            self.receipt.append(Entry(f"{column.name} was read as the confidence in the predicted label."))
            return Model(columns.name, labels, np.where(labels == self.positive, scores, 1 - scores), True)
        if self._scored_class(columns, family) != self.positive:
            return Model(
                columns.name, labels, 1 - scores if are_probabilities else -scores, are_probabilities, is_mirrored=True
            )
        return Model(columns.name, labels, scores, are_probabilities)

    def _scored_class(self, columns: ModelColumns, family: Scores) -> int:
        """By the column's name, the model's own labels or the user's word; never by which way the AUC is better."""
        (column,), (named,) = family.columns, family.classes
        if named is not None:
            return self.classes.code(named)
        above = evidence.label_above_cut(columns.prediction, column) if columns.prediction else None
        keys = [label_key(name) for name in self.classes.names]
        if above not in keys:
            return self.positive if self.score_class is None else self.score_class
        if (code := keys.index(above)) != self.positive:
            name = quoted(self.classes.names[code])
            self.receipt.append(Entry(f"{column.name} was read as the score for {name}, predicted when it is high."))
        return code

    def _per_class(self, model: str, family: Scores) -> tuple[Floats, bool]:
        scores = np.zeros((len(self.classes.names), len(family.columns[0].cells)))
        codes = [self.classes.code(str(label), "models") for label in family.classes]
        for code, column in zip(codes, family.columns, strict=True):
            scores[code] = column.require_numbers("models")
        notes = []
        if family.by_position:
            pairs = [f"{column.name} for {label}" for column, label in zip(family.columns, family.classes, strict=True)]
            notes.append(f"Probabilities were matched to classes by position: {listing(pairs)}.")
        if absent := [self.classes.names[code] for code in np.setdiff1d(np.arange(len(scores)), codes)]:
            notes.append(f"{model} has no column for {listing(absent)}, read as a probability of 0.")
        total = next((total for total in (1, 100) if evidence.sum_to(family.columns, total)), None)
        if total == 100:
            scores /= 100
            notes.append(f"The scores of {model} sum to 100, so they were read as percentages.")
        if total is None:
            notes.append(f"The scores of {model} do not sum to 1, so they are ranked but not probabilities.")
        self.receipt += map(Entry, notes)
        return _as_probabilities(scores) if total else (scores, False)


def _as_probabilities(scores: Floats) -> tuple[Floats, bool]:
    """The scores, and whether they lie between 0 and 1."""
    lowest, highest = np.fmin.reduce(scores, axis=None), np.fmax.reduce(scores, axis=None)
    if lowest < -_ROUNDING or highest > 1 + _ROUNDING:
        return scores, False
    return np.clip(scores, 0, 1) if lowest < 0 or highest > 1 else scores, True
