"""How far ahead a model stays better than the naive forecasts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from metrics.base.memo import memo
from metrics.base.text import counted, listing, quoted
from metrics.charts.theme import Figure
from metrics.inference.design import FEW_TIMES, FEWEST_BLOCKS, time_steps
from metrics.inference.intervals import Estimate
from metrics.inference.significance import ALPHA
from metrics.present.tables import Cell, FigureTable, Heading, Row, metric_cells
from metrics.roles import Role
from metrics.scoring.differences import Difference
from metrics.tasks.regression.study import RegressionStudy
from metrics.tasks.regression.time.scaled import RMSSE, series_of

if TYPE_CHECKING:
    from metrics.tasks.regression.evaluation import RegressionEvaluation

_MOST_SPANS = 4
_FEW_IN_A_SERIES = 10  # rows, below which the root of their mean square is over 2% too low
NO_LAST_VALUE = (
    "The values that the cutoffs saw are not in these rows, so there is no naive baseline. "
    "Add a file with the earlier true values."
)


@dataclass(frozen=True)
class _Contest:
    horizon: str
    gap: Difference  # the model against that horizon's hardest baseline
    times: int

    @property
    def is_ahead(self) -> bool:
        return self.gap.a_leads and self.gap.lead > 0

    @property
    def is_clear(self) -> bool:
        return self.gap.p is not None and self.gap.p < ALPHA


class ByHorizon:
    """On the rows that every naive baseline forecasts, so that the lines cross where the models really do."""

    def __init__(self, result: RegressionEvaluation) -> None:
        self._rows = len(result.data)
        shared = _shared_rows(result.study)
        self._result = result if shared is result.study else result.on_other_rows(shared)
        self._breakdown = self._result.breakdown(result.data.spec.column_for(Role.HORIZON))
        self._baselines = tuple(one for one in shared.naive() if one.value(self._result.metric) is not None)

    def sentence(self, model: str) -> str:
        contests = [one for one in self._contests(model) if one.gap.difference is not None]
        if not contests:
            return ""
        rivals = {one.gap.b for one in contests}
        rival = f"the {rivals.pop()}" if len(rivals) == 1 else "the best naive baseline"
        name, ahead = quoted(model), [one.is_ahead for one in contests]
        if all(ahead):
            said = f"{name} beats {rival} at every horizon."
        elif not any(ahead):
            said = f"{name} does not beat {rival} at any horizon."
        elif ahead == sorted(ahead, reverse=True):
            stop = ahead.index(False)
            said = f"{name} beats {rival} up to horizon {contests[stop - 1].horizon}, "
            said += f"and stops beating it at horizon {contests[stop].horizon}."
        else:
            said = f"{name} beats {rival} at {_spans(contests, ahead)}, and not at the others."
        for what, is_ahead in (("lead", True), ("loss", False)):
            if any(marks := [one.is_clear and one.is_ahead == is_ahead for one in contests]):
                said += f" Its {what} is more than chance at {_spans(contests, marks)}."
        return said if any(one.is_clear for one in contests) else f"{said} {_why_unclear(contests)}"

    def chart(self) -> Figure:
        """A baseline that is never the hardest would only squash the other lines."""
        hardest = {one.gap.b for one in self._contests(self._result.scorer().name)}
        return self._breakdown.chart(None, tuple(one for one in self._baselines if one.name in hardest), True)

    def table(self) -> FigureTable:
        metric, models = self._result.metric, self._result.leading()
        scorers = [*models, *self._baselines]
        each = [self._breakdown.estimates(metric, scorer) for scorer in scorers]
        rows = [
            Row(
                level.label,
                [
                    Cell(f"{len(level.rows):,}", len(level.rows)),
                    *metric_cells(metric, [_bare(own[level]) for own in each], len(models)),
                ],
            )
            for level in self._breakdown.levels
        ]
        headings = [Heading(one.name, hint="baseline" if one.is_baseline else metric.name) for one in scorers]
        return FigureTable("Horizon", [Heading("Rows"), *headings], rows)

    def caption(self) -> str:
        said = "Each horizon is tested on its own, with no allowance for looking at several."
        if self._result.metric is RMSSE and np.bincount(series_of(self._result.data).codes).max() < (
            _FEW_IN_A_SERIES * len(self._breakdown.levels)
        ):
            said += " With so few rows of a series at each horizon, RMSSE runs lower than over all horizons."
        if (shared := len(self._result.data)) == self._rows:
            return said
        return f"On the {shared:,} of {self._rows:,} rows that the naive baselines can forecast. {said}"

    @memo
    def _contests(self, model: str) -> list[_Contest]:
        metric, found = self._result.metric, []
        for level in self._breakdown.levels if self._baselines else ():
            study = level.study()
            if (hardest := study.hardest_baseline(metric)) is not None:
                (gap,) = study.differences(metric, [(study.scorer(model), hardest)])
                found.append(
                    _Contest(level.label, gap, time_steps(study.data.time.values)[1] if study.data.time else 0)
                )
        return found


@memo
def _shared_rows(study: RegressionStudy) -> RegressionStudy:
    covers = np.logical_and.reduce([np.ones(len(study.data), bool), *(one.covers for one in study.naive())])
    return study if covers.all() or not covers.any() else study.of(study.data.subset(covers))


def _why_unclear(contests: Sequence[_Contest]) -> str:
    most = max(one.times for one in contests)
    has = f"has {'only' if all(one.times == most for one in contests) else 'at most'} {counted(most, 'time')}"
    if all(one.gap.p is None for one in contests):
        why = f"each {has}, and that takes {FEWEST_BLOCKS}" if most < FEWEST_BLOCKS else "there is too little in each"
        return f"No horizon has an interval or a test: {why}."
    why = f": each {has}, and errors can persist from one to the next" if most < FEW_TIMES else ""
    return f"At no single horizon is the gap shown to be more than chance{why}."


def _bare(estimate: Estimate) -> Estimate:
    """A note that the scoreboard gives once would here mark every cell."""
    return estimate if estimate.value is None else replace(estimate, note=None)


def _spans(contests: Sequence[_Contest], marks: Sequence[bool]) -> str:
    """'horizons 1 to 3 and 6'"""
    if all(marks):
        return "every horizon"
    runs = groupby(zip(contests, marks, strict=True), lambda pair: pair[1])
    spans = [[one.horizon for one, _ in run] for is_marked, run in runs if is_marked]
    if len(spans) > _MOST_SPANS:
        return f"{sum(marks)} of the {len(marks)} horizons"
    words = [word for span in spans for word in (span if len(span) < 3 else [f"{span[0]} to {span[-1]}"])]
    return f"{'horizon' if sum(marks) == 1 else 'horizons'} {listing(words, 2 * _MOST_SPANS)}"
