"""Whether two models differ by more than these rows' luck."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from scipy import special

from metrics.base.parallel import side_by_side
from metrics.inference.design import Design
from metrics.inference.spread import Spread, Uncertainty, spreads
from metrics.scoring.metric import Direction, Metric
from metrics.scoring.scorer import Scorer
from metrics.tasks.classification.catalogue import labels

ALPHA = 0.05
POWER = 0.8


class Verdict(StrEnum):
    A_BETTER = "a_better"
    B_BETTER = "b_better"
    EQUIVALENT = "equivalent"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Difference:
    metric: Metric
    a: str
    b: str
    difference: float | None = None  # a − b
    low: float | None = None
    high: float | None = None
    p: float | None = None
    p_adjusted: float | None = None
    verdict: Verdict = Verdict.UNDECIDED
    a_leads: bool = False
    lead: float = 0.0  # how much better the better one is; for a signed metric, not the difference
    is_identical: bool = False
    rests_on_tuning: bool = False  # clear at tuned thresholds, but not at like ones
    rows_needed: int | None = None  # to establish a difference of this size, four times in five

    def flipped(self) -> "Difference":
        verdicts = {Verdict.A_BETTER: Verdict.B_BETTER, Verdict.B_BETTER: Verdict.A_BETTER}
        difference, low, high = (None if end is None else 0.0 - end for end in (self.difference, self.high, self.low))
        verdict = verdicts.get(self.verdict, self.verdict)
        return replace(
            self,
            a=self.b,
            b=self.a,
            difference=difference,
            low=low,
            high=high,
            verdict=verdict,
            a_leads=not self.a_leads,
        )

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


def tested(metric: Metric, pairs: list[tuple[Scorer, Scorer]], design: Design) -> list[Difference]:
    """The pairs as one family of tests. The leader is picked from these same rows, hence Holm's adjustment."""
    scorers = list(dict.fromkeys(scorer for pair in pairs for scorer in pair))
    rows = len(scorers[0].data) if scorers else 0
    found = dict(
        zip(scorers, side_by_side(lambda one: spreads(metric, one, design, paired=True), scorers, rows), strict=True)
    )
    raw = side_by_side(
        lambda pair: _pair(metric, *pair, found[pair[0]], found[pair[1]], design, len(pairs)), pairs, rows
    )
    adjusted = holm([difference.p for difference in raw])
    return [judged(replace(difference, p_adjusted=p), None) for difference, p in zip(raw, adjusted, strict=True)]


def judged(found: Difference, margin: float | None) -> Difference:
    """An interval inside the margin overrides significance: real, but too small to matter."""
    is_inside = margin is not None and found.low is not None and found.high is not None
    if found.is_identical or (is_inside and max(abs(found.low or 0), abs(found.high or 0)) <= (margin or 0)):
        return replace(found, verdict=Verdict.EQUIVALENT)
    if found.p_adjusted is not None and found.p_adjusted < ALPHA:
        return replace(found, verdict=Verdict.A_BETTER if found.a_leads else Verdict.B_BETTER)
    return replace(found, verdict=Verdict.UNDECIDED)


def holm(p_values: list[float | None]) -> list[float | None]:
    known = sorted((p, position) for position, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, position) in enumerate(known):
        adjusted[position] = highest = max(highest, min(1.0, (len(known) - rank) * p))
    return adjusted


def _pair(
    metric: Metric, a: Scorer, b: Scorer, of_a: list[Spread], of_b: list[Spread], design: Design, family: int
) -> Difference:
    first, second = a.value(metric), b.value(metric)
    if first is None or second is None:
        return Difference(metric, a.name, b.name)
    gap, behind = first - second, metric.badness(first) - metric.badness(second)
    found = Difference(metric, a.name, b.name, gap, a_leads=behind <= 0, lead=abs(behind))
    output_a, output_b = (a.output(metric), b.output(metric)) if gap == 0 else (None, None)
    if output_a is not None and output_b is not None and np.array_equal(output_a, output_b):
        return replace(found, low=0.0, high=0.0, p=1.0, is_identical=True)

    def test(sign: int) -> tuple[Uncertainty | None, float | None]:
        found = Uncertainty.of([one.combined(other, sign) for one, other in zip(of_a, of_b, strict=False)])
        return found, None if found is None else found.p_value(first + sign * second)

    uncertainty, p = test(-1)
    if metric.direction == Direction.NEAREST_ZERO and p is not None:
        p = max(p, test(+1)[1] or 0)  # |a| ≠ |b| needs both a ≠ b and a ≠ −b
    if metric is labels.ACCURACY and design.is_plain and a.output(metric) is not None and b.output(metric) is not None:
        p = _mcnemar(a, b)
    if uncertainty is None or uncertainty.error <= 1e-12 * max(abs(first), abs(second)):
        return replace(found, p=p)
    needed = (special.ndtri(1 - ALPHA / family / 2) + special.ndtri(POWER)) * uncertainty.error
    rows = math.ceil(len(a.data) * (needed / found.lead) ** 2) if found.lead > 1e-6 * needed else None
    return replace(found, low=gap - uncertainty.reach, high=gap + uncertainty.reach, p=p, rows_needed=rows)


def _mcnemar(a: Scorer, b: Scorer) -> float:
    """The exact test, on the rows that only one of them gets right."""
    gaps = a.losses() - b.losses()
    only_a, only_b = np.count_nonzero(gaps < 0), np.count_nonzero(gaps > 0)
    return min(1.0, 2 * float(special.bdtr(min(only_a, only_b), only_a + only_b, 0.5)))
