"""The sums that formulas are written over. A metric can bring its own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from metrics.base.arrays import Array, Floats, read_only
from metrics.base.memo import kept_on
from metrics.base.sums import Partition, add_up_each


@dataclass(frozen=True, eq=False)
class Term:
    summed: Callable[[Any, Partition], Floats]  # given the task's scorer, the sum in each part


def row_term(of_rows: Callable[[Any, slice], Array]) -> Term:
    """The weighted sum of one number for each row. `of_rows` gets the scorer and a stretch of its rows."""

    def summed(scorer: Any, partition: Partition) -> Floats:
        blockings, terms_in, weights = scorer.design.blockings, partial(of_rows, scorer), scorer.data.weights
        if len(blockings) == 1 or partition not in blockings:
            return partition.add_up(terms_in, weights)
        # An interval will ask for each blocking, so the numbers are made once for them all.
        each = kept_on(scorer).get(of_rows, lambda: add_up_each(blockings, terms_in, weights))
        return cast(Floats, each[blockings.index(partition)])

    return Term(summed)


def term_of(figures: Callable[[Any], Array]) -> Term:
    """The same for numbers that the scorer gives for all its rows at once."""
    return Term(lambda scorer, parts: parts.totals(figures(scorer), scorer.data.weights))


def of_truth(term: Term) -> Term:
    """The same term, for one that reads no model. It is then added up once for them all."""

    def summed(scorer: Any, partition: Partition) -> Floats:
        sums: Floats = kept_on(scorer.data).get((term, partition), lambda: term.summed(scorer, partition))
        read_only(sums)
        return sums

    return Term(summed)


ROWS = Term(lambda _, partition: partition.sizes())
WEIGHT = of_truth(Term(lambda scorer, partition: partition.totals(scorer.data.weights)))
