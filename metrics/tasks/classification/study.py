"""What follows from the rows of a classification alone."""

from collections.abc import Sequence

from metrics.analyses.skill import skill_findings
from metrics.base.text import counted, quoted
from metrics.finding import Finding
from metrics.inference.design import FEW_ROWS, Design, design_for
from metrics.scoring.differences import Difference, tested
from metrics.scoring.metric import Metric
from metrics.study import Study
from metrics.tasks.classification import findings
from metrics.tasks.classification.baselines import baselines
from metrics.tasks.classification.calibration.fault import miscalibrated
from metrics.tasks.classification.outputs import Classes, LabelModel
from metrics.tasks.classification.ranks import ManyClassRanks, TwoClassRanks
from metrics.tasks.classification.scorer import SCORES, ClassScorer, CutScorer, LabelScorer, ScoreScorer
from metrics.tasks.classification.thresholds.fair_test import allowing_for_tuning


class ClassStudy(Study[ClassScorer]):
    data: Classes

    def _new_scorer(self, position: int, setting: float | None) -> ClassScorer:
        data, model, design = self.data, self.data.models[position], self.design()
        if setting is not None:
            given = self.scorer(model.name)
            return given.at(setting) if isinstance(given, CutScorer) else given
        if isinstance(model, LabelModel):
            return LabelScorer(data, model, design)
        if data.is_binary:
            return CutScorer(data, model, design, TwoClassRanks(data, model.scores))
        return ScoreScorer(data, model, design, ManyClassRanks(data, model.scores))

    def _new_baselines(self) -> Sequence[ClassScorer]:
        return baselines(self.data, self.design())

    def _new_design(self) -> Design:
        return design_for(self.data, len(self.data.classes), self._scarcity())

    def _grave_finding(self, scorer: ClassScorer) -> Finding | None:
        return findings.copied_truth(scorer) or findings.inverted(scorer)

    def findings_on(self, scorer: ClassScorer) -> list[Finding]:
        majority, by_shares = self.baselines()
        baseline = by_shares if scorer.supplies(SCORES) else majority
        of_skill = skill_findings(self, scorer, baseline, findings.yardstick(scorer))
        return [*findings.flattered(scorer), *of_skill, *miscalibrated(self.scorer(scorer.name))]

    def _tested(self, metric: Metric, pairs: Sequence[tuple[ClassScorer, ClassScorer]]) -> list[Difference]:
        return allowing_for_tuning(tested(metric, pairs), pairs)

    def _scarcity(self) -> str | None:
        sizes = self.data.class_rows()
        rarer = min(self.data.listed, key=sizes.__getitem__)
        if not self.data.is_binary or sizes[rarer] >= FEW_ROWS:
            return None
        have = f"Only {counted(int(sizes[rarer]), 'row is', 'rows are')}" if sizes[rarer] else "No row is"
        return f"{have} of class {quoted(self.data.classes[rarer])}, too few for firm intervals or verdicts."
