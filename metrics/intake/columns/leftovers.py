"""Roles for the columns that take no part in the scores."""

import numpy as np
import pyarrow.compute as pc

from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.table import Column
from metrics.roles import Role

_ABOUT_RESULTS = vocabulary.SURELY_PREDICTION | vocabulary.CONFIDENCE | vocabulary.ERROR | vocabulary.BOUND
_FEWEST_ROWS = 8


def name_the_rest(draft: Draft) -> None:
    for column in draft.free():
        draft.assign(column, *_role(column, draft.whole.truth is not None or draft.table.lacks_truth))


def _role(column: Column, has_truth: bool) -> tuple[Role, str]:
    name = column.words
    if column.cells.null_count == len(column.cells):
        return Role.FEATURE, "It is empty."
    if evidence.is_id(column) and (not name or name[0] in ("unnamed", "index", "row") or _never_repeats(column)):
        return Role.ID, "Its name marks an id."
    if len(column.cells) >= _FEWEST_ROWS and _looks_like_ids(column) and _never_repeats(column):
        return Role.ID, "It has a different value in each row."
    if not has_truth:
        return Role.FEATURE, "It can be judged once the truth is known."
    if not _ABOUT_RESULTS.isdisjoint(name) or names.only(name, vocabulary.PROBABILITY | vocabulary.TRUTH):
        return Role.DERIVED, "Its name speaks of the results, but its values are no prediction."
    return Role.FEATURE, "Neither its name nor its values mark a prediction."


def _looks_like_ids(column: Column) -> bool:
    """Codes in text, or a count of the rows."""
    if evidence.is_whole(column):
        values = evidence.known_numbers(column)
        return bool(values.min() in (0, 1) and np.ptp(values) < len(column.cells))
    is_text = evidence.numbers(column) is None and not column.is_dated()
    return is_text and not arrow.contains(arrow.as_text(column.glance().cells), " ").any()


def _never_repeats(column: Column) -> bool:
    """Neighbouring rows are looked at too, since a glance at a sorted column passes over its repeats."""
    return all(pc.count_distinct(cells).as_py() == len(cells) for cells in (column.glance().cells, column.cells[:2000]))
