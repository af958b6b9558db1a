"""Which parts of the loaded data a lesson can run on."""

from metrics.evaluation import Evaluation
from metrics.tasks.classification.evaluation import BinaryEvaluation
from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.teaching.lesson import Reads

SAMPLE_FOR = {
    Reads.REGRESSION: "regression",
    Reads.LABELS: "binary",
    Reads.SCORES: "binary",
    Reads.COLUMN: "regression",
}


def models_for(reads: Reads, result: Evaluation) -> list[str]:
    if reads == Reads.REGRESSION:
        return result.names if isinstance(result, RegressionEvaluation) else []
    if not isinstance(result, BinaryEvaluation) or not result.data.class_rows().all():
        return []
    return [name for name in result.names if reads == Reads.LABELS or result.cut(name)]
