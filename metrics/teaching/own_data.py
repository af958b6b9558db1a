"""Which parts of the loaded data a lesson can run on."""

from metrics.evaluation import Evaluation
from metrics.task_names import TaskName
from metrics.tasks.classification.scorer import ClassScorer
from metrics.teaching.lesson import Reads

SAMPLE_FOR = {
    Reads.REGRESSION: "regression",
    Reads.LABELS: "binary",
    Reads.SCORES: "binary",
    Reads.COLUMN: "regression",
}


def models_for(reads: Reads, result: Evaluation) -> list[str]:
    if reads == Reads.REGRESSION:
        return result.names if result.data.task == TaskName.REGRESSION else []
    return [
        scorer.name
        for scorer in result.scorers
        if isinstance(scorer, ClassScorer)
        and scorer.is_binary
        and scorer.ranks.class_rows().all()
        and (scorer.has_threshold or reads == Reads.LABELS)
    ]
