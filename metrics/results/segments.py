"""Where models do worse: the segments that a search confirms."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.diagnostics import searchable
from metrics.diagnostics.grouping import group_by
from metrics.diagnostics.search import MOST_ROWS, Search, Weakness
from metrics.errors import InputError
from metrics.inference.contest import Contest
from metrics.intake.filters import meeting
from metrics.intake.table import Column
from metrics.memo import memo
from metrics.results.breakdown import Breakdown
from metrics.results.description import FORMAT
from metrics.results.rows import Rows
from metrics.results.standings import Standings
from metrics.results.tables import Cell, FigureTable, Heading, Row
from metrics.roles import SCORED, Role
from metrics.settings import Task
from metrics.text import amount, counted, listing, p_value, percent

_MOST_LISTED = 12


@dataclass(frozen=True)
class Segment:
    model: str
    columns: tuple[str, ...]
    label: str
    conditions: tuple[str, ...]
    rows: int
    value: float | None
    rest: float | None
    p_adjusted: float
    goes_with_size: bool


class Segments:
    def __init__(self, standings: Standings) -> None:
        self._standings = standings
        self._data = standings.data
        # The search is on row losses. Another metric, such as recall, can even be better where they are worse.
        self.metric = standings.metrics["mae" if self._data.task == Task.REGRESSION else "accuracy"]

    def columns(self) -> list[str]:
        """Every column that the rows can be broken down by, the features first."""
        assert self._data.table is not None
        return list(dict.fromkeys([*(column.name for column in self._features()), *self._data.table.names]))

    def searchable_columns(self) -> list[str]:
        return [column.name for column in self._features()]

    @memo
    def found(self) -> list[Segment]:
        """Each segment for the model that it hurts most clearly, and then again for the others."""
        by_conditions: dict[tuple[str, ...], list[Weakness]] = {}
        for weakness in self._searched()[0]:
            by_conditions.setdefault(weakness.conditions, []).append(weakness)
        measured = [self._measured(same) for same in list(by_conditions.values())[:_MOST_LISTED]]
        return [*(same[0] for same in measured), *(other for same in measured for other in same[1:])]

    def sentence(self) -> str:
        found, searched = self.found(), self._searched()[1]
        if not searched:
            return "There is nothing to search: a segment needs 30 rows, and a feature column to define it."
        if not found:
            return f"None of the {searched:,} segments that were searched is clearly worse than the other rows."
        first, show = found[0], self.metric.show
        return (
            f"{first.model} does worst where {first.label}: its {self.metric.in_sentence} is {show(first.value)} on "
            f"those {first.rows:,} rows, against {show(first.rest)} on the others."
        )

    def method(self) -> str:
        said = (
            f"{counted(self._searched()[1], 'segment')} of one or two columns were searched, and p allows for them all."
        )
        if (confirmed := len({one.conditions for one in self._searched()[0]})) > _MOST_LISTED:
            said += f" The clearest {_MOST_LISTED} of {confirmed} are listed."
        if len(self._data) > MOST_ROWS:
            said += f" The search used a random {MOST_ROWS:,} rows; the figures are from all of them."
        return said

    def table(self) -> FigureTable:
        show = self.metric.show
        size = "Predictions are large here, and so are errors wherever they are."
        rows = []
        for label in dict.fromkeys(segment.label for segment in self.found()):
            one, *others = (segment for segment in self.found() if segment.label == label)
            also = f"also {listing([other.model for other in others], 2)}" if others else ""
            cells = [
                Cell(one.model, ", ".join(segment.model for segment in (one, *others)), interval=also),
                Cell(amount(one.rows), one.rows, interval=percent(one.rows / len(self._data), 2)),
                Cell(show(one.value), one.value, note=size if one.goes_with_size else None),
                Cell(show(one.rest), one.rest),
                Cell(p_value(one.p_adjusted), one.p_adjusted),
            ]
            rows.append(Row(label, cells))
        headings = ["Model", "Rows", f"{self.metric.name} there", "Elsewhere", "Adjusted p"]
        return FigureTable("Where", [Heading(name) for name in headings], rows)

    def rows(self, conditions: tuple[str, ...]) -> Rows:
        return Rows(
            self._data.frame, np.flatnonzero(meeting(self._data, conditions)), leading=(self._data.actual_name,)
        )

    @memo
    def by(self, column: str, metric: str | None = None) -> Breakdown:
        assert self._data.table is not None
        chosen = self._standings.metrics[metric] if metric else self.metric
        return Breakdown(self._standings, self._data.table.column(column), chosen)

    def to_dict(self) -> dict[str, Any]:
        segments = [
            vars(one) | {"columns": list(one.columns), "conditions": list(one.conditions), "metric": self.metric.key}
            for one in self.found()
        ]
        return {"format": FORMAT, "searched": self._searched()[1], "segments": segments, "method": self.method()}

    def _features(self) -> list[Column]:
        return searchable.feature_columns(self._data)

    def _chosen_columns(self) -> list[Column]:
        table, settings = self._data.table, self._standings.settings
        assert table is not None
        if settings.segments is None:
            return self._features()
        columns = [table.column(name, "segments") for name in dict.fromkeys(settings.segments)]
        outputs = self._data.columns(Role.TRUTH, Role.HIDDEN, *SCORED)
        if refused := [column.name for column in columns if column in outputs]:
            message = (
                f"{listing(refused)} cannot be searched: the truth and the predictions would only find themselves."
            )
            raise InputError(message, option="segments", choices=self.searchable_columns())
        return columns

    def _searched(self) -> tuple[list[Weakness], int]:
        key = (
            "search",
            self._standings.settings.segments,
            *(one.setting for one in self._standings.scorers if self._data.classes),
        )
        return self._standings.study.views.get(key, self._search)

    def _search(self) -> tuple[list[Weakness], int]:
        contest = self._standings.contest
        if len(self._data) > MOST_ROWS:
            contest = Contest(
                self._data.take(np.sort(np.random.default_rng(0).choice(len(self._data), MOST_ROWS, replace=False)))
            )
        scorers = [contest.counterpart(scorer) for scorer in self._standings.scorers]
        groupings = [group_by(column, contest.data.rows) for column in self._chosen_columns()]
        if self._standings.settings.segments is None:
            signals = searchable.derived_signals(scorers)
            groupings = [grouping for grouping in groupings if not searchable.is_derived(grouping, signals)]
        search = Search(groupings, scorers, contest.design())
        return search.weaknesses(), search.searched

    def _measured(self, same: list[Weakness]) -> list[Segment]:
        """One segment's figures for each model that is weak in it, from every row."""
        pieces, conditions = same[0].pieces, same[0].conditions
        inside = meeting(self._data, conditions)
        parts = [Contest(self._data.subset(rows)) for rows in (inside, ~inside)]
        columns = tuple(piece.grouping.column for piece in pieces)
        label = " and ".join(f"{piece.grouping.column} is {piece.part.label}" for piece in pieces)
        found = []
        for one in same:
            value, rest = (part.counterpart(self._standings.scorer(one.model)).value(self.metric) for part in parts)
            rows = len(parts[0].data)
            found.append(
                Segment(one.model, columns, label, conditions, rows, value, rest, one.p_adjusted, one.goes_with_size)
            )
        return found
