"""The last time that each forecast could see, and how many steps ahead of it the forecast is."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from metrics.base.arrays import crossed
from metrics.base.errors import Remedy
from metrics.base.text import counted
from metrics.intake import names, vocabulary
from metrics.intake.calendar import Calendar, read_together
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.joined_time import find_joined_time
from metrics.intake.receipt import accepting, doubt
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.settings import OFF
from metrics.task_names import Holds

HORIZON = "horizon"
_TIME_REASON = "It is the time that each row forecasts."
_FEWEST_TRUTHS = 12  # for a recurrence to be no accident


def find_cutoff(draft: Draft) -> None:
    """Before the time is looked for, since a cutoff would pass for it."""
    if (draft.settings.time or "").lower() == OFF:
        return
    for cutoff in draft.having(Role.CUTOFF) or ([] if draft.is_settled(Role.CUTOFF) else _named_cutoffs(draft)):
        time = next((one for one in _possible_times(draft, cutoff) if _follows(one, cutoff)), None)
        if time and (cutoff in draft.uses or _is_surely_named(cutoff) or _forecasts_again(draft.truth, time, cutoff)):
            draft.assign(cutoff, Role.CUTOFF, "It is the last time that each forecast could see.")
            draft.assign(
                time if time in draft.columns else draft.add_column(time),
                Role.TIME,
                _TIME_REASON,
            )
            return


def find_horizon(draft: Draft) -> None:
    """The file's own. Without cutoffs it must count steps, since it then says what each forecast could see."""
    if draft.truth_holds != Holds.AMOUNTS or draft.having(Role.HORIZON):
        return
    has_cutoff = bool(draft.having(Role.CUTOFF))
    for column in draft.free():
        if column.words == (HORIZON,) if has_cutoff else draft.settings.cutoff is None and _counts_steps(column):
            times = [] if draft.is_settled(Role.TIME) else [c for c in draft.free() if _is_named_date(c)]
            for time in times[:1]:  # however few its values
                draft.assign(time, Role.TIME, _TIME_REASON)
            if draft.having(Role.TIME):
                draft.assign(column, Role.HORIZON, "It says how far ahead each forecast is.")
            return


def add_horizon(draft: Draft) -> None:
    if not (cutoffs := draft.having(Role.CUTOFF)):
        return
    cutoff, time = cutoffs[0], next(iter(draft.having(Role.TIME)), None)
    if time is None:
        raise cutoff.error("can be a cutoff only beside a column with the time that is forecast.", "time")
    time.require_times()
    if time.name == cutoff.name or (both := read_together(time, cutoff)) is None:
        raise cutoff.error(f"does not hold times before those of {time.name}. Choose another column.", "cutoff")
    times, seen = both
    calendar = Calendar(np.concatenate([times, *(history.times for history in draft.table.histories)]))
    ahead, are_starts = calendar.horizons(times, seen)
    if are_starts:
        draft.note(f"Forecasts begin at their {cutoff.name}, so it is read as the first time that they could not see.")
    elif early := int(np.count_nonzero(ahead <= 0)):
        note = f"In {counted(early, 'row')}, {time.name} is not after {cutoff.name}: the model may have seen the truth."
        later = Remedy("Score only later times", {"filter": f"{HORIZON}>=1"})
        draft.receipt.append(doubt(note, *([] if draft.having(Role.HORIZON) else [later]), accepting("before_cutoff")))
    if not draft.having(Role.HORIZON) and not draft.table.find(HORIZON):
        cells = pa.array(np.nan_to_num(ahead).astype(np.int64), mask=np.isnan(ahead))
        column = draft.add_column(replace(time, name=HORIZON, header=HORIZON, cells=cells, owner="", preset=None))
        draft.assign(column, Role.HORIZON, f"It was added: the steps from {cutoff.name} to {time.name}.")


def _may_be_cutoff(column: Column) -> bool:
    return _is_surely_named(column) or (names.has(column.words, vocabulary.MAYBE_CUTOFF) and column.is_dated())


def _named_cutoffs(draft: Draft) -> list[Column]:
    return sorted(filter(_may_be_cutoff, draft.free()), key=lambda column: not _is_surely_named(column))


def _is_surely_named(column: Column) -> bool:
    if names.has(column.words, vocabulary.CUTOFF) and column.is_dated():
        return True
    beside = vocabulary.TIME | vocabulary.TIME_STEP | {"forecast", "idx", "index"}
    return names.only(column.words, frozenset({"cutoff", "origin"}), beside) and evidence.is_whole(column)


def _possible_times(draft: Draft, cutoff: Column) -> list[Column]:
    def is_named(column: Column) -> bool:
        return names.has(column.words, vocabulary.TIME | vocabulary.TIME_STEP)

    others = [c for c in draft.free() if c is not cutoff and vocabulary.NOT_TIME.isdisjoint(c.words)]
    alike = [c for c in others if c.is_dated() or (is_named(c) and evidence.is_whole(c))]
    alike.sort(key=lambda column: (not column.is_dated(), not is_named(column), len(column.words)))
    joined = find_joined_time(others)
    return draft.having(Role.TIME) or [*alike, *(joined[:1] if joined else ())]


def _follows(time: Column, cutoff: Column) -> bool:
    """Mostly, and within sight: a grade's cutoff of 50 is no time before week 202401."""
    if (both := read_together(time.glance(), cutoff.glance())) is None:
        return False
    times, seen = both
    if not (known := ~np.isnan(times - seen)).any():
        return False
    times, seen = times[known], seen[known]
    is_near = time.is_dated() or times.min() - seen.max() <= max(np.ptp(times), 1)
    return bool(is_near and np.mean(times >= seen) > 0.5 and (times > seen).any())


def _forecasts_again(truth: Column, time: Column, cutoff: Column) -> bool:
    """Most true values come back at their time, under another cutoff. A loan's date of issue does not do that."""
    truths, count = truth.entities()
    cells = crossed(time.entities()[0], truths)
    forecasts = crossed(cells, cutoff.entities()[0])
    return count >= _FEWEST_TRUTHS and forecasts.max() + 1 > max(1.3 * (cells.max() + 1), 0.7 * len(cells))


def _is_named_date(column: Column) -> bool:
    return names.only(column.words, vocabulary.TIME) and column.is_dated()


def _counts_steps(column: Column) -> bool:
    is_named = names.only(column.words, vocabulary.HORIZON, vocabulary.TIME_STEP | {"forecast", "steps", "weeks"})
    if not is_named or not evidence.is_whole(column):
        return False
    values = np.unique(evidence.known_numbers(column))
    return bool(values[0] == 1 and (len(values) > 1 or column.words != ("h",)) and values[-1] <= 4 * len(values))
