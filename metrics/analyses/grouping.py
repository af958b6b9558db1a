"""A column cut into a few readable parts, each with the filter that selects it."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from metrics.base.arrays import Array, Floats, Ints, evenly_spaced, largest
from metrics.base.text import exact
from metrics.intake.filters import categories, holds_long_codes, is_numeric
from metrics.intake.table import Column

MOST_CATEGORIES = 20
MOST_VALUES = 1_000
_MOST_PERIODS = 24
_RANGES = 5
_FEW_NUMBERS = 8
_PERIODS = {"D": "%d %b %Y", "W": "week of %d %b %Y", "M": "%b %Y", "Q": "%Y Q%q", "Y": "%Y"}


@dataclass(frozen=True)
class Part:
    label: str
    conditions: tuple[str, ...]  # none for 'all others', which no filter selects


@dataclass(frozen=True, eq=False)
class Grouping:
    column: str
    codes: Ints  # into `parts`
    parts: list[Part]
    edges: list[str]  # between the leading parts, where those are ranges in order
    is_dated: bool = False
    unit: str = ""  # of the periods that dates were cut into

    def run(self, first: int, last: int) -> Part:
        """Neighbouring ranges as one."""
        if first == last:
            return self.parts[first]
        return _range(self.column, self.edges, first, last, self.is_dated)


def group_by(
    column: Column, rows: Ints | None = None, are_names: bool = False, most: int = MOST_CATEGORIES
) -> Grouping:
    """Numbers in ranges of about a fifth each, dates by period, text by value, and empty cells as their own part.

    Numbers that `are_names`, as those of stores are, have no order, and so go by value.
    """
    column = column if rows is None else column.take(rows)
    if column.is_dated():
        return with_empty(by_period(column.name, column.require_dates()))
    if _holds_numbers(column) and not are_names:
        return with_empty(_by_number(column.name, column.require_numbers()))
    return with_empty(by_value(column, most))


def each_value(column: Column, rows: Ints | None = None, are_names: bool = False) -> Grouping | None:
    """Text and whole numbers value by value, which ranges and 'all others' hide. None for dates and measurements."""
    column = column if rows is None else column.take(rows)
    if column.is_dated():
        return None
    if _holds_numbers(column) and not are_names:
        values = column.require_numbers()
        if (np.floor(values) < values).any() or len(pd.unique(values)) > MOST_VALUES:
            return None
    return with_empty(by_value(column, MOST_VALUES))


def _holds_numbers(column: Column) -> bool:
    return is_numeric(column) and column.numbers() is not None and not holds_long_codes(column)


def with_empty(found: Grouping) -> Grouping:
    if found.codes.min() >= 0:
        return found
    codes = np.where(found.codes < 0, len(found.parts), found.codes)
    return replace(found, codes=codes, parts=[*found.parts, Part("empty", (f"{found.column}=",))])


def by_value(column: Column, most: int) -> Grouping:
    """The commonest values in order, and then all the others as one part."""
    are_numbers = _holds_numbers(column)
    if are_numbers:
        codes, numbers = pd.factorize(column.require_numbers())
        distinct = pa.array(numbers)
    else:
        codes, distinct = categories(column)
    commonest = largest(np.bincount(codes + 1, minlength=len(distinct) + 1)[1:], most)
    kept = sorted(zip(distinct.take(commonest).to_pylist(), commonest.tolist(), strict=True))
    written = [exact(value) if are_numbers else value for value, _ in kept]
    parts = [Part(text, (f"{column.name}={text}",)) for text in written]
    if len(distinct) > len(kept):
        parts.append(Part(f"{len(distinct) - len(kept):,} others", ()))
    places = np.append(np.full(len(distinct), len(kept)), -1)
    places[[code for _, code in kept]] = np.arange(len(kept))
    return Grouping(column.name, places[codes], parts, [])


def _by_number(name: str, values: Floats) -> Grouping:
    ordered = np.sort(values)
    ordered = ordered[: np.searchsorted(ordered, np.nan)]
    distinct = ordered[np.diff(ordered, prepend=-np.inf) > 0]
    if len(distinct) <= _FEW_NUMBERS:
        parts = [Part(text, (f"{name}={text}",)) for text in map(exact, distinct)]
        return Grouping(name, np.where(np.isnan(values), -1, np.searchsorted(distinct, values)), parts, [])
    cuts = {_readable_cut(ordered, distinct, step / _RANGES) for step in range(1, _RANGES)}
    by_rows_below = {int(np.searchsorted(ordered, cut)): cut for cut in sorted(cuts)}
    edges = [cut for below, cut in by_rows_below.items() if 0 < below < len(ordered)]
    return _ranges(name, values, np.array(edges), list(map(exact, edges)))


def _readable_cut(ordered: Floats, distinct: Floats, share: float) -> float:
    """The roundest number that has about this share of the values below it."""
    low, middle, high = (float(ordered[int((share + shift) * len(ordered))]) for shift in (-0.04, 0, 0.04))
    if low == high:  # one value fills this stretch; at the bottom, the cut goes just above it
        return float(distinct[1]) if low == distinct[0] else low
    coarsest = -math.ceil(math.log10(max(abs(low), abs(high))))
    rounded = (round(middle * half, decimals) / half for decimals in range(coarsest, coarsest + 16) for half in (1, 2))
    return next((cut for cut in rounded if low < cut <= high), high)


def by_period(name: str, dates: Array, units: str = "DWMQY") -> Grouping:
    """By the first of these units that gives few enough periods."""
    known = dates[~np.isnat(dates)]
    if not len(known):
        return Grouping(name, np.full(len(dates), -1), [], [])
    span = pd.Timestamp(known.min()), pd.Timestamp(known.max())
    unit = next((u for u in units if span[1].to_period(u).ordinal - span[0].to_period(u).ordinal < _MOST_PERIODS), "Y")
    periods = pd.period_range(*span, freq=unit)
    starts = periods[evenly_spaced(len(periods), _MOST_PERIODS)].start_time
    found = _ranges(name, dates, starts[1:].to_numpy(dates.dtype), list(starts[1:].strftime("%Y-%m-%d")), is_dated=True)
    if len(starts) == len(periods):
        labels = period_labels(periods, unit)
        found.parts[:] = [Part(label, part.conditions) for label, part in zip(labels, found.parts, strict=True)]
    return replace(found, unit=unit)


def period_labels(periods: pd.PeriodIndex, unit: str) -> list[str]:
    return list((periods.start_time if unit == "W" else periods).strftime(_PERIODS[unit]))


def _ranges(name: str, values: Array, edges: Array, written: list[str], is_dated: bool = False) -> Grouping:
    codes = np.where(np.isnan(values), -1, np.searchsorted(edges, values, "right"))
    parts = [_range(name, written, part, part, is_dated) for part in range(len(edges) + 1)]
    return Grouping(name, codes, parts, written, is_dated)


def _range(name: str, edges: list[str], first: int, last: int, is_dated: bool) -> Part:
    low, high = edges[first - 1] if first else None, edges[last] if last < len(edges) else None
    conditions = tuple(f"{name}{sign}{edge}" for sign, edge in ((">=", low), ("<", high)) if edge is not None)
    below, onwards = ("before", "or later") if is_dated else ("under", "or more")
    if low is None:
        return Part(f"{below} {high}", conditions) if high else Part("any", (f"{name}!=",))
    return Part(f"{low} to {below} {high}" if high else f"{low} {onwards}", conditions)
