"""Rows arranged by series and time."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from metrics.arrays import Floats, Ints, add_up, ratio
from metrics.diagnostics.residuals import Pattern
from metrics.inference.design import time_steps
from metrics.intake.predictions import Predictions


@dataclass(frozen=True, eq=False)
class Timeline:
    """A cell is one series at one time. Cells are sorted by series, then time."""

    dated: Ints  # the rows that have a time
    cells: Ints  # for each dated row
    series: Ints  # for each cell
    steps: Ints  # for each cell, its place among the distinct times

    @classmethod
    def of(cls, data: Predictions) -> "Timeline":
        assert data.time is not None
        steps, count = time_steps(data.time.values)
        dated = np.flatnonzero(steps >= 0)
        series = np.zeros(len(dated), np.int64) if data.group is None else data.group.values[dated].astype(np.int64) + 1
        distinct, cells = np.unique(series * count + steps[dated], return_inverse=True)
        return cls(dated, cells, distinct // max(1, count), distinct % max(1, count))

    def means(self, values: Floats) -> Floats:
        return add_up(self.cells, values[self.dated], len(self.series)) / add_up(self.cells, None, len(self.series))

    def autocorrelation(self, errors: Floats, lag: int = 1) -> Pattern:
        """Between errors `lag` times apart in one series, less each series' own bias."""
        pairs = np.flatnonzero(self.series[lag:] == self.series[:-lag])
        if len(pairs) < 3:
            return Pattern()
        series = self.series[self.cells]
        count = int(self.series[-1]) + 1
        bias = ratio(add_up(series, errors[self.dated], count), add_up(series, None, count))
        centred = self.means(errors) - bias[self.series]
        variance = np.mean((errors[self.dated] - bias[series]) ** 2)
        products = np.nan_to_num(ratio(centred[pairs] * centred[pairs + lag], variance))
        # Series can share a shock, so the evidence is counted by time and not by row.
        by_time = add_up(self.steps[pairs], products, 1)
        z = np.nan_to_num(ratio(by_time.sum(), np.sqrt(by_time @ by_time)))
        return Pattern(float(products.mean()), float(2 * special.ndtr(-abs(z))))
