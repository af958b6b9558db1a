"""One set of files with everything worked out from it, cached in stages."""

from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import replace

from metrics.analyses.distribution.variables import Variables
from metrics.analyses.filter_builder import FilterBuilder
from metrics.base.errors import InputError
from metrics.base.memo import Memo
from metrics.evaluation import Evaluation
from metrics.intake.columns.propose import propose
from metrics.intake.dataset import Dataset
from metrics.intake.filters import filtered
from metrics.roles import SEARCHABLE
from metrics.scoring.catalogue import CATALOGUE
from metrics.settings import OPTIONS, PER_MODEL, Settings, Stage
from metrics.standings import Study


class Workspace:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._studies = Memo(2)
        self._variables = Memo(1)
        self._filter_builders = Memo(1)

    def evaluation(self, settings: Settings) -> Evaluation:
        """Evaluations are kept with their study, so that they never keep old rows alive."""
        whole = self.evaluation(replace(settings, filter=None)) if settings.filter else None
        study, evaluations = self._studies.get(settings.up_to(Stage.FILTER), lambda: (self._study(settings), Memo(8)))
        return evaluations.get(settings, lambda: Evaluation(study, settings, whole))

    def applicable(self, settings: Settings) -> Settings:
        """Less the choices about columns, models or metrics that are not there now. A page keeps those for later."""
        with suppress(InputError):  # the page asks about it
            table = self.dataset.table(settings)
            known = {*table.names, *(column.header for column in table.columns)}
            settings = _only(settings, [name for name in OPTIONS if OPTIONS[name].is_per_column], known)
            if settings.threshold or settings.predictors:
                settings = _only(
                    settings, PER_MODEL, {model.name for model in self.dataset.predictions(settings).models}
                )
            if settings.show:
                of_the_task = CATALOGUE[self.dataset.predictions(settings).task]
                settings = settings.changed(show=[key for key in settings.show if key in of_the_task] or None)
            if settings.segments:
                searchable = {use.column for use in self.dataset.proposal(settings).spec.having(*SEARCHABLE)}
                settings = settings.changed(segments=[name for name in settings.segments if name in searchable] or None)
        return settings

    def variables(self, settings: Settings) -> Variables:
        """The first file's columns, for when it has no predictions."""
        return self._variables.get(settings.up_to(Stage.FILTER), lambda: self._first_file(settings))

    def _first_file(self, settings: Settings) -> Variables:
        table = self.dataset.files(settings)[0]
        return Variables(table, propose(table, Settings()).spec, conditions=settings.filter or ())

    def filter_builder(self, settings: Settings) -> FilterBuilder:
        return self._filter_builders.get(settings.up_to(Stage.ROLES), lambda: self._filter_builder(settings))

    def _filter_builder(self, settings: Settings) -> FilterBuilder:
        try:
            data = self.dataset.predictions(settings)
        except InputError:  # a file without predictions can still be described in part
            table = self.dataset.files(settings)[0]
            return FilterBuilder(table, propose(table, Settings()).spec)
        assert data.table is not None
        return FilterBuilder(data.table, data.spec, data.rows)

    def _study(self, settings: Settings) -> Study:
        return Study.of(filtered(self.dataset.predictions(settings), settings.filter or ()))


def _only(settings: Settings, options: Iterable[str], known: Container[str]) -> Settings:
    """Of options that pair names with values, the pairs whose names are known."""
    pairs = {name: given for name in options if isinstance(given := getattr(settings, name), tuple)}
    return settings.changed(**{name: tuple(one for one in pairs[name] if one[0] in known) or None for name in pairs})
