"""Rows arranged by series and time."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import special

from metrics.base.arrays import Floats, Ints, add_up, ratio
from metrics.intake.predictions import Predictions
from metrics.tasks.regression.residuals.patterns import Pattern
from metrics.tasks.regression.time.record import record_of


@dataclass(frozen=True, eq=False)
class Timeline:
    """A cell is one series at one time. Cells are sorted by series, then time."""

    dated: Ints  # the rows that have a time; of several horizons only the first, since later errors overlap
    cells: Ints  # for each dated row
    series: Ints  # for each cell
    steps: Ints  # for each cell, its place among the distinct times

    @classmethod
    def of(cls, data: Predictions) -> "Timeline":
        record, rows = record_of(data)
        steps, count = record.steps[rows], max(1, len(record.calendar))
        dated = np.flatnonzero((steps >= 0) & (record.horizons is None or record.horizons[rows] == 1))
        distinct, cells = np.unique(record.series[rows][dated] * count + steps[dated], return_inverse=True)
        return cls(dated, cells, distinct // count, distinct % count)

    def means(self, values: Floats) -> Floats:
        return add_up(self.cells, values[self.dated], len(self.series)) / add_up(self.cells, None, len(self.series))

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
        return Pattern(float(np.clip(by_time.sum() / pairs, -1, 1)), lambda: float(2 * special.ndtr(-abs(z))))
