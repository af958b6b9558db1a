"""Item scores, declared."""

from metrics.task import Task
from metrics.task_names import TaskName
from metrics.tasks.item_scores.catalogue import METRICS
from metrics.tasks.item_scores.duel import ItemDuel
from metrics.tasks.item_scores.evaluation import ItemEvaluation
from metrics.tasks.item_scores.lens import ItemLens
from metrics.tasks.item_scores.outputs import READER, audit
from metrics.tasks.item_scores.sections import SECTIONS
from metrics.tasks.item_scores.study import ItemStudy

ITEM_SCORES = Task(
    name=TaskName.ITEM_SCORES,
    predicts="item scores",
    misfit="are item scores: they say how well each item went, and hold no truth to set predictions against",
    topic="Item scores",
    page="compare",
    template="""\
question_id,category,question,model_a,model_b
1,sums,What is 17 + 25?,pass,pass
2,sums,What is 12 * 12?,pass,fail
3,places,What is the capital of Peru?,fail,pass
4,places,Which river runs through Cairo?,pass,fail
""",
    reader=READER,
    audit=audit,
    study=ItemStudy,
    evaluation=ItemEvaluation,
    metrics=METRICS,
    usual_metrics=("mean",),
    faults=(),
    sections=SECTIONS,
    duel=ItemDuel,
    lens=ItemLens(),
)
