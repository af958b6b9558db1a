"""The 95% interval of Winkler's score, much of which comes from a few misses."""

import math

from metrics.inference.design import Design
from metrics.inference.intervals import Interval
from metrics.inference.spread import Uncertainty
from metrics.scoring.estimators import Mean
from metrics.scoring.scorer import Scorer
from metrics.scoring.terms import Term


class IntervalScore(Mean):
    """Rows with luckily few misses also show too little spread. So the upper end lets the variance of the charge
    for misses grow with that charge, as the score interval of a count does.
    """

    def __init__(self, score: Term, charge: Term, rows: Term) -> None:
        super().__init__(score, per=rows)
        self._charge = Mean(charge, per=rows)

    def interval(self, value: float, bounds: Interval, scorer: Scorer, design: Design) -> Interval | None:
        usual = super().interval(value, bounds, scorer, design)
        if usual is None or (of_charge := Uncertainty.of(self._charge.spreads(scorer, design))) is None:
            return usual
        if not (charge := self._charge.value(scorer)) > 0:
            return usual
        reach = of_charge.reach
        pull = reach**2 / (2 * charge)
        return usual[0], max(usual[1], value + pull + math.hypot(reach, pull))
