"""Classes, and what a classifier can say of each row: a label, or scores.

With two classes, the positive one has code 1 from here on, and a model's scores are that class's alone.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, Mask, read_only
from metrics.base.memo import memo
from metrics.intake.cells.labels import as_number, label_key
from metrics.intake.predictions import Model, Predictions, gaps_of
from metrics.intake.spec import Use
from metrics.intake.table import Column
from metrics.roles import Role


@dataclass(frozen=True, eq=False)
class LabelModel(Model):
    labels: Ints
    confidence: Floats | None = None  # with several classes, the probability of its own label

    def __post_init__(self) -> None:
        read_only(self.labels, self.confidence)

    def take(self, keep: Ints) -> Self:
        confidence = None if self.confidence is None else self.confidence.take(keep)
        return replace(self, labels=self.labels.take(keep), confidence=confidence)

    def gaps(self) -> Mask:
        return gaps_of(self.labels) if self.confidence is None else gaps_of(self.labels) | gaps_of(self.confidence)

    def gaps_in(self, column: Column, use: Use) -> Mask:
        return gaps_of(self.labels if use.role == Role.PREDICTION else column.require_numbers())


@dataclass(frozen=True, eq=False)
class ScoreModel(Model):
    scores: Floats  # the positive class's, or classes × rows
    are_probabilities: bool = False
    labels: Ints | None = None  # its own, which stand until a threshold is set
    is_mirrored: bool = False  # the file gives the negative class's score, and `scores` is 1 − p or −s

    def __post_init__(self) -> None:
        read_only(self.scores, self.labels)

    def take(self, keep: Ints) -> Self:
        labels = None if self.labels is None else self.labels.take(keep)
        return replace(self, scores=self.scores.take(keep, axis=-1), labels=labels)

    def gaps(self) -> Mask:
        return gaps_of(self.scores) if self.labels is None else gaps_of(self.scores) | gaps_of(self.labels)

    def gaps_in(self, column: Column, use: Use) -> Mask:
        if use.role == Role.PREDICTION and self.labels is not None:
            return gaps_of(self.labels)
        return gaps_of(self.scores if len(use.classes) > 1 else column.require_numbers())


Classifier = LabelModel | ScoreModel


@dataclass(frozen=True, eq=False)
class Classes(Predictions):
    actual: Ints
    models: tuple[Classifier, ...]
    classes: tuple[str, ...]  # the name of each code

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def listed(self) -> list[int]:
        """The codes in the order in which the classes are shown, which swapping the positive one does not change."""
        codes = {name: code for code, name in enumerate(self.classes)}
        return [codes[name] for name in self.spec.classes or self.classes]

    @memo
    def numbers(self) -> list[float] | None:
        """The number that each class is, where all are numbers."""
        found = [number for name in self.classes if (number := as_number(label_key(name))) is not None]
        return found if len(found) == len(self.classes) else None

    def labels(self) -> Array:
        """Each class as a user's code would compare it: a number, with true as 1, or else text."""
        if (numbers := self.numbers()) is None:
            return np.array(self.classes, object)
        return np.array([int(number) if number.is_integer() else number for number in numbers])

    @memo
    def class_rows(self) -> Ints:
        if self.is_binary:  # far quicker than counting by code
            positives = np.count_nonzero(self.actual)
            return np.array([len(self) - positives, positives])
        return np.bincount(self.actual, minlength=len(self.classes))
