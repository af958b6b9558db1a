"""A model's quantiles and bounds, and reading them from a table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask, read_only
from metrics.base.memo import memo
from metrics.base.parallel import side_by_side
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Column, Table
from metrics.intake.values import values_of
from metrics.roles import OF_RANGE, Role


@dataclass(frozen=True, eq=False)
class Band:
    lower: Floats
    upper: Floats
    level: float | None

    @property
    def name(self) -> str:
        return f"{100 * self.level:g}% interval" if self.level else "interval"


@dataclass(frozen=True, eq=False)
class Range:
    quantiles: Mapping[float, Floats]  # by level, in order
    bounds: tuple[Floats, ...]  # two that promise no level, or none
    is_scored: Mask  # the rows on which the models' ranges are compared

    def __post_init__(self) -> None:
        read_only(*self.quantiles.values(), *self.bounds, self.is_scored)

    def take(self, keep: Ints) -> "Range":
        quantiles = {level: values.take(keep) for level, values in self.quantiles.items()}
        return Range(quantiles, tuple(end.take(keep) for end in self.bounds), self.is_scored.take(keep))

    @memo(most=4)
    def promising(self, level: float | None) -> "Range":
        """With that level for the bounds that state none, which makes them two quantiles."""
        if level is None or not 0 < level < 1 or not self.bounds:
            return self
        quantiles = {**dict(zip(ends_of(level), self.bounds, strict=True)), **self.quantiles}
        return replace(self, quantiles=dict(sorted(quantiles.items())), bounds=())

    @memo
    def bands(self) -> dict[float | None, Band]:
        """By level, the widest first."""
        levels = [round(1 - 2 * quantile, 6) for quantile in self.quantiles if quantile < 0.5]
        found: dict[float | None, Band] = {
            level: Band(self.quantiles[low], self.quantiles[high], level)
            for level in levels
            for low, high in [ends_of(level)]
            if low in self.quantiles and high in self.quantiles
        }
        return found | ({None: Band(self.bounds[0], self.bounds[1], None)} if self.bounds else {})

    @memo
    def crossed(self) -> Mask:
        """The rows in which a higher quantile is below a lower one."""
        found = self.bounds[0] > self.bounds[1] if self.bounds else np.zeros(len(self.is_scored), bool)
        highest = np.full(len(found), -np.inf)
        for values in self.quantiles.values():
            found |= values < highest
            np.fmax(highest, values, out=highest)
        return found


def ends_of(level: float) -> tuple[float, float]:
    """The quantiles that bound a central interval."""
    return round((1 - level) / 2, 7), round((1 + level) / 2, 7)


def read_ranges(table: Table, spec: ColumnSpec, predicted: Mapping[str, Floats]) -> dict[str, Range]:
    """By model. A row that lacks one model's quantile counts for none, unless that model lacks most of its rows."""
    if not spec.having(*OF_RANGE):
        return {}
    side_by_side(Column.numbers, [table.column(use.column) for use in spec.having(*OF_RANGE)], len(table))
    ranges = {name: found for name in predicted if (found := _read(table, spec, name))}
    shared = np.ones(len(table), bool)
    for name, one in ranges.items():
        is_blank = np.isnan(predicted[name])
        if 2 * np.count_nonzero(one.is_scored) >= np.count_nonzero(~is_blank):
            shared &= one.is_scored | is_blank
    return {name: replace(one, is_scored=one.is_scored & shared) for name, one in ranges.items()}


def _read(table: Table, spec: ColumnSpec, model: str) -> Range | None:
    uses = [use for use in spec.having(*OF_RANGE, Role.PREDICTION, model=model) if use.quantile or use.role in OF_RANGE]
    filled = {use: values for use in uses if not np.isnan(values := values_of(table, use)).all()}
    quantiles = {use.quantile: values for use, values in filled.items() if use.quantile}
    ends = {use.role: values for use, values in filled.items() if not use.quantile}
    bounds = (ends[Role.LOWER], ends[Role.UPPER]) if len(ends) == 2 else ()
    if not bounds and not quantiles.keys() - {0.5}:
        return None
    is_blank = np.logical_or.reduce([np.isnan(values) for values in (*quantiles.values(), *bounds)])
    return Range(dict(sorted(quantiles.items())), bounds, ~is_blank)
