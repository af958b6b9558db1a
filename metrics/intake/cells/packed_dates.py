"""Dates written as one whole number: 202452, 202412, 20241231, seconds since 1970, or a spreadsheet's days."""

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Floats
from metrics.intake import names, vocabulary
from metrics.intake.cells.calendar import UNIT, Part, later, on_day, starts

_EPOCH_SECONDS = 3e8, 4e9  # 1979 to 2096
_SERIAL_DAYS = 25_569, 60_000  # 1970 to 2064
_LAYOUTS = {10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}


def unpacked(numbers: Floats, name: names.Words) -> Array | None:
    """None unless every number is a date. The column's name decides where they could be several things."""
    codes, distinct = pd.factorize(numbers)
    if not len(distinct) or distinct.min() < 10_000 or (distinct % 1).any():
        return None
    part = names.calendar_part(name)
    says_date = part is not None or names.has(name, vocabulary.DATE)  # a timestep of 45000 is a count
    for dates in (_from_digits(distinct, part), _from_epoch(distinct), _from_serial(distinct) if says_date else None):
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


def _from_serial(numbers: Floats) -> Array | None:
    is_in_range = _SERIAL_DAYS[0] <= numbers.min() and numbers.max() <= _SERIAL_DAYS[1]
    return later(np.array("1899-12-30", UNIT), numbers, "D") if is_in_range else None
