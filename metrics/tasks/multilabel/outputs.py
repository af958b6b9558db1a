"""The labels of each row, and what a model says of them. Arrays are labels × rows, and a flag of −1 is a gap."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask, read_only
from metrics.base.memo import memo
from metrics.intake.predictions import Model, Predictions, gaps_of
from metrics.intake.spec import Use
from metrics.intake.table import Column


@dataclass(frozen=True, eq=False)
class Tagger(Model):
    flags: Ints  # its own, or else from its scores
    scores: Floats | None = None
    are_probabilities: bool = False
    labels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        read_only(self.flags, self.scores)

    def take(self, keep: Ints) -> Self:
        scores = None if self.scores is None else self.scores.take(keep, axis=1)
        return replace(self, flags=self.flags.take(keep, axis=1), scores=scores)

    def gaps(self) -> Mask:
        return gaps_of(self.flags)

    def gaps_in(self, column: Column, use: Use) -> Mask:
        return gaps_of(self.flags[self.labels.index(use.classes[0])]) if len(use.classes) == 1 else self.gaps()


@dataclass(frozen=True, eq=False)
class LabelSets(Predictions):
    actual: Ints  # a code for each distinct set
    models: tuple[Tagger, ...]
    labels: tuple[str, ...]
    flags: Ints

    def __post_init__(self) -> None:
        read_only(self.actual, self.rows, self.flags)

    def take(self, keep: Ints) -> Self:
        return replace(super().take(keep), flags=self.flags.take(keep, axis=1))

    @memo
    def label_rows(self) -> Ints:
        return np.array([np.count_nonzero(own) for own in self.flags])

    def rarer_rows(self) -> Ints:
        """For each label, the rows that have it or those that have not, whichever are fewer."""
        return np.asarray(np.minimum(self.label_rows(), len(self) - self.label_rows()))

    def varies(self) -> Mask:
        """The labels that some rows have and others have not."""
        return self.rarer_rows() > 0
