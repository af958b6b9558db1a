"""Dates in their common spellings."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Array, Ints, read_only
from metrics.intake import vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.spellings import MISSING

MOSTLY = 0.8  # the share of dates that makes a column dated

_UNIT = "datetime64[us]"
_MONTH = {name: short for short, names in vocabulary.MONTHS.items() for name in [short, *names.split()]}
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:\d{4}|\d\d)"
_YEAR_LAST = rf"(\d{{1,2}})[-/.] ?(\d{{1,2}})[-/.] ?({_YEAR})"
_YEAR_FIRST = r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}"
_PERIOD = r"\d{4}[-/m]\d\d|\d{1,2}/\d{4}|\d{4}[- ]?q[1-4]|q[1-4][- ]?\d{4}|\d{4}[- ]?w\d\d"
_WEEKDAY = r"\pL+\.?,? "
_NAMED_MONTH = (
    rf"(?:{_WEEKDAY})?(?:{_ORDINAL}[-/ ]?(?:de )?)?(?:{'|'.join(_MONTH)})\.?[-/ ]?(?:de |{_ORDINAL},? )?{_YEAR}"
)
_DAY = "|".join([_YEAR_LAST, _YEAR_FIRST, _PERIOD, _NAMED_MONTH])
_CLOCK = r"[ T,]+\d{1,2}:\d\d.*"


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
    sample = _simplified(arrow.sample(cells))
    filled = ~arrow.matches(sample, MISSING)
    return bool(filled.any() and arrow.matches(sample, f"(?:{_DAY})(?:{_CLOCK})?")[filled].mean() >= MOSTLY)


def read_dates(cells: Cells, day_first: bool | None) -> Dates:
    try:
        _as_iso(cells[:100])  # a cast goes on to the last cell before it fails
        return Dates(_as_iso(cells))
    except pa.ArrowInvalid:
        codes, distinct = arrow.encoded(cells)
        return _read_spelled(distinct, day_first).repeated(codes)


def _as_iso(cells: Cells) -> Array:
    return np.asarray(cells.cast(pa.timestamp("us"), safe=False)).astype(_UNIT, copy=False)


def _read_spelled(cells: Cells, day_first: bool | None) -> Dates:
    """Days and times of day are parsed apart, since a million timestamps have few of either."""
    parts = pc.extract_regex(cells, f"(?s)^(?P<day>.*?)(?P<clock>{_CLOCK})?$")
    day_codes, days = arrow.encoded(parts.field("day"))
    clock_codes, clocks = arrow.encoded(parts.field("clock"))
    dates = _read_days(_simplified(days), day_first).repeated(day_codes)
    any_day = "2000-01-01"
    times = _parsed([f"{any_day} {clock.lstrip(' T,')}" for clock in _simplified(clocks).to_pylist()])
    return Dates(dates.values + (times - np.datetime64(any_day))[clock_codes], dates.in_doubt, dates.assumed)


def _read_days(days: Cells, day_first: bool | None) -> Dates:
    texts = pc.if_else(arrow.matches(days, _DAY), days, "").to_pylist()
    by_day, by_month = (_parsed([_in_english(text, order) for text in texts]) for order in (True, False))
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


def _in_english(text: str, day_first: bool) -> str:
    """A spelling that pandas can read one way only."""
    text = text.lower()
    if digits := re.fullmatch(_YEAR_LAST, text):
        first, second, year = digits.groups()
        day, month = (first, second) if day_first else (second, first)
        if len(year) == 2:
            year = f"20{year}" if year < "69" else f"19{year}"
        return f"{year}-{month:0>2}-{day:0>2}" if int(month) <= 12 else ""
    if week := re.fullmatch(r"(\d{4})[- ]?w(\d\d)", text):
        return str(pd.to_datetime(f"{week[1]} {week[2]} 1", format="%G %V %u", errors="coerce"))
    if (quarter := re.search(r"q([1-4])", text)) and (year := re.search(r"\d{4}", text.replace(quarter[0], ""))):
        return f"{year[0]}-{3 * int(quarter[1]) - 2:02}"
    if re.fullmatch(_PERIOD, text):
        return text.replace("m", "-")
    # Of the words only the month matters: not a weekday, an ordinal's ending or the Spanish 'de'.
    text = re.sub(r"([a-z]+)\.?", lambda word: f" {_MONTH.get(word[1], '')} ", text)
    return re.sub(r"^([a-z]{3})[-/ ]+(\d\d)$", r"\1 20\2", text.strip(", "))  # Excel's Jan-26 is a month, not a day


def _parsed(texts: list[str]) -> Array:
    return pd.to_datetime(texts, format="mixed", errors="coerce", utc=True).tz_localize(None).to_numpy(_UNIT)


def _unevenness(dates: Array) -> float:
    gaps = np.diff(np.unique(dates[~np.isnat(dates)])).astype(np.float64)
    return float(gaps.std() / gaps.mean()) if len(gaps) else 0.0
