"""Metrics of the two-by-two confusion matrix."""

from metrics.scoring.estimators import Formula, FromSums, Proportion, Total
from metrics.scoring.metric import POSITIVE, UNIT, Direction, Metric
from metrics.tasks.classification.catalogue.labels import class_f1
from metrics.tasks.classification.counts import fn, fp, tn, tp
from metrics.tasks.classification.scorer import LABELS


def _against(part: Formula, other: Formula) -> Proportion:
    return Proportion(part, lambda s: part(s) + other(s))


def _count(key: str, name: str, cell: Formula, direction: Direction, meaning: str, *aliases: str) -> Metric:
    return Metric(
        key=key,
        name=name,
        aliases=(key.upper(), *aliases),
        formula="a count of rows, or the sum of their weights",
        estimator=Total(cell),
        range=POSITIVE,
        needs=LABELS,
        direction=direction,
        meaning=meaning,
        prefer="to work out costs or workload.",
        misleads="on its own: moving the threshold trades it against the other three counts.",
        lesson="threshold",
    )


_NO_POSITIVES = "No row is actually positive."
_NO_NEGATIVES = "No row is actually negative."

RATES = (
    Metric(
        key="precision",
        is_one_sided=True,
        name="Precision",
        aliases=("positive predictive value", "PPV"),
        formula="TP / (TP + FP)",
        estimator=_against(tp, fp),
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        is_percent=True,
        meaning="of the rows called positive, the share that are.",
        prefer="when acting on a false alarm is costly.",
        misleads="in another population: it falls as positives get rarer.",
        undefined="No row was called positive.",
        lesson="prevalence",
    ),
    Metric(
        key="recall",
        is_one_sided=True,
        name="Recall",
        aliases=("sensitivity", "true positive rate", "TPR"),
        formula="TP / (TP + FN)",
        estimator=_against(tp, fn),
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        is_percent=True,
        meaning="of the positive rows, the share that are found.",
        prefer="when a miss is costly, as in screening.",
        misleads="on its own: calling everything positive scores 100%.",
        undefined=_NO_POSITIVES,
        lesson="threshold",
    ),
    Metric(
        key="f1",
        name="F1",
        aliases=("F-score", "Dice coefficient"),
        formula="2·TP / (2·TP + FP + FN)",
        estimator=FromSums(lambda s: class_f1(s)[..., 1]),
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        meaning="the harmonic mean of precision and recall, which is high only if both are.",
        prefer="when positives are rare and the true negatives are of no interest.",
        misleads="when misses and false alarms cost differently, or if the classes are swapped.",
        undefined="No row is positive or was called positive.",
        lesson="threshold",
    ),
    Metric(
        key="specificity",
        name="Specificity",
        aliases=("true negative rate", "TNR"),
        formula="TN / (TN + FP)",
        estimator=_against(tn, fp),
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        is_percent=True,
        meaning="of the negative rows, the share that are cleared.",
        prefer="beside recall, to describe a test without reference to how common positives are.",
        misleads="when positives are rare: 99% can still mean that most alarms are false.",
        undefined=_NO_NEGATIVES,
        lesson="prevalence",
    ),
    Metric(
        key="npv",
        name="NPV",
        aliases=("negative predictive value",),
        formula="TN / (TN + FN)",
        estimator=_against(tn, fn),
        range=UNIT,
        needs=LABELS,
        direction=Direction.HIGHER,
        is_percent=True,
        meaning="of the rows called negative, the share that are.",
        prefer="to judge how far an all-clear can be trusted.",
        misleads="when positives are rare: even a useless test scores high.",
        undefined="No row was called negative.",
        lesson="prevalence",
    ),
    Metric(
        key="fpr",
        name="False positive rate",
        aliases=("FPR", "fall-out", "type I error rate"),
        formula="FP / (FP + TN) = 1 − specificity",
        estimator=_against(fp, tn),
        range=UNIT,
        needs=LABELS,
        direction=Direction.LOWER,
        is_percent=True,
        meaning="of the negative rows, the share that raise a false alarm. The ROC curve's horizontal axis.",
        prefer="when there is a budget for false alarms.",
        misleads="if read as the share of alarms that are false: that is 1 − precision.",
        undefined=_NO_NEGATIVES,
        lesson="errors-and-power",
    ),
    Metric(
        key="fnr",
        name="False negative rate",
        aliases=("FNR", "miss rate", "type II error rate"),
        formula="FN / (FN + TP) = 1 − recall",
        estimator=_against(fn, tp),
        range=UNIT,
        needs=LABELS,
        direction=Direction.LOWER,
        is_percent=True,
        meaning="of the positive rows, the share that are missed.",
        prefer="when misses are what you must report.",
        misleads="on its own: calling everything positive scores 0%.",
        undefined=_NO_POSITIVES,
        lesson="errors-and-power",
    ),
)
COUNTS = (
    Metric(
        key="prevalence",
        name="Prevalence",
        aliases=("base rate",),
        formula="(TP + FN) / n",
        estimator=_against(lambda s: tp(s) + fn(s), lambda s: tn(s) + fp(s)),
        range=UNIT,
        needs=LABELS,
        direction=Direction.NONE,
        is_percent=True,
        meaning="the share of rows that are actually positive.",
        prefer="as the yardstick for precision and average precision.",
        misleads="if the test rows were balanced or sampled: it is then not the rate in use.",
        lesson="prevalence",
    ),
    _count("tp", "True positives", tp, Direction.HIGHER, "positive rows called positive.", "hits"),
    _count("fp", "False positives", fp, Direction.LOWER, "negative rows called positive.", "false alarms"),
    _count("fn", "False negatives", fn, Direction.LOWER, "positive rows called negative.", "misses"),
    _count("tn", "True negatives", tn, Direction.HIGHER, "negative rows called negative."),
)
