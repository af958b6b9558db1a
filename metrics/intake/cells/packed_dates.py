"""Dates written as one whole number: 202452, 202412, 20241231, or seconds since 1970."""

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Floats
from metrics.intake.cells.calendar import UNIT, Part, later, on_day, starts

_EPOCH_SECONDS = 3e8, 4e9  # 1979 to 2096
_LAYOUTS = {10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}


def unpacked(numbers: Floats, named: Part | None) -> Array | None:
    """None unless every number is a date. `named` is the part that the column's name speaks of."""
    codes, distinct = pd.factorize(numbers)
    if not len(distinct) or distinct.min() < 10_000 or (distinct % 1).any():
        return None
    for dates in (_from_digits(distinct, named), _from_epoch(distinct)):
        if dates is not None and not np.isnat(dates).any():
            return np.append(dates, np.array("NaT", UNIT))[codes]
    return None


def _from_digits(numbers: Floats, named: Part | None) -> Array | None:
    digits = len(f"{numbers.max():.0f}")
    years, rest = np.divmod(numbers, 10.0 ** (digits - 4))
    if years.min() < 1800 or years.max() > 2200:
        return None
    if digits == 5:
        return starts(years, rest, Part.QUARTER)
    if digits == 6:
        by_values = Part.MONTH if rest.max() <= 12 else Part.WEEK
        return starts(years, rest, named if named in (Part.QUARTER, Part.MONTH, Part.WEEK) else by_values)
    if digits == 8:
        return on_day(starts(years, rest // 100, Part.MONTH), rest % 100)
    if digits in _LAYOUTS:
        return pd.to_datetime(numbers.astype(np.int64).astype(str), format=_LAYOUTS[digits], errors="coerce").to_numpy(
            UNIT
        )
    return None


def _from_epoch(numbers: Floats) -> Array | None:
    for per_second in (1, 1e3, 1e6, 1e9):
        if _EPOCH_SECONDS[0] <= numbers.min() / per_second and numbers.max() / per_second <= _EPOCH_SECONDS[1]:
            return later(np.array(0, UNIT), np.round(numbers * (1e6 / per_second)), "us")
    return None
