"""Files that are read, joined and given their roles as a saved analysis says."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np

from metrics.base.errors import InputError, NoRoomError
from metrics.base.memo import Memo
from metrics.base.text import listing, quoted
from metrics.intake.chosen_rows import without_lines
from metrics.intake.columns.propose import Proposal
from metrics.intake.dataset import Dataset
from metrics.intake.limits import TARGETS
from metrics.intake.reading.source import Source
from metrics.intake.receipt import rows_left_out
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Table
from metrics.roles import Role
from metrics.saving import choices
from metrics.saving.contents import digest_of
from metrics.saving.corrections import Corrections, beneath, corrections_for
from metrics.saving.document import Document, Resolved, SavedFile
from metrics.saving.fitting import Fit
from metrics.saving.records import fingerprint, how_read, joining_of, lines_left_out
from metrics.saving.replay import replayed, spec_of
from metrics.settings import OFF, OPTIONS, Settings, Stage

_NOT_FOR_ROLES = ("target", "accept", "season")  # of the options up to that stage
_NEW_QUESTION = ("truth_file", "target_column", "model_column", "ignore_label")  # the saved roles answered another


class Pinned(Dataset):
    """Reading and joining are checked against the record, and done again with its options where they differ."""

    def __init__(self, sources: list[Source], document: Document, is_same: bool) -> None:
        super().__init__(sources)
        self.document = document
        self.saved = choices.read(document.choices)
        self.is_same = is_same  # the files that were saved, under the same names
        self._saved_files = {file.sha256: file for file in document.files}
        self._pinned_tables: Memo[Hashable, Table] = Memo(1)
        self._pinned_proposals: Memo[Hashable, Proposal] = Memo(2)
        self._corrections: Memo[Hashable, Corrections] = Memo(2 * TARGETS.most)

    def table(self, settings: Settings) -> Table:
        key = settings.up_to(Stage.ROLES)
        return self._pinned_tables.get(key, lambda: self._table(settings))

    def proposal(self, settings: Settings) -> Proposal:
        return self._pinned_proposals.get(settings.up_to(Stage.ROLES), lambda: self._proposal(settings))

    def resolved(self, settings: Settings) -> Resolved | None:
        """None in a document that was edited, where it may no longer follow from the choices."""
        return self.document.for_target(settings.target) if self.document.sha256 else None

    def chosen_for(self, resolved: Resolved) -> Settings:
        return self.saved if resolved.choices is None else choices.read(resolved.choices)

    def is_as_saved(self, settings: Settings, last: Stage) -> bool:
        """The same files, and up to this stage the same choices."""
        if not self.is_same or (resolved := self.resolved(settings)) is None:
            return False
        return not _differing(settings, self.chosen_for(resolved), last)

    def fit(self, settings: Settings) -> Fit:
        """Of the saved columns to the table."""
        table = self.table(settings)
        resolved = self.document.for_target(settings.target or table.target) or self.document.resolved[0]
        return Fit(resolved, table, self.document.resolved[0])

    def corrections(self, settings: Settings) -> Corrections:
        return self._corrections.get(settings.up_to(Stage.ROLES), lambda: self._corrections_for(settings))

    # Reading.

    def _read_file(self, source: Source, settings: Settings) -> Table:
        file = self._saved_files.get(digest_of(source))
        if file and settings.up_to(Stage.READ) == self.saved.up_to(Stage.READ):
            return _read_as(file, source, settings)
        return self._read_like(source, settings)

    def _read_like(self, source: Source, settings: Settings) -> Table:
        """Of a file with other bytes, only the sheet can be known."""
        sheets = {file.sheet for file in self.document.files} - {None} if settings.sheet is None else set()
        try:
            table = source.read(settings)
        except InputError as error:
            if error.option != "sheet" or len(known := sheets.intersection(error.choices)) != 1:
                raise
        else:
            if table.sheet in sheets or len(known := sheets.intersection(table.sheets)) != 1:
                return table
        return source.read(replace(settings, sheet=known.pop()))

    # Joining.

    def _table(self, settings: Settings) -> Table:
        resolved = self.resolved(settings)
        if resolved is None:
            return super().table(settings)
        pins = {name: value for name, value in asdict(resolved.joining).items() if name in OPTIONS and value}
        if self.is_as_saved(settings, Stage.JOIN) and settings.task == self.chosen_for(resolved).task:
            attempts = _attempts(settings, resolved, pins)
            return _first(attempts, super().table, lambda table: fingerprint(table) == resolved.joining.sha256)
        # Other rows may be in another order, so only the columns that said how to join them are known.
        files = self.files(settings)
        columns = {name: pins.get(name, OFF) for name in ("id", "model_column", "target_column")}
        pins = {name: one for name, one in columns.items() if any(file.find(one) for file in files)}
        pins = {name: one for name, one in pins.items() if getattr(settings, name) is None and one != OFF}
        if settings.join != self.saved.join:
            pins.pop("id", None)

        def is_alike(table: Table) -> bool:
            return not pins or pins.items() <= asdict(joining_of(table, files)).items()

        return _first([settings, replace(settings, **pins)], super().table, is_alike)

    # Roles.

    def _proposal(self, settings: Settings) -> Proposal:
        resolved = self.resolved(settings)
        if resolved and self.is_as_saved(settings, Stage.ROLES):
            return self._as_saved(resolved, settings)
        if resolved and (option := self._for_another_target(resolved, settings)):
            refusal = InputError(f"The saved {option} is for another target.", option=option)
            return replace(self._as_saved(resolved, self._as_chosen(resolved, settings)), question=refusal)
        return self._corrected(resolved, settings)

    def _as_chosen(self, resolved: Resolved, settings: Settings) -> Settings:
        return replace(self.chosen_for(resolved), target=settings.target)

    def _for_another_target(self, resolved: Resolved, settings: Settings) -> str | None:
        """Among the saved choices, an option that this target refused."""
        own = self.chosen_for(resolved)
        if not self.is_same or _differing(settings, self.saved, Stage.ROLES):
            return None
        return next((name for name in _differing(settings, own, Stage.ROLES) if getattr(own, name) is None), None)

    def _as_saved(self, resolved: Resolved, settings: Settings) -> Proposal:
        try:
            return self._replayed(resolved, settings)
        except NoRoomError:
            raise
        except InputError:  # the result says so, and a question must too
            proposal = self._corrected(resolved, settings)
        if (asked := proposal.question) is None:
            return proposal
        message = f"The files can no longer be put together as they were saved. {asked}"
        return replace(proposal, question=InputError(message, option=asked.option, choices=asked.choices))

    def _corrected(self, resolved: Resolved | None, settings: Settings) -> Proposal:
        if resolved is None or self._asks_anew(resolved, settings):
            return super().proposal(settings)
        fit = self.fit(settings)
        corrected = beneath(settings, self.corrections(settings).made, fit.fitted(self.saved), spec_of(resolved))
        proposal = super().proposal(corrected)
        if proposal.question is not None and (plain := super().proposal(settings)).question is None:
            proposal = plain
        if (lost := fit.lost_truth) and settings.actual is None and proposal.spec.target == resolved.target:
            message = f"The saved truth, {quoted(lost)}, is missing from {self.name}. Which column holds the truth?"
            return replace(proposal, question=InputError(message, option="actual", choices=fit.table.names))
        return proposal

    def _replayed(self, resolved: Resolved, settings: Settings) -> Proposal:
        table = self.table(settings)
        if fingerprint(table) != resolved.joining.sha256 and (fit := self.fit(settings)).missing + fit.new:
            raise InputError(f"The table differs in {listing(fit.missing + fit.new)}.")
        proposal = replayed(without_lines(table, settings), resolved, self.document.targets, settings)
        if self.document.has_data:
            return proposal
        # Its notes were left out with the data, so they come from detection, as far as that agrees.
        detected = super().proposal(settings)
        agrees = detected.question is None and _unexplained(detected.spec) == _unexplained(proposal.spec)
        return detected if agrees else proposal

    def _asks_anew(self, resolved: Resolved, settings: Settings) -> bool:
        """About another truth or task than was saved."""
        fit = self.fit(settings)
        saved = fit.fitted(self.saved)
        truths = [settings.actual, *(name for name, role in settings.role_of or () if role == Role.TRUTH)]
        known = {None, saved.actual, *(one.name for one in resolved.columns if one.role == Role.TRUTH)}
        return (
            (not fit.lost_truth and not known.issuperset(truths))
            or settings.task not in (None, resolved.task, saved.task)
            or (self.is_same and settings.sheet != saved.sheet)
            or any(getattr(settings, name) != getattr(saved, name) for name in _NEW_QUESTION)
        )

    def _corrections_for(self, settings: Settings) -> Corrections:
        resolved = self.resolved(settings)
        if resolved is None or self._asks_anew(resolved, settings):
            return Corrections(Settings(), Settings())
        early = {name: getattr(settings, name) for name in OPTIONS if OPTIONS[name].stage <= Stage.JOIN}
        then = replace(self.fit(settings).fitted(self.chosen_for(resolved)), **early)
        if resolved.target is not None and super().proposal(then).spec.target != resolved.target:
            return Corrections(Settings(), Settings())  # it is gone, and its task is not that of what is left
        return corrections_for(spec_of(resolved, self.document.targets), then, super().proposal, self.is_same)


def _differing(settings: Settings, saved: Settings, last: Stage) -> list[str]:
    deciding = (name for name in OPTIONS if OPTIONS[name].stage <= last and name not in _NOT_FOR_ROLES)
    return [name for name in deciding if getattr(settings, name) != getattr(saved, name)]


def _read_as(file: SavedFile, source: Source, settings: Settings) -> Table:
    how = how_read(file)
    pinned = settings.changed(**dict(choices.given_in(how)))
    table = _first([settings, pinned], source.read, lambda read: how_read(read) == how)
    if file.left_out is None or (found := lines_left_out(table)) is None or found == file.left_out:
        return table
    if restored := set(found) - set(file.left_out):
        table = source.read(replace(pinned, keep=(*(settings.keep or ()), *restored)))
    if not len(rows := np.flatnonzero(np.isin(table.lines, file.left_out))) or len(rows) == len(table):
        return table
    receipt = rows_left_out(table.place, table.lines[rows], "as in the saved analysis")
    return replace(table.without(rows), receipt=(*table.receipt, *receipt))


def _attempts(settings: Settings, resolved: Resolved, pins: dict[str, Any]) -> Iterable[Settings]:
    """The user's choices alone, then with ever more of what was resolved, and then with all of that but one."""
    truths = [one.name for one in resolved.columns if one.role == Role.TRUTH]
    pins |= {"task": resolved.task, "target": resolved.target, "actual": truths[0] if len(truths) == 1 else None}
    if not any(one.role == Role.TIME for one in resolved.columns):
        pins["time"] = OFF
    pins = {name: value for name, value in pins.items() if value is not None and getattr(settings, name) is None}
    changed = partial(Settings.changed, settings)
    yield settings
    yield changed(**pins)
    yield from (changed(**{name: pins[name] for name in pins if name != left}) for left in pins)


def _first(attempts: Iterable[Settings], make: Callable[[Settings], Table], is_right: Callable[[Table], bool]) -> Table:
    """The first table that is right. Failing that, what the first attempt that succeeds gives, or the first error."""
    outcomes: list[Table | InputError] = []
    for settings in dict.fromkeys(attempts):
        try:
            if is_right(table := make(settings)):
                return table
            if not any(isinstance(one, Table) for one in outcomes):
                outcomes.insert(0, table)
        except NoRoomError:
            raise
        except InputError as error:
            outcomes.append(error)
    if isinstance(outcomes[0], InputError):
        raise outcomes[0]
    return outcomes[0]


def _unexplained(spec: ColumnSpec) -> ColumnSpec:
    uses = tuple(replace(use, reason="") for use in spec.uses)
    return replace(spec, uses=uses, task_reason="", positive_reason="")
