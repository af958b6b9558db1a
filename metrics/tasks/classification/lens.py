"""What the segment search looks at in a classifier."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.segments.lens import Chances, Excuse, Lens, Measure, Signal, Sources
from metrics.base.text import quoted
from metrics.tasks.classification.catalogue.labels import ACCURACY
from metrics.tasks.classification.catalogue.probabilities import chance_of_class
from metrics.tasks.classification.scorer import ClassScorer, CutScorer, ScoreScorer


class ClassLens(Lens[ClassScorer]):
    metric = ACCURACY
    excuse = Excuse.RISK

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

    def sources(self, scorers: Sequence[ClassScorer]) -> Sources:
        return Sources(
            [scorers[0].data.actual, *(scorer.losses() for scorer in scorers)],
            labels=[scorer.called() for scorer in scorers if not isinstance(scorer, CutScorer)],
            predictions=[scorer.scores for scorer in scorers if isinstance(scorer, CutScorer)],
        )
