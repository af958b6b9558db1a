"""Times as steps. A step is one of the data's own distinct times, so trading days have no gaps."""

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Floats, Ints, as_numbers
from metrics.base.errors import InputError
from metrics.intake.table import Column


def read_together(time: Column, other: Column) -> tuple[Floats, Floats] | None:
    """Both columns' times as numbers on one scale. None unless both hold dates, or both count time."""
    found = []
    for column, like in ((time, None), (other, time)):
        try:
            dates = column.dates()  # a doubt about their order is raised once the column has its role
            found.append(dates.values if dates else column.require_times(like))
        except InputError:
            return None
    first, second = found
    return (as_numbers(first), as_numbers(second)) if first.dtype.kind == second.dtype.kind else None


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

    def horizons(self, times: Floats, cutoffs: Floats) -> tuple[Floats, bool]:
        """The steps from each cutoff to its time, and whether the cutoffs are really the first time forecast."""
        ahead = (self.steps(times) - self.steps(cutoffs)).astype(np.float64)
        # Before the first time, the other cutoffs show the steps, as far as there is room for them.
        is_early = cutoffs < self.times[0]
        early = np.unique(cutoffs[is_early])
        room = np.ceil((self.times[0] - cutoffs[is_early]) / self.usual_gap - 0.2) - 1
        ahead[is_early] += np.minimum(len(early) - 1 - np.searchsorted(early, cutoffs[is_early]), room.clip(0))
        ahead[np.isnan(times) | np.isnan(cutoffs)] = np.nan
        are_starts = bool(np.nanmin(ahead, initial=1) == 0)
        return ahead + are_starts, are_starts

    def are_current(self, cutoffs: Floats) -> Array:
        """Whether the latest step is the one at the cutoff, and not the end of a window long before it."""
        weekend = min(np.quantile(self._gaps, 0.9, method="higher"), 3 * self.usual_gap)
        return np.asarray(cutoffs - self.times[self.steps(cutoffs)] < weekend)
