"""Which column dates the rows."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Ints, as_numbers, crossed
from metrics.intake import names, vocabulary
from metrics.intake.cells.calendar import Part
from metrics.intake.cells.packed_dates import unpacked
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.joined_time import find_joined_time, with_time_of_day
from metrics.intake.receipt import accepting, doubt
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.task_names import Holds

FEWEST_TIMES = 12  # unless the rows are series
_FULL = 0.75  # the share of their times that series have, at least
_LONGEST_GAP = 4  # in shortest gaps: a long weekend
_MOST_COLUMNS = 10
_MOST_TOGETHER = 3
_GLANCE = 2_000  # rows
_ROW_COUNTERS = frozenset(["unnamed", "index", "row"])


def find_time(draft: Draft) -> None:
    if not draft.is_settled(Role.TIME):
        for column, parts in _candidates(draft):
            if any(pc.count_distinct(c).as_py() >= FEWEST_TIMES for c in (column.glance().cells, column.cells)):
                return _assign(draft, column, parts, "It dates the rows, and errors close in time may be alike.")
    return None


def find_time_of_series(draft: Draft) -> None:
    """Eight weeks are a time if the same series run through them. Eight dates of delivery are only a feature."""
    if not draft.is_settled(Role.TIME) and draft.truth_holds == Holds.AMOUNTS:
        eligible = _eligible(draft)
        has_year = any(names.calendar_part(column.words) == Part.YEAR for column in eligible)
        lone: list[tuple[Column, list[Column]]] = [
            (column, []) for column in filter(_holds_years if has_year else _holds_periods, eligible)
        ]
        for column, parts in [*_candidates(draft), *lone]:
            if _is_regular(column) and _has_series(draft, column, parts):
                return _assign(draft, column, parts, "The same series run through its times.")
    return None


def time_meant_by(draft: Draft, chosen: Column) -> Column:
    """A week that was chosen is that of the year beside it."""
    time, parts = find_joined_time(draft.free()) or (chosen, [])
    return draft.add_column(time) if chosen in parts[-1:] else chosen


def _assign(draft: Draft, column: Column, parts: list[Column], reason: str) -> None:
    draft.assign_again(draft.add_column(column) if parts else column, Role.TIME, reason)
    for part in parts:
        draft.assign(part, Role.FEATURE, f"It is part of the time, {column.name}.")
    if _crosses_new_year(column):
        note = f"{column.name} seems to cross New Year, but has no year, so week 1 is put first. Add a column of years."
        draft.receipt.append(doubt(note, accepting("weeks", "They are of one year")))


def _crosses_new_year(column: Column) -> bool:
    weeks = np.unique(evidence.known_numbers(column) if names.calendar_part(column.words) == Part.WEEK else [])
    return bool(len(weeks) and weeks[0] <= 1 and 52 <= weeks[-1] <= 53 and np.diff(weeks).max() > _LONGEST_GAP)


def _eligible(draft: Draft) -> list[Column]:
    return [c for c in (*draft.free(), *draft.having(Role.GROUP)) if vocabulary.NOT_TIME.isdisjoint(c.words)]


def _candidates(draft: Draft) -> Iterator[tuple[Column, list[Column]]]:
    """The likeliest first, each with the columns that it was joined from."""
    eligible = _eligible(draft)
    dated = sorted(filter(Column.is_dated, eligible), key=lambda column: not names.only(column.words, vocabulary.TIME))
    # Elsewhere an hour is a feature of its own.
    if dated and (joined := with_time_of_day(dated[0], eligible)) and _has_series(draft, *joined):
        yield joined
    yield from ((column, []) for column in [*dated, *filter(_packs_dates, eligible)])
    if joined := find_joined_time(eligible):
        yield joined
    yield from ((column, []) for column in eligible if _counts_time(column) and not (joined and column in joined[1]))


def _packs_dates(column: Column) -> bool:
    if not names.only(column.words, vocabulary.PACKED_TIME, vocabulary.BESIDE_CALENDAR_PART | vocabulary.FISCAL):
        return False
    return unpacked(evidence.known_numbers(column), column.words) is not None


def _counts_time(column: Column) -> bool:
    """Whole numbers are time under a name such as week. Under year or month they must also be unique and dense."""
    if names.only(column.words, vocabulary.TIME, vocabulary.ID) or column.words == ("time", "idx"):
        return evidence.is_whole(column)
    if not names.only(column.words, vocabulary.TIME_STEP, frozenset()) or not evidence.is_whole(column):
        return False
    values = evidence.known_numbers(column)
    return bool(len(np.unique(values)) == len(values) and np.ptp(values) < 2 * len(column.cells))


def _holds_years(column: Column) -> bool:
    is_named = len(column.words) == 1 and names.calendar_part(column.words) == Part.YEAR
    return is_named and evidence.is_whole(column) and bool(evidence.known_numbers(column).min() > 1000)


def _holds_periods(column: Column) -> bool:
    """The name must agree: P1 and P2 may be products, and Q1 and Q2 questions."""
    is_named = names.only(column.words, vocabulary.PACKED_TIME, vocabulary.BESIDE_CALENDAR_PART | vocabulary.FISCAL)
    return is_named and column.periods() is not None


def _is_regular(column: Column) -> bool:
    dates = column.dates()
    if dates is not None and dates.in_doubt is not None:  # to be asked, if the rows are series
        return True
    periods = column.periods()
    numbers = evidence.known_numbers(column) if periods is None else periods[~np.isnan(periods)]
    times = dates.values if dates else unpacked(numbers, column.words)
    gaps = np.diff(np.unique(numbers if times is None else as_numbers(times[~np.isnat(times)])))
    return bool(len(gaps) and gaps.max() <= _LONGEST_GAP * gaps.min())


def _has_series(draft: Draft, time: Column, parts: list[Column]) -> bool:
    """A few columns name series that have one row at each time, and lack few."""
    others = [c for c in (*draft.having(Role.GROUP, Role.REPEAT), *draft.free()) if c is not time and c not in parts]
    steps, count = time.entities()
    dated = np.flatnonzero(steps >= 0)
    sizes = np.bincount(steps[dated])
    most_series = len(dated) / count / _FULL
    if sizes.max() == 1 or sizes.max() > most_series:
        return bool(sizes.max() == 1 and count > 2)
    at_once = np.flatnonzero(steps == sizes.argmax())[:_GLANCE]
    naming = [column for column in others if _may_name_series(column)][:_MOST_COLUMNS]
    keys: list[Ints] = [column.entities()[0] for column in naming if column.entities()[1] <= most_series]
    for size in range(1, _MOST_TOGETHER + 1):
        for together in combinations(keys, size):
            if crossed(*(key[at_once] for key in together)).max() + 1 == len(at_once):
                series = crossed(*(key[dated] for key in together))
                if series.max() < most_series and crossed(series, steps[dated]).max() + 1 == len(dated):
                    return True
    return False


def _may_name_series(column: Column) -> bool:
    return bool(column.words) and column.words[0] not in _ROW_COUNTERS and not evidence.is_fractional(column)
