"""Which columns tell apart the series of a forecast. Three stores are too few to resample, but still three series."""

from itertools import combinations

import numpy as np

from metrics.base.arrays import Ints, crossed
from metrics.intake.columns import evidence
from metrics.intake.filters import categories
from metrics.intake.predictions import Predictions
from metrics.intake.table import Column
from metrics.roles import Role

_MOST_COLUMNS = 10
_MOST_TOGETHER = 3
_GLANCE = 3_000  # rows


def find_series(data: Predictions, steps: Ints) -> tuple[list[Column], Ints]:
    """The fewest columns under which each series has one row at each time, and a code for each row's series.

    Failing that, the groups. Times that a cutoff or a repeat brings back must have different `steps`.
    """
    group = np.zeros(len(data), np.int64) if data.group is None else data.group.values.astype(np.int64) + 1
    if not data.table.columns:
        return [], group
    grouped_by = [data.table.column(data.group.name)] if data.group else []
    if is_unique(group, steps):
        return grouped_by, group
    # Whole times, so that a column that fails shows it within a few rows.
    last = max(3, int(np.searchsorted(np.cumsum(np.bincount(steps + 1)[1:]), _GLANCE)))
    early = np.flatnonzero((steps >= 0) & (steps <= last))
    source_rows = data.table_rows(early)
    glanced = {column: categories(column.take(source_rows))[0] for column in _candidates(data)}
    for size in range(1, _MOST_TOGETHER + 1):
        for columns in combinations(glanced, size):
            codes = crossed(*(glanced[column] for column in columns))
            if 2 * (codes.max(initial=0) + 1) <= len(codes) and is_unique(codes, steps[early]):  # a series recurs
                codes = crossed(*(data.of_these_rows(categories(column)[0]) for column in columns))
                if is_unique(codes, steps):
                    return list(columns), codes
    return grouped_by, group


def _candidates(data: Predictions) -> list[Column]:
    """The group first, and then names before numbers, which may be features that happen to differ between series."""
    columns = [c for c in data.columns(Role.FEATURE, Role.SPLIT, Role.ID) if not c.owner and not c.is_dated()]
    named = [column for column in columns if evidence.numbers(column) is None]
    return [*data.columns(Role.GROUP), *named, *filter(evidence.is_whole, columns)][:_MOST_COLUMNS]


def is_unique(series: Ints, steps: Ints) -> bool:
    cells = np.sort((series * (int(steps.max(initial=0)) + 1) + steps)[steps >= 0])
    return bool((cells[1:] != cells[:-1]).all())
