"""A time that is spread over several columns, such as year and week, as one more column."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pyarrow as pa

from metrics.base.arrays import Array, Floats
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.calendar import IN_A_YEAR, Part, later, on_day, starts, with_century
from metrics.intake.cells.dates import MONTH_NUMBERS
from metrics.intake.cells.spellings import MISSING
from metrics.intake.recipe import Method, Recipe
from metrics.intake.table import Column, Table
from metrics.settings import Settings

Parts = dict[Part, Column]

_JOINER = " + "
_FINEST_FIRST = (
    (Part.MONTH, Part.DAY, Part.HOUR),
    (Part.MONTH, Part.DAY),
    *((part,) for part in (Part.WEEK, Part.MONTH, Part.PERIOD, Part.QUARTER, Part.HALF, Part.DAY)),
)
_NUMBERED = re.compile(r"[a-z]{0,9}[-. ]?(\d{1,4})(?:\.0+|q|st|nd|rd|th)?")  # 7, Q3, W05, FY2024
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::00)?")
_BESIDE_CLOCK = frozenset(["of", "day", "ending"])
_MOST_SPELLINGS = 2_000


def find_joined_time(columns: Iterable[Column]) -> tuple[Column, list[Column]] | None:
    """The time and its parts. Their names must agree in all else: year_built and month_sold are no date."""
    named = [(column, part) for column in columns if (part := names.calendar_part(column.words))]
    for year in (column for column, part in named if part == Part.YEAR):
        own = {part: column for column, part in reversed(named) if _belongs(column, part, year)}
        for finer in _FINEST_FIRST:
            parts = {Part.YEAR: year} | {part: own[part] for part in finer if part in own}
            if len(parts) > len(finer) and (time := from_parts(parts, _JOINER.join(c.name for c in parts.values()))):
                return time, list(parts.values())
    return None


def with_time_of_day(date: Column, columns: Iterable[Column]) -> tuple[Column, list[Column]] | None:
    """Whole days beside a column of hours, or of times such as 13:30."""
    clock = next((c for c in columns if c is not date and names.only(c.words, vocabulary.CLOCK, _BESIDE_CLOCK)), None)
    time = clock and at_time_of_day(date, clock)
    return (time, [date, clock]) if time and clock else None


def at_time_of_day(date: Column, clock: Column) -> Column | None:
    if (hours := _numbers(clock)) is None or not 0 < np.nanmax(hours) <= 24:
        return None
    days = date.dates()
    if days is None or days.in_doubt is not None or (days.values > days.values.astype("datetime64[D]")).any():
        return None
    recipe = Recipe(Method.TIME_OF_DAY, (date.name, clock.name))
    return _as_column(_at_hour(days.values, hours), date, _JOINER.join(recipe.columns), recipe)


def with_named_time(table: Table, settings: Settings) -> Table:
    """The table with the joined time that an option names, as 'year + week' or 'year,week'."""
    for name in filter(None, [settings.time, *dict(settings.role_of or ())]):
        columns = [table.find(one.strip()) for one in re.split("[+,]", name)]
        if len(columns) > 1 and all(columns) and not table.find(name):
            year, *finer = filter(None, columns)
            by_place = _FINEST_FIRST[0] if len(finer) > 1 else (names.calendar_part(finer[0].words) or Part.PERIOD,)
            if year.is_dated():
                time = (found := with_time_of_day(year, finer)) and replace(found[0], name=name)
            else:
                time = from_parts({Part.YEAR: year} | dict(zip(by_place, finer, strict=False)), name)
            if time is None or len(finer) > len(by_place):
                raise year.error(
                    "and the others do not make a time. Give a year and its week, month or quarter; "
                    "a year, month and day; or a date and its hour.",
                    "time",
                )
            table = table.with_column(time)
    return table


def _belongs(column: Column, part: Part, year: Column) -> bool:
    """A fiscal year's weeks and periods count from its start, but a month beside it may be the calendar's."""
    own, years = (set(one.words) - vocabulary.BESIDE_CALENDAR_PART for one in (column, year))
    if part == Part.MONTH and years & vocabulary.FISCAL:
        return own == years and column.glance().numbers() is not None
    return own - vocabulary.FISCAL == years - vocabulary.FISCAL


def from_parts(parts: Parts, name: str) -> Column | None:
    numbers = {part: found for part, column in parts.items() if (found := _numbers(column)) is not None}
    times = _times(numbers) if len(numbers) == len(parts) else None
    if times is None:
        return None
    is_filled = ~np.isnan(sum(numbers.values()))
    if np.count_nonzero(np.isnan(times) & is_filled) > 0.01 * np.count_nonzero(is_filled):
        return None
    recipe = Recipe(Method.CALENDAR, tuple(column.name for column in parts.values()), tuple(map(str, parts)))
    return _as_column(times, parts[Part.YEAR], name, recipe)


def _as_column(times: Array, like: Column, name: str, recipe: Recipe) -> Column:
    cells = pa.array(times, from_pandas=True)
    if times.dtype.kind == "M":
        cells = cells.cast(pa.timestamp("s") if (times > times.astype("datetime64[D]")).any() else pa.date32())
    return replace(like, name=name, header="period", cells=cells, preset=None, recipe=recipe)


def _at_hour(days: Array, hours: Floats) -> Array:
    return later(days, np.round(3600 * hours), "s")


def _times(numbers: dict[Part, Floats]) -> Array | None:
    (_, years), (part, within), *_ = numbers.items()
    most = np.nanmax(within)
    if np.nanmin(years) <= 1 and np.nanmax(years) < 50:  # years 1, 2, 3 of a study have no dates
        return (years - np.nanmin(years)) * most + within if part in (Part.WEEK, Part.PERIOD) else None
    if part == Part.PERIOD:
        part = next((one for one, count in IN_A_YEAR.items() if most <= count), Part.DAY)
    if part not in IN_A_YEAR or most > IN_A_YEAR[part] or (Part.DAY in numbers and part == Part.DAY and most <= 31):
        return None  # a running count, or the day of some month
    times = starts(with_century(years) if np.nanmax(years) < 100 else years, within, part)
    if part == Part.MONTH and Part.DAY in numbers:
        times = on_day(times, numbers[Part.DAY])
    if Part.HOUR in numbers:
        return _at_hour(times, numbers[Part.HOUR]) if np.nanmax(numbers[Part.HOUR]) <= 24 else None
    return times


def _numbers(column: Column) -> Floats | None:
    """None unless nearly every filled cell is a number, perhaps with a letter, a month's name, or 13:30."""
    codes, distinct = arrow.encoded(column.cells)
    if len(distinct) > _MOST_SPELLINGS:
        return None
    texts = arrow.as_text(distinct)
    numbers = np.array([*map(_number, texts.to_pylist()), np.nan])[codes]
    filled = np.count_nonzero(np.append(~arrow.matches(texts, MISSING), False)[codes])
    return numbers if np.count_nonzero(~np.isnan(numbers)) >= max(1, 0.99 * filled) else None


def _number(text: str) -> float:
    text = names.without_accents(text).strip().lower()
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1]) + int(clock[2]) / 60
    return float(found[1]) if (found := _NUMBERED.fullmatch(text)) else MONTH_NUMBERS.get(text.rstrip("."), np.nan)
