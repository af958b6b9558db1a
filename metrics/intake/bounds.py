"""Columns that give a prediction interval around a model's predictions."""

import re
from dataclasses import dataclass

from metrics.intake import names, vocabulary
from metrics.intake.table import Column, Table

_QUANTILE = re.compile(r"(?:^|[^a-z])(?:q|p|quantile|percentile)[ _-]?(\d*\.?\d+)$|^(0\.\d+)$", re.IGNORECASE)


@dataclass(frozen=True)
class Bounds:
    lower: Column
    upper: Column
    level: float | None  # the coverage that the names promise


@dataclass(frozen=True)
class _End:
    column: Column
    is_upper: bool
    level: float | None
    stem: frozenset[str]


def find_bounds(table: Table, prediction: Column, is_only_model: bool) -> list[Bounds]:
    """yhat_lower and yhat_upper; NHITS-lo-80 and NHITS-hi-80; q10 and q90. The widest first."""
    own = _stem(prediction.words)
    ends = [
        end
        for column in table.columns
        if column is not prediction and column.owner == prediction.owner and (end := _end(column)) is not None
        if end.stem == own or (not end.stem and (is_only_model or column.owner))
        if column.glance().numbers() is not None
    ]
    lowers, uppers = ({end.level: end.column for end in ends if end.is_upper == side} for side in (False, True))
    levels = sorted(lowers.keys() & uppers.keys(), key=lambda level: -(level or 0))
    return [Bounds(lowers[level], uppers[level], level) for level in levels]


def _end(column: Column) -> _End | None:
    name = column.words
    is_lower, is_upper = (not side.isdisjoint(name) for side in (vocabulary.LOWER_BOUND, vocabulary.UPPER_BOUND))
    if is_lower != is_upper:
        level = next((word for word in reversed(name) if word.isdigit() and 50 <= int(word) < 100), None)
        return _End(column, is_upper, int(level) / 100 if level else None, _stem(name) - {level})
    if found := _QUANTILE.search(column.header):
        value = float(found[1] or found[2])
        share = value if value < 1 else value / 100
        if 0 < share < 1 and share != 0.5:
            stem = _stem(names.words(column.header[: found.start()]))
            return _End(column, share > 0.5, round(abs(2 * share - 1), 6), stem)
    return None


def _stem(name: names.Words) -> frozenset[str]:
    about_bounds = vocabulary.BOUND | vocabulary.LOWER_BOUND | vocabulary.UPPER_BOUND
    return frozenset(name) - about_bounds - vocabulary.PREDICTION - {"y"}
