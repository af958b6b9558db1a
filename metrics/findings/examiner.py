"""The one place that findings come from."""

from metrics.diagnostics.residuals import Patterns
from metrics.diagnostics.timeline import Timeline
from metrics.findings.classification import classification_findings
from metrics.findings.finding import KINDS, Finding
from metrics.findings.regression import regression_findings
from metrics.findings.skill import no_better_than_baseline, overfitting
from metrics.inference.contest import Contest
from metrics.intake.predictions import Model
from metrics.memo import memo
from metrics.parallel import side_by_side
from metrics.scores.class_scorer import ClassScorer
from metrics.scores.scorer import RegressionScorer, Scorer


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

    def _about(self, scorer: Scorer) -> list[Finding]:
        if isinstance(scorer, ClassScorer):
            found = list(classification_findings(scorer, self._contest))
        else:
            found = self._about_residuals(scorer.model)
        if any(finding.about.invalidates for finding in found):
            return found
        general = (no_better_than_baseline(scorer, self._contest), overfitting(scorer, self._contest))
        return [*found, *(finding for finding in general if finding is not None)]

    @memo
    def _about_residuals(self, model: Model) -> list[Finding]:
        return list(regression_findings(self.patterns(model), self.timeline()))
