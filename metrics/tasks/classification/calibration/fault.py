"""The finding that probabilities cannot be taken at their word. A test of two sums spares sound models the fit."""

import numpy as np
from scipy import special

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.finding import EVIDENCE, Example, Fault, Finding
from metrics.tasks.classification.calibration.fit import uncertainty_of_mean
from metrics.tasks.classification.calibration.view import confidence_of, fault_in
from metrics.tasks.classification.scorer import ClassScorer, CutScorer

MISCALIBRATED = Fault(
    "miscalibrated", "Probabilities are off", "calibration", Example("likelihood", {"p": 0.9, "tosses": 100})
)
LEAST_GAP = 0.05
_OF_THE_RARER = 0.25  # 2 points matter when the outcome itself is one in twenty


@memo
def miscalibrated(scorer: ClassScorer) -> list[Finding]:
    """Of the positive class's probability; with several classes, of the confidence in the predicted label."""
    if isinstance(scorer, CutScorer) and scorer.model.are_probabilities:
        stated, happened = scorer.scores, scorer.data.actual
    elif (confidence := confidence_of(scorer)) is not None:
        stated, happened = confidence, scorer.called() == scorer.data.actual
    else:
        return []
    weights = scorer.data.weights
    rate = float(np.average(happened, weights=weights))
    if not scorer.design.has_enough or np.count_nonzero(scorer.data.class_rows()) < 2:
        return []
    least, gaps = min(LEAST_GAP, _OF_THE_RARER * min(rate, 1 - rate)), stated - happened
    # Too high or too low throughout; then too extreme or too cautious, which cancels in the first.
    leanings = (gaps, gaps * (2 * (stated > rate).view(np.int8) - 1))
    is_large = (one for one in leanings if abs(np.average(one, weights=weights)) >= least)
    if not any(_p_value(one, stated, scorer) < EVIDENCE / len(leanings) for one in is_large):
        return []
    return [Finding(MISCALIBRATED, scorer.name, said)] if (said := fault_in(scorer)) else []


def _p_value(gaps: Floats, stated: Floats, scorer: ClassScorer) -> float:
    """The larger of the jackknife's and that of outcomes drawn as stated, which holds when positives are few."""
    design, weights = scorer.design, scorer.data.weights
    uncertainty = uncertainty_of_mean(gaps, weights, design)
    gap, rows = float(np.average(gaps, weights=weights)), len(gaps) * design.effective_share
    if uncertainty is None:
        return 1.0
    variance = float(np.average(stated * (1 - stated), weights=weights)) / rows
    return max(uncertainty.p_value(gap), 2 * float(special.ndtr(-abs(gap) / np.sqrt(variance))) if variance else 0)
