"""Amounts, and reading them from a table."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask, read_only
from metrics.intake import limits
from metrics.intake.build import Reader
from metrics.intake.predictions import Model, Predictions, gaps_of
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Column, Table
from metrics.intake.values import values_of
from metrics.roles import SCORED, Role
from metrics.tasks.regression.ranges.outputs import Range, read_ranges


@dataclass(frozen=True, eq=False)
class AmountModel(Model):
    predicted: Floats
    range: Range | None = None

    def __post_init__(self) -> None:
        read_only(self.predicted)

    def take(self, keep: Ints) -> Self:
        return replace(self, predicted=self.predicted.take(keep), range=self.range and self.range.take(keep))

    def gaps(self) -> Mask:
        return gaps_of(self.predicted)


@dataclass(frozen=True, eq=False)
class Amounts(Predictions):
    actual: Floats
    models: tuple[AmountModel, ...]


def _read(table: Table, spec: ColumnSpec, truth: Column) -> Amounts:
    predicted = {name: values_of(table, uses[0], "models") for name, uses in spec.models().items()}
    ranges = read_ranges(table, spec, predicted)
    models = [AmountModel(name, values, ranges.get(name)) for name, values in predicted.items()]
    actual = truth.require_numbers("task")
    if 0 < max(np.fmax.reduce(actual), -np.fmin.reduce(actual)) < 1 / limits.LARGEST_NUMBER:  # squares would vanish
        raise truth.error("has only numbers too small to score. Multiply it and the predictions by a power of ten.")
    return Amounts(str(spec.truth), actual, tuple(models))


READER = Reader((Role.TRUTH, *SCORED), _read)
