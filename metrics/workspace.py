"""One set of files with everything worked out from it, cached in stages."""

from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from metrics.analyses.distribution.variables import Variables
from metrics.analyses.filter_builder import FilterBuilder
from metrics.base.errors import InputError
from metrics.base.memo import Memo
from metrics.evaluation import Evaluation
from metrics.intake.build import build
from metrics.intake.charges import charge_for_scoring
from metrics.intake.columns.propose import propose
from metrics.intake.dataset import Dataset
from metrics.intake.filters import filtered
from metrics.intake.limits import TARGETS
from metrics.intake.predictions import Predictions
from metrics.intake.spec import ColumnSpec
from metrics.origin import Origin
from metrics.roles import SEARCHABLE
from metrics.scoring.metric import Metric
from metrics.settings import OPTIONS, PER_MODEL, Settings, Stage
from metrics.study import Study
from metrics.targets import Misfit, Targets, misfits_in, without
from metrics.task import Task
from metrics.tasks.registry import TASKS

_PICKING = ("filter", "models")  # options that say which target is meant, where they fit only some


@dataclass(frozen=True, eq=False)
class _Studied:
    """Evaluations are kept with their study, so that they never keep old rows alive."""

    task: Task
    study: Study[Any]
    evaluations: Memo[Hashable, Evaluation] = field(default_factory=lambda: Memo(8))


class Workspace:
    def __init__(self, dataset: Dataset, extra_metrics: Sequence[Metric] = ()) -> None:
        self.dataset = dataset
        self.extra_metrics = tuple(extra_metrics)
        # Each is keyed by `Settings.up_to`. Few are kept, since one can take gigabytes.
        self._predictions: Memo[Hashable, Predictions] = Memo(2)
        self._studies: Memo[str | None, Memo[Hashable, _Studied]] = Memo(TARGETS.most)  # by target
        self._outlines: Memo[Hashable, ColumnSpec] = Memo(4)
        self._misfits: Memo[Settings, tuple[Misfit, ...]] = Memo(2 * TARGETS.most)
        self._variables: Memo[Hashable, Variables] = Memo(1)
        self._filter_builders: Memo[Hashable, FilterBuilder] = Memo(1)

    def task(self, settings: Settings) -> Task:
        proposal = self.dataset.proposal(settings)
        if proposal.question is not None:
            raise proposal.question.with_traceback(None)
        return next(task for task in TASKS if task.name == proposal.spec.task)

    def predictions(self, settings: Settings) -> Predictions:
        return self._predictions.get(settings.up_to(Stage.ROLES), lambda: self._built(settings))

    def evaluation(self, settings: Settings) -> Evaluation:
        if (targets := self.targets(settings)) is None:
            return self._evaluation(settings)
        if settings.target is None and not targets.have_a_whole:
            settings = replace(settings, target=self._first_fitting(targets))
        # An option that fits no target stays, and so is refused as usual.
        misfits = tuple(one for one in self._misfits_in(settings) if self._fits_another(one, targets))
        return self._evaluation(without(settings, misfits), replace(targets, misfits=misfits))

    def targets(self, settings: Settings) -> Targets | None:
        """None where the files have one target, or cannot be read far enough to tell."""
        for tried in dict.fromkeys([replace(settings, target=None), settings]):
            with suppress(InputError):
                spec = self._outlines.get(tried.up_to(Stage.ROLES), partial(self._spec, tried))
                return Targets(spec.targets, spec.target is None, settings, self.evaluation) if spec.targets else None
        return None

    def applicable(self, settings: Settings) -> Settings:
        """Less the choices about columns, models or metrics that are not there now. A page keeps those for later."""
        with suppress(InputError):  # the page asks about it
            if targets := self.targets(settings):
                settings = self._for_some_target(targets)
            table = self.dataset.table(settings)
            known = {*table.names, *(column.header for column in table.columns)}
            settings = _only(settings, [name for name in OPTIONS if OPTIONS[name].is_per_column], known)
            if not targets and any(getattr(settings, name) for name in PER_MODEL):
                settings = _only(settings, PER_MODEL, self.predictions(settings).names)
            if not targets and settings.show:
                of_the_task = self.task(settings).metrics.extended(self.extra_metrics)
                settings = settings.changed(show=[key for key in settings.show if of_the_task.has(key)] or None)
            if settings.segments:
                searchable = {use.column for use in self.dataset.proposal(settings).spec.having(*SEARCHABLE)}
                settings = settings.changed(segments=[name for name in settings.segments if name in searchable] or None)
        return settings

    def file_names(self, settings: Settings) -> list[str]:
        """For a command that gives the same figures with these options."""
        return [source.name for source in self.dataset.sources]

    def variables(self, settings: Settings) -> Variables:
        """The first file's columns, for when it has no predictions."""
        return self._variables.get(settings.up_to(Stage.FILTER), lambda: self._first_file(settings))

    def filter_builder(self, settings: Settings) -> FilterBuilder:
        return self._filter_builders.get(settings.up_to(Stage.ROLES), lambda: self._filter_builder(settings))

    def _built(self, settings: Settings) -> Predictions:
        task = self.task(settings)
        proposal, room = self.dataset.proposal(settings), self.dataset.room
        room.keep((Stage.ROLES, proposal.spec.target), charge_for_scoring(len(proposal.table), proposal.spec))
        with room.building(self.dataset.name):
            return build(proposal, settings, task.reader, task.audit)

    def _studied(self, settings: Settings) -> _Studied:
        task = self.task(settings)
        data = filtered(self.predictions(settings), settings.filter or (), settings.accept or ())
        return _Studied(task, task.study(data))

    def _evaluation(self, settings: Settings, targets: Targets | None = None) -> Evaluation:
        unfiltered = self._evaluation(replace(settings, filter=None)) if settings.filter else None
        studies = self._studies.get(settings.target, lambda: Memo(2))
        found = studies.get(settings.up_to(Stage.FILTER), lambda: self._studied(settings))

        def made() -> Evaluation:
            result = found.task.evaluation(found.task, found.study, settings, unfiltered, self.extra_metrics)
            return result.among(self._origin(result, targets.asked if targets else settings), targets)

        return found.evaluations.get((settings, targets and targets.asked), made)

    def _origin(self, result: Evaluation, asked: Settings) -> Origin:
        return Origin(self.dataset, tuple(metric.key for metric in self.extra_metrics))

    def _spec(self, settings: Settings) -> ColumnSpec:
        return self.dataset.proposal(settings).spec

    def _misfits_in(self, settings: Settings) -> tuple[Misfit, ...]:
        return self._misfits.get(settings, lambda: misfits_in(settings, self._evaluation))

    def _scorable(self, targets: Targets) -> Iterator[tuple[str | None, tuple[Misfit, ...]]]:
        for name in [*([None] if targets.have_a_whole else []), *targets]:
            with suppress(InputError):
                yield name, self._misfits_in(replace(targets.asked, target=name))

    def _first_fitting(self, targets: Targets) -> str | None:
        fitting = (name for name, misfits in self._scorable(targets) if all(m.option not in _PICKING for m in misfits))
        return next(fitting, targets.names[0])

    def _fits_another(self, misfit: Misfit, targets: Targets) -> bool:
        return any(misfit not in misfits for _, misfits in self._scorable(targets))

    def _for_some_target(self, targets: Targets) -> Settings:
        """Less the choices that no target can take, but for a filter, which a page shows with its fault."""
        _, misfits = next(self._scorable(targets), (None, ()))
        idle = (one for one in misfits if one.option != "filter" and not self._fits_another(one, targets))
        return without(targets.asked, tuple(idle))

    def _first_file(self, settings: Settings) -> Variables:
        table = self.dataset.files(settings)[0]
        return Variables(table, propose(table, Settings()).spec, settings.filter or ())

    def _filter_builder(self, settings: Settings) -> FilterBuilder:
        try:
            data = self.predictions(settings)
        except InputError:  # a file without predictions can still be described in part
            table = self.dataset.files(settings)[0]
            return FilterBuilder(table, propose(table, Settings()).spec)
        return FilterBuilder(data.table, data.spec, data.rows)


def _only(settings: Settings, options: Iterable[str], known: Container[str]) -> Settings:
    """Of options that pair names with values, the pairs whose names are known."""
    pairs = {name: given for name in options if isinstance(given := getattr(settings, name), tuple)}
    return settings.changed(**{name: tuple(one for one in pairs[name] if one[0] in known) or None for name in pairs})
