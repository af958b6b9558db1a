"""Metrics over all labels together. As in scikit-learn, a label's 0 / 0 counts as 0 in an average."""

from dataclasses import replace

import numpy as np

from metrics.base.arrays import Floats, ratio
from metrics.base.sums import Sums
from metrics.base.text import counted
from metrics.inference.design import FEW_ROWS, Design
from metrics.inference.spread import Spread
from metrics.scoring.estimators import Estimator, Formula, FromSums, Proportion
from metrics.scoring.metric import UNIT, Direction, Metric
from metrics.scoring.scorer import Scorer
from metrics.scoring.terms import WEIGHT, row_term
from metrics.tasks.classification.catalogue import labels, probabilities
from metrics.tasks.classification.catalogue.estimators import from_influence, mcnemar
from metrics.tasks.classification.counts import FALSE_ALARMS, HITS, MISSES, called, support
from metrics.tasks.classification.ranks import AREA_UNDER_PRECISION, AREA_UNDER_ROC, RankStatistic
from metrics.tasks.multilabel.scorer import SetScorer

_ALL_RIGHT = row_term(lambda scorer, part: scorer.mistakes()[part] == 0)


def _rare_labels(scorer: SetScorer) -> str | None:
    rows = scorer.data.label_rows()
    rare = int(np.count_nonzero((rows > 0) & (rows < FEW_ROWS)))
    return (
        f"{counted(rare, 'label has', 'labels have')} under {FEW_ROWS} rows: the interval is rough." if rare else None
    )


class _ExactMatch(Proportion):
    def exact_p(self, a: Scorer, b: Scorer, design: Design) -> float | None:
        if not (design.is_plain and isinstance(a, SetScorer) and isinstance(b, SetScorer)):
            return None
        return mcnemar(np.sign(a.mistakes()) - np.sign(b.mistakes()))


class _OverLabels(FromSums):
    def __init__(self, per_label: Formula) -> None:
        super().__init__(lambda s: np.asarray(np.nan_to_num(per_label(s)).mean(axis=-1)))

    def interval_caveat(self, scorer: Scorer) -> str | None:
        return _rare_labels(scorer) if isinstance(scorer, SetScorer) else None


class _MeanArea(Estimator[SetScorer]):
    """`counts_constants`: a label that no row has counts as 0, and one that all have as 1. Else they are left out."""

    def __init__(self, statistic: RankStatistic, counts_constants: bool) -> None:
        self._statistic = statistic
        self._counts_constants = counts_constants

    def value(self, scorer: SetScorer) -> float:
        data = scorer.data
        if not data.varies().any():
            return np.nan
        always = np.count_nonzero(data.label_rows() == len(data)) if self._counts_constants else 0
        return float(np.nansum(scorer.areas()[self._statistic].values) + always) / self._count(scorer)

    def interval_caveat(self, scorer: SetScorer) -> str | None:
        return _rare_labels(scorer)

    def _spreads(self, scorer: SetScorer, design: Design, is_paired: bool) -> list[Spread]:
        rows = scorer.data.rarer_rows()[scorer.data.varies()]
        scarce = min(len(scorer.data), int(rows.sum()))
        degrees = np.sum(1 / rows) ** 2 / np.sum(1 / rows**2 / np.maximum(rows - 1, 1))  # Satterthwaite's
        influence = scorer.areas()[self._statistic].influence / self._count(scorer)
        spreads = from_influence(influence, scarce, design) if scarce > 1 else []
        return [replace(one, degrees=min(one.degrees, float(degrees))) for one in spreads]

    def _count(self, scorer: SetScorer) -> int:
        return len(scorer.data.labels) if self._counts_constants else int(np.count_nonzero(scorer.data.varies()))


def _share_wrong(s: Sums) -> Floats:
    return ratio((s[MISSES] + s[FALSE_ALARMS]).mean(axis=-1), s[WEIGHT])


def _balanced_accuracy(s: Sums) -> Floats:
    rows = np.asarray(s[WEIGHT])[..., None]
    others = rows - support(s)
    varies = (support(s) > 1e-12 * rows) & (others > 1e-12 * rows)
    each = (labels.class_recall(s) + 1 - ratio(s[FALSE_ALARMS], others)) / 2
    return ratio(np.where(varies, each, 0).sum(axis=-1), varies.sum(axis=-1))


def _counted_as_zero(scorer: SetScorer) -> str | None:
    absent = int(np.count_nonzero(scorer.data.label_rows() == 0))
    return f"Counts {counted(absent, 'label')} that no row has as 0." if absent else None


def _left_out(scorer: SetScorer) -> str | None:
    constant = int(np.count_nonzero(~scorer.data.varies()))
    return f"Leaves out {counted(constant, 'label')} that no row has, or every row." if constant else None


_RARE = "when some labels have few rows, since each counts as much as a common one."
_CONSTANT = "Every row has the same labels."

EXACT_MATCH = Metric(
    key="accuracy",
    name="Exact match",
    aliases=("subset accuracy", "exact match ratio"),
    formula="rows with every label right / n",
    estimator=_ExactMatch(lambda s: s[_ALL_RIGHT], lambda s: s[WEIGHT]),
    range=UNIT,
    direction=Direction.HIGHER,
    is_percent=True,
    meaning="the share of rows whose whole set of labels is right.",
    prefer="when a row is of use only if all its labels are right.",
    misleads="with many labels: one slip counts the same as getting them all wrong.",
    lesson="prevalence",
)
HAMMING_LOSS = Metric(
    key="hamming_loss",
    name="Hamming loss",
    is_named_after_someone=True,
    formula="(FP + FN over all labels) / (n × labels)",
    estimator=FromSums(_share_wrong),
    range=UNIT,
    direction=Direction.LOWER,
    is_percent=True,
    meaning="the share of all decisions, one for each row and label, that are wrong.",
    prefer="when every missed or false label costs the same.",
    misleads="when labels are rare: predicting none already scores near 0.",
    lesson="prevalence",
)
MICRO_F1 = Metric(
    key="f1_micro",
    name="Micro F1",
    aliases=("micro-averaged F-score",),
    formula="2·TP / (2·TP + FP + FN), each summed over the labels",
    estimator=FromSums(lambda s: ratio(2 * s[HITS].sum(axis=-1), (support(s) + called(s)).sum(axis=-1))),
    range=UNIT,
    direction=Direction.HIGHER,
    meaning="F1 over the hits, misses and false alarms of all labels together.",
    prefer="when labels matter in proportion to how often they occur.",
    misleads="about rare labels, which can fail completely and barely move it.",
    undefined="No row has a label or was given one.",
    lesson="threshold",
)


def _macro(key: str, per_label: Formula, formula: str, meaning: str, prefer: str) -> Metric:
    (of_classes,) = (metric for metric in labels.CLASS_AVERAGES if metric.key == key)
    return replace(
        of_classes,
        formula=f"mean over the labels of {formula}",
        estimator=_OverLabels(per_label),
        caveat=_counted_as_zero,
        needs=EXACT_MATCH.needs,
        meaning=f"{meaning}, averaged. A label that is never predicted or never occurs counts as 0.",
        prefer=prefer,
        misleads=_RARE,
    )


MACRO_F1 = _macro(
    "f1", labels.class_f1, "2·TP / (2·TP + FP + FN)", "F1 for each label", "when all labels matter alike."
)
MACRO_PRECISION = _macro(
    "precision",
    labels.class_precision,
    "TP / (TP + FP)",
    "how often each label is rightly given",
    "when false labels are costly.",
)
MACRO_RECALL = _macro(
    "recall", labels.class_recall, "TP / (TP + FN)", "how often each label is found", "when missed labels are costly."
)
BALANCED_ACCURACY = replace(
    labels.BALANCED_ACCURACY,
    name="Macro balanced accuracy",
    formula="mean over the labels of (recall + specificity) / 2",
    estimator=FromSums(_balanced_accuracy),
    caveat=_left_out,
    needs=EXACT_MATCH.needs,
    meaning="accuracy as if half the rows had each label, averaged. Guessing scores 50%.",
    prefer="to see whether predicted sets beat guessing.",
    misleads="about false alarms, which can far outnumber the hits of a rare label.",
    undefined=_CONSTANT,
)
AUC = replace(
    probabilities.AUC,
    name="Macro AUC",
    formula="mean over the labels of AUC",
    estimator=_MeanArea(AREA_UNDER_ROC, counts_constants=False),
    caveat=_left_out,
    meaning="the chance that a row with a label scores above one without it, averaged. Guessing scores 0.5.",
    undefined=_CONSTANT,
)
AVERAGE_PRECISION = replace(
    probabilities.AVERAGE_PRECISION,
    name="Macro average precision",
    aliases=("mAP", "mean average precision"),
    formula="mean over the labels of average precision",
    estimator=_MeanArea(AREA_UNDER_PRECISION, counts_constants=True),
    caveat=_counted_as_zero,
    meaning="each label's precision over every level of recall, averaged. Guessing scores the labels' mean share.",
    undefined=_CONSTANT,
)
METRICS = (
    AUC,
    AVERAGE_PRECISION,
    MICRO_F1,
    MACRO_F1,
    MACRO_PRECISION,
    MACRO_RECALL,
    EXACT_MATCH,
    HAMMING_LOSS,
    BALANCED_ACCURACY,
)
