"""Keeping a threshold that was tuned on the scored rows from making a win.

Tuning flatters a model, and it moves two equal models to different points of one curve, where one has the higher
recall and the other the higher precision. So a lead counts only if it also holds when both flag as many rows.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from metrics.inference.significance import ALPHA, holm
from metrics.scoring.differences import Difference, judged, tested
from metrics.tasks.classification import counts
from metrics.tasks.classification.catalogue import labels
from metrics.tasks.classification.scorer import ClassScorer, CutScorer


def allowing_for_tuning(gaps: list[Difference], pairs: Sequence[tuple[ClassScorer, ClassScorer]]) -> list[Difference]:
    p_values = [_p_value(gap, a, b) for gap, (a, b) in zip(gaps, pairs, strict=True)]
    found = []
    for gap, p, adjusted in zip(gaps, p_values, holm(p_values), strict=True):
        is_lost = p != gap.p and (gap.p_adjusted or 0) < ALPHA <= (adjusted or 0)
        found.append(judged(replace(gap, p=p, p_adjusted=adjusted, rests_on_tuning=is_lost), None))
    return found


def _p_value(gap: Difference, a: ClassScorer, b: ClassScorer) -> float | None:
    """The larger of the two tests', since both must agree."""
    if gap.p is None or gap.p >= ALPHA or not (gap.metric.needs.reads_setting and (a.is_tuned or b.is_tuned)):
        return gap.p
    weight = _common_weight(a, b)
    # With as many rows flagged, every metric of the confusion matrix puts two models in the same order.
    (fair,) = tested(labels.BALANCED_ACCURACY, [(_flagging(a, weight), _flagging(b, weight))])
    return max(gap.p, fair.p) if fair.p is not None and fair.a_leads == gap.a_leads else 1.0


def _common_weight(a: ClassScorer, b: ClassScorer) -> float:
    """What a model of fixed labels flags, or else midway. Against guessing, as many rows as are positive."""
    fixed = [scorer for scorer in (a, b) if not isinstance(scorer, CutScorer)]
    weight = float(np.mean([_flagged(scorer) for scorer in fixed or (a, b)]))
    sizes = counts.support(a.totals())
    is_guessing = any(scorer.is_baseline for scorer in fixed)
    return float(sizes[1]) if is_guessing or not 0 < weight < sizes.sum() else weight


def _flagged(scorer: ClassScorer) -> float:
    return float(counts.tp(scorer.totals()) + counts.fp(scorer.totals()))


def _flagging(scorer: ClassScorer, weight: float) -> ClassScorer:
    """The model at the threshold that flags most nearly this weight of rows."""
    if not isinstance(scorer, CutScorer):
        return scorer
    ranking = scorer.ranking()
    step = np.abs(ranking.tp[1:] + ranking.fp[1:] - weight).argmin()
    return scorer.at(float(ranking.thresholds[step]))
