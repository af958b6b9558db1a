"""Where a name puts its column in a model's range of predictions: q10, 0.1, 2.5%, model-lo-80, yhat_upper."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import own_words
from metrics.intake.table import Column

_LOWER, _UPPER = vocabulary.LOWER_BOUND | vocabulary.MAYBE_LOWER, vocabulary.UPPER_BOUND | vocabulary.MAYBE_UPPER
_NOT_STEM = vocabulary.BOUND | _LOWER | _UPPER | vocabulary.PREDICTION | vocabulary.CENTRE | {"y", "point"}
_NUMBER = r"(0_\d+|\d\d?_5(?!\d)|\d*[.,]?\d+)"
_MARKED = re.compile(
    rf"(?:(?<![A-Za-z])|(?<=[a-z])(?=[QP]))(?i:ql?|p|pct|perc|quant|quantiles?|percentile)[ _=-]?{_NUMBER}%?(?![\da-z])"
    rf"|(?<![\d.]){_NUMBER}(?: ?%$|(?i:st|nd|rd|th)(?![a-z]))"
    r"|^(0[.,]\d+)$"
    r"|^X(0\.\d+)$|^X(\d\d?(?:\.\d)?)\.$"  # as R's read.csv renames 0.1 and 2.5%
)
_BARE = re.compile(rf"[ _-]{_NUMBER}$")
_LEVEL = re.compile(rf"([^\W\d_]*)([ _-]?){_NUMBER}")


@dataclass(frozen=True)
class Position:
    side: int  # −1 below the middle, 0 at the median, 1 above
    stem: frozenset[str]
    level: float | None = None  # of the interval that it ends
    is_sure: bool = True  # the number in ridge_0.1 may as well be a penalty

    @classmethod
    def at(cls, quantile: float, stem: frozenset[str], is_sure: bool = True) -> "Position":
        return cls((quantile > 0.5) - (quantile < 0.5), stem, round(abs(2 * quantile - 1), 6) or None, is_sure)

    @property
    def quantile(self) -> float | None:
        return None if self.side and not self.level else round((1 + self.side * (self.level or 0)) / 2, 7)


def positions_of(columns: Iterable[Column], truth: Column) -> dict[Column, Position]:
    """Of those whose names give one. They are read together, since q025 is 2.5% only beside the likes of q975."""
    columns = list(columns)
    is_per_mille = any(re.search(r"(?i)[qp]_?[5-9]\d\d(?!\d)", column.header) for column in columns)
    found = {
        column: position
        for column in columns
        if (position := _position(column, truth, is_per_mille)) and evidence.numbers(column) is not None
    }
    named = set(found.values())
    for column, one in found.items():  # lower_5 and upper_95 are named for their quantiles, and not for one level
        other = replace(one, side=-one.side)
        if one.level and other not in named and replace(other, level=round(1 - one.level, 6)) in named:
            is_quantile = not (_LOWER | _UPPER).isdisjoint(column.words) and (one.level - 0.5) * one.side > 0
            found[column] = Position.at(one.level, one.stem) if is_quantile else one
    return found


def quantile_in(text: str) -> float | None:
    """The quantile that a cell names, such as p10."""
    found = _MARKED.fullmatch(text.strip())
    return _share(found) if found else None


def stem_of(name: names.Words) -> frozenset[str]:
    """The words that tell one model's columns from another's."""
    return frozenset(name) - _NOT_STEM


def _position(column: Column, truth: Column, is_per_mille: bool) -> Position | None:
    header, words = column.header, column.words
    marked = [*_MARKED.finditer(header)][-1:]
    bare = _BARE.search(header) if names.says_prediction(words) or names.says_model(words) else None
    if not (marked or bare or "median" in words or not (_LOWER | _UPPER).isdisjoint(words)):
        return None
    own = own_words(column, truth)
    side = (not _UPPER.isdisjoint(own)) - (not _LOWER.isdisjoint(own))
    # p10 is the probability of the class 10, unless it holds amounts.
    is_for_class = not any(map(str.isdigit, own)) and evidence.is_soft_probability(column)
    found = marked[0] if marked else bare
    if found and (share := _share(found, is_per_mille)) and not (is_for_class and not evidence.is_fractional(truth)):
        position = Position.at(share, _stem_without(header, *found.span()), is_sure=bool(marked))
        if not side or (marked and side == position.side and "%" not in found[0]):
            return position
    if side:
        return _end(header, side)
    return Position(0, stem_of(words)) if own[-1:] == ("median",) else None


def _end(header: str, side: int) -> Position:
    """A number is its level if it follows the word for the bound, or is a usual level and no part of a word."""
    for found in reversed([*_LEVEL.finditer(header)]):
        word, share = names.words(found[1])[-1:], _share(found, group=3)
        follows = not (vocabulary.BOUND | _LOWER | _UPPER).isdisjoint(word)
        is_apart = bool(found[2]) or not word
        is_count = found[3] in ("1", "2", "3", "4")
        if share and ((follows and not is_count) or (is_apart and share >= 0.5)):
            return Position(side, _stem_without(header, *found.span(3)), round(share, 6))
    return Position(side, stem_of(names.words(header)))


def _share(found: re.Match[str], is_per_mille: bool = False, group: int | None = None) -> float | None:
    digits = re.sub("[_,]", ".", found[group or found.lastindex or 0])
    number = float(digits)
    if is_per_mille and len(digits) == 3 and digits.isdigit():
        number /= 1000
    elif number >= 1 or found[0].endswith("%"):
        number /= 100
    return round(number, 7) if 0 < number < 1 else None


def _stem_without(header: str, start: int, end: int) -> frozenset[str]:
    return stem_of(names.words(f"{header[:start]} {header[end:]}"))
