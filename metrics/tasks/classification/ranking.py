"""One sort of a model's scores. The curves, their areas and any threshold all come from it."""

from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, Mask, add_up, dot, ratio, read_only, weighted
from metrics.base.memo import memo


@dataclass(frozen=True, eq=False)
class Ranking:
    """A step is a distinct score. `tp` and `fp` have one entry more, a leading 0 for calling nothing positive."""

    thresholds: Floats  # each step's score, highest first
    tp: Array  # the weight of the positives scored at or above each; without weights, a count in half the memory
    fp: Array
    order: Ints  # the rows, highest score first; the other fields follow this order
    steps: Ints  # each row's position in `tp` and `fp`
    weights: Floats | None
    hits: Ints  # where the positive rows are

    @classmethod
    def of(cls, scores: Floats, is_positive: Mask, weights: Floats | None = None) -> "Ranking":
        is_constant = scores[0] == scores[-1] and scores.min() == scores.max()  # so there is nothing to sort
        order = np.arange(len(scores)) if is_constant else np.argsort(scores)[::-1]
        ordered, is_hit = scores if is_constant else scores[order], is_positive[order]
        order, bounds = order.astype(np.int32), _bounds(ordered)
        steps = np.cumsum(bounds[:-1], dtype=np.int32)
        weights = None if weights is None else weights[order]
        places = np.flatnonzero(bounds)
        ordered = ordered.take(places[:-1])
        tp, fp = (_running(side, weights).take(places) for side in (is_hit, ~is_hit))
        read_only(tp, fp, steps, weights)
        hits = np.flatnonzero(is_hit).astype(np.int32)
        return cls(ordered, tp, fp, order, steps, weights, hits)

    @property
    def positives(self) -> float:
        return float(self.tp[-1])

    @property
    def negatives(self) -> float:
        return float(self.fp[-1])

    def step_at(self, threshold: float | Floats) -> Ints:
        """The position in `tp` and `fp` for calling scores at or above the threshold positive."""
        return np.asarray(len(self.thresholds) - np.searchsorted(self.thresholds[::-1], threshold, "left"))

    def counts_among(self, rows: Mask) -> tuple[Array, Array]:
        """`tp` and `fp` over these rows alone, at the same steps."""
        negatives = rows[self.order]
        positives = np.zeros_like(negatives)
        positives[self.hits], negatives[self.hits] = negatives[self.hits], False
        places = np.flatnonzero(_bounds(self.steps))
        return _running(positives, self.weights).take(places), _running(negatives, self.weights).take(places)

    def youden_threshold(self) -> float:
        """The cut with the largest recall + specificity."""
        return float(self.thresholds[np.argmax(self.tp[1:] * self.negatives - self.fp[1:] * self.positives)])

    @memo
    def auc(self) -> float:
        return self._mean_over_positives(self._outranks())

    @memo
    def average_precision(self) -> float:
        _, tp, fp = self._at_positives()
        return self._mean_over_positives(tp / (tp + fp))

    def auc_influence(self) -> Floats:
        """How far each row pulls the AUC, in sorted order. The squares sum to DeLong's variance."""
        outranked_by = np.zeros(len(self.tp))
        np.add(self.tp[1:], self.tp[:-1], out=outranked_by[1:])
        outranked_by -= 2 * self.auc() * self.positives
        of_positives = (self._outranks() - self.auc()) / self.positives
        return self._by_row(outranked_by, 1 / (2 * self.positives * self.negatives), of_positives)

    def average_precision_influence(self) -> Floats:
        """The derivative of average precision with respect to each row's weight, in sorted order."""
        steps, tp, fp = self._at_positives()
        leverage = weighted(1 / (tp + fp) ** 2, self._positive_weights())
        lowers, raises = (add_up(steps, leverage * counts, len(self.tp)) for counts in (tp, fp))
        for from_here_down in (lowers[::-1], raises[::-1]):
            np.cumsum(from_here_down, out=from_here_down)
        of_positives = (tp / (tp + fp) - self.average_precision() + raises[steps]) / self.positives
        return self._by_row(lowers, -1 / self.positives, of_positives)

    def unsorted(self, values: Floats) -> Floats:
        """From sorted order back to the rows' own."""
        by_row = np.empty(len(values))
        by_row[self.order] = values
        return by_row

    def _at_positives(self) -> tuple[Ints, Floats, Floats]:
        steps = self.steps.take(self.hits).astype(np.intp)
        return steps, self.tp[steps].astype(np.float64), self.fp[steps].astype(np.float64)

    def _positive_weights(self) -> Floats | None:
        return None if self.weights is None else self.weights[self.hits]

    def _outranks(self) -> Floats:
        """For each positive row, the share of the negatives below it, with half of those that tie."""
        steps, _, fp = self._at_positives()
        return 1 - (fp + self.fp[steps - 1]) * ratio(0.5, self.negatives)

    def _mean_over_positives(self, values: Floats) -> float:
        if not self.positives or not self.negatives:
            return np.nan
        weights = self._positive_weights()
        return float(np.clip((values.sum() if weights is None else dot(values, weights)) / self.positives, 0, 1))

    def _by_row(self, of_negatives: Floats, scale: float, of_positives: Floats) -> Floats:
        """`of_negatives` has a value for each step, still to be scaled; `of_positives` one for each positive row."""
        bessel = [np.sqrt(rows / max(1, rows - 1)) for rows in (len(self.steps) - len(self.hits), len(self.hits))]
        influence = of_negatives.take(self.steps)
        influence *= scale * bessel[0]
        influence[self.hits] = of_positives * bessel[1]
        return influence if self.weights is None else np.multiply(influence, self.weights, out=influence)


def _bounds(ordered: Array) -> Mask:
    """True where a step starts, and after the last row."""
    return np.concatenate([[True], ordered[1:] != ordered[:-1], [True]])


def _running(counted: Mask, weights: Floats | None) -> Array:
    """The total before each row, and after the last."""
    totals = np.zeros(len(counted) + 1, np.int32 if weights is None else np.float64)
    np.cumsum(weighted(counted, weights), dtype=totals.dtype, out=totals[1:])
    return totals
