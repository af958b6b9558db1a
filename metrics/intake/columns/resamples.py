"""Folds and repeats, and the columns by which an observation is known when it comes back."""

import re

import numpy as np

from metrics.base.arrays import Ints, crossed
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.splits import find_split
from metrics.intake.fits import FOLD_AND_REPEAT, fit_markers
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.task_names import Holds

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
_MOST_FEATURES = 10  # that are tried as part of a key
_FEWEST_KEYS = 12  # for a recurrence to be no accident
_NEARLY_ALL = 0.9


def find_resamples(draft: Draft) -> None:
    """Those that a name or the values leave in no doubt."""
    for role, reason in _REASONS.items():
        if not draft.is_settled(role):
            columns = [*draft.free(), *(c for c in draft.having(Role.FOLD) if _all_match(c, FOLD_AND_REPEAT))]
            if column := next((one for one in columns if _surely_marks(one, role)), None):
                draft.assign_again(column, role, reason)


def find_observations(draft: Draft) -> None:
    """First the folds and repeats under names that features have too, and which the rows must bear out."""
    for role, behaves in ((Role.REPEAT, _behaves_as_repeat), (Role.FOLD, _behaves_as_fold)):
        if not draft.is_settled(role) and (column := next((c for c in draft.free() if behaves(draft, c)), None)):
            draft.assign(column, role, _REASONS[role])
    fold, repeat = fit_markers(*(next(iter(draft.having(role)), None) for role in _REASONS))
    if (parts := repeat or fold) is None:
        return
    # Within a repeat an observation comes once. With no repeats, that holds only within a fold.
    key = _id_within(draft, parts.values)
    if not key and repeat and _is_in_one_order(draft, repeat.values):
        draft.settle(repeats_keep_order=True)
        return
    key = key or (_repeated_key if repeat else _refolded_key)(draft, parts.values)
    draft.settle(observation=tuple(column.name for column in key))
    if len(key) == 1 and key[0] in draft.having(Role.GROUP) and key[0] not in draft.chosen:
        draft.refine(key[0], role=Role.ID, reason="It names the observation, which several fits predict.")
    if repeat and not key:
        draft.note(
            f"No id tells the observations apart, so each {repeat.name} is taken to hold the same ones. "
            "With an id column, intervals and tests may be narrower."
        )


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
    if (is_well_named or evidence.is_whole(column)) and _holds_the_same_rows(draft, codes, has_folds or is_well_named):
        return True
    sizes = np.bincount(codes)
    is_usual = np.abs(sizes - np.median(sizes)) <= 0.02 * sizes
    is_even = sizes.max() >= _FEWEST_KEYS and is_usual.sum() >= max(2, len(sizes) / 2)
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
    if ids := _id_within(draft, codes):
        return bool(is_even and sizes.max() < _NEARLY_ALL * ids[0].entities()[1])
    return bool(is_even and not _holds_the_same_rows(draft, codes, is_shuffled=False))


def _holds_the_same_rows(draft: Draft, parts: Ints, is_shuffled: bool) -> bool:
    """By their ids, or else their truths. Classes come in the same numbers in any strata, so their order must agree."""
    if ids := _id_within(draft, parts):
        return _recurring_share(ids[0].entities()[0], parts) > 0.5
    if not (is_shuffled or draft.truth_holds == Holds.AMOUNTS):
        return _is_in_one_order(draft, parts)
    truths = _truths_by_part(draft, parts)
    return truths is not None and not np.ptp(np.sort(truths), axis=0).any()


def _is_in_one_order(draft: Draft, parts: Ints) -> bool:
    truths = _truths_by_part(draft, parts)
    return truths is not None and not np.ptp(truths, axis=0).any() and not _is_in_runs(truths[0])


def _truths_by_part(draft: Draft, parts: Ints) -> Ints | None:
    """A line of codes for each part; None unless the parts are of one size."""
    sizes = np.bincount(parts)
    if np.ptp(sizes) or sizes[0] < _FEWEST_KEYS:
        return None
    return draft.truth.entities()[0][np.argsort(parts, kind="stable")].reshape(len(sizes), -1)


def _is_in_runs(truths: Ints) -> bool:
    """In long runs of one class, as the folds of a sorted data set are, so that equal places prove nothing."""
    runs, classes = np.count_nonzero(np.diff(truths)) + 1, len(np.unique(truths))
    return bool(classes <= len(truths) / 2 and runs <= max(classes, len(truths) / 8))


def _id_within(draft: Draft, parts: Ints) -> list[Column]:
    """An id that comes once in each part and always with the same truth, unless it only counts each part's rows."""
    truths = draft.truth.entities()[0]
    for column in filter(evidence.is_id, [*draft.having(Role.GROUP, Role.ID), *draft.free()]):
        ids, count = column.entities()
        if count == len(ids) or ids.min() < 0:
            continue
        truth_of = np.empty(count, truths.dtype)
        truth_of[ids] = truths
        only_counts = count <= np.bincount(parts).max() and _is_in_runs(truth_of)
        if (truth_of[ids] == truths).all() and _distinct_share(ids, parts) == 1 and not only_counts:
            return [column]
    return []


def _repeated_key(draft: Draft, repeats: Ints) -> list[Column]:
    """The truth, and the features that recur with it, as far as they are needed to tell a repeat's rows apart."""
    key, codes = [draft.truth], draft.truth.entities()[0]
    for column in [*draft.having(Role.GROUP, Role.TIME), *draft.free()][:_MOST_FEATURES]:
        if _distinct_share(codes, repeats) == 1:
            break
        finer = crossed(codes, column.entities()[0])
        if _recurring_share(finer, repeats) >= _NEARLY_ALL * _recurring_share(codes, repeats):
            key, codes = [*key, column], finer
    return key if _distinct_share(codes, repeats) >= _NEARLY_ALL else []


def _refolded_key(draft: Draft, folds: Ints) -> list[Column]:
    """Where the folds of several repeats are numbered through: values that all come back a multiple of some times."""
    features = [column for column in draft.free() if evidence.is_fractional(column)][:1]
    key = [draft.truth, *features] if features or draft.truth_holds == Holds.AMOUNTS else []
    for size in range(len(key), 0, -1):
        codes = crossed(*(column.entities()[0] for column in key[:size]))
        copies = np.bincount(codes)
        if len(copies) >= _FEWEST_KEYS and np.gcd.reduce(copies) > 1 and _distinct_share(codes, folds) > 0.5:
            return key[:size]
    return []


def _distinct_share(keys: Ints, parts: Ints) -> float:
    """The different keys within each part, over the rows."""
    return float(crossed(keys, parts).max() + 1) / len(keys)


def _recurring_share(keys: Ints, parts: Ints) -> float:
    """Of the rows, those whose key is also in another part."""
    part_of = np.empty(keys.max() + 2, parts.dtype)
    part_of[keys] = parts
    recurs = np.zeros(len(part_of), bool)
    recurs[keys[part_of[keys] != parts]] = True
    return float(recurs[keys].mean())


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
