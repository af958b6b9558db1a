"""What can be found wrong with a model of several labels."""

from dataclasses import replace

import numpy as np
from scipy import special

from metrics.analyses.breakdown.change import CHANGED
from metrics.analyses.skill import OVERFITTING, Yardstick
from metrics.base.arrays import Mask
from metrics.base.text import counted, named
from metrics.finding import EVIDENCE, Example, Fault, Finding
from metrics.inference.design import FEW_ROWS
from metrics.tasks.classification import findings as of_classes
from metrics.tasks.classification.ranks import AREA_UNDER_ROC
from metrics.tasks.classification.scorer import SCORES
from metrics.tasks.multilabel.catalogue import AUC, BALANCED_ACCURACY, EXACT_MATCH
from metrics.tasks.multilabel.scorer import SetScorer

BY_LABEL = "by-label"  # the section that shows them
_PERFECT_ROWS = 50  # outside the commonest set, all of them right
_FEWEST_MISSED = 10
_SOME_SKILL = 0.65  # AUC

COPIED = replace(of_classes.COPIED, section=BY_LABEL)
INVERTED = replace(of_classes.INVERTED, section=BY_LABEL, remedy=None)
NEVER_PREDICTED = Fault("label_never_predicted", "Labels never predicted", BY_LABEL, of_classes.FLATTERED.example)
UNLEARNT = Fault("label_not_learnt", "Labels not learnt", BY_LABEL, Example("threshold", {"separation": 0.0}))
FAULTS = (COPIED, INVERTED, of_classes.NO_SKILL, OVERFITTING, CHANGED, NEVER_PREDICTED, UNLEARNT)


def yardstick(scorer: SetScorer) -> Yardstick:
    return Yardstick(AUC if scorer.supplies(SCORES) else BALANCED_ACCURACY, of_classes.NO_SKILL, 0.3, 0.05)


def copied_truth(scorer: SetScorer) -> Finding | None:
    data = scorer.data
    is_perfect = scorer.value(EXACT_MATCH) == 1 or scorer.value(AUC) == 1
    if not is_perfect or len(data) - np.bincount(data.actual).max() < _PERFECT_ROWS:
        return None
    text = f"It separates every label in all {len(data):,} rows without a mistake. Check for a leak or copied columns."
    return Finding(COPIED, scorer.name, text)


def inverted(scorer: SetScorer) -> Finding | None:
    metric = yardstick(scorer).metric
    found = scorer.estimate(metric)
    if found.value is None or found.high is None or found.value > of_classes.INVERTED_AUC or found.high >= 0.5:
        return None
    text = (
        f"Its {metric.in_sentence} is {metric.show(found.value)}, far below guessing. Its columns may say that a "
        "label is absent, or be for other labels."
    )
    return Finding(INVERTED, scorer.name, text)


def never_predicted(scorer: SetScorer) -> list[Finding]:
    rows = scorer.data.label_rows()
    is_missed = (rows >= _FEWEST_MISSED) & ~scorer.model.flags.any(axis=1)
    if not is_missed.any():
        return []
    missed = counted(int(rows[is_missed].sum()), "true label")
    text = f"It never predicts {_named(scorer, is_missed)}, and so misses {missed}."
    advice = " A lower threshold may find them." if scorer.supplies(SCORES) else ""
    return [Finding(NEVER_PREDICTED, scorer.name, text + advice)]


def unlearnt(scorer: SetScorer) -> list[Finding]:
    """Labels that the average hides. Their errors hold only for independent rows."""
    if not scorer.supplies(SCORES) or not scorer.design.has_independent_rows:
        return []
    areas, rows = scorer.areas()[AREA_UNDER_ROC], scorer.data.rarer_rows()
    reach = -special.ndtri(EVIDENCE / len(rows)) * areas.errors
    has_enough = rows >= FEW_ROWS
    is_weak = has_enough & (areas.values + reach < _SOME_SKILL) & (areas.values - reach <= 0.5)
    if not is_weak.any() or is_weak.sum() == has_enough.sum():
        return []
    best = AUC.show(float(areas.values[is_weak].max()))
    text = (
        f"It is not shown to beat guessing on {_named(scorer, is_weak)}: AUC "
        f"{best if is_weak.sum() == 1 else f'at most {best}'}, against {AUC.show(scorer.value(AUC))} over all labels."
    )
    return [Finding(UNLEARNT, scorer.name, text)]


def _named(scorer: SetScorer, labels: Mask) -> str:
    return named([scorer.data.labels[code] for code in np.flatnonzero(labels)], 4)
