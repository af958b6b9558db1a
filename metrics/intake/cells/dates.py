"""Dates in their common spellings."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from metrics.arrays import Array, read_only
from metrics.intake import vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.numbers import MISSING
from metrics.intake.names import without_accents

MOSTLY = 0.8

_UNIT = "datetime64[us]"
_CLOCK = r"(?:[ T,]+\d{1,2}:\d\d.*)?"
_YEAR_LAST = rf"\d{{1,2}}[-/.] ?\d{{1,2}}[-/.] ?(?:\d{{4}}|\d\d){_CLOCK}"
_MONTH = {name: short for short, names in vocabulary.MONTHS.items() for name in [short, *names.split()]}
_SHAPES = "|".join(
    [
        _YEAR_LAST,
        rf"\d{{4}}[-/.]\d{{1,2}}[-/.]\d{{1,2}}{_CLOCK}",
        r"\d{4}[-/]\d\d|\d{1,2}/\d{4}|\d{4}[- ]?q[1-4]|q[1-4][- ]?\d{4}|\d{4}-?w\d\d",
        rf"(?:\pL+,? )?(?:\d{{1,2}}(?:st|nd|rd|th|er|\.)?[-/ ]?(?:de )?)?(?:{'|'.join(_MONTH)})\.?[-/ ]?"
        rf"(?:de |\d{{1,2}}(?:st|nd|rd|th)?,? )?(?:\d{{4}}|\d\d){_CLOCK}",
    ]
)


@dataclass(frozen=True, eq=False)
class Dates:
    values: Array  # datetime64; NaT where a cell is not a date
    in_doubt: int | None = None  # a row that reads two ways, where the two give different orders
    assumed: str | None = None  # the reading that was taken, where both give the same order

    def __post_init__(self) -> None:
        read_only(self.values)


def looks_like_dates(cells: Cells) -> bool:
    if not arrow.is_text(cells):
        return bool(pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type))
    sample = _simplified(arrow.sample(cells))
    filled = ~arrow.matches(sample, MISSING)
    return bool(filled.any() and arrow.matches(sample, _SHAPES)[filled].mean() >= MOSTLY)


def read_dates(cells: Cells, day_first: bool | None) -> Dates | None:
    if not looks_like_dates(cells):
        return None
    codes, distinct = arrow.encoded(cells)
    try:
        found = Dates(np.asarray(distinct.cast(pa.timestamp("us"), safe=False)).astype(_UNIT))
    except pa.ArrowInvalid:  # not ISO 8601
        found = _read_spelled(_simplified(distinct), day_first)
    in_doubt = None if found.in_doubt is None else int((codes == found.in_doubt).argmax())
    return Dates(np.append(found.values, np.datetime64("NaT"))[codes], in_doubt, found.assumed)


def _simplified(cells: Cells) -> Cells:
    return pc.replace_substring_regex(pc.utf8_normalize(pc.utf8_trim_whitespace(cells), "NFKD"), r"\pM", "")


def _read_spelled(distinct: Cells, day_first: bool | None) -> Dates:
    text = pd.Series(distinct.to_pylist(), dtype="str").where(arrow.matches(distinct, _SHAPES))
    year_last = arrow.matches(distinct, _YEAR_LAST)
    others = _parsed(text.where(~year_last).map(_in_english, na_action="ignore"), "mixed")
    parts = text.where(year_last).str.extract(r"(\d+)\D+(\d+)\D+(\d+)[ T,]*(.*)")
    year = parts[2].where(parts[2].str.len() == 4, np.where(parts[2] < "69", "20", "19") + parts[2])
    by_day, by_month = (
        np.where(year_last, _parsed((year + "-" + month + "-" + day + " " + parts[3]).str.strip(), "mixed"), others)
        for day, month in (
            (parts[0], parts[1].where(_is_month(parts[1]))),
            (parts[1], parts[0].where(_is_month(parts[0]))),
        )
    )
    unread_by_day, unread_by_month = np.isnat(by_day).sum(), np.isnat(by_month).sum()
    differing = (by_day != by_month) & ~np.isnat(by_day)
    if unread_by_day != unread_by_month or not differing.any():
        return Dates(by_day if unread_by_day <= unread_by_month else by_month)
    if day_first is not None:
        return Dates(by_day if day_first else by_month)
    if text[year_last].str.match(r"\d+\.").all():  # 03.04.2026 is day first wherever it is written
        return Dates(by_day)
    if not np.array_equal(np.argsort(by_day, kind="stable"), np.argsort(by_month, kind="stable")):
        return Dates(by_day, in_doubt=int(differing.argmax()))
    if _unevenness(by_day) <= _unevenness(by_month):
        return Dates(by_day, assumed="day first")
    return Dates(by_month, assumed="month first")


def _is_month(digits: pd.Series) -> pd.Series:
    return pd.to_numeric(digits) <= 12


def _parsed(text: pd.Series, layout: str) -> Array:
    return pd.to_datetime(text, format=layout, errors="coerce", utc=True).dt.tz_localize(None).to_numpy(_UNIT)


def _in_english(text: str) -> str:
    text = without_accents(text).lower()
    if week := re.fullmatch(r"(\d{4})-?w(\d\d)", text):
        return str(pd.to_datetime(f"{week[1]} {week[2]} 1", format="%G %V %u", errors="coerce"))
    text = re.sub(r"^q(\d)[- ]?(\d{4})$|^(\d{4})[- ]?q(\d)$", r"\2\3Q\1\4", text)
    text = re.sub(r"[a-z]+\.?", lambda word: _MONTH.get(word[0].rstrip("."), word[0]), re.sub(r"\bde ", "", text))
    return re.sub(r"^([a-z]{3})[-/ ](\d\d)$", r"\1 20\2", text)  # Excel's Jan-26 is a month, not a day


def _unevenness(dates: Array) -> float:
    gaps = np.diff(np.unique(dates[~np.isnat(dates)])).astype(np.float64)
    return float(gaps.std() / gaps.mean()) if len(gaps) else 0.0
