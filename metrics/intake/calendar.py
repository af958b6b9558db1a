"""Times as steps. A step is one of the data's own distinct times, so trading days have no gaps."""

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Floats, Ints, as_numbers
from metrics.intake.table import Column


def times_in(column: Column, option: str = "time") -> Array:
    is_counted = not column.is_dated() and column.numbers() is not None
    return column.require_numbers(option) if is_counted else column.require_dates(option)


def moments_in(column: Column) -> Floats | None:
    """Its dates or numbers, on one scale. None where it holds neither."""
    found = column.dates() if column.is_dated() else column.numbers()
    return None if found is None else as_numbers(found.values)


class Calendar:
    """All times are numbers here, and NaN where they are unknown."""

    def __init__(self, times: Floats) -> None:
        distinct = np.sort(pd.unique(times))
        self.times = distinct[~np.isnan(distinct)]
        self._gaps = np.diff(self.times) if len(self.times) > 1 else np.array([np.inf])

    def __len__(self) -> int:
        return len(self.times)

    @property
    def usual_gap(self) -> float:
        return float(np.median(self._gaps))

    def steps(self, times: Floats) -> Ints:
        """The latest step at or before each time; −1 where there is none."""
        codes, distinct = pd.factorize(times)
        return np.append(np.searchsorted(self.times, distinct, "right") - 1, -1)[codes]

    def horizons(self, times: Floats, cutoffs: Floats) -> Floats:
        """The steps from each cutoff to its time."""
        ahead = (self.steps(times) - self.steps(cutoffs)).astype(np.float64)
        # Before the first time, the other cutoffs show the steps, as far as there is room for them.
        is_early = cutoffs < self.times[0]
        early = np.unique(cutoffs[is_early])
        room = np.ceil((self.times[0] - cutoffs[is_early]) / self.usual_gap - 0.2) - 1
        ahead[is_early] += np.minimum(len(early) - 1 - np.searchsorted(early, cutoffs[is_early]), room.clip(0))
        return np.where(np.isnan(times) | np.isnan(cutoffs), np.nan, ahead)

    def are_current(self, cutoffs: Floats) -> Array:
        """Whether the latest step is the one at the cutoff, and not the end of a window long before it."""
        weekend = min(np.quantile(self._gaps, 0.9, method="higher"), 3 * self.usual_gap)
        return np.asarray(cutoffs - self.times[self.steps(cutoffs)] < weekend)
