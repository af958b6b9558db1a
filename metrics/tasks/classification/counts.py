"""The three sums for each class that every metric of labels is written over."""

import numpy as np
from numpy.typing import ArrayLike

from metrics.base.arrays import Floats
from metrics.base.sums import Sums
from metrics.scoring.terms import Term

HITS = Term(lambda scorer, partition: scorer.counts(partition)[0])
MISSES = Term(lambda scorer, partition: scorer.counts(partition)[1])  # rows of the class, called something else
FALSE_ALARMS = Term(lambda scorer, partition: scorer.counts(partition)[2])  # other rows, called this class


def support(s: Sums) -> Floats:
    return s[HITS] + s[MISSES]


def called(s: Sums) -> Floats:
    return s[HITS] + s[FALSE_ALARMS]


def confusion_sums(tp: ArrayLike, fp: ArrayLike, fn: ArrayLike, tn: ArrayLike) -> Sums:
    """The four counts of two classes, or arrays of them."""
    sums = {HITS: (tn, tp), MISSES: (fp, fn), FALSE_ALARMS: (fn, fp)}
    return Sums(lambda term: np.stack(sums[term], axis=-1).astype(np.float64))


def tp(s: Sums) -> Floats:
    return s[HITS][..., 1]


def tn(s: Sums) -> Floats:
    return s[HITS][..., 0]


def fn(s: Sums) -> Floats:
    return s[MISSES][..., 1]


def fp(s: Sums) -> Floats:
    return s[MISSES][..., 0]
