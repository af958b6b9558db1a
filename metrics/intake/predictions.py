"""Clean, immutable arrays: what every calculation reads."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Floats, Ints, Mask, read_only
from metrics.intake.receipt import Entry
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Column, Table
from metrics.roles import Role
from metrics.task_names import TaskName


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    predicted: Array | None = None  # amounts, or class codes
    scores: Floats | None = None  # binary: the positive class's. Multiclass: classes × rows
    are_probabilities: bool = False
    confidence: Floats | None = None  # multiclass: the probability of the predicted label alone
    is_mirrored: bool = False  # the file gives the negative class's score, and `scores` is 1 − p or −s
    coverage: float = 1.0  # the share of rows that it predicts

    def __post_init__(self) -> None:
        read_only(self.predicted, self.scores, self.confidence)

    def take(self, keep: Ints) -> "Model":
        return replace(
            self,
            predicted=_kept(self.predicted, keep),
            scores=_kept(self.scores, keep),
            confidence=_kept(self.confidence, keep),
        )


@dataclass(frozen=True, eq=False)
class Marker:
    """A column that says how rows relate: their weight, group or time."""

    name: str
    values: Array

    def __post_init__(self) -> None:
        read_only(self.values)


@dataclass(frozen=True, eq=False)
class Predictions:
    task: TaskName
    actual_name: str
    actual: Array  # amounts, or codes into `classes`
    models: tuple[Model, ...]
    classes: tuple[str, ...] = ()
    positive: int = 1
    weight: Marker | None = None
    group: Marker | None = None  # codes, −1 where the id is empty
    time: Marker | None = None  # dates or numbers
    table: Table | None = None  # None for simulated data
    spec: ColumnSpec = field(default_factory=lambda: ColumnSpec(()))  # what the table's columns are
    rows: Ints | None = None  # where these rows stand in the table; None for all of it
    receipt: tuple[Entry, ...] = ()
    training: "Predictions | None" = None
    unshared: "Predictions | None" = None  # rows that are not scored only because some model is blank on them

    def __post_init__(self) -> None:
        read_only(self.actual, self.rows)

    def __len__(self) -> int:
        return len(self.actual)

    @property
    def weights(self) -> Floats | None:
        return None if self.weight is None else self.weight.values

    @property
    def actual_label(self) -> str:
        return "Actual" if self.actual_name.casefold() == "actual" else f"Actual ({self.actual_name})"

    @property
    def rows_read(self) -> int:
        return len(self) if self.table is None else len(self.table) + self.table.set_aside

    def columns(self, *roles: Role) -> list[Column]:
        """The table's columns that have one of these roles."""
        uses = self.spec.by_column()
        return [column for column in self.table.columns if uses[column.name].role in roles] if self.table else []

    def subset(self, keep: Mask) -> "Predictions":
        return self if keep.all() else self.take(np.flatnonzero(keep))

    def take(self, keep: Ints) -> "Predictions":
        weight, group, time = (m and replace(m, values=m.values[keep]) for m in (self.weight, self.group, self.time))
        return replace(
            self,
            actual=self.actual[keep],
            models=tuple(model.take(keep) for model in self.models),
            weight=weight,
            group=group,
            time=time,
            rows=keep if self.rows is None else self.rows[keep],
        )

    def of_these_rows(self, values: Array) -> Array:
        """A column of the whole table, cut down to the rows that are scored."""
        return values if self.rows is None else values[self.rows]

    def frame(self, positions: Ints) -> pd.DataFrame:
        """The source rows behind these positions, with their line numbers."""
        if self.table is None:
            return pd.DataFrame({"Row": positions + 1, self.actual_name: self.actual[positions]})
        return self.table.frame(positions if self.rows is None else self.rows[positions])


def _kept(values: Array | None, keep: Ints) -> Array | None:
    return None if values is None else values.take(keep, axis=-1)
