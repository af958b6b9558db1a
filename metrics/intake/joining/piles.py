"""Which files are stacked: folds, seeds, splits and periods. What is left is joined."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from metrics.base.errors import InputError, Remedy
from metrics.base.text import counted, listing
from metrics.intake import names
from metrics.intake.columns.hints import hint_of
from metrics.intake.joining.file_names import (
    FileName,
    crossings,
    name_models,
    name_one_model,
    name_periods,
    name_systems,
    read_names,
)
from metrics.intake.joining.members import Member
from metrics.intake.joining.overlap import Overlap, overlap
from metrics.intake.joining.piling import FILE, Label, piled
from metrics.intake.joining.truths import Contents
from metrics.intake.joining.twins import is_saved_index
from metrics.intake.joining.vintages import are_vintages
from metrics.intake.receipt import Entry
from metrics.intake.table import Preset
from metrics.roles import Role
from metrics.settings import Settings

STACK = "stack"
_FOLD = Preset(Role.FOLD, "The names of the stacked files number the folds.")
_REPEAT = Preset(Role.REPEAT, "The names of the stacked files number the seeds or repeats.")
_IN_DOUBT = {
    Overlap.PARTLY: "share only some of their ids",
    Overlap.IDS_ALONE: "share their ids, but their true values or questions disagree",
    Overlap.COUNTS_ALONE: "have ids that only count their rows",
}
_MOST_COMPARED = 12  # earlier files, for each file

Item = TypeVar("Item")
Compare = Callable[[Member, Member], Overlap]


@dataclass(frozen=True, eq=False)
class File:
    member: Member
    label: str  # its name without the extension, after its folder where names repeat


@dataclass(frozen=True)
class _Pile:
    """Files that become one member of the join."""

    owner: str
    files: list[File]
    parts: list[FileName]  # what each is a part of the whole, without the owner's name


def stacked(files: list[File], settings: Settings, compare: Compare | None = None) -> list[Member]:
    """`compare` is for files with no truth to tell their observations by."""
    if len(files) < 2:
        return [file.member for file in files]
    named = dict(zip(files, read_names([file.label for file in files]), strict=True))
    sorters = [_Sorter(own, named, settings, compare) for own in _grouped(files, _columns) if len(own) > 1]
    piles = (
        [_whole(files, named)]
        if _are_unfinished_periods(files)
        else [pile for sorter in sorters for pile in sorter.piles()]
    )
    if settings.join == STACK:
        piles = piles or [_whole(files, named)]
    elif settings.join and len(piles) == 1 and len(piles[0].files) == len(files):
        piles = []
    by_first = {pile.files[0]: _as_member(pile, is_alone=len(piles) == 1) for pile in piles}
    if piles:
        by_first[piles[0].files[0]] = _noted(list(by_first.values()))
    inside = {file for pile in piles for file in pile.files[1:]}
    return [by_first.get(file, file.member) for file in files if file not in inside]


def _noted(members: list[Member]) -> Member:
    """The first, with one note for them all."""
    files, table = [file for member in members for file in member.table.place.parts], members[0].table
    owners = f", for {listing([member.owner for member in members], 3)}" if len(members) > 1 else ""
    column = next(column.name for column in reversed(table.columns) if column.header == FILE)
    note = f"{counted(len(files), 'file')} were stacked{owners}: {listing(files, 3)}."
    note += f" The column {column} names each row's."
    return replace(members[0], table=replace(table, receipt=(*table.receipt, Entry(note))))


def _columns(file: File) -> frozenset[str]:
    return frozenset(column.name for column in file.member.table.columns if not is_saved_index(column))


def _are_unfinished_periods(files: list[File]) -> bool:
    """Periods of one model, of which some lack columns that the others have, such as an outcome not yet known."""
    columns = set(map(_columns, files))
    if len(columns) < 2 or max(columns, key=len) != frozenset.union(*columns):
        return False
    are_periods = all(name_periods(files[0].label, file.label) for file in files[1:])
    return are_periods and all(any(map(hint_of, file.member.table.columns)) for file in files)


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _whole(files: list[File], named: dict[File, FileName]) -> _Pile:
    common = [word for word in names.words(files[0].label) if all(word in names.words(f.label) for f in files)]
    rests = {named[file].rest for file in files}
    owner = rests.pop() if len(rests) == 1 else " ".join(common)
    owner = owner if any(map(str.isalpha, owner)) else f"model {owner}".strip()
    is_marked = len({named[file].part for file in files}) == len(files)
    parts = [replace(named[file], rest="" if is_marked else file.label) for file in files]
    return _Pile(owner, files, parts)


class _Sorter:
    """Puts files with the same columns on piles."""

    def __init__(
        self, files: list[File], named: dict[File, FileName], settings: Settings, compare: Compare | None
    ) -> None:
        self._files, self._named, self._settings, self._compare = files, named, settings, compare
        self._stand_alone = len(files) == len(named) or all(name.fold or name.repeat for name in named.values())
        self._by_rest = {named[own[0]].rest: own for own in _grouped(files, lambda file: named[file].rest)}

    def piles(self) -> list[_Pile]:
        files, named = self._files, self._named
        series = [own for own in self._by_rest.values() if 1 < len(own) == len({named[file].part for file in own})]
        found = self._crossed() or list(filter(None, map(self._series, series)))
        if self._settings.join == STACK:
            are_models = len(found) > 1 and all(name_models(found[0].owner, pile.owner) for pile in found[1:])
            return found if are_models or self._crossed() else [_whole(files, named)]
        if found or (not self._stand_alone and any(named[file].split for file in files) and not _predicts(files[0])):
            return found
        return self._by_observations()

    def _overlap(self, first: File, second: File) -> Overlap:
        if self._compare:
            return self._compare(first.member, second.member)
        return overlap(first.member, second.member, self._settings, self._stand_alone)

    def _series(self, files: list[File]) -> _Pile | None:
        """Their names say that they are parts. Folds that all predict one test set are repeats."""
        pile, own = _whole(files, self._named), [self._named[file] for file in files]
        are_folds = all(name.fold for name in own)
        alike = _grouped(files, lambda file: (self._named[file].repeat, self._named[file].split))[0]
        if are_folds and len(alike) > 1 and self._overlap(*alike[:2]) == Overlap.SAME:
            parts = [FileName("", repeat=replace(name, split="").part, split=name.split) for name in own]
            return replace(pile, parts=parts)
        if all(name.repeat for name in own) and len({name.repeat for name in own}) > 1:
            return pile
        if not are_folds and not (all(name.split for name in own) and (self._stand_alone or _predicts(files[0]))):
            return None
        found = self._overlap(*files[:2])
        return pile if found != Overlap.SAME and (self._stand_alone or found != Overlap.UNKNOWN) else None

    def _crossed(self) -> list[_Pile]:
        """Models × periods or subsets, where every model has every one, perhaps under several seeds."""
        if any(self._named[file].fold or self._named[file].split for file in self._files):
            return []
        for crossing in crossings(list(self._by_rest)):
            first, *rivals = (self._by_rest[own[0][0]][0] for own in crossing)
            parts = [self._by_rest[rest][0] for rest, _, _ in crossing[0][1:]]
            if any(self._are_same(first, part) for part in parts):
                continue
            if False in (are_rivals := [self._are_same(first, rival) for rival in rivals]):
                continue
            if not any(are_rivals) and self._are_same(first, parts[0]) is None and self._settings.join != STACK:
                raise _question(first, parts[0], Overlap.COUNTS_ALONE)
            by_owner = {
                own[0][1]: [(f, part) for rest, _, part in own for f in self._by_rest[rest]] for own in crossing
            }
            return [
                _Pile(owner, [file for file, _ in own], [replace(self._named[file], rest=part) for file, part in own])
                for owner, own in by_owner.items()
            ]
        return []

    def _by_observations(self) -> list[_Pile]:
        """One pile, where no two files hold the same observations."""
        files = self._files
        are_models = [name_models(files[0].label, file.label) for file in files[1:]]
        if all(are_models):
            return []
        is_any_same = False
        for place, file in enumerate(files[1:], 1):
            near = dict.fromkeys([files[0], *files[max(0, place - _MOST_COMPARED) : place]])
            is_any_same |= any(self._may_be_rivals(other, file) for other in near)
        return [] if is_any_same or any(are_models) else [_whole(files, self._named)]

    def _may_be_rivals(self, first: File, second: File) -> bool:
        are_same = self._are_same(first, second)
        is_uneven = len(first.member.table) != len(second.member.table)
        if are_same is None and (is_uneven or name_one_model(first.label, second.label)):
            raise _question(first, second, Overlap.COUNTS_ALONE)
        return are_same is not False

    def _are_same(self, first: File, second: File) -> bool | None:
        """None where neither the rows nor the names tell."""
        found, labels, join = self._overlap(first, second), (first.label, second.label), self._settings.join
        if join in (None, STACK) and are_vintages(first.member.table, second.member.table, name_periods(*labels)):
            return name_models(*labels)
        if found in (Overlap.LIKELY_SAME, Overlap.IDS_ALONE, Overlap.COUNTS_ALONE) and name_periods(*labels):
            return False
        if found == Overlap.COUNTS_ALONE:
            return True if join not in (None, STACK) or name_systems(*labels) else None
        if found in _IN_DOUBT and not name_models(*labels):
            if not join:
                raise _question(first, second, found)
            return join != STACK
        return found != Overlap.NONE


def _predicts(file: File) -> bool:
    return Contents.of(file.member, [], None).predicts


def _question(first: File, second: File, found: Overlap) -> InputError:
    return InputError(
        f"{listing([first.member.owner, second.member.owner])} {_IN_DOUBT[found]}. Are they two models "
        "whose rows should be matched by id, or parts of one table that should be stacked?",
        option="join",
        choices=["id", STACK],
        remedies=[Remedy("They are different targets", {"target_column": FILE})] if found == Overlap.IDS_ALONE else [],
    )


def _as_member(pile: _Pile, is_alone: bool) -> Member:
    """Beside other piles, the file column leaves out the model's name, since it stands for them all."""
    folds, repeats, splits = ([getattr(part, mark) for part in pile.parts] for mark in ("fold", "repeat", "split"))
    has_folds, has_repeats, has_splits = (all(own) and len(set(own)) > 1 for own in (folds, repeats, splits))
    shared = [part.rest or part.part for part in pile.parts]
    own = [file.member.owner for file in pile.files]
    values = own if is_alone and own == [file.label for file in pile.files] else shared
    is_only_repeat = has_repeats and len(set(repeats)) == len(repeats)
    labels = [Label(FILE, values, _FOLD if has_folds else _REPEAT if is_only_repeat else None)]
    if has_repeats and labels[0].preset is not _REPEAT:
        labels.append(Label("repeat", repeats, _REPEAT))
    if has_splits and labels[0].preset is not None:
        labels = [Label(FILE, values), *labels[1:]]
        labels += [Label("fold", folds, _FOLD)] if has_folds else [Label("repeat", repeats, _REPEAT)]
    folders = [file.label.rpartition("/")[0] for file in pile.files]
    return Member(pile.owner, piled([file.member.table for file in pile.files], folders, labels))
