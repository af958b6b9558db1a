"""Everything in a file that can be described: its columns, and any values that its task works out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from metrics.analyses.distribution.description import Description, NumberDescription, TextDescription
from metrics.analyses.distribution.numbers import Distribution
from metrics.base.arrays import Ints, Mask, add_up
from metrics.base.memo import memo
from metrics.base.text import quoted
from metrics.intake.filters import categories, is_numeric, rows_meeting
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import rows_left_out
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Column, Table, unique_name
from metrics.roles import Role
from metrics.study import Study


@dataclass(frozen=True)
class WorkedOut:
    """Values for each scored row that are in no column of the file."""

    name: str
    model: str
    distribution: Callable[[], Distribution] = field(compare=False)
    colour: str


@memo(most=1)
def variables_of(study: Study[Any], conditions: tuple[str, ...], worked_out: tuple[WorkedOut, ...]) -> "Variables":
    return Variables(study.data.table, study.data.spec, conditions, study.data, worked_out)


class Variables:
    def __init__(
        self,
        table: Table,
        spec: ColumnSpec,
        conditions: Sequence[str] = (),
        scored: Predictions | None = None,
        worked_out: Sequence[WorkedOut] = (),
    ) -> None:
        """A column is described on all its rows that meet the conditions, whether they are scored or not."""
        self._table = table
        self._uses = spec.by_column()
        self._conditions = conditions
        self._scored = scored
        self._worked_out = {unique_name(one.name, table.names): one for one in worked_out}

    def names(self, model: str | None = None) -> list[str]:
        """The likeliest choice first, which is about this model if any is."""
        worked_out = sorted(self._worked_out, key=lambda name: self._worked_out[name].model != model)
        columns = sorted(self._table.columns, key=lambda column: self._unlikelihood(column, model))
        return [*worked_out, *(column.name for column in columns)]

    def numeric_names(self) -> list[str]:
        return [name for name in self.names() if name in self._worked_out or is_numeric(self._table.column(name))]

    def _unlikelihood(self, column: Column, model: str | None) -> tuple[bool, ...]:
        use = self._uses[column.name]
        is_score = self._scored is not None and use.role == Role.SCORE  # it has a shape, which a truth of classes lacks
        is_of_another = is_score and use.model != model
        return (
            use.role in (Role.ID, Role.GROUP),
            not is_numeric(column),
            not is_score,
            is_of_another,
            use.role != Role.TRUTH,
        )

    def _rows_of(self, column: Column) -> Mask:
        is_its_own = column.lines > 0  # a join adds rows that the column's file does not have
        return is_its_own & rows_meeting(self._table, self._conditions) if self._conditions else is_its_own

    def _beyond_the_scored(self, rows: Mask) -> list[str]:
        """The page's heading counts the scored rows, so a larger count needs a word."""
        count = int(np.count_nonzero(rows))
        unscored = 0 if self._scored is None else count - int(np.count_nonzero(self._scored.of_these_rows(rows)))
        if not unscored:
            return []
        which = "rows that meet the filter" if self._conditions else "rows of this column"
        return [f"All {count:,} {which} are described, including {unscored:,} that the scores leave out."]

    @memo(most=4)
    def describe(self, name: str) -> Description:
        if name in self._worked_out and self._scored is not None:
            found = self._worked_out[name]
            return NumberDescription(name, found.distribution(), self._table, self._scored.rows, [], found.colour)
        column = self._table.column(name, "column")
        inside = self._rows_of(column)
        if not is_numeric(column) or column.numbers() is None:
            return self._describe_text(column, inside)
        rows = None if inside.all() else np.flatnonzero(inside)
        values = column.require_numbers() if rows is None else column.require_numbers()[rows]
        missing = column.lines[inside][np.isnan(values)]
        if len(missing) == len(values):
            raise column.error("has no values to describe. Choose another column.", "column", self._table.names)
        left_out = rows_left_out(column.place, missing, f"because {quoted(column.name)} is empty or not a number")
        notes = [*self._beyond_the_scored(inside), *(entry.note for entry in (*column.conversions(), *left_out))]
        return NumberDescription(column.name, Distribution(values), self._table, rows, notes)

    def _describe_text(self, column: Column, inside: Mask) -> TextDescription:
        codes, distinct = categories(column)
        counts = add_up(codes[inside] + 1, None, len(distinct) + 1)
        if not counts[1:].any():
            raise column.error("has no values to describe. Choose another column.", "column", self._table.names)

        def values(positions: Ints) -> list[str]:
            return list(distinct.take(positions).to_pylist())

        return TextDescription(column.name, values, counts[1:], int(counts[0]), self._beyond_the_scored(inside))
