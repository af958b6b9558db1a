"""One metric by one column."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from metrics.analyses.grouping import Part, group_by
from metrics.analyses.segments.searchable import is_group
from metrics.base.arrays import Ints
from metrics.base.memo import memo
from metrics.base.text import amount
from metrics.charts.estimates import Mark, grouped_interval_chart
from metrics.charts.theme import Figure
from metrics.inference.intervals import Estimate
from metrics.intake.table import Column
from metrics.present.tables import Cell, FigureTable, Heading, Row, metric_cells
from metrics.scoring.metric import Metric

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_MOST_VALUES = 50
_MOST_MARKS = 120


class Breakdown:
    """One metric for each part of one column. Each part is scored as a data set of its own, at the same thresholds."""

    def __init__(self, result: Evaluation, column: Column, metric: Metric) -> None:
        self._result = result
        self._study = result.study
        self._metric = metric
        self._models = [scorer for scorer in result.scorers if scorer in result.leading()]
        self._column = column.name
        grouping = group_by(column, result.data.rows, is_group(column, result.data), _MOST_VALUES)
        members = ((part, np.flatnonzero(grouping.codes == code)) for code, part in enumerate(grouping.parts))
        self._scored = [(part, len(rows), self._estimates(rows)) for part, rows in members if len(rows)]

    @property
    def parts(self) -> list[Part]:
        """Those that a filter can select."""
        return [part for part, _, _ in self._scored if part.conditions]

    @memo
    def table(self) -> FigureTable:
        models = len(self._models)
        rows = [
            Row(part.label, [Cell(amount(count), count), *metric_cells(self._metric, found, models)])
            for part, count, found in self._scored
        ]
        headings = [Heading(scorer.name, hint=self._metric.name) for scorer in self._models]
        return FigureTable(self._column, [Heading("Rows"), *headings], rows)

    @memo
    def chart(self) -> Figure:
        metric, result = self._metric, self._result
        drawn = result.leading()[: max(1, _MOST_MARKS // len(self._scored))]
        subtitle = "Lines are 95% intervals"
        if len(drawn) < len(result.scorers):
            subtitle += f". The first {len(drawn)} of {len(result.scorers)} models"
            subtitle += "; the table has them all" if len(self._models) == len(result.scorers) else ""
        groups = {
            f"{part.label} ({count:,})": [
                Mark(scorer.name, one.value, one.low, one.high, result.colour(scorer), metric.show(one.value))
                for scorer, one in zip(self._models, found, strict=True)
                if scorer in drawn
            ]
            for part, count, found in self._scored
        }
        title = f"{metric.name} by {self._column}"
        return grouped_interval_chart(
            title, groups, f"{self._column} (rows)", metric.axis_title, metric.is_percent, subtitle
        )

    def _estimates(self, rows: Ints) -> list[Estimate]:
        part = self._study.of(self._study.data.of_models([scorer.name for scorer in self._models]).take(rows))
        return [part.estimate(self._metric, part.counterpart(scorer)) for scorer in self._models]
