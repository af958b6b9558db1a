"""The audit of the rows: do observations come back in a way that no role explains?"""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Ints
from metrics.base.errors import InputError, Remedy
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.receipt import accepting, doubt
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.settings import OFF
from metrics.task_names import Holds

_PROBES = 12  # rows whose repeats are looked for
_ACCEPTED = "repeats"
_SAVED_INDEX = ((), ("unnamed",), ("index",))
_MOST_TRIED = 40  # columns


def audit_repeats(draft: Draft) -> None:
    is_explained = draft.whole.observation or draft.whole.repeats_keep_order
    if is_explained or len(draft.table) < 2 * _PROBES or not (copies := _copies(draft)):
        return
    column = next((column for column in _few_valued(draft) if _tells_apart(column, copies)), None)
    said = f"Each observation comes back about {round(np.mean([len(rows) for rows in copies]))} times"
    said += f", with different values of {column.name}." if column else "."
    settings = draft.settings
    if _ACCEPTED in (settings.accept or ()) or OFF in (settings.model_column, settings.repeat, settings.fold):
        draft.note(f"{said} The rows are scored as separate cases, as you chose.")
        return
    apart = accepting(_ACCEPTED, "They are separate cases")
    if not (explanations := _explanations(draft, column, copies)):  # there is then no other reading to offer
        draft.receipt.append(doubt(f"{said} They are scored as separate cases. If they are not, add an id.", apart))
        return
    raise InputError(
        f"{said} Scored as separate cases, they would make every figure look too sure. What are they?",
        remedies=[*explanations, apart],
    )


def _explanations(draft: Draft, column: Column | None, copies: list[Ints]) -> list[Remedy]:
    if column is None:
        ids = (one for one in draft.free() if evidence.is_id(one) and all(_is_constant(one, rows) for rows in copies))
        return [Remedy("One observation for each", {"group": one.name}, one.name) for one in ids][:1]
    models = Remedy("One model for each", {"model_column": column.name}, column.name)
    repeats = Remedy("One repeat for each", {"repeat": column.name}, column.name)
    return [models] if draft.having(Role.REPEAT) else [models, repeats]


def _few_valued(draft: Draft) -> list[Column]:
    columns = [*draft.free(), *draft.having(Role.GROUP)][:_MOST_TRIED]
    counts = {column: _glanced_values(column) for column in columns}
    most = min(limits.MODELS.most, len(draft.table) // 2)
    return sorted((column for column in columns if 1 < counts[column] <= most), key=counts.__getitem__)


def _copies(draft: Draft) -> list[Ints]:
    """For a few rows, the rows that are the same observation; nothing unless all of them have some.

    A patient's visits are explained by the group, and forecasts of one time by their several origins.
    """
    group, time, free = draft.having(Role.GROUP), draft.having(Role.TIME), draft.free()
    if draft.having(Role.CUTOFF, Role.HORIZON):
        return []
    if time and any(column.is_dated() or names.has(column.words, vocabulary.ORIGIN) for column in free):
        return []
    ids = filter(evidence.is_id, [one for one in (*group, *free) if one not in draft.chosen])
    keys = [[column] for column in ids if not names.has(column.words, vocabulary.ENTITY | vocabulary.NOT_ENTITY)]
    # A saved index starts again in each fold.
    keys = [key + draft.having(Role.FOLD) if key[0].words[:1] in _SAVED_INDEX else key for key in keys]
    repeat = draft.having(Role.REPEAT)
    for key in [*keys, *([group + time] if time else [])]:
        if copies := _rows_like_probes(key + repeat, lambda found: _is_constant(draft.truth, found[-1])):
            return copies
    # Text that recurs, such as a question, is an id where some column tells its copies apart.
    for column in sorted(filter(_is_varied_text, free), key=_glanced_values, reverse=True)[:3]:
        copies = _rows_like_probes([column, *repeat], lambda found: _is_constant(draft.truth, found[-1]))
        if copies and any(_tells_apart(other, copies) for other in _few_valued(draft)):
            return copies
    if draft.truth_holds != Holds.AMOUNTS or group:
        return []
    # Without a key: amounts that each occur a multiple of some number of times.
    return _rows_like_probes([draft.truth, *repeat], lambda found: math.gcd(*map(len, found)) > 1)


def _rows_like_probes(key: list[Column], are_copies: Callable[[list[Ints]], bool]) -> list[Ints]:
    """The search ends at the first probe that speaks against copies, which in most files is the very first."""
    found = []
    for probe in np.random.default_rng(0).choice(len(key[0].cells), _PROBES, replace=False).tolist():
        rows = np.flatnonzero(arrow.as_mask(pc.equal(key[0].cells, key[0].cells[probe])))
        for column in key[1:]:
            rows = rows[arrow.as_mask(pc.equal(arrow.picked(column.cells, rows), column.cells[probe]))]
        found.append(rows)
        if len(rows) < 2 or not are_copies(found):
            return []
    return found if len({rows[0] for rows in found}) > _PROBES // 2 else []


def _is_varied_text(column: Column) -> bool:
    is_entity = names.has(column.words, vocabulary.ENTITY) or column.is_dated()
    return evidence.numbers(column) is None and _glanced_values(column) >= _PROBES and not is_entity


def _glanced_values(column: Column) -> int:
    return int(pc.count_distinct(column.glance().cells).as_py())


def _is_constant(column: Column, rows: Ints) -> bool:
    return bool(pc.count_distinct(arrow.picked(column.cells, rows)).as_py() <= 1)


def _tells_apart(column: Column, copies: list[Ints]) -> bool:
    """Every observation has several values of this column: the same ones, or fewer where its run stopped early."""
    values = sorted((frozenset(column.written(rows)) for rows in copies), key=len)
    is_one_each = sum(map(len, values)) == sum(map(len, copies))
    are_nested = is_one_each and all(fewer <= more for fewer, more in pairwise(values))
    return len(values[0]) > 1 and (are_nested or len(set(values)) == 1)
