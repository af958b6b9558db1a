"""Every metric of each task, in the order shown."""

from metrics.base.errors import InputError
from metrics.base.text import quoted
from metrics.scoring.metric import Metric
from metrics.task_names import TaskName
from metrics.tasks.classification.catalogue import binary, labels, probabilities
from metrics.tasks.regression import catalogue as regression

_DECLARED = {
    TaskName.REGRESSION: regression.METRICS,
    TaskName.BINARY: (
        probabilities.AUC,
        probabilities.AVERAGE_PRECISION,
        labels.ACCURACY,
        *binary.RATES,
        labels.BALANCED_ACCURACY,
        *labels.AGREEMENT,
        probabilities.LOG_LOSS,
        probabilities.BRIER,
        *binary.COUNTS,
    ),
    TaskName.MULTICLASS: (
        labels.ACCURACY,
        labels.BALANCED_ACCURACY,
        *labels.CLASS_AVERAGES,
        *labels.AGREEMENT,
        *probabilities.FOR_MANY_CLASSES,
    ),
}
CATALOGUE: dict[TaskName, dict[str, Metric]] = {
    task: {metric.key: metric for metric in declared} for task, declared in _DECLARED.items()
}
# Shown until the user asks for more: the first few that the models can supply.
FIRST_SHOWN = {
    TaskName.REGRESSION: ("rmse", "mae", "r2", "wmape", "bias"),
    TaskName.BINARY: ("auc", "accuracy", "precision", "recall", "f1", "log_loss", "mcc"),
    TaskName.MULTICLASS: ("accuracy", "balanced_accuracy", "f1", "auc", "log_loss", "mcc", "kappa"),
}


def find_metric(task: TaskName, name: str, option: str = "metric") -> Metric:
    """By key, name or alias."""
    for metric in CATALOGUE[task].values():
        if name.casefold() in (known.casefold() for known in (metric.key, metric.name, *metric.aliases)):
            return metric
    keys = [key for key, metric in CATALOGUE[task].items() if metric.ranks or option != "metric"]
    raise InputError(f"{quoted(name)} is not a {task} metric. Choose another.", option=option, choices=keys)
