"""One set of files with everything worked out from it, cached in stages."""

from dataclasses import replace

from metrics.intake.dataset import Dataset
from metrics.intake.filters import filtered
from metrics.memo import Memo
from metrics.results.evaluation import Evaluation
from metrics.results.standings import Study
from metrics.results.variables import Variables
from metrics.settings import Settings, Stage


class Workspace:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._studies = Memo(2)
        self._variables = Memo(1)

    def evaluation(self, settings: Settings) -> Evaluation:
        """Evaluations are kept with their study, so that they never keep old rows alive."""
        whole = self.evaluation(replace(settings, filter=None)) if settings.filter else None
        study, evaluations = self._studies.get(settings.up_to(Stage.FILTER), lambda: (self._study(settings), Memo(8)))
        return evaluations.get(settings, lambda: Evaluation(study, settings, whole))

    def variables(self, settings: Settings) -> Variables:
        """The first file's columns, for when it has no predictions."""
        return self._variables.get(settings.up_to(Stage.READ), lambda: Variables(self.dataset.files(settings)[0]))

    def _study(self, settings: Settings) -> Study:
        return Study.of(filtered(self.dataset.reading(settings).predictions, settings.filter or ()))
