"""Every actual value that is known, by series and time. No filter changes it."""

from functools import reduce

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask, add_up, as_numbers, count_up_to, crossed, ratio
from metrics.base.memo import memo
from metrics.base.sums import Partition
from metrics.inference.design import time_steps
from metrics.intake.calendar import Calendar
from metrics.intake.columns import evidence
from metrics.intake.joining.codes import Key
from metrics.intake.predictions import Predictions, Whole
from metrics.intake.table import Column, History, Table
from metrics.roles import Role
from metrics.tasks.regression.time.series import find_series, is_unique

_NEARLY_ALL = 0.99

_ONE_CUTOFF = 3  # the horizon that it is allowed for, set by simulation


class Record:
    """A cell is one series at one time. Arrays for rows are for all of the table's, scored or not."""

    def __init__(self, whole: Whole) -> None:
        data = whole.data
        assert data.time is not None
        self.season = whole.season
        self.is_dated = data.time.values.dtype.kind == "M"
        self.scored = np.arange(len(data)) if whole.scored is None else whole.scored
        times = as_numbers(data.time.values)
        counted_ahead = _counted_horizons(data)

        # One series has one row at each time, under each cutoff and repeat.
        slots = time_steps(times)[0]
        parts = [marker.values for marker in (data.cutoff, data.repeat) if marker] + counted_ahead
        if parts:
            slots = np.where(slots < 0, -1, crossed(slots, *(time_steps(part)[0] for part in parts)))
        scored = data if whole.scored is None else data.take(whole.scored)
        self.named_by, codes = find_series(scored, slots[self.scored])
        if data.fold and not is_unique(codes, slots[self.scored]):  # the folds' windows overlap
            by_fold = np.where(slots < 0, -1, crossed(slots, data.fold.values))[self.scored]
            self.named_by, codes = find_series(scored, by_fold)
        histories = [one for one in data.table.histories if all(one.table.find(c.name) for c in self.named_by)]
        if whole.scored is None and not histories:
            series = crossed(codes)
        else:
            series = _series_with(histories, data.table, self.named_by)
        all_times = np.concatenate([times, *(one.times for one in histories)])
        actual = np.concatenate([data.actual, *(one.actual for one in histories)])

        self.calendar = Calendar(all_times)
        self.count = int(series.max(initial=0)) + 1
        self._width = len(self.calendar) + 1
        steps = self.calendar.steps(all_times)
        self.series, self.steps = series[: len(data)], steps[: len(data)]
        is_known = (steps >= 0) & ~np.isnan(actual)
        known = self._cell(series, steps)[is_known]
        cells = crossed(known)
        self._cells = np.empty(cells.max(initial=-1) + 1, np.int64)
        self._cells[cells] = known
        self._values, agree = _agreed(cells, actual[is_known], len(self._cells))
        self.has_series = len(self._cells) > 0 and (
            agree.mean() >= _NEARLY_ALL or (bool(parts) and is_unique(codes, slots[self.scored]))
        )
        self.horizons = self._horizons(data, times, counted_ahead)
        self._is_current: Mask | bool = True
        if data.cutoff and len(self.calendar):
            self._is_current = self.calendar.are_current(as_numbers(data.cutoff.values))

    @property
    def knows_horizons(self) -> bool:
        return self.horizons is not None

    @memo
    def is_forecast(self) -> bool:
        """Series that run through the same times. Each customer's few purchases do not."""
        if not self.has_series:
            return False
        rows = self.scored
        return self.knows_horizons or bool(np.isnan(self._at(self.series[rows], self.steps[rows] - 1)).mean() <= 0.5)

    @memo
    def has_several_series(self) -> bool:
        return self.has_series and bool(np.ptp(self.series[self.scored]))

    def share_missing(self) -> float:
        """Of the times between each series' first and last."""
        gaps = np.diff(self._cells)[np.diff(self._cells // self._width) == 0]
        return float(1 - len(gaps) / gaps.sum()) if len(gaps) else 0.0

    def of_series(self, series: int) -> tuple[Ints, Floats]:
        """Its steps and actual values."""
        own = slice(*np.searchsorted(self._cells, [series * self._width, (series + 1) * self._width]))
        return self._cells[own] % self._width - 1, self._values[own]

    @memo
    def last_values(self, season: int = 1) -> Floats:
        """For each row, the latest value a whole number of seasons back that its forecast could see."""
        ahead = 1 if self.horizons is None else np.maximum(self.horizons, 1)
        back = np.nan_to_num(season * np.ceil(ahead / season), nan=self._width).astype(np.int64)
        return np.where(self._is_current, self._at(self.series, self.steps - back), np.nan)

    @memo
    def earlier_means(self) -> Floats:
        """For each row, its series' mean up to its cutoff; or without cutoffs, before the first scored time."""
        if self.horizons is None:
            seen = self._first_scored()[self.series] - 1
        else:
            seen = self.steps - np.nan_to_num(np.maximum(self.horizons, 1), nan=self._width).astype(np.int64)
        of_cell = self._series_of_cells().codes
        centres = self._means(self._values, np.ones(len(of_cell), bool))  # so that no series costs another precision
        sums = np.append(0, np.cumsum(self._values - centres[of_cell]))
        first = np.searchsorted(self._cells, np.arange(self.count) * self._width)[self.series]
        end = count_up_to(self._cells, self._cell(self.series, seen.clip(-1)))
        return centres[self.series] + ratio(sums[end] - sums[first], end - first)

    def scored_means(self) -> Floats:
        """For each row, the mean of its series' scored values."""
        return self._means(self._values, self._are_scored())[self.series]

    @memo
    def scales(self, power: int) -> tuple[Floats, Mask]:
        """For each series, the mean |change over a season| to that power, and whether it is its history's."""
        series = self._series_of_cells().codes
        steps = self._cells - self._cell(series, 0)
        changes = np.abs(self._values - self._at(series, steps - self.season)) ** power
        is_past = steps < self._first_scored()[series]
        past = self._means(changes, is_past & ~np.isnan(changes))
        own = self._means(changes, ~is_past & ~np.isnan(changes) & self._are_scored())
        return np.where(np.isnan(past), own, past), ~np.isnan(past)

    def _horizons(self, data: Predictions, times: Floats, counted: list[Floats]) -> Floats | None:
        if data.cutoff is None or not len(self.calendar):
            return next(iter(counted), None)
        return self.calendar.horizons(times, as_numbers(data.cutoff.values))[0]

    @memo
    def _first_scored(self) -> Ints:
        rows = self.scored[self.steps[self.scored] >= 0]
        first = np.full(self.count, len(self.calendar))
        np.minimum.at(first, self.series[rows], self.steps[rows])
        return first

    @memo
    def _are_scored(self) -> Mask:
        return np.isin(self._cells, self._cell(self.series[self.scored], self.steps[self.scored]))

    def _means(self, values: Floats, among: Mask) -> Floats:
        series = self._series_of_cells()
        return ratio(series.totals(np.where(among, values, 0)), series.totals(among))

    @memo
    def _series_of_cells(self) -> Partition:
        return Partition(self._cells // self._width, self.count)

    def _cell(self, series: Ints, steps: Ints | int) -> Ints:
        return series * self._width + steps + 1

    def _at(self, series: Ints, steps: Ints) -> Floats:
        if not self.has_series:
            return np.full(len(series), np.nan)
        wanted = self._cell(series, steps.clip(-1))
        places = count_up_to(self._cells, wanted) - 1
        return np.where(self._cells[places] == wanted, self._values[places], np.nan)


@memo
def record_of(data: Predictions) -> tuple[Record, Ints]:
    """For dated rows. With it comes where they stand in its arrays."""
    whole = data.whole or Whole(data)
    return _record(whole), data.table_rows(np.arange(len(data))) if data.whole else np.arange(len(data))


@memo
def _record(whole: Whole) -> Record:
    return Record(whole)


def longest_horizon(data: Predictions) -> int:
    """In these rows' own times; 1 where it is unknown. One cutoff makes no claim about others."""
    if data.cutoff is None and not data.spec.having(Role.HORIZON):
        return 1
    record, rows = record_of(data)
    if record.horizons is None or not (known := rows[~np.isnan(record.horizons[rows])]).size:
        return 1
    ahead = record.horizons[known]
    steps = record.steps[known]
    if not np.ptp(steps - ahead):
        return min(_ONE_CUTOFF, max(1, int(ahead.max())))
    density = np.count_nonzero(np.bincount(steps)) / (np.ptp(steps) + 1)  # one horizon's rows may lie far apart
    return max(1, round(float(ahead.max() * density)))


def _counted_horizons(data: Predictions) -> list[Floats]:
    """The file's own horizons, where it has no cutoffs. A planner's lag 0 is the first step."""
    columns = [] if data.cutoff else data.columns(Role.HORIZON)
    written = [column.require_numbers("role_of") for column in columns[:1]]
    return [data.of_these_rows(steps + (np.nanmin(steps, initial=1) == 0)) for steps in written]


def _series_with(histories: list[History], table: Table, named_by: list[Column]) -> Ints:
    """Codes for the table's rows and then each history's, which may also hold series that were not forecast."""
    shared = [c for c in table.columns if histories and all(one.table.find(c.name) for one in histories)]
    constant = [c for c in shared if (evidence.is_id(c) or evidence.numbers(c) is None) and c.entities()[1] == 1]
    keys = {c: Key.of([c, *(one.table.column(c.name) for one in histories)]) for c in (*named_by, *constant)}
    naming = [key for column, key in keys.items() if column in named_by or (key.overlaps() and not column.is_dated())]
    if not naming:
        return np.zeros(len(table) + sum(len(one.table) for one in histories), np.int64)
    return crossed(np.concatenate(reduce(Key.combined, naming).codes))


def _agreed(cells: Ints, actual: Floats, count: int) -> tuple[Floats, Mask]:
    """Each cell's value, and the rows that have it. Where they differ, as revised figures do, it is their mean."""
    one = np.empty(count)
    one[cells] = actual
    values = one + add_up(cells, actual - one[cells], count) / add_up(cells, None, count)
    return values, np.abs(values[cells] - actual) <= 1e-6 * np.abs(actual)
