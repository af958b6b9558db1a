"""A regression model over time."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from metrics.analyses.verdict import explained
from metrics.base.arrays import Floats, Ints, add_up, as_numbers, crossed, ratio
from metrics.base.memo import memo
from metrics.base.sums import Partition
from metrics.base.text import counted
from metrics.charts import theme
from metrics.charts.labels import short_name, short_names
from metrics.charts.theme import Figure
from metrics.inference.significance import ALPHA
from metrics.intake.predictions import Marker, Predictions
from metrics.intake.table import unique_name
from metrics.present.tables import FigureTable
from metrics.tasks.regression.outputs import AmountModel
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.study import RegressionStudy
from metrics.tasks.regression.time import charts, paths
from metrics.tasks.regression.time.charts import Line, TimeAxis
from metrics.tasks.regression.time.naive import LAST_VALUE
from metrics.tasks.regression.time.parts import metric_for_parts, values_in
from metrics.tasks.regression.time.record import record_of

if TYPE_CHECKING:
    from metrics.tasks.regression.evaluation import RegressionEvaluation

MOST_LAGS = 24
_MOST_PERIODS = 200
_LEAST_HISTORY = 24  # steps drawn before the forecasts, where they are known


class Forecast:
    """Wherever a series can be named, the default is the one that this model does worst in."""

    def __init__(self, result: RegressionEvaluation, scorer: AmountScorer, time: Marker) -> None:
        self._result = result
        self._data = result.data
        self._scorer = scorer
        self._time = time
        self._record, self._places = record_of(result.data)
        self._axis = TimeAxis(time.name, self._record.is_dated)
        self._colour = result.colour(scorer)
        self._name = short_name(scorer.name, result.names)

    def series(self) -> dict[str, int]:
        """Each series' name with its code, the worst first."""
        by_series = self._result.by_series()
        return by_series.worst_first(self._scorer) if by_series else {}

    @memo(most=4)
    def cutoffs(self, series: str | None = None) -> dict[str, Ints]:
        """As they are written, in order, each with its rows. None where that would leave no choice."""
        if (cutoff := self._data.cutoff) is None or len(found := paths.by_origin(self._data, self._rows(series))) < 2:
            return {}
        written = self._data.table.column(cutoff.name).written(self._data.table_rows(np.array([p[0] for p in found])))
        rows: dict[str, Ints] = {}
        for label, path in zip(written, found, strict=True):
            rows[label] = np.append(rows.get(label, path[:0]), path)
        return rows

    @memo(most=8)
    def chart(self, series: str | None = None, cutoff: str | None = None) -> Figure:
        series = series or next(iter(self.series()), None)
        title = f"Actual and {self._name} over time" + (f": {series}" if series else "")
        if not self._record.has_series:
            return self._means_chart(title)
        rows = self._rows(series)
        found = paths.by_origin(self._data, rows if cutoff is None else self.cutoffs(series)[cutoff])
        drawn = paths.spaced(found) if len(np.unique(self._steps(rows))) < len(rows) else found
        said = "" if len(found) < 2 else "Each line is one forecast, from its dot onwards"
        if len(drawn) < len(found):
            said += f". {len(drawn)} of {len(found):,} are drawn"
        if sum(map(len, drawn)) > paths.MOST_TIMES and max(map(len, drawn)) > paths.MOST_PATHS:
            most = max(paths.MOST_TIMES // len(drawn), paths.MOST_PATHS)
            drawn = [path[paths.extremes(self._scorer.predicted[path], most)] for path in drawn]
            said = f"{said}. The highest and lowest points of each stretch".removeprefix(". ")
        elif self._record.is_forecast():
            drawn = [piece for path in drawn for piece in self._unbroken(path)]
        times = as_numbers(self._time.values)
        bounds = next(iter(self._result.coverage().bands_of(self._scorer.name)), None)
        return charts.paths_chart(
            title,
            self._actual(rows),
            self._name,
            self._colour,
            [(times[path], self._scorer.predicted[path]) for path in drawn],
            (bounds.name, [(times[path], bounds.lower[path], bounds.upper[path]) for path in drawn])
            if bounds
            else None,
            self._axis,
            self._data.actual_name,
            said,
        )

    @memo
    def metric_chart(self) -> Figure:
        """The leading models and the hardest baseline at each time."""
        result, asked = self._result, metric_for_parts(self._result)
        periods, times, said = _periods(self._data)
        # The root of one squared error is an absolute error, and such a line would run below the overall figure.
        has_single_rows = np.bincount(periods.codes)[1:].max(initial=0) <= 1
        stand_ins = {"rmsse": "mase"} | ({"rmse": "mae"} if has_single_rows else {})
        metric = result.metrics[stand_ins.get(asked.key, asked.key)]
        if metric.key != asked.key:
            said = f"{said}. {asked.name} needs more rows than each point has".removeprefix(". ")
        baselines = [one for one in [result.study.hardest_baseline(metric)] if one]
        scorers = [*(result.scorer(one.name) for one in result.leading()), *baselines]
        lines = [
            Line(name, times, values_in(one, metric, periods)[1:], result.colour(one), one.is_baseline)
            for name, one in zip(short_names([one.name for one in scorers]), scorers, strict=True)
        ]
        title = f"{metric.name} over time"
        return charts.time_chart(title, lines, self._axis, metric.axis_title, said, is_percent=metric.is_percent)

    @memo
    def error_chart(self) -> Figure:
        periods, times, said = _periods(self._data)
        line = Line("Residual", times, values_in(self._scorer, self._result.metrics["bias"], periods)[1:], self._colour)
        title = f"Bias of {self._name} over time"
        return charts.time_chart(title, [line], self._axis, "Actual − predicted", said, zero_line=True)

    @memo
    def autocorrelation_chart(self) -> Figure:
        timeline = self._result.study.timeline()
        assert timeline is not None
        lags = range(1, 1 + int(np.clip(len(np.unique(timeline.steps)) // 4, 1, MOST_LAGS)))
        found = timeline.autocorrelations(self._result.study.patterns(self._scorer.name).comparable_residuals(), lags)
        title = f"Autocorrelation of the {'one-step ' * self._record.knows_horizons}errors"
        title += ", within series" * bool(self.series())
        return charts.autocorrelation_chart(
            title, np.array([one.size for one in found]), [one.p < ALPHA for one in found], self._colour
        )

    def against_last_value(self) -> tuple[str, FigureTable] | None:
        """A sentence and a table, on the rows that have a last value."""
        if (study := _with_last_value(self._result.study)) is None:
            return None
        beside_it = self._result.on_other_rows(study)
        pair = study.scorer(self._scorer.name), beside_it.scorers[-1]
        metric = beside_it.metric if pair[1].supplies(beside_it.metric.needs) else beside_it.metrics["mae"]
        (gap,) = study.differences(metric, [pair])
        caveat = "The last value looks only one step ahead, which favours it over an earlier forecast."
        if self._record.knows_horizons:
            caveat = "The last value is the one that each cutoff saw."
        caveat += f" The table has the {counted(len(beside_it.data), 'row')} that have one."
        shown = dict.fromkeys([*beside_it.leading(), *(beside_it.scorer(one.name) for one in pair)])
        usual = dict.fromkeys([metric.key, *beside_it.scoreboard().shown(), "rmse", "mae"])
        keys = [key for key in usual if pair[1].supplies(beside_it.metrics[key].needs)]
        table = beside_it.scoreboard().table(keys, list(shown))
        rows = [
            replace(row, colour=theme.NEUTRAL) if row.name == gap.b else row
            for row in table.rows
            if not row.is_baseline
        ]
        return f"{explained(gap, len(beside_it.data), unit_is_row=False)} {caveat}", replace(table, rows=rows)

    def _steps(self, rows: Ints) -> Ints:
        return self._record.steps.take(self._places[rows])

    def _rows(self, series: str | None) -> Ints:
        """The dated ones."""
        inside = self._record.steps[self._places] >= 0
        if named := self.series():
            inside &= self._record.series[self._places] == named[series or next(iter(named))]
        return np.flatnonzero(inside)

    def _unbroken(self, path: Ints) -> list[Ints]:
        """A line across times that were filtered out would look like a forecast of them."""
        has_one_horizon = self._record.horizons is not None and not np.ptp(self._record.horizons[self._places[path]])
        return [path] if has_one_horizon else np.split(path, np.flatnonzero(np.diff(self._steps(path)) > 1) + 1)

    def _actual(self, rows: Ints) -> Line:
        """Also where it is not scored, and for a while before."""
        times = values = np.empty(0)
        if len(rows):
            steps, values = self._record.of_series(int(self._record.series[self._places[rows[0]]]))
            first, last = self._steps(rows).min(), self._steps(rows).max()
            near = (steps >= first - max(last - first, _LEAST_HISTORY, self._record.season)) & (steps <= last)
            times, values = self._record.calendar.times[steps[near]], values[near]
        kept = paths.extremes(values)
        return Line("Actual", times[kept], values[kept], theme.NEUTRAL)

    def _means_chart(self, title: str) -> Figure:
        """Rows that share a time and no series are cases, such as sales, and not forecasts of one thing."""
        periods, times, said = _periods(self._data)
        lines = [
            Line(name, times, _means(periods, values)[1:], colour)
            for name, values, colour in (
                ("Actual", self._data.actual, theme.NEUTRAL),
                (self._name, self._scorer.predicted, self._colour),
            )
        ]
        return charts.time_chart(title, lines, self._axis, self._data.actual_name, f"Means. {said}")


@memo
def _periods(data: Predictions) -> tuple[Partition, Floats, str]:
    """Each time, or equal stretches of many. Part 0 holds the undated rows, and has no time."""
    record, places = record_of(data)
    steps = record.steps[places]
    ranks = crossed(np.append(-1, steps))[1:]
    stretch = max(1, -(-int(ranks.max()) // _MOST_PERIODS))
    codes = -(-ranks // stretch)
    periods = Partition(codes, int(codes.max()) + 1)
    said = "Over all rows at each time" if len(data) > ranks.max() else ""
    times = _means(periods, np.append(record.calendar.times, 0)[steps])[1:]
    return periods, times.round() if record.is_dated else times, f"Over {stretch:,} times each" if stretch > 1 else said


@memo
def _with_last_value(study: RegressionStudy) -> RegressionStudy | None:
    """The rows that have a last value, with that value as one more model."""
    data, (record, places) = study.data, record_of(study.data)
    if np.isnan(last := record.last_values()[places]).all():
        return None
    name = LAST_VALUE if record.knows_horizons else f"{LAST_VALUE} (one step ahead)"
    baseline = AmountModel(unique_name(name, data.names), last)
    return study.of(replace(data, models=(*data.models, baseline), training=None).subset(~np.isnan(last)))


def _means(parts: Partition, values: Floats) -> Floats:
    return ratio(add_up(parts.codes, values, parts.count), add_up(parts.codes, None, parts.count))
