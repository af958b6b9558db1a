"""Whether two models differ by more than these rows' luck."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from scipy import special

from metrics.base.parallel import side_by_side
from metrics.inference.luck import with_luck
from metrics.inference.significance import ALPHA, holm
from metrics.inference.spread import Spread, Uncertainty
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer

POWER = 0.8

Spreads = Mapping[Scorer, list[Spread]]


class Verdict(StrEnum):
    """On one pair of models."""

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


def tested(metric: Metric, pairs: Sequence[tuple[Scorer, Scorer]]) -> list[Difference]:
    """The pairs as one family of tests. The leader is picked from these same rows, hence Holm's adjustment."""
    scorers = list(dict.fromkeys(scorer for pair in pairs for scorer in pair))
    rows = len(scorers[0].data) if scorers else 0
    spreads = dict(zip(scorers, side_by_side(lambda one: one.spreads(metric, True), scorers, rows), strict=True))
    by_fit = dict(zip(scorers, side_by_side(lambda one: one.spreads_by_fit(metric), scorers, rows), strict=True))
    raw = side_by_side(lambda pair: _pair(metric, *pair, spreads, by_fit, len(pairs)), pairs, rows)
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


def _pair(metric: Metric, a: Scorer, b: Scorer, spreads: Spreads, by_fit: Spreads, family: int) -> Difference:
    first, second = a.value(metric), b.value(metric)
    if first is None or second is None:
        return Difference(metric, a.name, b.name)
    gap, behind = first - second, metric.badness(first) - metric.badness(second)
    found = Difference(metric, a.name, b.name, gap, a_leads=behind <= 0, lead=abs(behind))
    output_a, output_b = (a.output(metric), b.output(metric)) if gap == 0 else (None, None)
    if output_a is not None and output_b is not None and np.array_equal(output_a, output_b):
        return replace(found, low=0.0, high=0.0, p=1.0, is_identical=True)

    def test(sign: int, estimate: float, exact: float | None = None) -> tuple[Uncertainty | None, float | None]:
        found, luck = (_combined(each[a], each[b], sign) for each in (spreads, by_fit))
        p = exact if exact is not None or found is None else found.p_value(estimate)
        if found is None or luck is None or p is None or a.design.fits is None:
            return found, p
        return with_luck(a.design.fits.scheme, estimate, found, p, luck)

    uncertainty, p = test(-1, gap, metric.estimator.exact_p(a, b, a.design))
    if (ideal := metric.direction.ideal) is not None and p is not None:
        p = max(p, test(+1, first + second - 2 * ideal)[1] or 0)  # |a| ≠ |b| needs both a ≠ b and a ≠ −b
    if uncertainty is None or uncertainty.error <= 1e-12 * max(abs(first), abs(second)):
        return replace(found, p=p)
    needed = (special.ndtri(1 - ALPHA / family / 2) + special.ndtri(POWER)) * uncertainty.error
    is_known = found.lead > 1e-6 * needed and not by_fit[a]  # more rows would also change the fits
    rows = math.ceil(len(a.data) * (needed / found.lead) ** 2) if is_known else None
    return replace(found, low=gap - uncertainty.reach, high=gap + uncertainty.reach, p=p, rows_needed=rows)


def _combined(first: list[Spread], second: list[Spread], sign: int) -> Uncertainty | None:
    return Uncertainty.of([one.combined(other, sign) for one, other in zip(first, second, strict=False)])
