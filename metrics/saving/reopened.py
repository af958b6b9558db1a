"""A workspace under a saved analysis. Saved choices that do not fit are set aside, and the result says so."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from metrics.analyses.distribution.variables import Variables
from metrics.base.errors import InputError
from metrics.evaluation import Evaluation
from metrics.intake.receipt import Entry, as_accepted
from metrics.origin import Origin
from metrics.saving import account, choices
from metrics.saving.pinned import Pinned
from metrics.scoring.metric import Metric
from metrics.settings import OPTIONS, Settings, Stage
from metrics.workspace import Workspace

_FOR_FILES = ("id", "model_column", "target_column")  # these name a column before there is one table


class Reopened(Workspace):
    dataset: Pinned

    def __init__(
        self, dataset: Pinned, extra_metrics: Sequence[Metric], name: str, waiting: Settings, receipt: Sequence[Entry]
    ) -> None:
        super().__init__(dataset, extra_metrics)
        self.name = name  # of the saved file
        given = {metric.key.casefold() for metric in extra_metrics}
        self.absent_metrics = [key for key in dataset.document.own_metrics if key.casefold() not in given]
        self._waiting = waiting
        self._receipt = receipt

    def evaluation(self, settings: Settings) -> Evaluation:
        settings = self._fitted(settings)
        while True:
            try:
                return super().evaluation(settings)
            except InputError as error:
                if not self._is_for_another_task(error.option, settings):
                    raise
                settings = settings.picked(**{str(error.option): None})

    def applicable(self, settings: Settings) -> Settings:
        return super().applicable(self._fitted(settings))

    def file_names(self, settings: Settings) -> list[str]:
        """Flags add to a saved file's choices and replace them, but cannot withdraw one."""
        files, saved = super().file_names(settings), self._fitted(self.dataset.saved)
        if any(_withdraws(settings, saved, name) for name, _ in choices.given_in(saved)):
            return files
        return [self.name] if self.dataset.is_same and self.dataset.document.has_data else [*files, self.name]

    def _first_file(self, settings: Settings) -> Variables:
        """The table that was saved, rather than one of its files."""
        with suppress(InputError):
            if (proposal := self.dataset.proposal(self._fitted(settings))).question is None:
                return Variables(proposal.table, proposal.spec, settings.filter or ())
        return super()._first_file(settings)

    def _fitted(self, settings: Settings) -> Settings:
        dataset = self.dataset
        if dataset.is_same:
            return settings
        with suppress(InputError):  # it is raised again when the table is needed
            files = dataset.files(settings)
            for name in _FOR_FILES:
                column = getattr(settings, name)
                if column == getattr(dataset.saved, name) and account.is_lacking(files, column):
                    settings = settings.changed(**{name: None})
            settings = dataset.fit(settings).fitted(settings, dataset.saved)
        return settings

    def _is_for_another_task(self, name: str | None, settings: Settings) -> bool:
        """A saved choice about the scores, which the task or the models now refuse."""
        if name not in OPTIONS or (value := getattr(settings, name)) is None:
            return False
        is_about_scores = OPTIONS[name].stage == Stage.SCORE or OPTIONS[name].only_for is not None
        return is_about_scores and bool(value == getattr(self.dataset.saved, name))

    def _origin(self, result: Evaluation, asked: Settings) -> Origin:
        dataset, settings = self.dataset, result.settings
        resolved = dataset.resolved(replace(settings, target=result.data.spec.target))
        metric = account.saved_metric(result, resolved)
        receipt = [*self._receipt]
        if not dataset.document.sha256:
            receipt.append(account.warning(f"{self.name} was edited, so its columns' roles were detected afresh."))
        if not dataset.is_same:
            receipt += account.of_other_files(self.name, dataset, result, asked)
        elif resolved is not None and dataset.is_as_saved(settings, Stage.ROLES):
            receipt += account.of_same_files(self.name, dataset, result, resolved, metric)
        is_kept = metric is not result.metric and settings.goal == dataset.saved.goal
        return replace(
            super()._origin(result, asked),
            own_metrics=(*(one.key for one in self.extra_metrics), *self.absent_metrics),
            metric=metric if is_kept and dataset.saved.metric is None else None,
            receipt=as_accepted(receipt, settings.accept or ()),
            waiting=self._waiting,
        )


def _withdraws(settings: Settings, saved: Settings, option: str) -> bool:
    now, then = (choices.by_name(one, option).keys() for one in (settings, saved))
    return getattr(settings, option) is None or bool(now and then - now)
