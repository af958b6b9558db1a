"""Findings about classifiers. Each needs both evidence and a size that matters."""

import numpy as np

from metrics.base.text import number, percent, quoted
from metrics.finding import Finding
from metrics.scoring.catalogue import CATALOGUE
from metrics.study import Contest
from metrics.tasks.classification.catalogue import labels
from metrics.tasks.classification.scorer import ClassScorer

INVERTED = 0.4  # AUC
FLATTERY = 0.15  # accuracy over balanced accuracy
_LOPSIDED = 3  # the largest class over the smallest
_PERFECT_RUN = 50  # rows outside the largest class, all of them right


def invalidating_classes(scorer: ClassScorer, contest: Contest) -> Finding | None:
    if text := _equal_to_truth(scorer):
        return Finding("equal_to_truth", scorer.name, text)
    return Finding("inverted_scores", scorer.name, text) if (text := _inverted(scorer, contest)) else None


def flattered_accuracy(scorer: ClassScorer, contest: Contest) -> Finding | None:
    return Finding("flattered_accuracy", scorer.name, text) if (text := _flattered(scorer, contest)) else None


def _equal_to_truth(scorer: ClassScorer) -> str | None:
    rows = scorer.ranks.class_rows()
    is_perfect = scorer.value(labels.ACCURACY) == 1 or scorer.value(CATALOGUE[scorer.data.task]["auc"]) == 1
    if not is_perfect or rows.sum() - rows.max() < _PERFECT_RUN // (1 if scorer.model.predicted is None else 2):
        return None
    return f"It separates all {len(scorer.data):,} rows without a mistake. Check for a leak or a copied column."


def _inverted(scorer: ClassScorer, contest: Contest) -> str | None:
    if not scorer.is_binary:
        return None
    metric = CATALOGUE[scorer.data.task]["auc" if scorer.model.scores is not None else "balanced_accuracy"]
    found = contest.estimate(metric, scorer)
    if found.value is None or found.high is None or found.value > INVERTED or found.high >= 0.5:
        return None
    other, assumed = scorer.classes[::-1] if scorer.model.is_mirrored else scorer.classes
    if scorer.model.scores is None:
        return f"Its balanced accuracy is {percent(found.value)}, far below guessing. Its labels may be swapped."
    return (
        f"Its AUC is {number(found.value)}, far below the 0.5 of guessing. Its scores look inverted: they "
        f"were taken to be for {quoted(assumed)}, but may be for {quoted(other)}."
    )


def _flattered(scorer: ClassScorer, contest: Contest) -> str | None:
    sizes, recalls = labels.support(scorer.totals()), labels.class_recall(scorer.totals())
    if sizes.max() < _LOPSIDED * sizes[sizes > 0].min():
        return None
    accuracy = scorer.value(labels.ACCURACY)
    balanced = contest.estimate(labels.BALANCED_ACCURACY, scorer)
    if accuracy is None or balanced.value is None or accuracy - balanced.value < FLATTERY:
        return None
    worst = int(np.nanargmin(recalls))
    if accuracy <= (balanced.high or balanced.value) + FLATTERY / 3 or recalls[worst] >= 0.5:
        return None
    return (
        f"Its accuracy of {percent(accuracy)} leans on {quoted(scorer.classes[sizes.argmax()])}, which is "
        f"{percent(sizes.max() / sizes.sum(), 2)} of the rows. It finds only {percent(recalls[worst], 2)} of "
        f"{quoted(scorer.classes[worst])}, and its balanced accuracy is {percent(balanced.value)}."
    )
