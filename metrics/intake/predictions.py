"""Clean, immutable arrays: what every calculation reads. Each task has its own kind of both classes."""

from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Floats, Ints, Mask, read_only
from metrics.base.memo import memo
from metrics.intake.receipt import Entry
from metrics.intake.spec import ColumnSpec, Use
from metrics.intake.table import Column, Table
from metrics.roles import Role

_NO_TABLE = Table(())


@dataclass(frozen=True, eq=False)
class Model(ABC):
    """One model's outputs for every row."""

    name: str
    _: KW_ONLY
    coverage: float = 1.0  # the share of rows that it predicts
    guess: str = ""  # what a baseline does, in words; empty for a model from the file

    @abstractmethod
    def take(self, keep: Ints) -> Self: ...

    @abstractmethod
    def gaps(self) -> Mask:
        """The rows that it does not predict."""

    def gaps_in(self, column: Column, use: Use) -> Mask:
        """The gaps that are due to this one of its columns."""
        return self.gaps()


@dataclass(frozen=True, eq=False)
class Marker:
    """A column that says how rows relate: their weight, group, time, fold or repeat."""

    name: str
    values: Array
    labels: tuple[str, ...] = ()  # of the codes, for folds and repeats
    is_unit: bool = True  # of resampling

    def __post_init__(self) -> None:
        read_only(self.values)


@dataclass(frozen=True, eq=False)
class Predictions:
    actual_name: str
    actual: Array
    models: tuple[Model, ...]
    _: KW_ONLY
    weight: Marker | None = None
    group: Marker | None = None  # codes, −1 where the id is empty
    time: Marker | None = None  # dates or numbers
    cutoff: Marker | None = None  # like the time
    fold: Marker | None = None
    repeat: Marker | None = None
    observation: Marker | None = None  # codes, where one observation is known again in several rows
    table: Table = _NO_TABLE  # simulated data has no columns
    spec: ColumnSpec = field(default_factory=lambda: ColumnSpec(()))  # what the table's columns are
    rows: Ints | None = None  # where these rows stand in the table; None for all of it
    receipt: tuple[Entry, ...] = ()
    training: Self | None = None
    unshared: Self | None = None  # rows that are not scored only because some model is blank on them
    unscored: Self | None = None  # held-out rows that lack a truth or a prediction, but for a history
    whole: "Whole | None" = None  # for dated rows

    def __post_init__(self) -> None:
        read_only(self.actual, self.rows)

    def __len__(self) -> int:
        return len(self.actual)

    @property
    @memo
    def names(self) -> list[str]:
        return [model.name for model in self.models]

    @property
    def weights(self) -> Floats | None:
        return None if self.weight is None else self.weight.values

    @property
    def actual_label(self) -> str:
        return "Actual" if self.actual_name.casefold() == "actual" else f"Actual ({self.actual_name})"

    @property
    def rows_read(self) -> int:
        return len(self.table) + self.table.set_aside if self.table.columns else len(self)

    def columns(self, *roles: Role) -> list[Column]:
        """The table's columns that have one of these roles."""
        uses = self.spec.by_column()
        return [column for column in self.table.columns if uses[column.name].role in roles]

    def of_models(self, names: Container[str]) -> Self:
        return replace(self, models=tuple(model for model in self.models if model.name in names))

    def subset(self, keep: Mask) -> Self:
        return self if keep.all() else self.take(np.flatnonzero(keep))

    def take(self, keep: Ints) -> Self:
        markers = {name: found for name, found in vars(self).items() if isinstance(found, Marker)}
        taken: dict[str, Any] = {name: replace(one, values=one.values[keep]) for name, one in markers.items()}
        return replace(
            self,
            actual=self.actual[keep],
            models=tuple(model.take(keep) for model in self.models),
            rows=self.table_rows(keep),
            **taken,
        )

    def table_rows(self, positions: Ints) -> Ints:
        """Where these of the rows stand in the table."""
        return positions if self.rows is None else self.rows[positions]

    def of_these_rows(self, values: Array) -> Array:
        """A column of the whole table, cut down to the rows that are scored."""
        return values if self.rows is None else values[self.rows]

    def frame(self, positions: Ints) -> pd.DataFrame:
        """The source rows behind these positions, with their line numbers."""
        if not self.table.columns:
            return pd.DataFrame({"Row": positions + 1, self.actual_name: self.actual[positions]})
        return self.table.frame(self.table_rows(positions))


@dataclass(frozen=True, eq=False)
class Whole:
    """All of a table's rows, scored or not, which every subset shares. What came before a row is read from these."""

    data: Predictions
    scored: Ints | None = None  # before any filter; None for all
    season: int = 1


def gaps_of(values: Array) -> Mask:
    """A missing number is NaN, and a missing code −1. Rows run along the last axis."""
    lowest = values.min(axis=0) if values.ndim > 1 else values  # a NaN spreads to the minimum
    return np.asarray(np.isnan(lowest) if values.dtype.kind == "f" else lowest < 0)
