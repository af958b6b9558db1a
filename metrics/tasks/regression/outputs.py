"""Amounts, and reading them from a table."""

from dataclasses import dataclass, replace
from typing import Self

from metrics.base.arrays import Floats, Ints, Mask, read_only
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
    return Amounts(str(spec.truth), truth.require_numbers("task"), tuple(models))


READER = Reader((Role.TRUTH, *SCORED), _read)
