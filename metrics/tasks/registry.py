"""Every task."""

from metrics.tasks.classification.task import BINARY, MULTICLASS
from metrics.tasks.item_scores.task import ITEM_SCORES
from metrics.tasks.multilabel.task import MULTILABEL
from metrics.tasks.regression.task import REGRESSION

TASKS = (REGRESSION, BINARY, MULTICLASS, MULTILABEL, ITEM_SCORES)
