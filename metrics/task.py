"""What a task declares. Code outside its folder reads these facts, and never asks which task it has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from metrics.analyses.duel import Duel
from metrics.analyses.segments.lens import Lens
from metrics.finding import Fault
from metrics.intake.build import Reader
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import Entry
from metrics.present.section import Section
from metrics.scoring.catalogue import Catalogue
from metrics.scoring.metric import Metric
from metrics.settings import Settings
from metrics.study import Study
from metrics.task_names import TaskName

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation


@dataclass(frozen=True, eq=False, kw_only=True)
class Task:
    name: TaskName
    predicts: str  # as in "these data predict amounts"
    misfit: str = ""  # why another task's page does not fit "these data, which …", where `predicts` does not say
    topic: str  # of its metrics in the glossary
    page: str  # the key of the page that is about this task
    template: str  # a small CSV to start from

    reader: Reader  # from a table's columns to its typed outputs
    audit: Callable[[Any], Iterable[Entry]]  # readings of those outputs that are likely to be wrong
    study: type[Study[Any]]
    evaluation: type[Evaluation]

    metrics: Catalogue
    usual_metrics: Sequence[str]  # shown until the user asks for others: the first few that the models can supply
    faults: Sequence[Fault]  # every kind of finding, from the gravest down
    sections: Sequence[Section]  # beyond those that every task has
    duel: type[Duel[Any]]
    lens: Lens[Any]

    def evaluate(
        self, data: Predictions, settings: Settings | None = None, extra_metrics: Sequence[Metric] = ()
    ) -> Evaluation:
        """For rows that come from no file. A `Workspace` does the same for files, and remembers."""
        return self.evaluation(self, self.study(data), settings or Settings(), extra_metrics=extra_metrics)
