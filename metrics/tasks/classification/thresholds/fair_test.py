"""Keeping a threshold that was tuned on the scored rows from making a win.

Tuning flatters a model, and it moves two equal models to different points of one curve, where one has the higher
recall and the other the higher precision. So a lead counts only if it also holds when both flag as many rows.
"""

from dataclasses import replace

import numpy as np

from metrics.inference.design import Design
from metrics.scoring.differences import ALPHA, Difference, holm, judged, tested
from metrics.scoring.scorer import Scorer
from metrics.tasks.classification.catalogue import binary, labels
from metrics.tasks.classification.scorer import ClassScorer


def allowing_for_tuning(gaps: list[Difference], pairs: list[tuple[Scorer, Scorer]], design: Design) -> list[Difference]:
    p_values = [_p_value(gap, a, b, design) for gap, (a, b) in zip(gaps, pairs, strict=True)]
    found = []
    for gap, p, adjusted in zip(gaps, p_values, holm(p_values), strict=True):
        is_lost = p != gap.p and (gap.p_adjusted or 0) < ALPHA <= (adjusted or 0)
        found.append(judged(replace(gap, p=p, p_adjusted=adjusted, rests_on_tuning=is_lost), None))
    return found


def _p_value(gap: Difference, a: Scorer, b: Scorer, design: Design) -> float | None:
    """The larger of the two tests', since both must agree."""
    if gap.p is None or gap.p >= ALPHA or not (isinstance(a, ClassScorer) and isinstance(b, ClassScorer)):
        return gap.p
    if not (a.is_tuned or b.is_tuned):
        return gap.p
    weight = _common_weight(a, b)
    # With as many rows flagged, every metric of the confusion matrix puts two models in the same order.
    (fair,) = tested(labels.BALANCED_ACCURACY, [(_flagging(a, weight, design), _flagging(b, weight, design))], design)
    return max(gap.p, fair.p) if fair.p is not None and fair.a_leads == gap.a_leads else 1.0


def _common_weight(a: ClassScorer, b: ClassScorer) -> float:
    """What a model of fixed labels flags, or else midway. Against guessing, as many rows as are positive."""
    fixed = [scorer for scorer in (a, b) if not scorer.has_threshold]
    weight = float(np.mean([_flagged(scorer) for scorer in fixed or (a, b)]))
    sizes = labels.support(a.totals())
    is_guessing = any(scorer.model not in scorer.data.models for scorer in fixed)
    return float(sizes[1]) if is_guessing or not 0 < weight < sizes.sum() else weight


def _flagged(scorer: ClassScorer) -> float:
    return float(binary.tp(scorer.totals()) + binary.fp(scorer.totals()))


def _flagging(scorer: ClassScorer, weight: float, design: Design) -> ClassScorer:
    """The model at the threshold that flags most nearly this weight of rows."""
    if not scorer.has_threshold:
        return scorer
    ranking = scorer.ranks.binary()
    step = np.abs(ranking.tp[1:] + ranking.fp[1:] - weight).argmin()
    return ClassScorer(scorer.ranks, design.blockings[0], float(ranking.thresholds[step]))
