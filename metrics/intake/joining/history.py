"""A file with the truth alone that reaches back before the forecasts is their history."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from metrics.base.arrays import Floats, Ints
from metrics.base.text import counted
from metrics.intake import names, vocabulary
from metrics.intake.calendar import Calendar, read_together
from metrics.intake.columns import evidence
from metrics.intake.columns.cutoffs import cutoff_in
from metrics.intake.columns.hints import hint_of
from metrics.intake.columns.joined_time import find_joined_time
from metrics.intake.joining.codes import Key
from metrics.intake.joining.members import Member
from metrics.intake.joining.truths import Contents, is_prediction_file
from metrics.intake.joining.twins import is_saved_index
from metrics.intake.receipt import Entry
from metrics.intake.table import Column, History, Preset, Table
from metrics.roles import Role
from metrics.settings import OFF, Settings

_TRUTH = Preset(Role.TRUTH, "It is the column that the forecasts are matched to.")


@dataclass(frozen=True, eq=False)
class _Past:
    history: History
    truth: Column
    time: Column
    naming: list[Column]  # the series
    later_rows: Ints  # from their series' first forecast on

    def cells(self, forecasts: Table) -> Key:
        joined = None if forecasts.find(self.time.name) else find_joined_time(forecasts.columns)
        time = Key.of([self.time, joined[0] if joined else forecasts.column(self.time.name)])
        return reduce(Key.combined, [Key.of([column, forecasts.column(column.name)]) for column in self.naming], time)

    def beside(self, forecasts: Table) -> Table:
        return forecasts.with_column(replace(self.truth.take(self.cells(forecasts).rows_for(1, 0)), preset=_TRUTH))


def without_history(members: list[Member], settings: Settings) -> tuple[list[Member], list[History]]:
    """What is left to stack or join. A history stays, from the first forecast on, where it holds their truth."""
    if len(members) < 2 or settings.join in ("stack", "position") or (settings.time or "").lower() == OFF:
        return members, []
    if sum(any(map(_may_be_time, member.table.columns)) for member in members) < 2:
        return members, []
    contents = {member: Contents.of(member, _keys(member.table), settings.actual) for member in members}
    forecasts = [own for own in contents.values() if _holds_forecasts(own, contents)]
    tables, histories = {member: member.table for member in members}, []
    for member, own in contents.items():
        if own in forecasts or not forecasts or (past := _as_past(own, forecasts, settings)) is None:
            continue
        histories.append(past.history)
        del tables[member]
        lacking = [one.member for one in forecasts if not _has_truth(one, past.truth)]
        if len(lacking) < len(forecasts) or not past.cells(lacking[0].table).overlaps():
            continue
        # One true value may serve several cutoffs.
        if any(past.cells(one.table).repeats() or cutoff_in(one.table) for one in lacking):
            tables |= {one: past.beside(tables[one]) for one in lacking}
        else:
            tables[member] = member.table.take(past.later_rows)
    return [replace(member, table=tables[member]) for member in members if member in tables], histories


def with_history(table: Table, histories: list[History]) -> Table:
    if not histories:
        return table
    notes = [Entry(one.note, file=one.table.place.file) for one in histories]
    return replace(table, histories=tuple(histories), receipt=(*table.receipt, *notes))


def _has_truth(own: Contents, truth: Column) -> bool:
    """A lone column with the truth's name is its prediction."""
    return own.says_truth or (len(own.values) > 1 and bool(own.truth or own.member.table.find(truth.name)))


def _holds_forecasts(own: Contents, contents: dict[Member, Contents]) -> bool:
    """Beside a file with the truth and no forecasts, amounts that follow the truth are a model, whatever their name."""
    if own.predicts or is_prediction_file(own.member):
        return True
    others = (other for other in contents.values() if other is not own)
    return _adds_forecasts(own) and any(other.truth and not _adds_forecasts(other) for other in others)


def _adds_forecasts(own: Contents) -> bool:
    added = [c for c in own.values if c is not own.truth and (evidence.is_fractional(c) or hint_of(c))]
    return own.truth is not None and any(evidence.fit(own.truth, column) > 0.2 for column in added)


def _keys(table: Table) -> list[Column]:
    """The times, and what may name a series."""
    named = [c for c in table.columns if names.only(c.words, vocabulary.ENTITY) and not evidence.is_fractional(c)]
    words = [c for c in table.columns if evidence.numbers(c) is None and not (hint_of(c) or names.says_truth(c.words))]
    return [*_times(table), *named, *words]


def _may_be_time(column: Column) -> bool:
    beside = vocabulary.ID | vocabulary.BESIDE_CALENDAR_PART | vocabulary.FISCAL
    is_named = names.only(column.words, vocabulary.PACKED_TIME | vocabulary.TIME_STEP, beside)
    return column.is_dated() or (is_named and evidence.is_whole(column))


def _times(table: Table) -> list[Column]:
    return sorted(filter(_may_be_time, table.columns), key=lambda column: not column.is_dated())


def _shared_time(past: Table, ahead: Table, chosen: str | None) -> tuple[Column | None, Column | None, list[Column]]:
    """The time in each table, and the columns of the first that it was joined from."""
    time = next((c for c in _times(past) if ahead.find(c.name) and chosen in (None, c.name)), None)
    if not (time and time.is_dated()):
        theirs, ours = (find_joined_time(table.columns) for table in (past, ahead))
        if theirs and ours and chosen in (None, ours[0].name, ours[1][-1].name):
            return theirs[0], ours[0], theirs[1]
    return time, ahead.find(time.name) if time else None, []


def _as_past(own: Contents, forecasts: list[Contents], settings: Settings) -> _Past | None:
    past, ahead = own.member.table, max((one.member.table for one in forecasts), key=len)
    time, twin, parts = _shared_time(past, ahead, settings.time)
    truths = [one.truth for one in forecasts if one.truth]
    amounts = [c for c in own.values if evidence.numbers(c) is not None]
    truth = own.truth or (past.find(truths[0].name) if truths else None) or (amounts[0] if len(amounts) == 1 else None)
    if not (time and twin and truth) or (actual := truth.numbers()) is None or evidence.is_flag(truth):
        return None
    if (both := read_together(twin, time)) is None:
        return None
    forecast_times, times = both
    theirs, ours = Calendar(times), Calendar(forecast_times)
    if not len(theirs) or not len(ours) or theirs.times[0] >= ours.times[0]:
        return None
    if min(len(theirs), len(ours)) > 1 and not 0.6 < theirs.usual_gap / ours.usual_gap < 1.6:
        return None
    naming = [Key.of([c, ahead.column(c.name)]) for c in past.columns if _names_series(c, ahead, time, truth, *parts)]
    naming = [key for key in naming if key.overlaps()]
    cell = reduce(Key.combined, naming, Key.of([time, twin]))
    series = reduce(Key.combined, naming).codes if naming else [np.zeros(len(one), np.int64) for one in (past, ahead)]
    if len(np.unique(cell.codes[0])) < 0.99 * len(past) or 2 * len(np.unique(series[0])) > len(past):
        return None  # its rows are cases, and not series

    is_before = times < _starts(series, forecast_times)[series[0]]
    note = f"{past.place.file} has {counted(int(is_before.sum()), 'row')} before the forecasts, read as their history."
    history = History(past, times, actual.values, note)
    return _Past(history, truth, time, cell.columns[0][1:], np.flatnonzero(~is_before))


def _names_series(column: Column, other: Table, *taken: Column) -> bool:
    is_shared = other.find(column.name) is not None and column not in taken
    return is_shared and not (is_saved_index(column) or evidence.is_fractional(column) or _counts_rows(column))


def _counts_rows(column: Column) -> bool:
    return column.entities()[1] == len(column.cells)


def _starts(series: list[Ints], times: Floats) -> Floats:
    """For each series, when its forecasts begin. For one that has none, when the first of all do."""
    starts = np.full(max(int(codes.max()) for codes in series) + 2, np.inf)
    np.fmin.at(starts, series[1], times)
    return np.where(np.isinf(starts), np.nanmin(times), starts)
