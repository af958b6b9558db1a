"""The columns that name folds and repeats."""

import re

import numpy as np

from metrics.base.arrays import crossed
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.observations import FEWEST_KEYS, NEARLY_ALL, holds_the_same_rows, id_within
from metrics.intake.columns.splits import find_split
from metrics.intake.fits import FOLD_AND_REPEAT
from metrics.intake.table import Column
from metrics.roles import Role

_REASONS = {
    Role.FOLD: "It names the folds of a cross-validation, so verdicts allow for the luck of each fit.",
    Role.REPEAT: "It names repeats or seeds, so an observation that comes back counts once.",
}
_NUMBERED = {
    Role.FOLD: re.compile(r"(?i)(cv|k)?[ _.-]?(fold|resample|bootstrap|slice|split)[ _.-]?\d+"),
    Role.REPEAT: re.compile(r"(?i)(repeat|repetition|seed)[ _.=-]?\d+"),
}
_COUNTED = re.compile(r".*\d.*|.?")
_ONLY_COUNTS = vocabulary.ID | {"unnamed", "0", "prediction"}


def find_sure_resamples(draft: Draft) -> None:
    """Those that a name or the values leave in no doubt."""
    for role, reason in _REASONS.items():
        if not draft.is_settled(role):
            columns = [*draft.free(), *(c for c in draft.having(Role.FOLD) if _all_match(c, FOLD_AND_REPEAT))]
            if column := next((one for one in columns if _surely_marks(one, role)), None):
                draft.assign_again(column, role, reason)


def find_likely_resamples(draft: Draft) -> None:
    """Those under names that features have too, and which the rows must bear out."""
    for role, behaves in ((Role.REPEAT, _behaves_as_repeat), (Role.FOLD, _behaves_as_fold)):
        if not draft.is_settled(role) and (column := next((c for c in draft.free() if behaves(draft, c)), None)):
            draft.assign(column, role, _REASONS[role])


def _surely_marks(column: Column, role: Role) -> bool:
    if role == Role.FOLD and _is_named(column, vocabulary.FOLD):
        is_plain = len(column.words) > 1 or _all_match(column, _COUNTED)  # proteins have folds too, with names
        return is_plain and _varies(column) and find_split([column]) is None
    return (_all_match(column, _NUMBERED[role]) or _all_match(column, FOLD_AND_REPEAT)) and _varies(column)


def _is_named(column: Column, words: frozenset[str]) -> bool:
    return names.only(column.words, words, vocabulary.BESIDE_FOLD) or "".join(column.words) in words


def _all_match(column: Column, pattern: re.Pattern[str]) -> bool:
    ends = [*arrow.as_text(column.cells[:2]).to_pylist(), *arrow.as_text(column.cells[-2:]).to_pylist()]
    return all(pattern.fullmatch((text or "").strip()) for text in ends)


def _varies(column: Column) -> bool:
    return not evidence.is_fractional(column) and column.entities()[1] > 1


def _behaves_as_repeat(draft: Draft, column: Column) -> bool:
    """The same rows come back under its values. Failing that, a sure name must number test sets of one size."""
    is_well_named = _is_named(column, vocabulary.REPEAT)
    if not (is_well_named or _is_named(column, vocabulary.MAYBE_REPEAT)):
        return False
    if not (_varies(column) and _all_match(column, _COUNTED)):
        return False
    codes, has_folds = crossed(column.entities()[0]), bool(draft.having(Role.FOLD))
    if (is_well_named or evidence.is_whole(column)) and holds_the_same_rows(draft, codes, has_folds or is_well_named):
        return True
    sizes = np.bincount(codes)
    is_usual = np.abs(sizes - np.median(sizes)) <= 0.02 * sizes
    is_even = sizes.max() >= FEWEST_KEYS and is_usual.sum() >= max(2, len(sizes) / 2)
    return bool(is_well_named and is_even and (has_folds or len(sizes) > 2) and not _has_an_entity_in_each_row(draft))


def _has_an_entity_in_each_row(draft: Draft) -> bool:
    """By an id such as plot_id. A bare id or index may only count the rows of the file."""
    named = (column for column in draft.free() if names.less(column.words, _ONLY_COUNTS) and evidence.is_id(column))
    return any(column.entities()[1] == len(column.cells) for column in named)


def _behaves_as_fold(draft: Draft, column: Column) -> bool:
    """Folds are numbered, and as equal in size as the rows allow."""
    if not _is_named(column, vocabulary.MAYBE_FOLD) or not evidence.is_whole(column) or draft.having(Role.TIME):
        return False
    codes = crossed(column.entities()[0])
    sizes = np.bincount(codes)
    is_even = len(sizes) > 2 and sizes.min() >= 5 and np.ptp(sizes) <= len(codes) // len(sizes) // 50 + 1
    if ids := id_within(draft, codes):
        return bool(is_even and sizes.max() < NEARLY_ALL * ids[0].entities()[1])
    return bool(is_even and not holds_the_same_rows(draft, codes, is_shuffled=False))


def seems_to_mark(column: Column) -> Role | None:
    """The fold or the repeat, by its name or its values alone: a join must guess before any role is given."""
    if arrow.is_text(column.cells) and len(column.cells):
        patterns = (*_NUMBERED.items(), (Role.FOLD, FOLD_AND_REPEAT))
        if role := next((role for role, pattern in patterns if _all_match(column, pattern)), None):
            return role
    if _is_named(column, vocabulary.REPEAT | vocabulary.MAYBE_REPEAT | vocabulary.TRIAL):
        return Role.REPEAT
    is_numbered = _is_named(column, vocabulary.MAYBE_FOLD) and evidence.numbers(column) is not None
    return Role.FOLD if is_numbered or _is_named(column, vocabulary.FOLD) else None
