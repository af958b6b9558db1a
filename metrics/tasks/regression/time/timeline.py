"""Rows arranged by series and time."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import special

from metrics.base.arrays import Floats, Ints, add_up, ratio
from metrics.inference.design import time_steps
from metrics.intake.predictions import Marker, Predictions
from metrics.intake.table import Column
from metrics.tasks.regression.residuals.patterns import Pattern
from metrics.tasks.regression.time.series import find_series


@dataclass(frozen=True, eq=False)
class Timeline:
    """A cell is one series at one time. Cells are sorted by series, then time."""

    time: Marker
    dated: Ints  # the rows that have a time
    cells: Ints  # for each dated row
    series: Ints  # for each cell
    steps: Ints  # for each cell, its place among the distinct times
    named_by: list[Column]  # the columns that tell the series apart

    @classmethod
    def of(cls, data: Predictions, time: Marker) -> "Timeline":
        steps, count = time_steps(time.values)
        dated = np.flatnonzero(steps >= 0)
        named_by, codes = find_series(data, steps)
        distinct, cells = np.unique(codes[dated] * count + steps[dated], return_inverse=True)
        return cls(time, dated, cells, distinct // max(1, count), distinct % max(1, count), named_by)

    def means(self, values: Floats) -> Floats:
        return add_up(self.cells, values[self.dated], len(self.series)) / add_up(self.cells, None, len(self.series))

    def previous(self, values: Floats) -> Floats:
        """For each row, the value at its series' latest earlier time; NaN where there is no one such value."""
        found, means = np.full(len(values), np.nan), self.means(values)
        if np.allclose(means[self.cells], values[self.dated], rtol=1e-9, atol=0):
            follows = self.series[1:] == self.series[:-1]
            found[self.dated] = np.append(np.nan, np.where(follows, means[:-1], np.nan))[self.cells]
        return found

    def autocorrelations(self, errors: Floats, lags: Iterable[int]) -> list[Pattern]:
        """Between errors so many times apart in one series, less each series' own bias."""
        series = self.series[self.cells]
        bias = ratio(add_up(series, errors[self.dated]), add_up(series, None))
        sd = np.sqrt(ratio(np.sum((errors[self.dated] - bias[series]) ** 2), len(series)))
        scaled = np.nan_to_num(ratio(self.means(errors) - bias[self.series], sd))
        return [self._at_lag(scaled, lag) for lag in lags]

    def _at_lag(self, scaled: Floats, lag: int) -> Pattern:
        is_pair = self.series[lag:] == self.series[:-lag]
        if (pairs := np.count_nonzero(is_pair)) < 3:
            return Pattern()
        # Series can share a shock, so the evidence is counted by time and not by row.
        by_time = add_up(self.steps[lag:], scaled[lag:] * scaled[:-lag] * is_pair)
        z = np.nan_to_num(ratio(by_time.sum(), np.sqrt(by_time @ by_time)))
        return Pattern(float(np.clip(by_time.sum() / pairs, -1, 1)), float(2 * special.ndtr(-abs(z))))
