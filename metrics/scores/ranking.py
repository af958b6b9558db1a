"""One sort of a model's scores. The curves, their areas and any threshold all come from it."""

from dataclasses import dataclass

import numpy as np

from metrics.arrays import Floats, Ints, Mask, ratio, read_only, weighted


@dataclass(frozen=True, eq=False)
class Ranking:
    thresholds: Floats  # the distinct scores, highest first
    tp: Floats  # weight of the positives scored at or above each, led by a 0 for "call nothing positive"
    fp: Floats
    slots: Ints  # for each row: twice its threshold's position, plus 1 if it is positive
    weights: Floats | None
    positive_rows: int

    @classmethod
    def of(cls, scores: Floats, is_positive: Mask, weights: Floats | None = None) -> "Ranking":
        is_constant = scores.strides == (0,)  # a baseline
        order = np.arange(len(scores)) if is_constant else np.argsort(scores)[::-1]
        ordered, hits = scores[order], is_positive[order]
        starts = np.empty(len(scores), bool)
        starts[0] = True
        np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
        ordered_slots = 2 * np.cumsum(starts, dtype=np.int32) - 2 + hits
        thresholds = ordered[starts]
        steps = np.bincount(ordered_slots, None if weights is None else weights[order], 2 * len(thresholds))
        fp, tp = np.zeros((2, len(thresholds) + 1))
        np.cumsum(steps[0::2], out=fp[1:])
        np.cumsum(steps[1::2], out=tp[1:])
        slots = np.empty(len(scores), np.int32)
        slots[order] = ordered_slots
        read_only(thresholds, tp, fp, slots)
        return cls(thresholds, tp, fp, slots, weights, int(np.count_nonzero(hits)))

    @property
    def positives(self) -> float:
        return float(self.tp[-1])

    @property
    def negatives(self) -> float:
        return float(self.fp[-1])

    @property
    def class_rows(self) -> tuple[int, int]:
        return len(self.slots) - self.positive_rows, self.positive_rows

    def step_at(self, threshold: float | Floats) -> Ints:
        """The position in `tp` and `fp` for calling scores at or above the threshold positive."""
        return np.asarray(len(self.thresholds) - np.searchsorted(self.thresholds[::-1], threshold, "left"))

    def youden_threshold(self) -> float:
        """The cut with the largest recall + specificity."""
        return float(self.thresholds[np.argmax(self.tp[1:] * self.negatives - self.fp[1:] * self.positives)])

    def auc(self) -> float:
        area = np.diff(self.fp) @ (self.tp[1:] + self.tp[:-1]) / 2
        return float(np.minimum(ratio(area, self.positives * self.negatives), 1))

    def average_precision(self) -> float:
        if not self.positives or not self.negatives:
            return np.nan
        return min(1.0, float(np.diff(self.tp) @ (self.tp[1:] / (self.tp[1:] + self.fp[1:])) / self.positives))

    def auc_influence(self) -> Floats:
        """How far each row pulls the AUC. The squares sum to DeLong's variance."""
        auc = self.auc()
        outranked_by = (self.tp[1:] + self.tp[:-1]) / (2 * self.positives)
        outranks = 1 - (self.fp[1:] + self.fp[:-1]) / (2 * self.negatives)
        return self._by_row((outranked_by - auc) / self.negatives, (outranks - auc) / self.positives)

    def average_precision_influence(self) -> Floats:
        """The derivative of average precision with respect to each row's weight."""
        tp, fp = self.tp[1:], self.fp[1:]
        called = tp + fp
        leverage = np.diff(self.tp) / called**2
        lowers, raises = (np.cumsum((leverage * counts)[::-1])[::-1] for counts in (tp, fp))
        return self._by_row(
            -lowers / self.positives, (tp / called - self.average_precision() + raises) / self.positives
        )

    def _by_row(self, of_negative: Floats, of_positive: Floats) -> Floats:
        by_slot = np.empty(2 * len(self.thresholds))
        for side, (values, rows) in enumerate(zip((of_negative, of_positive), self.class_rows, strict=True)):
            np.multiply(values, np.sqrt(rows / max(1, rows - 1)), out=by_slot[side::2])  # Bessel's correction
        return weighted(by_slot[self.slots], self.weights)
