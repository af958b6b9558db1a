"""What the segment search looks at in a classifier."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from metrics.analyses.segments.lens import Chances, Excuse, Lens, Measure, Outlook, Signal, Sources, mean_metric
from metrics.base.arrays import Floats
from metrics.base.text import quoted
from metrics.intake.predictions import Model
from metrics.scoring.estimators import BareMean, Proportion
from metrics.scoring.metric import Metric
from metrics.scoring.terms import WEIGHT, row_term
from metrics.tasks.classification.catalogue.labels import ACCURACY
from metrics.tasks.classification.catalogue.probabilities import AUC, chance_of_class
from metrics.tasks.classification.outputs import ScoreModel
from metrics.tasks.classification.scorer import ClassScorer, CutScorer, ScoreScorer

_POSITIVES = row_term(lambda scorer, part: scorer.data.actual[part])
_CONFIDENCE = row_term(lambda scorer, part: chance_of_class(scorer.scores[:, part], scorer.called()[part]))
_OBSERVED = mean_metric("observed", Proportion(lambda sums: sums[_POSITIVES], lambda sums: sums[WEIGHT]), True)
_PREDICTED = mean_metric("predicted", BareMean(row_term(lambda scorer, part: scorer.scores[part])), True)
_RIGHT = replace(ACCURACY, key="mean_observed")
_CONFIDENT = mean_metric("predicted", BareMean(_CONFIDENCE), True, "Confidence")


class ClassLens(Lens[ClassScorer]):
    metric = ACCURACY
    excuse = Excuse.RISK
    compared = ("selection_rate", "recall", "fpr", "observed_to_expected")
    monitored = ("observed_to_expected", "selection_rate")

    def loss_signals(self, scorer: ClassScorer) -> list[Signal]:
        losses = scorer.losses()
        if not (isinstance(scorer, ScoreScorer) and scorer.model.are_probabilities):
            return [Signal(Measure.LOSS, losses)]
        expected = 1 - chance_of_class(scorer.scores, scorer.called())
        return [Signal(Measure.LOSS, losses, lambda _: expected)]

    def chances(self, scorer: ClassScorer) -> Chances | None:
        if not (isinstance(scorer, ScoreScorer) and scorer.model.are_probabilities):
            return None
        data = scorer.data
        if data.is_binary:
            event = f"{quoted(data.actual_name)} is {quoted(data.classes[1])}"
            return Chances(data.actual.astype(np.float64), scorer.scores, event)
        confidence = chance_of_class(scorer.scores, scorer.called())
        return Chances(1 - scorer.losses(), confidence, "the predicted label is right")

    def outlook(self, scorer: ClassScorer) -> Outlook | None:
        if isinstance(scorer, CutScorer):
            stated = _PREDICTED if scorer.model.are_probabilities else None
            is_negated = scorer.model.is_mirrored and stated is None
            return Outlook(scorer.data.actual, scorer.scores, _OBSERVED, stated, is_negated=is_negated)
        if (chances := self.chances(scorer)) is None:
            return None
        return Outlook(chances.happened, chances.stated, _RIGHT, _CONFIDENT, ranks_outcomes=False)

    def predicted(self, model: Model) -> Floats:
        assert isinstance(model, ScoreModel)
        if model.scores.ndim == 1:
            return model.scores
        return chance_of_class(model.scores, model.scores.argmax(axis=0) if model.labels is None else model.labels)

    def setting_in_words(self, scorer: ClassScorer) -> str:
        if not isinstance(scorer, CutScorer):
            return ""
        if scorer.threshold is None:
            return "Its own labels say which rows are called positive."
        tuned = ", a threshold that was tuned on this same file" if scorer.is_tuned else ""
        return f"Scores of {scorer.rule(scorer.threshold)} are called positive{tuned}."

    def watched(self, scorer: ClassScorer) -> tuple[Metric, Callable[[], Floats]]:
        """Accuracy is blind where positives are rare, so probabilities are watched for how well they rank."""
        if not (isinstance(scorer, CutScorer) and scorer.model.are_probabilities):
            return super().watched(scorer)
        return AUC, lambda: (scorer.scores - scorer.data.actual) * (scorer.scores - scorer.scores.mean())

    def sources(self, scorers: Sequence[ClassScorer]) -> Sources:
        return Sources(
            [scorers[0].data.actual, *(scorer.losses() for scorer in scorers)],
            labels=[scorer.called() for scorer in scorers if not isinstance(scorer, CutScorer)],
            predictions=[scorer.scores for scorer in scorers if isinstance(scorer, CutScorer)],
        )
