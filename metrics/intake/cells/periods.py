"""Periods without a year, such as Jan, Q3 or W05, as a count of steps."""

import re

import numpy as np

from metrics.base.arrays import Floats, Ints
from metrics.intake import names
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.dates import MONTH_NUMBERS

_NUMBERED = re.compile(r"(?:h|q|qtr|quarter|m|month|p|period|w|wk|week|kw|cw)[-_. ]?(\d\d?)")
_MOST = 60  # spellings
_IN_ORDER = 0.75  # of the changes from row to row


def read_periods(cells: Cells) -> Floats | None:
    """Their own numbers; or from 1 for the first, where the rows run through New Year, as from Jul to Jun."""
    codes, distinct = arrow.encoded(cells)
    if not 1 < len(distinct) <= _MOST:
        return None
    spelled = np.array([_number(text) for text in arrow.as_text(distinct).to_pylist()])
    if np.isnan(spelled[~arrow.is_empty(distinct)]).any():
        return None
    numbers = np.append(spelled, np.nan)[codes]
    periods, ranks = np.unique(numbers[~np.isnan(numbers)], return_inverse=True)
    if not (first := _first(ranks, len(periods))):
        return numbers
    return np.asarray((numbers - periods[first]) % (periods[-1] - periods[0] + 1) + 1)


def _first(ranks: Ints, count: int) -> int:
    """In rows that are in order, it is the period that least often follows the one before it."""
    follows = ranks[1:] == (ranks[:-1] + 1) % count
    if follows.sum() <= _IN_ORDER * np.count_nonzero(np.diff(ranks)):
        return 0
    return int(np.bincount(ranks[1:][follows], minlength=count).argmin())


def _number(text: str) -> float:
    text = names.without_accents(text).strip().lower().rstrip(".")
    return float(found[1]) if (found := _NUMBERED.fullmatch(text)) else MONTH_NUMBERS.get(text, np.nan)
