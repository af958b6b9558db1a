"""Columns that were made from the truth, a prediction or the errors, and so would only find themselves."""

import numpy as np

from metrics.analyses.grouping import Grouping
from metrics.analyses.segments.lens import Sources
from metrics.base.arrays import Array, Ints


def is_derived(grouping: Grouping, sources: Sources) -> bool:
    if tells_the_outcome(grouping, sources) or any(_lie_apart(grouping.codes, one) for one in sources.labels):
        return True
    return not _differ_in_size(grouping, sources) and any(
        _lie_apart(grouping.codes, one) and _adjoin(grouping.codes, one) for one in sources.predictions
    )


def tells_the_outcome(grouping: Grouping, sources: Sources) -> bool:
    sizes = [] if sources.amount is None or _differ_in_size(grouping, sources) else [sources.amount]
    return any(_lie_apart(grouping.codes, one) for one in (*sources.outcomes, *sizes))


def _differ_in_size(grouping: Grouping, sources: Sources) -> bool:
    """The parts lie apart in the truth and in every prediction, as a kiosk and a superstore do."""
    amount = sources.amount
    return amount is not None and all(_lie_apart(grouping.codes, one) for one in (amount, *sources.predictions))


def _lie_apart(codes: Ints, values: Array) -> bool:
    """The parts hold stretches of the values that do not overlap."""
    by_part = np.argsort(codes, kind="stable")
    starts = np.flatnonzero(np.diff(codes[by_part], prepend=-1))
    if len(starts) < 2:
        return False
    lows, highs = np.minimum.reduceat(values[by_part], starts), np.maximum.reduceat(values[by_part], starts)
    order = np.lexsort((highs, lows))
    is_shared_value = (highs[order][:-1] == lows[order][1:]) & (lows[order][:-1] == highs[order][1:])
    return bool(lows.min() < highs.max() and ((highs[order][:-1] < lows[order][1:]) | is_shared_value).all())


def _adjoin(codes: Ints, values: Array) -> bool:
    """Bands of a prediction meet. A feature that moves the prediction leaves a wider gap than any inside its parts."""
    order = np.argsort(values, kind="stable")
    gaps, is_border = np.diff(values[order]), np.diff(codes[order]) != 0
    return bool(gaps[is_border].min() <= gaps[~is_border].max(initial=0))
