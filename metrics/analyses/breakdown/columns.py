"""Which columns are worth a breakdown, and the levels that each is cut into."""

import math
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from metrics.analyses.grouping import (
    Grouping,
    Part,
    by_period,
    by_value,
    each_value,
    group_by,
    period_labels,
    with_empty,
)
from metrics.analyses.segments.searchable import feature_columns, is_group
from metrics.base.arrays import Ints
from metrics.base.memo import memo
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.labels import sort_key
from metrics.intake.filters import is_numeric
from metrics.intake.joining.file_names import name_periods
from metrics.intake.joining.piling import names_files
from metrics.intake.predictions import Predictions
from metrics.intake.table import Column
from metrics.roles import Role

_MOST_VALUES = 50  # of text; the rest are one level
_FEW_VALUES = 24  # whole numbers and dates are levels up to this many,
_MOST_STEPS = 100  # and steps of time or stacked files up to this many
_A_QUARTER = np.timedelta64(84, "D")
_MIDNIGHT = re.compile(r"[ T]00:00(:00(\.0+)?)?(Z|[+-]\d\d:?\d\d)?$")
# A bare year or day is more often a feature, such as the year of a car.
_PERIODS = frozenset(["month", "quarter", "week", "period", "vintage", "yyyymm", "yearmonth", "mes", "monat", "mois"])
_STEPS = vocabulary.TIME | vocabulary.TIME_STEP | _PERIODS | {"horizon", "h", "lead"}
_MONTHS = {
    word: place for place, (short, more) in enumerate(vocabulary.MONTHS.items(), 1) for word in (short, *more.split())
}
_EARLIER = frozenset(["last", "previous", "prev", "prior", "baseline", "reference", "before", "old", "yesterday"])
_LATER = frozenset(["this", "current", "latest", "recent", "after", "new", "today"])
_BELOW, _ABOVE = r"^(<|≤|under|below|less than|up to)", r"^(>|≥|over|above|more than)|(\+|or more)$"
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?)\s*([km]\b)?")


def on_offer(data: Predictions) -> list[str]:
    """Every column, the likeliest first. The others are ids, the truth and the predictions."""
    return list(dict.fromkeys([*meaningful(data), *data.table.names]))


@memo
def meaningful(data: Predictions, only_few_values: bool = False) -> list[str]:
    """Columns that part the rows into levels of several rows: few named values, then periods, then measurements."""
    periods = period_columns(data)
    of_fits = data.columns(Role.FOLD, Role.REPEAT, Role.SPLIT)
    places = {}
    for column in feature_columns(data):
        cells = column.glance().cells if data.rows is None else column.take(data.rows[:: 1 + len(data) // 2000]).cells
        count, is_text = pc.count_distinct(cells).as_py(), not is_numeric(column)
        is_named = (is_text and not column.is_dated()) or is_group(column, data)
        if count < 2 or (is_named and count > len(cells) / 2):
            continue
        is_few = count <= _FEW_VALUES and column not in periods
        if is_few or not only_few_values:
            places[column.name] = (column in of_fits, not is_few, column not in periods[:1], is_named != is_few)
    return sorted(places, key=places.__getitem__)


@memo
def period_columns(data: Predictions) -> list[Column]:
    """Those that say when: stacked files that are named for periods, then the time, then other months and dates."""
    if not data.table.columns:
        return []
    features = data.columns(Role.FEATURE)
    files = [one for one in features if names_files(one) and _are_in_sequence(one)]
    time = data.table.find(data.time.name) if data.time else None
    return [*files, *([time] if time else []), *(one for one in features if not one.owner and _holds_periods(one))]


def period_names(data: Predictions) -> list[str]:
    return [column.name for column in period_columns(data)]


def _are_in_sequence(files: Column) -> bool:
    first, *others = labels = list(map(str, pc.unique(files.glance().cells).to_pylist()))
    stages = set(map(_stage, labels))
    return (len(stages) > 1 and 0 not in stages) or (bool(others) and all(name_periods(first, one) for one in others))


def _stage(file: str) -> int:
    """Below 0 for last_month or baseline, and above 0 for this_month or current."""
    words = set(names.words(file))
    return len(words & _LATER) - len(words & _EARLIER)


def _holds_periods(column: Column) -> bool:
    if not vocabulary.NOT_TIME.isdisjoint(column.words):
        return False
    is_named = bool(column.words) and column.words[-1] in _PERIODS and "per" not in column.words
    if not is_named:
        return names.has(column.words, vocabulary.TIME) and column.is_dated()
    if not is_numeric(column):  # a period may also be 'morning'
        examples = arrow.as_text(pc.unique(column.glance().cells).drop_null()[:3]).to_pylist()
        return any(re.search(r"\d", text) or names.has(names.words(text), frozenset(_MONTHS)) for text in examples)
    numbers = column.glance().numbers()  # a bare month counts the calendar's, but tenure_month does not
    return names.only(column.words, _PERIODS) or (numbers is not None and bool((numbers.values > 1900).any()))


def cut(column: Column, data: Predictions) -> Grouping:
    """Value by value where they are few, and else by period or in ranges."""
    are_steps = names_files(column) or names.has(column.words, _STEPS)
    own = column if data.rows is None else column.take(data.rows)
    if names_files(column) or not (column.is_dated() or is_numeric(column)) or is_group(column, data):
        return _in_natural_order(with_empty(by_value(own, _MOST_STEPS if are_steps else _MOST_VALUES)), column)
    most = _MOST_STEPS if are_steps and not column.is_dated() else _FEW_VALUES
    if pc.count_distinct(own.glance().cells).as_py() <= most:
        values = _each_date(own) if column.is_dated() else each_value(own)
        if values is not None and len(values.parts) <= most + 1:
            return values
    return _each_period(own) if column.is_dated() else group_by(own, most=_MOST_VALUES)


def cut_like(column: Column, rows: Ints, unit: str) -> Grouping | None:
    """These rows into periods of that unit, however many they span, or with no unit value by value."""
    own = column.take(rows)
    if unit:
        codes, periods = pd.DatetimeIndex(own.require_dates()).to_period(unit).factorize(sort=True)
        return Grouping(column.name, codes, [Part(one, ()) for one in period_labels(pd.PeriodIndex(periods), unit)], [])
    if column.is_dated() and not names_files(column):
        return _each_date(own)
    values = by_value(own, _MOST_STEPS) if names_files(column) else each_value(own)
    return values and _in_natural_order(values, column)


def _each_period(column: Column) -> Grouping:
    """By month as soon as there are three, since that is how results are reported."""
    dates = column.require_dates()
    first, last = np.fmin.reduce(dates), np.fmax.reduce(dates)
    found = by_period(column.name, dates, "MQY" if last - first >= _A_QUARTER else "DW")
    years = [int(str(day)[:4]) for day in (first, *found.edges)] + [int(str(last)[:4]) + 1] if found.parts else []
    if found.parts and years[-1] - years[0] > len(found.parts):  # too many years for a level each
        spans = [str(start) if end == start + 1 else f"{start} to {end - 1}" for start, end in pairwise(years)]
        found = replace(found, parts=[replace(part, label=span) for part, span in zip(found.parts, spans, strict=True)])
    return with_empty(found)


def _each_date(column: Column) -> Grouping:
    codes, distinct = pd.factorize(column.require_dates(), sort=True)
    moments = np.datetime_as_string(distinct, "auto").tolist()
    labels = moments
    if not pa.types.is_temporal(column.cells.type) or getattr(column.cells.type, "tz", None):  # not moved to UTC
        examples = np.empty(len(distinct) + 1, np.int64)
        examples[codes] = np.arange(len(codes))
        labels = [_MIDNIGHT.sub("", text.strip()) for text in column.written(examples[:-1])]
    exactly = np.datetime_as_string(distinct, "D" if all("T" not in one for one in moments) else None)
    parts = [Part(label, (f"{column.name}={moment}",)) for label, moment in zip(labels, exactly, strict=True)]
    return with_empty(Grouping(column.name, codes, parts, []))


def _in_natural_order(grouping: Grouping, column: Column) -> Grouping:
    """Week 9 before week 10, and March before April. What is no single value stays last."""
    if is_numeric(column):
        return grouping
    parts = grouping.parts
    count = sum(part.conditions == (f"{column.name}={part.label}",) for part in parts)
    words = [names.words(part.label) for part in parts[:count]]
    are_months = all(not _MONTHS.keys().isdisjoint(own) for own in words)

    are_bands = any(re.search(f"{_BELOW}|{_ABOVE}", part.label, re.IGNORECASE) for part in parts[:count])

    def key(code: int) -> tuple[object, ...]:
        label = parts[code].label
        month = next(_MONTHS[word] for word in words[code] if word in _MONTHS) if are_months else 0
        year = re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", label)
        first = _start_of(label) if are_bands else _stage(label) if names_files(column) else sort_key(label)[0]
        return first, year, month, re.sub(r"\d+", lambda digits: digits[0].zfill(20), label.casefold())

    order = [*sorted(range(count), key=key), *range(count, len(parts))]
    return replace(grouping, codes=np.argsort(order)[grouping.codes], parts=[parts[code] for code in order])


def _start_of(band: str) -> tuple[float, int]:
    """Where <10k, 10-25k or 50k+ stands. What has no number comes last."""
    band = band.casefold().replace(",", "")
    if not (amounts := _AMOUNT.findall(band)):
        return math.inf, 0
    (first, unit), (last, last_unit) = amounts[0], amounts[-1]
    unit = unit or (last_unit if float(first) < float(last) else "")
    sign = -1 if re.match(r"[^\w]*[-−]\d", band) else 1
    side = -1 if re.search(_BELOW, band) else int(bool(re.search(_ABOVE, band)))
    return sign * float(first) * {"": 1, "k": 1e3, "m": 1e6}[unit], side
