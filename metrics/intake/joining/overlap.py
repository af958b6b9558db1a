"""Whether two files with the same columns hold the same observations."""

from enum import Enum, auto

import numpy as np

from metrics.base.arrays import Ints, evenly_spaced
from metrics.base.memo import memo
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.truth import likely_truth
from metrics.intake.joining.codes import Key
from metrics.intake.joining.keys import find_key
from metrics.intake.joining.members import Member, are_identical, disagreements, hold_same_values, is_in_runs
from metrics.intake.joining.resampled import resample_role
from metrics.intake.joining.truths import Contents
from metrics.intake.joining.twins import counts_up
from metrics.intake.table import Column
from metrics.settings import Settings

_LARGELY = 0.8  # of the ids of the shorter file


class Overlap(Enum):
    SAME = auto()
    PARTLY = auto()
    NONE = auto()
    IDS_ALONE = auto()  # the same ids, which do not just count the rows, with other true values
    LIKELY_SAME = auto()  # as the same count of each class suggests, or a few true values that disagree
    COUNTS_ALONE = auto()  # item scores, with nothing to go by but ids that count the rows
    UNKNOWN = auto()


def overlap(first: Member, second: Member, settings: Settings, stand_alone: bool) -> Overlap:
    """`stand_alone`: no other file could hold the truth, so a column called label or target is not a prediction."""
    truth = _truth(first, settings.actual, stand_alone)
    truths = [truth, second.table.column(truth.name)] if truth else []
    are_alike = bool(truths) and are_identical(truths)
    if are_alike and not is_in_runs(truths[0]):
        return Overlap.SAME
    key = find_key([first.table, second.table], settings)
    if key is not None and not key.overlaps():
        return Overlap.NONE
    if key is not None and key.repeats():
        key = None
    is_position = key is None or all(counts_up(column) for own in key.columns for column in own)
    if key is not None and truths:
        found = _by_truth(truths, key.rows_for(0, 1))
        if found == Overlap.SAME and not is_position:
            return by_share(key)
        if found != Overlap.NONE:
            return Overlap.LIKELY_SAME
        if not is_position and not hold_same_values(truths):
            return Overlap.IDS_ALONE
    if not truths:
        return Overlap.UNKNOWN if key is None or is_position else by_share(key)
    if hold_same_values(truths):
        return Overlap.SAME if evidence.is_fractional(truths[0]) else Overlap.LIKELY_SAME
    return _by_amounts(truths)


@memo
def _truth(member: Member, actual: str | None, stand_alone: bool) -> Column | None:
    own = Contents.of(member, list(filter(resample_role, member.table.columns)), actual)
    if own.says_truth or not stand_alone or len(own.values) < 2:
        return own.truth if own.says_truth else None
    return own.truth or likely_truth(member.table)


def by_share(key: Key) -> Overlap:
    return Overlap.SAME if key.overlap() >= _LARGELY else Overlap.PARTLY


def _by_truth(truths: list[Column], rows: Ints) -> Overlap:
    """Matched rows are set against rows paired at random, since a rare class mostly agrees by chance."""
    matched = np.flatnonzero(rows >= 0)
    matched = matched[evenly_spaced(len(matched), 10 * arrow.SAMPLE_ROWS)]
    ours, partners = truths[0].take(matched), rows[matched]
    seen, by_chance = (
        np.count_nonzero(disagreements(ours, truths[1].take(some)))
        for some in (partners, np.random.default_rng(0).permutation(partners))
    )
    return Overlap.SAME if not seen else Overlap.LIKELY_SAME if 2 * seen < by_chance else Overlap.NONE


def _by_amounts(truths: list[Column]) -> Overlap:
    """Without ids, one file may still be the other less a few rows, or with its truth rounded or on another scale."""
    first, second = (column.numbers() for column in truths)
    if first is None or second is None or not any(map(evidence.is_fractional, truths)):
        is_row_for_row = len(truths[0].cells) == len(truths[1].cells)
        if is_row_for_row and not evidence.shared_labels(*truths):  # spelled differently
            return Overlap.LIKELY_SAME
        return _by_truth(truths, np.arange(len(truths[0].cells))) if is_row_for_row else Overlap.NONE
    ours, theirs = first.values, second.values
    if len(ours) == len(theirs) and evidence.association(*truths) > 0.99:
        return Overlap.LIKELY_SAME
    fewer, more = sorted((np.unique(ours), np.unique(theirs)), key=len)
    is_varied = len(fewer) > _LARGELY * min(len(ours), len(theirs))
    return Overlap.LIKELY_SAME if is_varied and np.isin(fewer, more).mean() >= _LARGELY else Overlap.NONE
