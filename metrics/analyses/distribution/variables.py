"""Everything in a file that can be described: its columns, and any residuals."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.distribution.description import Description, NumberDescription, TextDescription
from metrics.analyses.distribution.numbers import Distribution
from metrics.base.arrays import Ints, Mask, add_up
from metrics.base.memo import Memo
from metrics.base.text import quoted
from metrics.charts import theme
from metrics.intake.filters import categories, is_numeric, rows_meeting
from metrics.intake.receipt import rows_left_out
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Column, Table, unique_name
from metrics.roles import Role
from metrics.scoring.scorer import RegressionScorer, Scorer


class Variables:
    def __init__(
        self, table: Table, spec: ColumnSpec, scorers: Sequence[Scorer] = (), conditions: Sequence[str] = ()
    ) -> None:
        """A column is described on all its rows that meet the conditions; residuals, on the rows that are scored."""
        self._table = table
        self._uses = spec.by_column()
        self._conditions = conditions
        self._scored = scorers[0].data if scorers else None
        self._residuals = {
            unique_name(f"{scorer.name} residuals", table.names): (position, scorer)
            for position, scorer in enumerate(scorers)
            if isinstance(scorer, RegressionScorer)
        }
        self._described = Memo(4)

    def names(self) -> list[str]:
        """The likeliest choice first."""
        return [*self._residuals, *(column.name for column in sorted(self._table.columns, key=self._unlikelihood))]

    def numeric_names(self) -> list[str]:
        return [name for name in self.names() if name in self._residuals or is_numeric(self._table.column(name))]

    def describe(self, name: str) -> Description:
        return self._described.get(name, lambda: self._describe(name))

    def _unlikelihood(self, column: Column) -> tuple[bool, bool, bool]:
        role = self._uses[column.name].role
        return role in (Role.ID, Role.GROUP), not is_numeric(column), role != Role.TRUTH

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

    def _describe(self, name: str) -> Description:
        if name in self._residuals:
            position, scorer = self._residuals[name]
            found = Distribution(scorer.residuals(), scorer.rounding())
            return NumberDescription(name, found, self._table, scorer.data.rows, [], theme.colour(position))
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
