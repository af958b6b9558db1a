"""Which files are stacked: folds, seeds, splits and periods. What is left is joined."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from metrics.base.errors import InputError
from metrics.base.text import listing
from metrics.intake import names
from metrics.intake.joining.file_names import FileName, name_models, name_periods, read_names
from metrics.intake.joining.members import Member
from metrics.intake.joining.overlap import Overlap, overlap
from metrics.intake.joining.piling import FILE, Label, piled
from metrics.intake.joining.truths import Contents
from metrics.intake.joining.twins import is_saved_index
from metrics.intake.table import Preset
from metrics.roles import Role
from metrics.settings import Settings

STACK = "stack"
_FOLD = Preset(Role.FOLD, "The names of the stacked files number the folds.")
_REPEAT = Preset(Role.REPEAT, "The names of the stacked files number the seeds or repeats.")
_IN_DOUBT = {
    Overlap.PARTLY: "share only some of their ids",
    Overlap.IDS_ALONE: "share their ids, but their true values disagree",
}
_MOST_COMPARED = 12  # earlier files, for each file

Item = TypeVar("Item")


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


def stacked(files: list[File], settings: Settings) -> list[Member]:
    if len(files) < 2:
        return [file.member for file in files]
    named = dict(zip(files, read_names([file.label for file in files]), strict=True))
    alike = _grouped(files, _columns)
    if settings.join == STACK:
        piles = [_whole(own, named) for own in alike if len(own) > 1] or [_whole(files, named)]
    else:
        piles = [pile for own in alike if len(own) > 1 for pile in _piles(own, named, settings)]
        if settings.join and len(piles) == 1 and len(piles[0].files) == len(files):
            piles = []
    by_first = {pile.files[0]: _as_member(pile, is_alone=len(piles) == 1) for pile in piles}
    inside = {file for pile in piles for file in pile.files[1:]}
    return [by_first.get(file, file.member) for file in files if file not in inside]


def _columns(file: File) -> frozenset[str]:
    return frozenset(column.name for column in file.member.table.columns if not is_saved_index(column))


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


def _piles(files: list[File], named: dict[File, FileName], settings: Settings) -> list[_Pile]:
    """Among files with the same columns."""
    stand_alone = len(files) == len(named) or all(name.fold or name.repeat for name in named.values())
    series = [own for own in _grouped(files, lambda file: named[file].rest) if len(own) > 1]
    series = [own for own in series if len({named[file].part for file in own}) == len(own)]
    found = [_whole(own, named) for own in series if _are_parts(own, named, settings, stand_alone)]
    if found or (not stand_alone and any(named[file].split for file in files) and not _predicts(files[0])):
        return found
    return _by_observations(files, named, settings, stand_alone)


def _predicts(file: File) -> bool:
    return Contents.of(file.member, [], None).predicts


def _are_parts(files: list[File], named: dict[File, FileName], settings: Settings, stand_alone: bool) -> bool:
    """Their names say so. Folds that all predict one test set are rival models all the same."""
    if all(named[file].repeat for file in files) and len({named[file].repeat for file in files}) > 1:
        return True
    are_folds = all(named[file].fold for file in files)
    if not are_folds and not (all(named[file].split for file in files) and (stand_alone or _predicts(files[0]))):
        return False
    found = overlap(files[0].member, files[1].member, settings, stand_alone)
    return found != Overlap.SAME and (stand_alone or found != Overlap.UNKNOWN)


def _by_observations(
    files: list[File], named: dict[File, FileName], settings: Settings, stand_alone: bool
) -> list[_Pile]:
    if len(files) < 4 and all(name_models(files[0].label, file.label) for file in files[1:]):
        return []
    sets: list[list[File]] = []  # each of the same observations
    for file in files:
        near = dict.fromkeys([*range(min(1, len(sets))), *range(len(sets))[-_MOST_COMPARED:]])
        same = next((sets[at] for at in near if _are_same(sets[at][0], file, settings, stand_alone)), None)
        if same is None:
            sets.append([file])
        else:
            same.append(file)
    if len(sets) == 1:
        return []
    if len(sets) == len(files):
        return [] if any(name_models(files[0].label, file.label) for file in files[1:]) else [_whole(files, named)]
    return _crossed(sets)


def _are_same(first: File, second: File, settings: Settings, stand_alone: bool) -> bool:
    found = overlap(first.member, second.member, settings, stand_alone)
    if found in (Overlap.LIKELY_SAME, Overlap.IDS_ALONE) and name_periods(first.label, second.label):
        return False
    if found in _IN_DOUBT and not settings.join and not name_models(first.label, second.label):
        raise InputError(
            f"{listing([first.member.owner, second.member.owner])} {_IN_DOUBT[found]}. Are they two models "
            "whose rows should be matched by id, or parts of one table that should be stacked?",
            option="join",
            choices=["id", STACK],
        )
    return found != Overlap.NONE


def _crossed(sets: list[list[File]]) -> list[_Pile]:
    """Models × periods, where every model has every period: ridge_oct, ridge_nov, lasso_oct and lasso_nov."""
    by_owner: dict[str, dict[File, FileName]] = defaultdict(dict)
    for same in sets:
        worded = [names.words(file.label) for file in same]
        common = [word for word in worded[0] if all(word in words for words in worded)]
        for file, words in zip(same, worded, strict=True):
            by_owner[" ".join(word for word in words if word not in common)][file] = FileName("-".join(common))
    if any(len(set(own.values())) != len(sets) or len(own) != len(sets) for own in by_owner.values()):
        return []
    return [_Pile(owner or next(iter(own)).label, list(own), list(own.values())) for owner, own in by_owner.items()]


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
