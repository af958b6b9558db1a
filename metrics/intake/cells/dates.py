"""Dates in their common spellings."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Array, Ints, Mask, read_only
from metrics.intake import vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.calendar import UNIT, Part, starts, with_century
from metrics.intake.cells.spellings import MISSING

MOSTLY = 0.8  # the share of dates that makes a column dated

_SLIPS = 0.05  # the share of months that may be mistyped, as 2024-13 is, before all are taken for weeks

MONTH_NUMBERS = {
    name: number
    for number, (short, names) in enumerate(vocabulary.MONTHS.items(), 1)
    for name in [short, *names.split()]
}

MONTH = rf"(?:{'|'.join(MONTH_NUMBERS)})\.?"
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:\d{4}|\d\d)"
_RECENT = r"(?:19|20)\d\d"  # for spellings that a code could have too
_YEAR_LAST = rf"(\d{{1,2}})[-/.] ?(\d{{1,2}})[-/.] ?({_YEAR})"
_YEAR_FIRST = r"(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})日?(?:/\d{4}-\d\d-\d\d)?"  # pandas writes a week as two days
_NUMBERED = rf"\d{{4}}[-/]\d\d|{_RECENT}[-/_]\d\d?"  # a month or a week
_LETTERS = {Part.HALF: "h", Part.QUARTER: "q|qtr|t", Part.MONTH: "m", Part.WEEK: "w|wk|week|kw|cw"}
# Each has a year of four digits and the part's number, in either order.
_PERIODS = {
    part: rf"(?:fy ?)?{_RECENT}[-/_ ]?(?:{letters})[- ]?\d\d?|(?:{letters}) ?\d\d?(?:[-/_ ']|,? )(?:fy ?)?{_RECENT}"
    for part, letters in _LETTERS.items()
}
_PERIODS[Part.QUARTER] += (
    r"|\d{4}[- ]?q[1-4]|q[1-4]\d{4}|[1-4]q[- ]?\d{4}|q[1-4](?:[- ']| '| ?fy)\d{4}|fy\d{4}[- ]?q[1-4]"
)
_PERIODS[Part.MONTH] += r"|\d{4}m\d\d|\d{1,2}/\d{4}|\d{4}年\d\d?月"
_SHORT_QUARTER = r"q[1-4](?:[- ']| '| ?fy)\d\d|[1-4]q\d\d|fy\d\d[- ]?q[1-4]"
_WEEKDAY = r"\pL+\.?,? "
_NAMED_MONTH = (
    rf"(?:{_WEEKDAY})?(?:{_ORDINAL}[-/ ]?(?:de )?)?{MONTH},?[-/ ]?(?:de |'|{_ORDINAL}(?:,? |[-/]))?{_YEAR}"
    rf"|\d{{4}}[-/ ]?{MONTH}(?:[-/ ]\d\d?)?"
)
_DAY = "|".join([_YEAR_LAST, _YEAR_FIRST, _NUMBERED, *_PERIODS.values(), _SHORT_QUARTER, _NAMED_MONTH])
_CLOCK = r"[ T,:_]+\d{1,2}:\d\d.*"
_YEAR_AFTER_CLOCK = r"^(\pL{3} \pL{3}) +(\d\d?)( \d\d:\d\d:\d\d(?: \S+)?) (\d{4})$"  # as Unix and Java print it
_SHORT_YEAR = re.compile(r"^(?!.*\d{4})(?:fy)?(?:(?<=fy)|.*\D)(\d\d)(?:[- ]?q[1-4])?$")


@dataclass(frozen=True, eq=False)
class Dates:
    values: Array  # datetime64; NaT where a cell is not a date
    in_doubt: int | None = None  # a row that reads two ways, where the two give different orders
    assumed: str | None = None  # the reading that was taken, where both give the same order

    def __post_init__(self) -> None:
        read_only(self.values)

    def repeated(self, codes: Ints) -> "Dates":
        """From the dates of the distinct cells to those of all cells."""
        in_doubt = None if self.in_doubt is None else int((codes == self.in_doubt).argmax())
        return Dates(np.append(self.values, np.datetime64("NaT"))[codes], in_doubt, self.assumed)


def looks_like_dates(cells: Cells) -> bool:
    if not arrow.is_text(cells):
        return bool(pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type))
    sample = _simplified(_clock_last(arrow.sample(cells)))
    filled = ~arrow.matches(sample, MISSING)
    return bool(filled.any() and are_dates(sample)[filled].mean() >= MOSTLY)


def are_dates(texts: Cells) -> Mask:
    return arrow.matches(texts, f"(?:{_DAY})(?:{_CLOCK})?")


def read_dates(cells: Cells, day_first: bool | None, named: Part | None = None) -> Dates:
    """`named` is the part of a year that the column's name speaks of."""
    try:
        _as_iso(cells[:100])  # a cast goes on to the last cell before it fails
        return Dates(_as_iso(cells))
    except pa.ArrowInvalid:
        codes, distinct = arrow.encoded(cells)
        return _read_spelled(_clock_last(distinct), day_first, named).repeated(codes)


def _as_iso(cells: Cells) -> Array:
    return np.asarray(cells.cast(pa.timestamp("us"), safe=False)).astype(UNIT, copy=False)


def _clock_last(cells: Cells) -> Cells:
    has_clock = arrow.contains(cells, ":").any()  # the pattern is slow to compile
    return pc.replace_substring_regex(cells, _YEAR_AFTER_CLOCK, r"\1 \2 \4\3") if has_clock else cells


def _read_spelled(cells: Cells, day_first: bool | None, named: Part | None) -> Dates:
    """Days and times of day are parsed apart, since a million timestamps have few of either."""
    parts = pc.extract_regex(cells, f"(?s)^(?P<day>.*?)(?P<clock>{_CLOCK})?$")
    day_codes, days = arrow.encoded(parts.field("day"))
    clock_codes, clocks = arrow.encoded(parts.field("clock"))
    dates = _read_days(_simplified(days), day_first, named).repeated(day_codes)
    any_day = "2000-01-01"
    times = _parsed([f"{any_day} {_with_offset(clock)}" for clock in _simplified(clocks).to_pylist()])
    return Dates(dates.values + (times - np.datetime64(any_day))[clock_codes], dates.in_doubt, dates.assumed)


def _with_offset(clock: str) -> str:
    """A zone's name becomes its offset, unless one is written. An unknown zone is left as local time."""
    found = re.match(r"[ T,:_]*([\d:.]+(?: ?[ap]\.?m\b\.?)?) ?([a-z]*) ?([-+]\d[\d:]*)?", clock, re.IGNORECASE)
    if found is None:
        return clock
    minutes = round(60 * vocabulary.ZONES.get(found[2].upper(), 0))
    offset = f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"
    return f"{found[1]} {found[3] or offset}"


def _read_days(days: Cells, day_first: bool | None, named: Part | None) -> Dates:
    texts = _with_centuries(pc.utf8_lower(pc.if_else(arrow.matches(days, _DAY), days, "")).to_pylist())
    periods = _read_periods(texts, named)
    texts = [text if is_day else "" for text, is_day in zip(texts, np.isnat(periods), strict=True)]
    by_day, by_month = (
        np.where(np.isnat(periods), _parsed([_in_english(text, order) for text in texts]), periods)
        for order in (True, False)
    )
    unread_by_day, unread_by_month = np.isnat(by_day).sum(), np.isnat(by_month).sum()
    differing = (by_day != by_month) & ~np.isnat(by_day)
    if unread_by_day != unread_by_month or not differing.any():
        return Dates(by_day if unread_by_day <= unread_by_month else by_month)
    if day_first is not None:
        return Dates(by_day if day_first else by_month)
    if arrow.matches(days, r"\d+\..*")[differing].all():  # 03.04.2026 is day first wherever it is written
        return Dates(by_day)
    if not np.array_equal(np.argsort(by_day, kind="stable"), np.argsort(by_month, kind="stable")):
        return Dates(by_day, in_doubt=int(differing.argmax()))
    if _unevenness(by_day) <= _unevenness(by_month):
        return Dates(by_day, assumed="day first")
    return Dates(by_month, assumed="month first")


def _simplified(cells: Cells) -> Cells:
    return pc.replace_substring_regex(pc.utf8_normalize(pc.utf8_trim_whitespace(cells), "NFKD"), r"\pM", "")


def _with_centuries(texts: list[str]) -> list[str]:
    short = [_SHORT_YEAR.match(text) for text in texts]
    years = with_century(np.array([float(found[1]) if found else np.nan for found in short]))
    return [
        f"{text[: found.start(1)]}{year:.0f}{text[found.end(1) :]}" if found else text
        for text, found, year in zip(texts, short, years, strict=True)
    ]


def _read_periods(texts: list[str], named: Part | None) -> Array:
    """Halves, quarters, months and weeks by their numbers; NaT for other texts."""
    cells, found = pa.array(texts, pa.string()), np.full(len(texts), "NaT", UNIT)
    for part, pattern in (*_PERIODS.items(), (None, _NUMBERED)):
        if len(rows := np.flatnonzero(arrow.matches(cells, pattern))):
            years, numbers = np.array([_year_and_number(texts[row]) for row in rows], float).T
            if part is None and len(set(years)) > 1 and (numbers == (years + 1) % 100).all():  # seasons: 2023/24
                numbers = np.ones(len(rows))
            is_weekly = named == Part.WEEK or (named != Part.MONTH and np.mean(numbers > 12) > _SLIPS)
            found[rows] = starts(years, numbers, part or (Part.WEEK if is_weekly else Part.MONTH))
    return found


def _year_and_number(text: str) -> tuple[str, str]:
    year = re.findall(r"\d{4}(?!\d)", text)[0]
    return year, re.findall(r"\d+", "".join(text.rsplit(year, 1)))[0]


def _in_english(text: str, day_first: bool) -> str:
    """A spelling that pandas can read one way only."""
    if digits := re.fullmatch(_YEAR_LAST, text):
        first, second, year = digits.groups()
        day, month = (first, second) if day_first else (second, first)
        return f"{year}-{month:0>2}-{day:0>2}" if int(month) <= 12 else ""
    if digits := re.fullmatch(_YEAR_FIRST, text):
        return "{}-{:0>2}-{:0>2}".format(*digits.groups())
    # Of the words only the month matters: not a weekday, an ordinal's ending or the Spanish 'de'.
    months = [MONTH_NUMBERS[word] for word in re.findall("[a-z]+", text) if word in MONTH_NUMBERS]
    year, day, *_ = *sorted(re.findall(r"\d+", text), key=len, reverse=True), "1", "1"
    if len(year) > 4:  # Jan012024
        year, day = year[-4:], year[:-4]
    return f"{year}-{months[-1]:02}-{day:0>2}" if months else ""


def _parsed(texts: list[str]) -> Array:
    return pd.to_datetime(texts, format="mixed", errors="coerce", utc=True).tz_localize(None).to_numpy(UNIT)


def _unevenness(dates: Array) -> float:
    """The firsts of six months are likelier than the first six days of January."""
    known = np.unique(dates[~np.isnat(dates)])
    if (known == known.astype("datetime64[M]")).all():
        return -1.0
    gaps = np.diff(known).astype(np.float64)
    return float(gaps.std() / gaps.mean()) if len(gaps) else 0.0
