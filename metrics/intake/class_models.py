"""A classifier's columns → its labels and scores."""

from dataclasses import dataclass, field

import numpy as np

from metrics.arrays import Floats
from metrics.intake.classes import Classes
from metrics.intake.predictions import Model
from metrics.intake.receipt import Entry
from metrics.intake.roles import evidence
from metrics.intake.roles.families import Scores
from metrics.intake.roles.models import ModelColumns
from metrics.text import listing

_ROUNDING = 1e-6  # a probability of 1.0000001 is still a probability


@dataclass
class ClassModelReader:
    classes: Classes
    positive: int
    score_class: int  # what a lone score is for, where its name does not say
    receipt: list[Entry] = field(default_factory=list)

    def read(self, columns: ModelColumns) -> Model:
        labels = None if columns.prediction is None else self.classes.codes(columns.prediction)
        family = columns.scores
        if family is None:
            return Model(columns.name, labels)
        is_binary = len(self.classes.names) == 2
        if len(family.columns) > 1:
            scores, are_probabilities = self._per_class(columns.name, family)
            if is_binary:
                scores = scores[self.positive] - (0 if are_probabilities else scores[1 - self.positive])
            return Model(columns.name, labels, scores, are_probabilities)

        column = family.columns[0]
        scores = column.require_numbers("models")
        are_probabilities = _within_unit(scores)
        scores = _clipped(scores) if are_probabilities else scores
        if not is_binary and labels is not None:
            return Model(columns.name, labels, confidence=scores if are_probabilities else None)
        if not is_binary:
            raise column.error(
                f"is a single score, but there are {len(self.classes.names)} classes ({listing(self.classes.names)}). "
                "Give one probability column for each class, or a column of predicted labels.",
                "models",
            )
        if columns.is_confidence and are_probabilities:
            self.receipt.append(Entry(f"{column.name} was read as the confidence in the predicted label."))
            return Model(columns.name, labels, np.where(labels == self.positive, scores, 1 - scores), True)
        is_for = self.score_class if family.classes[0] is None else self.classes.code(family.classes[0])
        if is_for != self.positive:
            scores = 1 - scores if are_probabilities else -scores
        return Model(columns.name, labels, scores, are_probabilities)

    def _per_class(self, model: str, family: Scores) -> tuple[Floats, bool]:
        scores = np.zeros((len(self.classes.names), len(family.columns[0].cells)))
        codes = [self.classes.code(str(label)) for label in family.classes]
        for code, column in zip(codes, family.columns, strict=True):
            scores[code] = column.require_numbers("models")
        if family.by_position:
            pairs = [f"{column.name} for {label}" for column, label in zip(family.columns, family.classes, strict=True)]
            self.receipt.append(Entry(f"Probabilities were matched to classes by position: {listing(pairs)}."))
        if absent := [name for code, name in enumerate(self.classes.names) if code not in set(codes)]:
            self.receipt.append(Entry(f"{model} has no column for {listing(absent)}, read as a probability of 0."))
        if evidence.sum_to(list(family.columns), 100):
            scores /= 100
            self.receipt.append(Entry(f"The scores of {model} sum to 100, so they were read as percentages."))
        elif not evidence.sum_to(list(family.columns)):
            self.receipt.append(
                Entry(f"The scores of {model} do not sum to 1, so they are ranked but not probabilities.")
            )
            return scores, False
        are_probabilities = _within_unit(scores)
        return _clipped(scores) if are_probabilities else scores, are_probabilities


def _within_unit(scores: Floats) -> bool:
    return not (np.fmin.reduce(scores, axis=None) < -_ROUNDING or np.fmax.reduce(scores, axis=None) > 1 + _ROUNDING)


def _clipped(scores: Floats) -> Floats:
    return np.clip(scores, 0, 1) if (scores < 0).any() or (scores > 1).any() else scores
