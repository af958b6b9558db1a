"""The two tasks of classification, declared."""

from dataclasses import replace

from metrics.scoring.catalogue import Catalogue
from metrics.task import Task
from metrics.task_names import TaskName
from metrics.tasks.classification import sections
from metrics.tasks.classification.audits import audit
from metrics.tasks.classification.catalogue import binary, fields, labels, probabilities
from metrics.tasks.classification.duel import ClassDuel
from metrics.tasks.classification.evaluation import BinaryEvaluation, MulticlassEvaluation
from metrics.tasks.classification.findings import FAULTS
from metrics.tasks.classification.lens import ClassLens
from metrics.tasks.classification.reading import READER
from metrics.tasks.classification.study import ClassStudy
from metrics.tasks.classification.thresholds.cost import COST

BINARY = Task(
    name=TaskName.BINARY,
    predicts="classes",
    topic="Classification",
    page=sections.PAGE,
    template="""\
id,region,actual,prob_model_a,prob_model_b
1,north,yes,0.91,0.72
2,north,no,0.18,0.41
3,south,yes,0.46,0.66
4,south,no,0.52,0.09
""",
    reader=READER,
    audit=audit,
    study=ClassStudy,
    evaluation=BinaryEvaluation,
    metrics=Catalogue(
        [
            probabilities.AUC,
            probabilities.AVERAGE_PRECISION,
            labels.ACCURACY,
            *binary.RATES,
            labels.BALANCED_ACCURACY,
            *labels.AGREEMENT,
            probabilities.LOG_LOSS,
            probabilities.BRIER,
            COST,
            fields.GINI,
            fields.OBSERVED_TO_EXPECTED,
            fields.SELECTION_RATE,
            *binary.COUNTS,
        ],
        [fields.F_BETA],
        [fields.KS],
    ),
    usual_metrics=("auc", "accuracy", "precision", "recall", "f1", "log_loss", "mcc"),
    faults=FAULTS,
    sections=sections.OF_TWO_CLASSES,
    duel=ClassDuel,
    lens=ClassLens(),
)

MULTICLASS = replace(
    BINARY,
    name=TaskName.MULTICLASS,
    template="""\
id,actual,predicted,prob_cat,prob_dog,prob_fox
1,cat,cat,0.80,0.15,0.05
2,dog,dog,0.10,0.70,0.20
3,fox,dog,0.05,0.55,0.40
4,fox,fox,0.10,0.20,0.70
""",
    evaluation=MulticlassEvaluation,
    metrics=Catalogue(
        [
            labels.ACCURACY,
            labels.BALANCED_ACCURACY,
            *labels.CLASS_AVERAGES,
            *labels.AGREEMENT,
            fields.QUADRATIC_KAPPA,
            *probabilities.FOR_MANY_CLASSES,
        ],
        [fields.TOP_K],
    ),
    usual_metrics=("accuracy", "balanced_accuracy", "f1", "auc", "log_loss", "mcc", "kappa"),
    sections=sections.OF_MANY_CLASSES,
)
