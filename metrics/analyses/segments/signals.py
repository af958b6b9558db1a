"""What the segment search looks at in each row. A segment stands out where one of these is high."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from metrics.base.arrays import Floats
from metrics.scoring.scorer import RegressionScorer, Scorer
from metrics.tasks.classification.catalogue.probabilities import chance_of_class
from metrics.tasks.classification.scorer import ClassScorer
from metrics.tasks.regression.residuals.patterns import equal_bins

_LEVELS = 20
_TAIL = 0.02  # of the rows


class Kind(Enum):
    LOSS = auto()  # its rank, or 1 for a wrong label
    TAIL = auto()  # how far the loss is among the very largest
    GAP = auto()  # the outcome less its probability


@dataclass(frozen=True, eq=False)
class Signal:
    kind: Kind
    values: Floats
    unforeseen: Floats | None = None  # the values, less what the predictions themselves lead one to expect

    @property
    def directions(self) -> tuple[int, ...]:
        return (1, -1) if self.kind == Kind.GAP else (1,)


def signals_of(scorer: Scorer) -> list[Signal]:
    losses = scorer.losses()
    if isinstance(scorer, RegressionScorer):
        # Errors that grow with the prediction would swamp the rest, so they are also ranked within its levels.
        ranks, levelled = _centred_ranks(losses), _ranks_within_levels(losses, scorer.predicted)
        return [
            Signal(Kind.LOSS, levelled),
            Signal(Kind.LOSS, ranks, levelled),
            Signal(Kind.TAIL, _tail(ranks), _tail(levelled)),
        ]
    assert isinstance(scorer, ClassScorer)
    if scorer.model.scores is None or not scorer.model.are_probabilities:
        return [Signal(Kind.LOSS, losses)]
    happened, chances = outcomes_and_chances(scorer)
    expected_losses = 1 - chance_of_class(scorer.model.scores, scorer.called())
    return [Signal(Kind.LOSS, losses, losses - expected_losses), Signal(Kind.GAP, happened - chances)]


def outcomes_and_chances(scorer: Scorer) -> tuple[Floats, Floats]:
    """Whether a row is positive, and the probability of that. With several classes: that its label is right."""
    assert isinstance(scorer, ClassScorer) and scorer.model.scores is not None
    if scorer.is_binary:
        return scorer.ranks.actual().astype(np.float64), scorer.model.scores
    return 1 - scorer.losses(), chance_of_class(scorer.model.scores, scorer.called())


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
