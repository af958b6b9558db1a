"""Metrics for predicted labels, with any number of classes."""

from collections.abc import Callable

import numpy as np

from metrics.base.arrays import Floats, ratio
from metrics.base.sums import Sums
from metrics.scoring.estimators import Formula, FromSums
from metrics.scoring.metric import SIGNED_UNIT, UNIT, Direction, Metric
from metrics.tasks.classification.catalogue.estimators import ShareRight, absent_classes
from metrics.tasks.classification.counts import HITS, MISSES, called, support
from metrics.tasks.classification.scorer import LABELS


def class_precision(s: Sums) -> Floats:
    return ratio(s[HITS], called(s))


def class_recall(s: Sums) -> Floats:
    return ratio(s[HITS], support(s))


def class_f1(s: Sums) -> Floats:
    return ratio(2 * s[HITS], support(s) + called(s))


def _over_classes(values: Floats) -> Floats:
    return np.asarray(values.sum(axis=-1))


def _averaged(per_class: Formula, by: Callable[[Sums], Floats] = lambda s: np.sign(support(s))) -> FromSums:
    """A class that occurs but is never predicted counts as 0; leaving it out would reward guessing the majority."""
    return FromSums(lambda s: ratio(_over_classes(np.nan_to_num(per_class(s)) * by(s)), _over_classes(by(s))))


def _mixed_pairs(first: Floats, second: Floats) -> Floats:
    """The weight of all pairs, one from each side, that differ in class. Exactly zero when only one class occurs."""
    return _over_classes(first * (second.sum(axis=-1, keepdims=True) - second))


def _beyond_chance(s: Sums) -> Floats:
    """Exactly zero for guessing, whatever the rounding."""
    by_chance = _mixed_pairs(support(s), called(s))
    beyond = by_chance - _over_classes(s[MISSES]) * _over_classes(support(s))
    return np.where(np.abs(beyond) <= 1e-12 * by_chance, 0.0, beyond)


def _mcc(s: Sums) -> Floats:
    spread = np.sqrt(_mixed_pairs(support(s), support(s))) * np.sqrt(_mixed_pairs(called(s), called(s)))
    return np.clip(ratio(_beyond_chance(s), spread), -1, 1)


ACCURACY = Metric(
    key="accuracy",
    name="Accuracy",
    formula="right labels / n",
    estimator=ShareRight(lambda s: _over_classes(s[HITS]), lambda s: _over_classes(support(s))),
    range=UNIT,
    needs=LABELS,
    direction=Direction.HIGHER,
    is_percent=True,
    meaning="the share of rows that get the right label.",
    prefer="when the classes are of similar size and all mistakes cost the same.",
    misleads="when one class is common: always naming it scores well, so compare with the majority baseline.",
    lesson="prevalence",
)
BALANCED_ACCURACY = Metric(
    key="balanced_accuracy",
    name="Balanced accuracy",
    formula="mean of the classes' recalls",
    estimator=_averaged(class_recall),
    caveat=absent_classes,
    range=UNIT,
    needs=LABELS,
    direction=Direction.HIGHER,
    is_percent=True,
    meaning="accuracy as if every class that occurs were equally common.",
    prefer="when rare classes matter as much as common ones.",
    misleads="about false alarms, which can far outnumber the hits of a rare class.",
    lesson="prevalence",
)
AGREEMENT = (
    Metric(
        key="mcc",
        name="MCC",
        aliases=("Matthews correlation coefficient", "phi"),
        formula="(TP·TN − FP·FN) / √((TP+FP)(TP+FN)(TN+FP)(TN+FN)), generalised to more classes",
        estimator=FromSums(_mcc),
        range=SIGNED_UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        meaning="the correlation between actual and predicted labels. Guessing scores 0.",
        prefer="for one figure that uses the whole matrix and ignores which class is called positive.",
        misleads="when mistakes have different costs, or between data sets with different class shares.",
        undefined="Only one class occurs among the actual or the predicted labels.",
        lesson="threshold",
    ),
    Metric(
        key="kappa",
        name="Cohen's kappa",
        is_named_after_someone=True,
        aliases=("κ",),
        formula="(accuracy − chance agreement) / (1 − chance agreement)",
        estimator=FromSums(lambda s: ratio(_beyond_chance(s), _mixed_pairs(support(s), called(s)))),
        range=SIGNED_UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        meaning="how much of the gap between chance and perfect agreement the labels close.",
        prefer="for agreement between two raters, or where your field reports it.",
        misleads="between data sets: it changes with the class shares. This form ignores any order of the classes.",
        undefined="Every actual and predicted label is the same class.",
        lesson="prevalence",
    ),
)

_TINY_CLASS = "when some classes have few rows, since each counts as much as a large one."
CLASS_AVERAGES = (
    Metric(
        key="f1",
        name="Macro F1",
        aliases=("F1", "macro-averaged F-score"),
        formula="mean over the classes of 2·TP / (2·TP + FP + FN)",
        estimator=_averaged(class_f1),
        caveat=absent_classes,
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        meaning="F1 for each class that is ever the truth, averaged. A class that is never predicted counts as 0.",
        prefer="when every class matters equally, both missed and falsely called.",
        misleads=_TINY_CLASS,
        lesson="threshold",
    ),
    Metric(
        key="precision",
        is_one_sided=True,
        name="Macro precision",
        aliases=("precision", "macro PPV"),
        formula="mean over the classes of TP / (TP + FP)",
        estimator=_averaged(class_precision),
        caveat=absent_classes,
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        is_percent=True,
        meaning="how often a call of each class is right, averaged. A class that is never predicted counts as 0.",
        prefer="when a wrong call is costly for every class.",
        misleads=_TINY_CLASS,
        lesson="threshold",
    ),
    Metric(
        key="recall",
        is_one_sided=True,
        name="Macro recall",
        aliases=("recall", "macro sensitivity"),
        formula="mean over the classes of TP / (TP + FN)",
        estimator=_averaged(class_recall),
        caveat=absent_classes,
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        is_percent=True,
        meaning="the share of each class that is found, averaged. It equals balanced accuracy.",
        prefer="when missing any class is costly.",
        misleads=_TINY_CLASS,
        lesson="threshold",
    ),
    Metric(
        key="f1_weighted",
        name="Weighted F1",
        formula="Σ (class share × class F1)",
        estimator=_averaged(class_f1, by=support),
        caveat=absent_classes,
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        meaning="F1 for each class, averaged by the classes' sizes.",
        prefer="when classes matter in proportion to how often they occur.",
        misleads="about rare classes, which can fail completely and barely move it.",
        lesson="threshold",
    ),
)
