"""The one place that findings come from."""

from metrics.analyses.skill import no_better_than_baseline, overfitting
from metrics.base.memo import memo
from metrics.base.parallel import side_by_side
from metrics.finding import KINDS, Finding
from metrics.intake.predictions import Model
from metrics.scoring.scorer import RegressionScorer, Scorer
from metrics.study import Contest
from metrics.tasks.classification.findings import flattered_accuracy, invalidating_classes
from metrics.tasks.classification.scorer import ClassScorer
from metrics.tasks.regression.residuals.findings import invalidating_amounts, regression_findings
from metrics.tasks.regression.residuals.patterns import Patterns
from metrics.tasks.regression.time.timeline import Timeline


class Examiner:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest

    @memo
    def patterns(self, model: Model) -> Patterns:
        scorer = self._contest.scorer(model)
        assert isinstance(scorer, RegressionScorer)
        return Patterns(scorer, self._contest.design())

    @memo
    def timeline(self) -> Timeline | None:
        return None if self._contest.data.time is None else Timeline.of(self._contest.data)

    def findings(self, scorers: list[Scorer]) -> list[Finding]:
        """The gravest first, and within a kind in the order of the scorers."""
        each = side_by_side(self._about, scorers, len(self._contest.data))
        return sorted((finding for found in each for finding in found), key=lambda one: list(KINDS).index(one.kind))

    def invalidating(self) -> list[Finding]:
        """Those that stand above every answer. They do not depend on a threshold, so moving one costs nothing here."""
        return [found for found in self._invalidating().values() if found]

    @memo
    def _invalidating(self) -> dict[Model, Finding | None]:
        def check(model: Model) -> Finding | None:
            scorer = self._contest.scorer(model)
            if isinstance(scorer, ClassScorer):
                return invalidating_classes(scorer, self._contest)
            return invalidating_amounts(self.patterns(model).scorer)

        models = self._contest.data.models
        return dict(zip(models, side_by_side(check, models, len(self._contest.data)), strict=True))

    def _about(self, scorer: Scorer) -> list[Finding]:
        if grave := self._invalidating()[scorer.model]:
            return [grave]
        contest = self._contest
        own = (
            [flattered_accuracy(scorer, contest)]
            if isinstance(scorer, ClassScorer)
            else self._about_residuals(scorer.model)
        )
        return [
            found for found in (*own, no_better_than_baseline(scorer, contest), overfitting(scorer, contest)) if found
        ]

    @memo
    def _about_residuals(self, model: Model) -> list[Finding]:
        return list(regression_findings(self.patterns(model), self.timeline()))
