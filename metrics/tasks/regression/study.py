"""What follows from the rows of a regression alone."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.skill import skill_findings
from metrics.base.arrays import median
from metrics.base.memo import memo
from metrics.finding import Finding
from metrics.intake import limits
from metrics.study import Study
from metrics.tasks.regression.faults import YARDSTICK
from metrics.tasks.regression.outputs import AmountModel, Amounts
from metrics.tasks.regression.residuals.findings import copied_truth, residual_findings
from metrics.tasks.regression.residuals.patterns import Patterns
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.time.timeline import Timeline


class RegressionStudy(Study[AmountScorer]):
    data: Amounts

    def _new_scorer(self, position: int, setting: float | None) -> AmountScorer:
        return AmountScorer(self.data, self.data.models[position], self.design(), setting)

    def _new_baselines(self) -> Sequence[AmountScorer]:
        """They are fitted on the scored rows, which makes them a little hard to beat."""
        data = self.data
        guesses = {"mean": np.average(data.actual, weights=data.weights), "median": median(data.actual, data.weights)}
        models = [
            AmountModel(name, np.broadcast_to(amount, len(data)), guess=f"always guessing the {name}")
            for name, amount in guesses.items()
        ]
        return [AmountScorer(data, model, self.design(), predictors=0) for model in models]

    def _grave_finding(self, scorer: AmountScorer) -> Finding | None:
        return copied_truth(scorer)

    def findings_on(self, scorer: AmountScorer) -> list[Finding]:
        return self._faults(scorer.name)  # no fault depends on the number of predictors

    @memo
    def patterns(self, name: str) -> Patterns:
        return Patterns(self.scorer(name))

    @memo
    def timeline(self) -> Timeline | None:
        return Timeline.of(self.data, self.data.time) if self.data.time else None

    @memo(most=limits.MODELS.most)
    def _faults(self, name: str) -> list[Finding]:
        of_residuals = residual_findings(self.patterns(name), self.timeline())
        return [*of_residuals, *skill_findings(self, self.scorer(name), self.baselines()[0], YARDSTICK)]
