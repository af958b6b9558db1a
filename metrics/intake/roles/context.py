"""Columns that say how the rows relate: weights, groups, time, and the train/test marker."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.roles import evidence
from metrics.intake.roles.splits import find_split
from metrics.intake.roles.truth import CHOSEN
from metrics.intake.table import Column, Table
from metrics.settings import OFF, Settings

FEWEST_GROUPS = 10
FEWEST_TIMES = 12


@dataclass(frozen=True)
class Context:
    weight: Column | None
    group: Column | None
    time: Column | None
    split: Column | None
    reasons: dict[str, str]  # by option

    @property
    def columns(self) -> list[Column]:
        return [column for column in (self.weight, self.group, self.time, self.split) if column is not None]


def find_context(table: Table, taken: list[Column], settings: Settings) -> Context:
    reasons: dict[str, str] = {}

    def settle(option: str, detect: Callable[[list[Column]], Column | None], reason: str) -> Column | None:
        chosen = getattr(settings, option)
        if chosen is not None and chosen.lower() == OFF:
            return None
        column = detect(free) if chosen is None else table.column(chosen, option)
        if column is not None:
            reasons[option] = reason if chosen is None else CHOSEN
        return column

    excluded = set(taken)
    free = [column for column in table.columns if column not in excluded]
    return Context(
        settle("weight", _weight, "Its name marks it as row weights."),
        settle("group", _group, "It is an id that repeats, so its rows are not independent."),
        settle("time", _time, "It dates the rows, and errors close in time may be alike."),
        settle("split", find_split, "It marks training rows, so only the held-out rows are scored."),
        reasons,
    )


def _weight(columns: list[Column]) -> Column | None:
    """A column called just weight is more often a body's or a parcel's."""
    weights = (c for c in columns if len(c.words) == 2 and c.words[0] in vocabulary.OF_ROWS)
    return next((c for c in weights if c.words[1] in vocabulary.WEIGHT and evidence.numbers(c) is not None), None)


def _group(columns: list[Column]) -> Column | None:
    """The coarsest repeating entity, since it contains the finer ones."""
    repeating = [column for column in columns if _names_entity(column) and _repeats(column)]
    return min(repeating, key=lambda c: (not names.has(c.words, vocabulary.ENTITY), c.entities()[1]), default=None)


def _names_entity(column: Column) -> bool:
    name = column.words
    is_entity = names.only(name, vocabulary.ENTITY, vocabulary.ID | vocabulary.COUNTER | {"name", "code"})
    is_id = names.says_id(name) and names.has(name, vocabulary.SURELY_ID) and vocabulary.NOT_ENTITY.isdisjoint(name)
    if not (is_entity or is_id) or evidence.is_fractional(column):
        return False
    # tidymodels calls its column of Fold01, Fold02… id.
    examples = arrow.as_text(arrow.sample(column.glance().cells)[:3]).to_pylist()
    return not all(names.has(names.words(text), vocabulary.RESAMPLE) for text in examples)


def _repeats(column: Column) -> bool:
    codes, count = column.entities()
    return FEWEST_GROUPS <= count < int(np.count_nonzero(codes >= 0))


def _time(columns: list[Column]) -> Column | None:
    eligible = [column for column in columns if vocabulary.NOT_TIME.isdisjoint(column.words)]
    dated = sorted(filter(Column.is_dated, eligible), key=lambda column: not names.only(column.words, vocabulary.TIME))
    return next(filter(_has_enough_times, [*dated, *filter(_counts_time, eligible)]), None)


def _has_enough_times(column: Column) -> bool:
    return any(pc.count_distinct(cells).as_py() >= FEWEST_TIMES for cells in (column.glance().cells, column.cells))


def _counts_time(column: Column) -> bool:
    """A week number is time. A year or a month may be a feature, so it must also count the rows, with few gaps."""
    if names.only(column.words, vocabulary.TIME, vocabulary.ID) or column.words == ("time", "idx"):
        return evidence.is_whole(column)
    if not names.only(column.words, vocabulary.TIME_STEP, frozenset()) or not evidence.is_whole(column):
        return False
    values = evidence.known_numbers(column)
    return bool(len(np.unique(values)) == len(values) and np.ptp(values) < 2 * len(column.cells))
