"""What can be found wrong with a classifier. Each finding needs both evidence and a size that matters."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.breakdown.change import CHANGED
from metrics.analyses.skill import OVERFITTING, Yardstick, no_skill
from metrics.base.errors import Remedy
from metrics.base.text import number, percent, quoted
from metrics.finding import Example, Fault, Finding
from metrics.intake.spec import ColumnSpec, Use
from metrics.roles import Role
from metrics.tasks.classification.calibration.fault import MISCALIBRATED
from metrics.tasks.classification.catalogue.labels import ACCURACY, BALANCED_ACCURACY, class_recall
from metrics.tasks.classification.catalogue.probabilities import AUC
from metrics.tasks.classification.counts import support
from metrics.tasks.classification.scorer import SCORES, ClassScorer, ScoreScorer

INVERTED_AUC = 0.4
FLATTERY = 0.15  # accuracy over balanced accuracy
_LOPSIDED = 3  # the largest class over the smallest
# Rows outside the largest class, all of them right. Labels need fewer, since they also had to find the cut.
_PERFECT_SCORES, _PERFECT_LABELS = 50, 25


def _other_way(spec: ColumnSpec, uses: Sequence[Use]) -> Remedy | None:
    other = dict(zip(spec.classes, reversed(spec.classes), strict=True))
    scores = [use for use in uses if use.role == Role.SCORE and len(use.classes) == 1]
    swapped = {use.column: other.get(use.classes[0], use.classes[0]) for use in scores}
    return Remedy("Read them the other way", {"class_of": swapped, "positive": spec.positive}) if scores else None


COPIED = Fault(
    "equal_to_truth", "Suspiciously perfect", "matrix", Example("overfitting", {"noise": 35, "training": 40})
)
INVERTED = Fault(
    "inverted_scores", "Scores look inverted", "matrix", Example("threshold", {"separation": -1.5}), _other_way
)
NO_SKILL = no_skill(Example("threshold", {"separation": 0.0}))
FLATTERED = Fault(
    "flattered_accuracy",
    "Accuracy flatters",
    "matrix",
    Example("prevalence", {"sensitivity": 30.0, "specificity": 99.0}),
)
FAULTS = (COPIED, INVERTED, NO_SKILL, OVERFITTING, CHANGED, MISCALIBRATED, FLATTERED)


def yardstick(scorer: ClassScorer) -> Yardstick:
    metric = AUC if scorer.supplies(SCORES) else BALANCED_ACCURACY
    return Yardstick(metric, NO_SKILL, some_skill=0.45 if scorer.data.is_binary else 0.3, least_drop=0.05)


def copied_truth(scorer: ClassScorer) -> Finding | None:
    rows = scorer.data.class_rows()
    is_perfect = scorer.value(ACCURACY) == 1 or scorer.value(AUC) == 1
    if not is_perfect or rows.sum() - rows.max() < (
        _PERFECT_SCORES if scorer.model.labels is None else _PERFECT_LABELS
    ):
        return None
    text = f"It separates all {len(scorer.data):,} rows without a mistake. Check for a leak or a copied column."
    return Finding(COPIED, scorer.name, text)


def inverted(scorer: ClassScorer) -> Finding | None:
    if not scorer.data.is_binary or not scorer.data.class_rows().all():
        return None
    found = scorer.estimate(yardstick(scorer).metric)
    if found.value is None or found.high is None or found.value > INVERTED_AUC or found.high >= 0.5:
        return None
    if not isinstance(scorer, ScoreScorer):
        text = f"Its balanced accuracy is {percent(found.value)}, far below guessing. Its labels may be swapped."
        return Finding(INVERTED, scorer.name, text)
    negative, positive = map(quoted, scorer.data.classes)
    assumed, other = (negative, positive) if scorer.model.is_mirrored else (positive, negative)
    text = (
        f"Its AUC is {number(found.value)}, far below the 0.5 of guessing. Its scores look inverted: they "
        f"were taken to be for {assumed}, but may be for {other}."
    )
    return Finding(INVERTED, scorer.name, text)


def flattered(scorer: ClassScorer) -> list[Finding]:
    classes, sizes, recalls = scorer.data.classes, support(scorer.totals()), class_recall(scorer.totals())
    if sizes.max() < _LOPSIDED * sizes[sizes > 0].min():
        return []
    accuracy, balanced = scorer.value(ACCURACY), scorer.estimate(BALANCED_ACCURACY)
    if accuracy is None or balanced.value is None or accuracy - balanced.value < FLATTERY:
        return []
    worst = int(np.nanargmin(recalls))
    if accuracy <= (balanced.high or balanced.value) + FLATTERY / 3 or recalls[worst] >= 0.5:
        return []
    text = (
        f"Its accuracy of {percent(accuracy)} leans on {quoted(classes[sizes.argmax()])}, which is "
        f"{percent(sizes.max() / sizes.sum(), 2)} of the rows. It finds only {percent(recalls[worst], 2)} of "
        f"{quoted(classes[worst])}, and its balanced accuracy is {percent(balanced.value)}."
    )
    return [Finding(FLATTERED, scorer.name, text)]
