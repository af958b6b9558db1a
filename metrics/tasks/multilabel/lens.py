"""What the segment search looks at: the share of a row's labels that are wrong."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.segments.lens import Excuse, Lens, Measure, Signal, Sources
from metrics.tasks.multilabel.catalogue import HAMMING_LOSS
from metrics.tasks.multilabel.scorer import SetScorer


class SetLens(Lens[SetScorer]):
    metric = HAMMING_LOSS
    excuse = Excuse.RISK

    def loss_signals(self, scorer: SetScorer) -> list[Signal]:
        model, losses = scorer.model, scorer.losses()
        if model.scores is None or not model.are_probabilities:
            return [Signal(Measure.LOSS, losses)]
        expected = sum(np.abs(flags - chances) for flags, chances in zip(model.flags, model.scores, strict=True))
        return [Signal(Measure.LOSS, losses, lambda _: np.asarray(expected) / len(model.flags))]

    def sources(self, scorers: Sequence[SetScorer]) -> Sources:
        mistakes = [own for scorer in scorers for own in (scorer.mistakes(), np.sign(scorer.mistakes()))]
        return Sources([scorers[0].data.actual, *mistakes])
