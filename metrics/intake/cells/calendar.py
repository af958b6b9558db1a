"""Years and their numbered parts → the dates on which those begin."""

from enum import StrEnum

import numpy as np

from metrics.base.arrays import Array, Floats

UNIT = "datetime64[us]"


class Part(StrEnum):
    YEAR = "year"
    HALF = "half"
    QUARTER = "quarter"
    MONTH = "month"
    PERIOD = "period"  # of four weeks
    WEEK = "week"
    DAY = "day"
    HOUR = "hour"


IN_A_YEAR = {Part.HALF: 2, Part.QUARTER: 4, Part.MONTH: 12, Part.PERIOD: 13, Part.WEEK: 53, Part.DAY: 366}


def with_century(years: Floats) -> Floats:
    """Two-digit years as one unbroken stretch, the nearest to 2000: 98, 99, 00, and also 65 to 75."""
    known = np.unique(years[~np.isnan(years)])
    if not len(known):
        return years
    first = known[np.diff(known, prepend=known[-1] - 100).argmax()]
    unbroken = first + (years - first) % 100
    return np.asarray(unbroken + (1900 if first + np.nanmax(unbroken) >= 100 else 2000))


def starts(years: Floats, numbers: Floats, part: Part) -> Array:
    """NaT where a year has no such part."""
    is_known = (years >= 1) & (years <= 9999) & (numbers >= (part != Part.WEEK)) & (numbers <= IN_A_YEAR[part])
    year, before = (years[is_known] - 1970).astype(np.int64).astype("datetime64[Y]"), numbers[is_known].astype(int) - 1
    found = np.full(len(years), "NaT", UNIT)
    if part == Part.WEEK:
        found[is_known] = _weeks(year, before)
    elif part in (Part.PERIOD, Part.DAY):
        found[is_known] = year.astype("datetime64[D]") + before * (28 if part == Part.PERIOD else 1)
    else:
        found[is_known] = year.astype("datetime64[M]") + before * (12 // IN_A_YEAR[part])
    return found


def on_day(months: Array, days: Floats) -> Array:
    """NaT where a month has no such day."""
    found = later(months, np.clip(days, 0, 32) - 1, "D")
    return np.where(found.astype("datetime64[M]") == months, found, np.array("NaT", UNIT))


def later(times: Array, count: Floats, unit: str) -> Array:
    return np.asarray(times + count.astype(f"timedelta64[{unit}]"))


def _weeks(years: Array, before: Array) -> Array:
    """ISO's Mondays. A week 0, or a 53rd that ISO lacks, would fall on another week: then they count from 1 January."""
    mondays = _first_monday(years) + 7 * before
    has_zero = bool((before < 0).any())
    if has_zero or (mondays >= _first_monday(years + 1)).any():
        return np.asarray(years.astype("datetime64[D]") + np.clip(7 * before + has_zero, 0, 364))
    return np.asarray(mondays)


def _first_monday(years: Array) -> Array:
    fourth = years.astype("datetime64[D]") + 3
    return np.asarray(fourth - (fourth.astype(np.int64) + 3) % 7)
