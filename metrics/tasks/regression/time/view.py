"""A regression model over time."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from metrics.analyses.verdict import explained
from metrics.base.arrays import Array, Floats, Ints, add_up, as_numbers, ratio
from metrics.base.memo import memo
from metrics.base.text import counted
from metrics.charts import theme
from metrics.charts.theme import Figure
from metrics.inference.significance import ALPHA
from metrics.intake.table import unique_name
from metrics.present.tables import FigureTable
from metrics.tasks.regression.outputs import AmountModel
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.study import RegressionStudy
from metrics.tasks.regression.time import charts
from metrics.tasks.regression.time.timeline import Timeline

if TYPE_CHECKING:
    from metrics.tasks.regression.evaluation import RegressionEvaluation

MOST_TIMES = 1_500
MOST_LAGS = 24
_MOST_SERIES = 2_000


class Forecast:
    def __init__(self, result: RegressionEvaluation, scorer: AmountScorer, timeline: Timeline) -> None:
        self._result = result
        self._data = result.data
        self._scorer = scorer
        self._timeline = timeline
        self._time_name = timeline.time.name
        self._colour = result.colour(scorer)

    @memo
    def series(self) -> dict[str, int]:
        """Each series' name with its code, those with the most error first."""
        timeline = self._timeline
        if not timeline.named_by:
            return {}
        series = timeline.series[timeline.cells]
        codes, firsts = np.unique(series, return_index=True)
        order = np.argsort(-add_up(series, self._scorer.losses()[timeline.dated])[codes], kind="stable")[:_MOST_SERIES]
        rows = timeline.dated[firsts[order]]
        parts = [column.written(self._data.table_rows(rows)) for column in timeline.named_by]
        return {" · ".join(name) or "(empty)": int(code) for code, *name in zip(codes[order], *parts, strict=True)}

    @memo
    def chart(self, series: str | None = None) -> Figure:
        bounds = next(iter(self._result.coverage().bands_of(self._scorer.name)), None)
        values = [self._data.actual, self._scorer.predicted, *([bounds.lower, bounds.upper] if bounds else [])]
        times, (actual, predicted, *ends), subtitle = self._over_time(series, values)
        return charts.time_chart(
            f"Actual and {self._scorer.name} over time" + (f": {series}" if series else ""),
            times,
            [("Actual", actual, theme.NEUTRAL), (self._scorer.name, predicted, self._colour)],
            self._time_name,
            self._data.actual_name,
            subtitle=subtitle,
            band=(bounds.name, ends[0], ends[1]) if bounds else None,
        )

    @memo
    def error_chart(self, series: str | None = None) -> Figure:
        times, (errors,), subtitle = self._over_time(series, [self._scorer.residuals()])
        line = [("Residual", errors, self._colour)]
        title = f"Error of {self._scorer.name} over time"
        return charts.time_chart(
            title, times, line, self._time_name, "Actual − predicted", subtitle=subtitle, zero_line=True
        )

    @memo
    def autocorrelation_chart(self) -> Figure:
        lags = range(1, 1 + int(np.clip(self._timeline.steps.max(initial=0) // 4, 1, MOST_LAGS)))
        found = self._timeline.autocorrelations(self._scorer.residuals(), lags)
        title = "Autocorrelation of the errors" + (", within series" if self._timeline.named_by else "")
        return charts.autocorrelation_chart(
            title, np.array([one.size for one in found]), [one.p < ALPHA for one in found], self._colour
        )

    def against_last_value(self) -> tuple[str, FigureTable] | None:
        """A sentence and a table, on the rows that have an earlier value in their series."""
        if (study := _with_last_value(self._result.study)) is None:
            return None
        beside_it = self._result.on_other_rows(study)
        (gap,) = study.differences(beside_it.metric, [(study.scorer(self._scorer.name), beside_it.scorers[-1])])
        caveat = (
            f"The last value looks only one step ahead, which favours it over an earlier forecast. "
            f"The table has the {counted(len(beside_it.data), 'row')} that have an earlier value."
        )
        table = beside_it.scoreboard().table()
        rows = [
            replace(row, colour=theme.NEUTRAL) if row.name == gap.b else row
            for row in table.rows
            if not row.is_baseline
        ]
        return f"{explained(gap, len(beside_it.data), unit_is_row=False)} {caveat}", replace(table, rows=rows)

    def _over_time(self, series: str | None, values: list[Floats]) -> tuple[Array, list[Floats], str]:
        """Means at each time, or over equal stretches where there are too many times to draw."""
        rows: Ints = self._timeline.dated
        steps = self._timeline.steps[self._timeline.cells]
        if series is not None:
            inside = self._timeline.series[self._timeline.cells] == self.series()[series]
            rows, steps = rows[inside], steps[inside]
        places = (np.cumsum(np.bincount(steps) > 0) - 1)[steps]
        count = int(places.max(initial=-1)) + 1
        stretch = max(1, -(-count // MOST_TIMES))
        places //= stretch
        times = self._timeline.time.values
        middles, *means = (_means(places, column[rows]) for column in (as_numbers(times), *values))
        subtitle = "Mean of the rows at each time" if len(rows) > count else ""
        if stretch > 1:
            subtitle = f"Means over {stretch:,} times each"
        return middles.astype("datetime64[ms]") if times.dtype.kind == "M" else middles, means, subtitle


@memo
def _with_last_value(study: RegressionStudy) -> RegressionStudy | None:
    """The rows that have an earlier value, with that value as one more model."""
    data, timeline = study.data, study.timeline()
    if timeline is None or np.isnan(last := timeline.previous(data.actual)).all():
        return None
    baseline = AmountModel(unique_name("last value (one step ahead)", data.names), last)
    return study.of(replace(data, models=(*data.models, baseline), training=None).subset(~np.isnan(last)))


def _means(places: Ints, values: Floats) -> Floats:
    return ratio(add_up(places, np.nan_to_num(values)), add_up(places, ~np.isnan(values)))
