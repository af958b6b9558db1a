"""The last time that each forecast could see, and how many steps ahead of it the forecast is."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from metrics.base.arrays import Floats, crossed
from metrics.base.errors import Remedy
from metrics.base.text import counted, listing
from metrics.intake import names, vocabulary
from metrics.intake.calendar import Calendar, read_together
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.joined_time import find_joined_time
from metrics.intake.joining.piling import names_files
from metrics.intake.receipt import accepting, doubt
from metrics.intake.recipe import Method, Recipe
from metrics.intake.table import Column, Table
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
    times = draft.having(Role.TIME) if draft.is_settled(Role.TIME) else list(filter(_is_named_date, draft.free()))
    has_cutoff, may_count = bool(draft.having(Role.CUTOFF)), draft.settings.cutoff is None
    for column in draft.free() if times else ():
        if column.words == (HORIZON,) if has_cutoff else may_count and _counts_steps(draft, column, times[0]):
            draft.assign(times[0], Role.TIME, _TIME_REASON)  # however few its values
            draft.assign(column, Role.HORIZON, "It says how far ahead each forecast is.")
            if not has_cutoff and np.nanmin(column.require_numbers("role_of")) == 0:
                draft.note(f"{column.name} counts from 0, so 0 is read as one step ahead.")
            return


def note_columns_of_horizons(draft: Draft) -> None:
    """They are not made one model, since each row's time may be that of the truth or that of the cutoff."""
    marks = vocabulary.HORIZON | vocabulary.MAYBE_HORIZON
    marked = [c for c in draft.having(Role.PREDICTION) if names.has(c.words, marks) and any(map(str.isdigit, c.words))]
    if len(marked) > 1 and draft.having(Role.TIME):
        draft.note(
            f"{listing([column.name for column in marked], 3)} look like horizons, but are scored as rival models. "
            f"For errors by horizon, give each forecast its own row, with a column {HORIZON}."
        )


def add_horizon(draft: Draft) -> None:
    if not (cutoffs := draft.having(Role.CUTOFF)):
        return
    cutoff, time = cutoffs[0], next(iter(draft.having(Role.TIME)), None)
    if time is None:
        raise cutoff.error("can be a cutoff only beside a column with the time that is forecast.", "time")
    time.require_times()
    if time.name == cutoff.name or (both := read_together(time, cutoff)) is None:
        raise cutoff.error(f"does not hold times before those of {time.name}. Choose another column.", "cutoff")
    horizon, ahead, are_starts = horizons_of(time, cutoff, both, draft.table)
    if are_starts:
        draft.note(f"Forecasts begin at their {cutoff.name}, so it is read as the first time that they could not see.")
    elif early := int(np.count_nonzero(ahead <= 0)):
        note = f"In {counted(early, 'row')}, {time.name} is not after {cutoff.name}: the model may have seen the truth."
        later = Remedy("Score only later times", {"filter": f"{HORIZON}>=1"})
        draft.receipt.append(doubt(note, *([] if draft.having(Role.HORIZON) else [later]), accepting("before_cutoff")))
    if not draft.having(Role.HORIZON) and not draft.table.find(HORIZON):
        reason = f"It was added: the steps from {cutoff.name} to {time.name}."
        draft.assign(draft.add_column(horizon), Role.HORIZON, reason)


def horizons_of(time: Column, cutoff: Column, both: tuple[Floats, Floats], table: Table) -> tuple[Column, Floats, bool]:
    """As a column and as numbers, and whether the cutoffs are really the first time forecast."""
    times, seen = both
    calendar = Calendar(np.concatenate([times, *(history.times for history in table.histories)]))
    ahead, are_starts = calendar.horizons(times, seen)
    cells = pa.array(np.nan_to_num(ahead).astype(np.int64), mask=np.isnan(ahead))
    recipe = Recipe(Method.STEPS, (time.name, cutoff.name))
    column = replace(time, name=HORIZON, header=HORIZON, cells=cells, owner="", preset=None, recipe=recipe)
    return column, ahead, are_starts


def cutoff_in(table: Table) -> Column | None:
    """By its name, before the roles are known."""
    return next(filter(_is_surely_named, table.columns), None)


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


def _forecasts_again(truth: Column, time: Column, cutoff: Column, *series: Column) -> bool:
    """Most true values come back at their time, under another cutoff. A loan's date of issue does not do that."""
    truths, count = truth.entities()
    cells = crossed(*(column.entities()[0] for column in (time, *series)), truths)
    forecasts = crossed(cells, cutoff.entities()[0])
    is_telling = bool(series) or count >= _FEWEST_TRUTHS
    return is_telling and forecasts.max() + 1 > max(1.3 * (cells.max() + 1), 0.7 * len(cells))


def _is_named_date(column: Column) -> bool:
    return names.only(column.words, vocabulary.TIME | vocabulary.TIME_STEP) and column.is_dated()


def _counts_steps(draft: Draft, column: Column, time: Column) -> bool:
    """A supplier's lead time does not bring the same true values back, as a forecast's does."""
    known, beside = vocabulary.HORIZON | vocabulary.MAYBE_HORIZON, vocabulary.TIME_STEP | vocabulary.BESIDE_HORIZON
    if not names.only(column.words, known, beside) or not evidence.is_whole(column):
        return False
    values = np.unique(column.require_numbers("role_of"))
    values = values[~np.isnan(values)]
    if values[0] < 0 or values[-1] > 4 * len(values):
        return False
    if values[0] == 1 and names.has(column.words, vocabulary.HORIZON):
        return len(values) > 1 or column.words != ("h",)
    series = [c for c in (*draft.having(Role.GROUP), *draft.free()) if _may_name_series(c) and c is not time]
    return _forecasts_again(draft.truth, time, column, *series)


def _may_name_series(column: Column) -> bool:
    is_name = evidence.numbers(column) is None and not column.is_dated() and not names_files(column)
    is_code = evidence.is_id(column) or names.only(column.words, vocabulary.ENTITY)
    return (is_name or is_code) and column.entities()[1] < len(column.cells)
