"""Classifiers under one set of options."""

from collections.abc import Sequence

from metrics.analyses.many_models import MOST_SHOWN
from metrics.analyses.scoreboard import ExtraColumn
from metrics.analyses.segments.outcome import picks_by_outcome
from metrics.base.memo import memo
from metrics.base.parallel import side_by_side
from metrics.base.text import from_points
from metrics.evaluation import Evaluation
from metrics.finding import Finding
from metrics.intake.receipt import Entry
from metrics.present.rows import Rows
from metrics.present.tables import Heading
from metrics.roles import Role, Scale
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.settings import Goal, for_model
from metrics.tasks.classification.calibration.fault import MISCALIBRATED
from metrics.tasks.classification.calibration.view import Reliability, reliability_of
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.confusion.multiclass import MulticlassClassification
from metrics.tasks.classification.confusion.view import Classification
from metrics.tasks.classification.outputs import Classes
from metrics.tasks.classification.scorer import SCORES, ClassScorer, CutScorer
from metrics.tasks.classification.study import ClassStudy
from metrics.tasks.classification.thresholds.by_hand import Cut
from metrics.tasks.classification.thresholds.caveats import cautions_on, fraction_among_percentages
from metrics.tasks.classification.thresholds.cost import cost_for
from metrics.tasks.classification.thresholds.tuning import Aim, Tuning, tuned_at, tuning_of
from metrics.tasks.classification.thresholds.view import ThresholdChoice

_JUDGED_BY = {Goal.COST: "cost", Goal.F1: "f1"}


class ClassEvaluation(Evaluation):
    study: ClassStudy
    data: Classes
    scorers: Sequence[ClassScorer]

    def default_metric(self, scorers: Sequence[Scorer]) -> Metric:
        return self.metrics["accuracy"]

    @property
    def classes(self) -> Sequence[str]:
        return [self.data.classes[code] for code in self.data.listed]

    def scorer(self, name: str | None = None) -> ClassScorer:
        return self.scorers[self._position(name)]

    def worst_rows(self, model: str | None = None) -> Rows:
        view: Classification = self.classification(model)
        return view.mistakes()

    @memo
    def findings(self) -> list[Finding]:
        """A filter that picks rows by their outcome makes right probabilities look wrong."""
        found, whole = super().findings(), self._unfiltered
        sound = [finding for finding in found if finding.fault != MISCALIBRATED]
        if whole is None or sound == found:
            return found
        settings = tuple(scorer.setting for scorer in self.scorers)
        return sound if picks_by_outcome(self.settings.filter or (), whole.study, self.task.lens, settings) else found

    def calibration(self, model: str | None = None) -> Reliability | None:
        """None for a model without probabilities."""
        scorer = self.scorer(model)
        return reliability_of(self.study.scorer(scorer.name), self.colour(scorer))


class MulticlassEvaluation(ClassEvaluation):
    def _task_in_words(self) -> str:
        return f"{len(self.classes)} classes"

    @memo
    def classification(self, model: str | None = None) -> MulticlassClassification:
        return MulticlassClassification(self.study, self.scorer(model))


class BinaryEvaluation(ClassEvaluation):
    def _task_in_words(self) -> str:
        return "two classes"

    def _scorers(self) -> Sequence[ClassScorer]:
        return side_by_side(self._at_its_threshold, self.names, len(self.data) if self.aim else 0)

    def default_metric(self, scorers: Sequence[Scorer]) -> Metric:
        """Labels that were cut for a goal are judged by that goal, since it may well lower their accuracy."""
        has_both_classes = self.data.class_rows().all()
        if has_both_classes and all(scorer.supplies(SCORES) for scorer in scorers):
            return self.metrics["auc"]
        if has_both_classes and self.aim:
            return self.metrics.find(_JUDGED_BY.get(self.aim.goal, "balanced_accuracy")) or self.metrics["accuracy"]
        return self.metrics["accuracy"]

    def _metrics_for_options(self) -> Sequence[Metric]:
        return [cost_for(self.aim)] if self.aim and self.aim.goal == Goal.COST else []

    def _options_in_effect(self) -> set[str]:
        if not self._cut_scorers():
            return set()
        return {"threshold", "goal", *(self.aim.options() if self.aim else ())}

    def setting_column(self) -> ExtraColumn | None:
        cuts = {scorer: scorer.threshold for scorer in self._cut_scorers() if scorer.threshold is not None}
        if set(cuts.values()) <= {0.5}:
            return None
        heading = Heading("Threshold", "The scores, as they stand in the file, that are called positive.")
        return ExtraColumn(heading, {scorer: scorer.rule(threshold) for scorer, threshold in cuts.items()})

    def cautions(self) -> list[str]:
        return [*super().cautions(), *cautions_on(self._cut_scorers(), self.metric)]

    def doubts(self) -> list[Entry]:
        return [*super().doubts(), *filter(None, map(fraction_among_percentages, self._cut_scorers()))]

    @property
    def positive(self) -> str:
        return self.data.classes[1]

    @property
    def thresholds(self) -> dict[str, float | None]:
        return {scorer.name: scorer.setting for scorer in self.scorers}

    @property
    def aim(self) -> Aim | None:
        return Aim.of(self.settings)

    @memo
    def classification(self, model: str | None = None) -> BinaryClassification:
        # Where all are shown, they need no order, which may take a pass over the rows at each threshold.
        scorer, leading = self.scorer(model), self.leading() if len(self.scorers) > MOST_SHOWN else self.scorers
        return BinaryClassification(self.study, scorer, [one for one in self.scorers if one in (scorer, *leading)])

    @memo
    def cut(self, model: str | None = None) -> Cut | None:
        """A model's threshold, to be moved by hand. None for one of labels alone."""
        scorer = self.scorer(model)
        return Cut(scorer) if isinstance(scorer, CutScorer) else None

    @memo
    def threshold_choice(self, model: str | None = None) -> ThresholdChoice | None:
        """None without a goal, or for a model without scores. A filter does not affect it."""
        whole = self._unfiltered or self
        scorer = whole.scorer(self.scorer(model).name)
        if isinstance(scorer, CutScorer) and (tuning := whole._tuning(scorer)):
            return ThresholdChoice(scorer, tuning, self.colour(scorer))
        return None

    def _cut_scorers(self) -> list[CutScorer]:
        return [scorer for scorer in self.scorers if isinstance(scorer, CutScorer)]

    def _tuning(self, scorer: CutScorer) -> Tuning | None:
        return tuning_of(scorer.ranks, self.aim) if self.aim and self.data.class_rows().all() else None

    def _at_its_threshold(self, name: str) -> ClassScorer:
        """One that the user set stands before one chosen for a goal.

        Tuning uses the rows before any filter, since tuning on a weak segment would hide its weakness.
        """
        scorer = self.study.scorer(name)
        if not isinstance(scorer, CutScorer):
            return scorer
        if self._unfiltered and (whole := self._unfiltered.scorer(name)).is_tuned and whole.setting is not None:
            return tuned_at(scorer, whole.setting)
        if (given := for_model(self.settings.threshold, name)) is not None:
            is_in_percent = any(use.scale == Scale.PERCENT for use in self.data.spec.having(Role.SCORE, model=name))
            return self.study.scorer(name, from_points(given) if given > 1 and is_in_percent else given)
        tuning = None if self._unfiltered else self._tuning(scorer)
        return tuned_at(scorer, tuning.threshold()) if tuning else scorer
