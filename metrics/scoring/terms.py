"""The sums that formulas are written over. A metric can bring its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.base.arrays import Array, Floats, add_up, weighted
from metrics.base.sums import Partition


@dataclass(frozen=True, eq=False)
class Term:
    summed: Callable[[Any, Partition], Floats]  # given the task's scorer, the sum in each part


def row_term(of_rows: Callable[[Any, slice], Array]) -> Term:
    """The weighted sum of one number for each row. `of_rows` gets the scorer and a stretch of its rows."""

    def summed(scorer: Any, partition: Partition) -> Floats:
        weights, total = scorer.data.weights, np.zeros(partition.count)
        for part in partition.chunks():
            terms = weighted(of_rows(scorer, part), None if weights is None else weights[part])
            total += add_up(partition.codes[part], terms, partition.count)
        return total

    return Term(summed)


def term_of(figures: Callable[[Any], Array]) -> Term:
    """The same for numbers that the scorer gives for all its rows at once."""
    return Term(lambda scorer, parts: add_up(parts.codes, weighted(figures(scorer), scorer.data.weights), parts.count))


ROWS = Term(lambda _, partition: add_up(partition.codes, None, partition.count))
WEIGHT = Term(lambda scorer, partition: add_up(partition.codes, scorer.data.weights, partition.count))
