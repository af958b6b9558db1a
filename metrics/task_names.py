"""The tasks by name, and what the truth column of each holds. All else about a task is in its folder of `tasks`."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Holds(Enum):
    """What is in a truth column. Finding the other columns depends on this alone, and not on the task."""

    AMOUNTS = auto()
    TWO_CLASSES = auto()
    MANY_CLASSES = auto()
    NOTHING = auto()  # there is no such column
    LABELS = auto()  # any number of them in each row


class TaskName(StrEnum):
    REGRESSION = "regression"
    BINARY = "binary"
    MULTICLASS = "multiclass"
    MULTILABEL = "multilabel"
    ITEM_SCORES = "item_scores"


@dataclass(frozen=True)
class TaskFacts:
    label: str
    truth: Holds


# A file is taken for the first task here that fits its truth, unless the user chooses another.
TASK_FACTS = {
    TaskName.REGRESSION: TaskFacts("Regression", Holds.AMOUNTS),
    TaskName.BINARY: TaskFacts("Two classes", Holds.TWO_CLASSES),
    TaskName.MULTICLASS: TaskFacts("Several classes", Holds.MANY_CLASSES),
    TaskName.MULTILABEL: TaskFacts("Several labels at once", Holds.LABELS),
    TaskName.ITEM_SCORES: TaskFacts("Item scores", Holds.NOTHING),
}
