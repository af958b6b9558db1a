"""Making a filter from any value or range of any column, and seeing its rows first."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from metrics.analyses.grouping import MOST_VALUES, each_value, group_by
from metrics.base.arrays import Ints
from metrics.base.memo import memo
from metrics.base.text import exact
from metrics.intake.filters import column_of, is_ordered, rows_meeting
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Table
from metrics.present.rows import Rows
from metrics.roles import SEARCHABLE

EMPTY = "(empty)"


class Test(StrEnum):
    IS = "is"
    IS_NOT = "is not"
    BETWEEN = "is between"


class FilterBuilder:
    def __init__(self, table: Table, spec: ColumnSpec, scored: Ints | None = None) -> None:
        """`scored` are the table's rows that count before any filter; None for all."""
        self._table = table
        self._spec = spec
        self._scored = scored

    def columns(self) -> list[str]:
        """The features first."""
        features = {use.column for use in self._spec.having(*SEARCHABLE)}
        return sorted(self._table.names, key=lambda name: name not in features)

    def tests(self, name: str) -> list[Test]:
        """The likeliest first."""
        if self.span(name) is None:
            return [Test.IS, Test.IS_NOT]
        return list(Test) if 0 < len(self.values(name)) <= 50 else [Test.BETWEEN, Test.IS, Test.IS_NOT]

    @memo
    def values(self, name: str) -> list[str]:
        """All of them, to pick from; or none, where they are too many for that."""
        column = self._table.column(name)
        grouping = each_value(column)
        if grouping is None and not column.is_dated():
            few = group_by(column, most=MOST_VALUES)
            grouping = None if few.edges else few
        if grouping is None or not all(part.conditions for part in grouping.parts):
            return []
        return [part.conditions[0].removeprefix(f"{name}=") or EMPTY for part in grouping.parts]

    @memo
    def span(self, name: str) -> tuple[str, str] | None:
        """The lowest and highest value, as a filter writes them. None for text."""
        column = self._table.column(name)
        if not is_ordered(column) or (not column.is_dated() and column.numbers() is None):
            return None
        values = column.require_dates() if column.is_dated() else column.require_numbers()
        if not len(known := values[~np.isnan(values)]):
            return None
        low, high = (
            str(end.astype("datetime64[D]")) if column.is_dated() else exact(end) for end in (known.min(), known.max())
        )
        return low, high

    def narrowed(self, present: Sequence[str], name: str, test: Test, *typed: str | None) -> tuple[str, ...] | None:
        """The filter with this test added, or None while no value is given. It replaces the column's earlier ones."""
        signs = {Test.IS: ["="], Test.IS_NOT: ["!="], Test.BETWEEN: [">=", "<="]}[test]
        given = {sign: value.strip() for sign, value in zip(signs, typed, strict=True) if value and value.strip()}
        added = [f"{name}{sign}{'' if value == EMPTY else value}" for sign, value in given.items()]
        kept = [one for one in present if test == Test.IS_NOT or column_of(one, self._table) != name]
        return tuple(dict.fromkeys([*kept, *added])) if added else None

    def rows(self, conditions: Sequence[str], counts_unscored: bool = False) -> Rows:
        meets = rows_meeting(self._table, conditions)
        if counts_unscored or self._scored is None:
            return Rows(self._table.frame, np.flatnonzero(meets))
        return Rows(self._table.frame, self._scored[meets[self._scored]])
