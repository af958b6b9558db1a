"""Regression, declared."""

from metrics.task import Task
from metrics.task_names import TaskName
from metrics.tasks.regression import sections
from metrics.tasks.regression.audits import audit
from metrics.tasks.regression.catalogue import METRICS
from metrics.tasks.regression.duel import AmountDuel
from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.tasks.regression.faults import FAULTS
from metrics.tasks.regression.lens import AmountLens
from metrics.tasks.regression.outputs import READER
from metrics.tasks.regression.study import RegressionStudy

REGRESSION = Task(
    name=TaskName.REGRESSION,
    predicts="amounts",
    topic="Regression",
    page=sections.PAGE,
    template="""\
id,region,actual,pred_model_a,pred_model_b
1,north,120,112.5,131.2
2,north,85,91.2,80.4
3,south,240,228.7,262.9
4,south,160,171.3,149.5
""",
    reader=READER,
    audit=audit,
    study=RegressionStudy,
    evaluation=RegressionEvaluation,
    metrics=METRICS,
    usual_metrics=("rmse", "mae", "r2", "wmape", "bias"),
    faults=FAULTS,
    sections=sections.SECTIONS,
    duel=AmountDuel,
    lens=AmountLens(),
)
