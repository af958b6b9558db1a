"""The columns by which an observation is known when it comes back in another fold or repeat."""

from dataclasses import replace

import numpy as np

from metrics.base.arrays import Ints, crossed
from metrics.base.errors import Remedy
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.fits import fit_markers
from metrics.intake.receipt import accepting, doubt
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.task_names import Holds

_MOST_FEATURES = 10  # that are tried as part of a key
FEWEST_KEYS = 12  # for a recurrence to be no accident
NEARLY_ALL = 0.9


def find_observations(draft: Draft) -> None:
    fold, repeat = fit_markers(*(next(iter(draft.having(role)), None) for role in (Role.FOLD, Role.REPEAT)))
    if (parts := repeat or fold) is None:
        return
    # Within a repeat an observation comes once. With no repeats, that holds only within a fold.
    key = id_within(draft, parts.values)
    if not key and repeat and _is_in_one_order(draft, repeat.values):
        draft.settle(repeats_keep_order=True)
        return
    key = key or (_repeated_key if repeat else _refolded_key)(draft, parts.values)
    draft.settle(observation=tuple(column.name for column in key))
    if len(key) == 1 and key[0] in draft.having(Role.GROUP) and key[0] not in draft.chosen:
        draft.refine(key[0], role=Role.ID, reason="It names the observation, which several fits predict.")
    if key and not draft.is_settled(Role.SPLIT):
        _warn_of_training_rows(draft, key, parts.values)
    if repeat and not key:
        draft.note(
            f"No id tells the observations apart, so each {repeat.name} is taken to hold the same ones. "
            "With an id column, intervals and tests may be narrower."
        )


def _warn_of_training_rows(draft: Draft, key: list[Column], parts: Ints) -> None:
    """Whatever it is called, a flag marks held-out rows if each observation takes the same few turns at it."""
    for column in [one for one in draft.free() if evidence.class_count(one) == 2][:_MOST_FEATURES]:
        codes, observations = column.entities()[0], crossed(*(one.entities()[0] for one in key))
        is_rarer = codes == (np.count_nonzero(codes == 1) < np.count_nonzero(codes == 0))
        turns = np.bincount(observations[is_rarer], minlength=observations.max() + 1)
        is_in_every_part = np.bincount(parts[is_rarer], minlength=parts.max() + 1).all()
        if is_in_every_part and len(turns) >= FEWEST_KEYS and not np.ptp(turns) and is_rarer.mean() < 0.4:
            (value,) = column.written(is_rarer.argmax(keepdims=True))
            warning = doubt(
                f"Each observation takes its turn at {column.name}={value}, as held-out rows do. The other rows may "
                "be training rows, which flatter a model, but they are scored.",
                Remedy("Score only those", {"filter": f"{column.name}={value}"}),
                accepting("turns", "All are held out"),
            )
            draft.receipt.append(replace(warning, parted_by=column.name))


def holds_the_same_rows(draft: Draft, parts: Ints, is_shuffled: bool) -> bool:
    """By their ids, or else their truths. Classes come in the same numbers in any strata, so their order must agree."""
    if ids := id_within(draft, parts):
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
    if np.ptp(sizes) or sizes[0] < FEWEST_KEYS:
        return None
    return draft.truth.entities()[0][np.argsort(parts, kind="stable")].reshape(len(sizes), -1)


def _is_in_runs(truths: Ints) -> bool:
    """In long runs of one class, as the folds of a sorted data set are, so that equal places prove nothing."""
    runs, classes = int(np.count_nonzero(np.diff(truths))) + 1, int(np.count_nonzero(np.bincount(truths + 1)))
    return bool(classes <= len(truths) / 2 and runs <= max(classes, len(truths) / 8))


def id_within(draft: Draft, parts: Ints) -> list[Column]:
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
        if _recurring_share(finer, repeats) >= NEARLY_ALL * _recurring_share(codes, repeats):
            key, codes = [*key, column], finer
    return key if _distinct_share(codes, repeats) >= NEARLY_ALL else []


def _refolded_key(draft: Draft, folds: Ints) -> list[Column]:
    """Where the folds of several repeats are numbered through: values that all come back a multiple of some times."""
    features = [column for column in draft.free() if evidence.is_fractional(column)][:1]
    key = [draft.truth, *features] if features or draft.truth_holds == Holds.AMOUNTS else []
    for size in range(len(key), 0, -1):
        codes = crossed(*(column.entities()[0] for column in key[:size]))
        copies = np.bincount(codes)
        if len(copies) >= FEWEST_KEYS and np.gcd.reduce(copies) > 1 and _distinct_share(codes, folds) > 0.5:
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
