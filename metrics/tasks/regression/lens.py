"""What the segment search looks at in a regression."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from metrics.analyses.segments.lens import Excuse, Lens, Measure, Outlook, Signal, Sources, mean_metric
from metrics.base.arrays import Array, Floats, Ints, Mask, add_up, dot, ratio
from metrics.base.memo import memo
from metrics.intake.predictions import Model
from metrics.scoring.estimators import BareMean, Mean
from metrics.scoring.terms import row_term
from metrics.tasks.regression.catalogue import METRICS
from metrics.tasks.regression.outputs import AmountModel
from metrics.tasks.regression.residuals.patterns import equal_bins
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.time.scaled import MASE, row_scales, series_of

_LEVELS = 20
_TAIL = 0.02  # of the rows
_OBSERVED = mean_metric("observed", Mean(row_term(lambda scorer, part: scorer.data.actual[part])))
_PREDICTED = mean_metric("predicted", BareMean(row_term(lambda scorer, part: scorer.predicted[part])))


class AmountLens(Lens[AmountScorer]):
    metric = METRICS["mae"]
    excuse = Excuse.SIZE
    compared = monitored = ("mae", "bias")

    def loss_signals(self, scorer: AmountScorer) -> list[Signal]:
        """Errors that grow with the prediction would swamp the rest, so they are also ranked within its levels."""
        losses, sizes = self.losses(scorer), self._sizes(scorer)
        ranks, levelled = _centred_ranks(losses), _ranks_within_levels(losses, sizes)
        expected = partial(_losses_by_size, losses, sizes)
        return [
            Signal(Measure.LOSS, levelled),
            Signal(Measure.LOSS, ranks, expected),
            Signal(Measure.TAIL, _tail(ranks), expected),
        ]

    def outlook(self, scorer: AmountScorer) -> Outlook:
        return Outlook(scorer.data.actual, scorer.predicted, _OBSERVED, _PREDICTED)

    def predicted(self, model: Model) -> Floats:
        assert isinstance(model, AmountModel)
        return model.predicted

    def sources(self, scorers: Sequence[AmountScorer]) -> Sources:
        actual = scorers[0].data.actual
        errors: list[Array] = []
        for scorer in scorers:
            errors += [scorer.residuals(), scorer.losses(), scorer.losses() / np.maximum(np.abs(actual), 1e-100)]
        return Sources(errors, predictions=[scorer.predicted for scorer in scorers], amount=actual)

    def _sizes(self, scorer: AmountScorer) -> Floats:
        return scorer.predicted


class ScaledLens(AmountLens):
    """For series that differ in size, of which the large ones would otherwise be the only weak segments."""

    metric = MASE

    def losses(self, scorer: AmountScorer) -> Floats:
        return _scaled_losses(scorer)

    def _sizes(self, scorer: AmountScorer) -> Floats:
        """How high each prediction is for its own series."""
        series = series_of(scorer.data)
        means = ratio(*(add_up(series.codes, terms, series.count) for terms in (scorer.predicted, None)))
        return np.nan_to_num((scorer.predicted - means[series.codes]) / row_scales(scorer.data))


SCALED_LENS = ScaledLens()


@memo
def _scaled_losses(scorer: AmountScorer) -> Floats:
    """Rows without a scale get the mean, so that they make no segment look better or worse."""
    losses = scorer.losses() / row_scales(scorer.data)
    is_known = ~np.isnan(losses)
    return np.where(is_known, losses, losses[is_known].mean() if is_known.any() else 0.0)


def _tail(ranks: Floats) -> Floats:
    """0 outside the tail, and rising by the log of a loss's rarity within it. Plain ranks are blind among zeros."""
    return np.maximum(np.log(_TAIL / (0.5 - ranks)), 0)


def _centred_ranks(values: Floats) -> Floats:
    """From −0.5 to 0.5, ties sharing their mean."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2)[codes] / len(values) - 0.5)


def _levels(predicted: Floats) -> tuple[Floats, Ints]:
    return equal_bins(predicted, int(np.clip(len(predicted) // 50, 1, _LEVELS)))


def _losses_by_size(losses: Floats, predicted: Floats, known: Mask) -> Floats:
    """The mean loss of the known rows with such a prediction. Beyond them, as much of their trend as is certain."""
    losses, sizes = losses[known], predicted[known]
    edges, levels = _levels(sizes)
    counts, *sums = (add_up(levels, term, len(edges) + 1) for term in (None, sizes, losses))
    centres, means = (total[counts > 0] / counts[counts > 0] for total in sums)
    beyond = predicted - np.clip(predicted, centres[0], centres[-1])
    return np.asarray(np.maximum(np.interp(predicted, centres, means) + _certain_slope(sizes, losses) * beyond, 0))


def _certain_slope(x: Floats, y: Floats) -> float:
    """The least-squares slope, moved two standard errors towards 0."""
    x, y = x - x.mean(), y - y.mean()
    if not (scatter := dot(x, x)):
        return 0.0
    slope = dot(x, y) / scatter
    error = np.linalg.norm(x * (y - slope * x)) / scatter
    return float(np.sign(slope) * max(abs(slope) - 2 * error, 0))


def _ranks_within_levels(losses: Floats, predicted: Floats) -> Floats:
    edges, levels = _levels(predicted)
    ranks = np.empty(len(losses))
    for level in range(len(edges) + 1):
        ranks[levels == level] = _centred_ranks(losses[levels == level])
    return ranks
