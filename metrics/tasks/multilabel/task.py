"""The multilabel task, declared."""

from metrics.scoring.catalogue import Catalogue
from metrics.task import Task
from metrics.task_names import TaskName
from metrics.tasks.classification.sections import PAGE
from metrics.tasks.multilabel.catalogue import METRICS
from metrics.tasks.multilabel.duel import SetDuel
from metrics.tasks.multilabel.evaluation import SetEvaluation
from metrics.tasks.multilabel.findings import FAULTS
from metrics.tasks.multilabel.lens import SetLens
from metrics.tasks.multilabel.reading import READER, audit
from metrics.tasks.multilabel.sections import SECTIONS
from metrics.tasks.multilabel.study import SetStudy

MULTILABEL = Task(
    name=TaskName.MULTILABEL,
    predicts="sets of labels",
    topic="Classification",
    page=PAGE,
    template="""\
id,true_art,true_law,true_sport,prob_art,prob_law,prob_sport
1,1,1,0,0.81,0.64,0.12
2,0,1,0,0.22,0.93,0.55
3,0,0,1,0.08,0.31,0.76
4,1,0,1,0.43,0.17,0.88
""",
    reader=READER,
    audit=audit,
    study=SetStudy,
    evaluation=SetEvaluation,
    metrics=Catalogue(METRICS),
    usual_metrics=("auc", "f1_micro", "f1", "accuracy", "hamming_loss"),
    faults=FAULTS,
    sections=SECTIONS,
    duel=SetDuel,
    lens=SetLens(),
)
