"""The sums that formulas are written over. A metric can bring its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from metrics.base.arrays import Array, Floats, read_only, weighted
from metrics.base.memo import Memo, memo
from metrics.base.sums import Partition
from metrics.intake.predictions import Predictions


@dataclass(frozen=True, eq=False)
class Term:
    summed: Callable[[Any, Partition], Floats]  # given the task's scorer, the sum in each part


def row_term(of_rows: Callable[[Any, slice], Array]) -> Term:
    """The weighted sum of one number for each row. `of_rows` gets the scorer and a stretch of its rows."""

    def summed(scorer: Any, partition: Partition) -> Floats:
        weights = scorer.data.weights
        return partition.add_up(
            lambda part: weighted(of_rows(scorer, part), None if weights is None else weights[part])
        )

    return Term(summed)


def term_of(figures: Callable[[Any], Array]) -> Term:
    """The same for numbers that the scorer gives for all its rows at once."""
    return Term(lambda scorer, parts: parts.totals(weighted(figures(scorer), scorer.data.weights)))


def of_truth(term: Term) -> Term:
    """The same term, for one that reads no model. It is then added up once for them all."""

    def summed(scorer: Any, partition: Partition) -> Floats:
        sums = _shared(scorer.data).get((term, partition), lambda: term.summed(scorer, partition))
        read_only(sums)
        return sums

    return Term(summed)


@memo
def _shared(data: Predictions) -> Memo[tuple[Term, Partition], Floats]:
    return Memo(32)


ROWS = Term(lambda _, partition: partition.sizes())
WEIGHT = of_truth(Term(lambda scorer, partition: partition.totals(scorer.data.weights)))
