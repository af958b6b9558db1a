"""What the segment search looks at in a regression."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.segments.lens import Excuse, Lens, Measure, Signal, Sources
from metrics.base.arrays import Array, Floats
from metrics.tasks.regression.catalogue import METRICS
from metrics.tasks.regression.residuals.patterns import equal_bins
from metrics.tasks.regression.scorer import AmountScorer

_LEVELS = 20
_TAIL = 0.02  # of the rows


class AmountLens(Lens[AmountScorer]):
    metric = METRICS["mae"]
    excuse = Excuse.SIZE

    def loss_signals(self, scorer: AmountScorer) -> list[Signal]:
        """Errors that grow with the prediction would swamp the rest, so they are also ranked within its levels."""
        losses = scorer.losses()
        ranks, levelled = _centred_ranks(losses), _ranks_within_levels(losses, scorer.predicted)
        return [
            Signal(Measure.LOSS, levelled),
            Signal(Measure.LOSS, ranks, levelled),
            Signal(Measure.TAIL, _tail(ranks), _tail(levelled)),
        ]

    def sources(self, scorers: Sequence[AmountScorer]) -> Sources:
        actual = scorers[0].data.actual
        errors: list[Array] = []
        for scorer in scorers:
            errors += [scorer.residuals(), scorer.losses(), scorer.losses() / np.maximum(np.abs(actual), 1e-100)]
        return Sources([*(scorer.predicted for scorer in scorers), actual], errors)


def _tail(ranks: Floats) -> Floats:
    """0 outside the tail, and rising by the log of a loss's rarity within it. Plain ranks are blind among zeros."""
    return np.maximum(np.log(_TAIL / (0.5 - ranks)), 0)


def _centred_ranks(values: Floats) -> Floats:
    """From −0.5 to 0.5, ties sharing their mean."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2)[codes] / len(values) - 0.5)


def _ranks_within_levels(losses: Floats, predicted: Floats) -> Floats:
    edges, levels = equal_bins(predicted, int(np.clip(len(losses) // 50, 1, _LEVELS)))
    ranks = np.empty(len(losses))
    for level in range(len(edges) + 1):
        ranks[levels == level] = _centred_ranks(losses[levels == level])
    return ranks
