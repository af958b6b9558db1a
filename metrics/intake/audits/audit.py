"""Every audit of the predictions. They read values and roles, never names."""

from metrics.base.arrays import evenly_spaced
from metrics.intake.audits import rows
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import Entry
from metrics.task_names import TaskName
from metrics.tasks.classification import audits as classes
from metrics.tasks.regression import audits as amounts

_GLANCE = 5_000  # rows
# For each model, only the first that applies is told, since the later ones follow from it.
_OF_AMOUNTS = (amounts.other_unit, amounts.other_scale)
_OF_CLASSES = (classes.shifted_codes, classes.contradicted_labels, classes.class_order)


def audit(data: Predictions) -> list[Entry]:
    glance = data if len(data) <= _GLANCE else data.take(evenly_spaced(len(data), _GLANCE))
    entries = [*rows.stale_totals(data), *rows.ignore_labels(data)]
    for model, glanced in zip(data.models, glance.models, strict=True):
        checks = _OF_AMOUNTS if data.task == TaskName.REGRESSION else _OF_CLASSES
        found = next(filter(None, (check(glance, glanced) for check in checks)), None)
        entries += filter(None, [found or classes.unknown_classes(data, model)])
    return entries
