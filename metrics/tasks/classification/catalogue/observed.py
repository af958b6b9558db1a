"""The positives that occurred, against those that the probabilities expect."""

from metrics.base.arrays import ratio
from metrics.inference.design import Design
from metrics.inference.intervals import Interval, wilson
from metrics.scoring.estimators import FromSums
from metrics.scoring.scorer import Scorer
from metrics.scoring.terms import WEIGHT, row_term
from metrics.tasks.classification.counts import support

EXPECTED = row_term(lambda scorer, part: scorer.scores[part])


class EventRatio(FromSums):
    def __init__(self) -> None:
        super().__init__(lambda s: ratio(support(s)[..., 1], s[EXPECTED]))

    def _at_a_bound(self, value: float, bounds: Interval, scorer: Scorer, design: Design) -> Interval | None:
        """With no positive row, it reaches up to the rate that so many rows cannot rule out."""
        if value:
            return None
        expected = float(scorer.totals()[EXPECTED] / scorer.totals()[WEIGHT])
        return 0.0, wilson(0, len(scorer.data) * design.effective_share)[1] / expected
