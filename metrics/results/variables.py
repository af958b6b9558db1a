"""Everything in a file that can be described: its columns, and any residuals."""

import numpy as np

from metrics.arrays import Array, Ints, add_up
from metrics.charts import theme
from metrics.diagnostics.distribution import Distribution
from metrics.intake.filters import categories, is_numeric
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import rows_left_out
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Column, Table, unique_name
from metrics.memo import Memo
from metrics.results.description import Description, NumberDescription, TextDescription
from metrics.roles import Role
from metrics.scores.scorer import RegressionScorer, Scorer


class Variables:
    def __init__(
        self, table: Table, spec: ColumnSpec, data: Predictions | None = None, scorers: list[Scorer] | None = None
    ) -> None:
        """With `data`, only the rows that are scored are described."""
        self._table = table
        self._uses = spec.by_column()
        self._data = data
        self._residuals = {
            unique_name(f"{scorer.name} residuals", table.names): (position, scorer)
            for position, scorer in enumerate(scorers or [])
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

    def _scored(self, values: Array) -> Array:
        return values if self._data is None else self._data.of_these_rows(values)

    def _describe(self, name: str) -> Description:
        source = self._table.frame if self._data is None else self._data.frame
        if name in self._residuals:
            position, scorer = self._residuals[name]
            return NumberDescription(
                name, Distribution(scorer.residuals(), scorer.rounding()), source, [], theme.colour(position)
            )
        column = self._table.column(name, "column")
        if not is_numeric(column) or column.numbers() is None:
            return self._describe_text(column)
        values = self._scored(column.require_numbers())
        missing = self._scored(column.lines)[np.isnan(values)]
        if len(missing) == len(values):
            raise column.error("has no values to describe. Choose another column.", "column", self._table.names)
        left_out = rows_left_out(column.place, missing, f"because {column.name} is empty or not a number")
        notes = [entry.note for entry in (*column.conversions(), *left_out)]
        return NumberDescription(column.name, Distribution(values), source, notes)

    def _describe_text(self, column: Column) -> TextDescription:
        codes, distinct = categories(column)
        counts = add_up(self._scored(codes) + 1, None, len(distinct) + 1)
        if not counts[1:].any():
            raise column.error("has no values to describe. Choose another column.", "column", self._table.names)

        def values(positions: Ints) -> list[str]:
            return list(distinct.take(positions).to_pylist())

        return TextDescription(column.name, values, counts[1:], int(counts[0]))
