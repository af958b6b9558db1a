"""Columns that say how the rows relate: weights, groups, time, and the train/test marker."""

from collections.abc import Callable

import numpy as np

from metrics.base.arrays import crossed
from metrics.base.errors import Remedy
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.ids import are_distinct
from metrics.intake.columns import evidence, times
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.splits import find_split
from metrics.intake.receipt import doubt
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.settings import OFF
from metrics.task_names import Holds

FEWEST_GROUPS = 10


def apply_chosen_context(draft: Draft) -> None:
    """Only once the truth is known, since the truth may also be its own weight."""
    for role in (Role.WEIGHT, Role.GROUP, Role.TIME, Role.CUTOFF, Role.SPLIT, Role.FOLD, Role.REPEAT):
        if (name := getattr(draft.settings, role)) is not None and name.lower() != OFF:
            chosen = draft.table.column(name, role)
            if chosen not in draft.having(role):
                draft.choose_again(times.time_meant_by(draft, chosen) if role == Role.TIME else chosen, role)


def find_context(draft: Draft) -> None:
    finders: dict[Role, tuple[Callable[[list[Column]], Column | None], str]] = {
        Role.WEIGHT: (_weight, "Its name marks it as row weights."),
        Role.GROUP: (_group, "It is an id that repeats, so its rows are not independent."),
        Role.SPLIT: (find_split, "It marks training rows, so only the held-out rows are scored."),
    }
    for role, (find, reason) in finders.items():
        if not draft.is_settled(role) and (column := find([*draft.free(), *draft.having(Role.GROUP)])):
            draft.assign_again(column, role, reason)
    times.find_time(draft)


def ask_about_weights(draft: Draft) -> None:
    """Columns that are weights in some files and features in others. Either reading changes every figure."""
    for column in [] if draft.is_settled(Role.WEIGHT) else filter(_could_weigh, draft.free()):
        if draft.truth_holds == Holds.AMOUNTS and names.only(column.words, vocabulary.EXPOSURE):
            raise column.error(
                "may be row weights. Weights suit a truth that is a rate, such as claims per year, but not one that "
                "is a count or a total. Should the rows be weighted by it?",
                "weight",
                [column.name, OFF],
            )
        is_named = names.has(column.words, vocabulary.WEIGHT | {"w", "wt"})
        if (is_named and _is_normalised(column)) or _counts_cases(draft, column):
            sentence = f"{column.name} looks like row weights, but every row counts the same here."
            remedies = Remedy("Weight the rows", {"weight": column.name}), Remedy("No weights", {"weight": OFF})
            draft.receipt.append(doubt(sentence, *remedies))


def _counts_cases(draft: Draft, column: Column) -> bool:
    """As in a frequency table, whose rows are the combinations of a few values each."""
    if draft.truth_holds == Holds.AMOUNTS or not names.only(column.words, vocabulary.COUNT, vocabulary.BESIDE_COUNT):
        return False
    others = [other for other in draft.columns if other is not column and not evidence.is_id(other)]
    if not evidence.is_whole(column) or any(other.entities()[1] > len(column.cells) / 2 for other in others):
        return False
    return bool(crossed(*(other.entities()[0] for other in others)).max() + 1 == len(column.cells))


def _weight(columns: list[Column]) -> Column | None:
    """The name must say that it weighs rows, as sample_weight does. A bare weight is more often a feature."""
    of_rows = (c for c in columns if len(c.words) == 2 and c.words[0] in vocabulary.OF_ROWS)
    named = [c for c in of_rows if c.words[1] in vocabulary.WEIGHT and evidence.numbers(c) is not None]
    return next(iter(named or (c for c in columns if c.words == ("weights",) and _could_weigh(c))), None)


def _could_weigh(column: Column) -> bool:
    values = evidence.known_numbers(column)
    return bool(len(values) and 0 <= values.min() < values.max() and not evidence.is_flag(column))


def _is_normalised(column: Column) -> bool:
    """Its mean or its sum is about 1."""
    mean = evidence.known_numbers(column).mean()
    return bool(min(abs(mean - 1), abs(mean * len(column.cells) - 1)) < 0.05)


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
    # An id whose values name folds is no entity: tidymodels calls its column of Fold01, Fold02… id.
    examples = arrow.as_text(arrow.sample(column.glance().cells)[:3]).to_pylist()
    return not all(names.has(names.words(text), vocabulary.RESAMPLE) for text in examples)


def _repeats(column: Column) -> bool:
    if are_distinct(column.cells):  # as most ids are, which spares putting them in order
        return False
    codes, count = column.entities()
    return FEWEST_GROUPS <= count < int(np.count_nonzero(codes >= 0))
