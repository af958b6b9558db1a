"""A classifier with two classes at its threshold, beside every model's curves."""

import math

import numpy as np

from metrics.analyses.scoreboard import Headline
from metrics.base.arrays import add_up, ratio
from metrics.base.memo import memo
from metrics.base.sums import Sums
from metrics.base.text import amount, quoted
from metrics.charts import drawable
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.present.tables import plain_cell
from metrics.tasks.classification.calibration.view import scale_of
from metrics.tasks.classification.catalogue.binary import confusion_sums
from metrics.tasks.classification.confusion.view import Classification
from metrics.tasks.classification.curves import charts
from metrics.tasks.classification.log_odds.charts import placed
from metrics.tasks.classification.log_odds.scale import LogOdds
from metrics.tasks.classification.scorer import ClassScorer
from metrics.tasks.regression.time.charts import gain_and_lift

_RATES = ("recall", "precision", "specificity", "npv", "accuracy", "f1")


class BinaryClassification(Classification):
    @property
    def has_curves(self) -> bool:
        return bool(self.scorer.ranks.class_rows().all())

    def sentence(self) -> str:
        (tn, fp), (fn, tp) = self.scorer.matrix()
        negative, positive = map(quoted, self.scorer.classes)
        threshold = self.scorer.threshold
        opening = (
            f"With its own labels, {quoted(self.name)}"
            if threshold is None
            else f"At a threshold of {threshold:.6g}, {quoted(self.name)}"
        )
        if threshold is not None and self.scorer.model.is_mirrored:
            opening = opening.replace(",", f" ({self.scorer.rule(threshold)} in the file's own column),", 1)
        unit = " by weight" if self._data.weight else ""
        finds = f"finds {amount(tp)} of the {amount(tp + fn)} {positive} rows{unit}" if tp + fn else ""
        flags = f"wrongly flags {amount(fp)} of the {amount(fp + tn)} {negative} rows" if fp + tn else ""
        tuned = " That threshold was tuned on this file, which flatters." * self.scorer.is_tuned
        return f"{opening} {' and '.join(filter(None, [finds, flags]))}.{tuned}"

    def threshold_range(self) -> tuple[float, float, float]:
        """The lowest and highest useful threshold, and a round step between."""
        if self.scorer.model.are_probabilities:
            return 0.0, 1.0, 0.001
        thresholds = self.scorer.ranks.binary().thresholds
        step = 10 ** np.floor(np.log10((thresholds[0] - thresholds[-1] or 1) / 100))
        ends = np.floor(thresholds[-1] / step) * step, (np.floor(thresholds[0] / step) + 1) * step
        low, high, step = (float(f"{value:.15g}") for value in (*ends, step))  # 3 × 0.1 is not 0.3
        return low, high, step

    def threshold_in_force(self) -> float | None:
        """None where no number says it, as with the file's own labels."""
        threshold = self.scorer.threshold
        return threshold if threshold is not None and math.isfinite(threshold) else None

    def slider_stops(self) -> list[float] | None:
        """Where even steps would pass over nearly every row at once."""
        if (scale := self._scale()) is None:
            return None
        position = self.slider_position()
        others = [stop for stop in scale.widened(0.5).stops() if not math.isclose(stop, position, rel_tol=1e-11)]
        return sorted([*others, position])

    def slider_position(self) -> float:
        """The threshold; where the file's own labels stand, the cut that comes nearest to them."""
        low, high, _ = self.threshold_range()
        threshold = self.scorer.threshold
        if threshold is None:
            threshold = self._standings.study.views.get(("own cut", self.scorer.model), self._cut_of_own_labels)
        return min(high, max(low, threshold))

    def slider_label(self) -> str:
        if self.scorer.threshold is None:
            return "Threshold: not in use until you move it. It rests on the cut nearest to the file's own labels"
        return "Threshold: a score at or above it is called positive"

    def _scale(self) -> LogOdds | None:
        return self._standings.study.views.get(("scale", self.scorer.model), lambda: scale_of(self.scorer))

    def _cut_of_own_labels(self) -> float:
        ranking = self.scorer.ranks.binary()
        is_called = self.scorer.called() == 1
        agreement = np.cumsum(add_up(ranking.steps, np.where(is_called[ranking.order], 1, -1), len(ranking.tp)))
        step = int(agreement.argmax())
        # A round cut that flags the same rows reads better than one row's score.
        if self.scorer.model.are_probabilities and agreement[ranking.step_at(0.5)] == agreement[step]:
            return 0.5
        return float(ranking.thresholds[step - 1]) if step else math.inf

    def rates(self) -> list[Headline]:
        """From the matrix alone, so that moving the threshold costs the same at any size."""
        metrics = [self._standings.metrics[key] for key in _RATES]
        cells = [plain_cell(metric, _counts(self.scorer)) for metric in metrics]
        return [Headline(m.name, cell.text, cell.note or "", m.help) for m, cell in zip(metrics, cells, strict=True)]

    @memo
    def gain_and_lift_charts(self) -> tuple[Figure, Figure]:
        return gain_and_lift(self._curves())

    @memo
    def roc_chart(self) -> Figure:
        return charts.roc_chart("ROC curve", self._curves())

    @memo
    def precision_recall_chart(self) -> Figure:
        prevalence = self._rate(self.scorer, "prevalence")
        return charts.precision_recall_chart("Precision and recall", self._curves(), prevalence)

    @memo
    def score_chart(self) -> Figure:
        scale, threshold = self._scale(), self.scorer.threshold
        by_class = self._standings.study.views.get(("scores", self.scorer.model), self._histograms)
        kind = "Probability" if self.scorer.model.are_probabilities else "Score"
        return charts.score_histograms(
            f"Scores of {self._short_name} by actual class",
            by_class,
            threshold,
            f"{kind} of class {short_name(self.scorer.classes[1], self.scorer.classes)}",
            scale and scale.widened([] if threshold is None else threshold),
        )

    def _histograms(self) -> dict[str, drawable.Histogram]:
        scores, weights = self.scorer.model.scores, self._data.weights
        assert scores is not None
        scale = self._scale()
        scores = placed(scores, scale)
        if self.scorer.model.are_probabilities:
            low, high = placed([0, 1], scale)
            edges = np.linspace(low, high, 21 if len(scores) < 2_000 else 51)
        else:
            edges = drawable.bin_edges(scores)
        found = {}
        for code, name in enumerate(self.scorer.classes):
            inside = self.scorer.ranks.actual() == code
            counts = drawable.histogram(scores[inside], edges, None if weights is None else weights[inside]).counts
            found[name] = drawable.Histogram(edges, ratio(counts, counts.sum()))
        return found

    def _curves(self) -> list[charts.NamedCurve]:
        scorers = [scorer for scorer in self._standings.scorers if isinstance(scorer, ClassScorer)]
        return [
            charts.NamedCurve(
                scorer.name,
                position,
                self._curve(scorer, 1, len(scorers)) if scorer.has_threshold else None,
                (self._rate(scorer, "fpr"), self._rate(scorer, "recall"), self._rate(scorer, "precision")),
            )
            for position, scorer in enumerate(scorers)
        ]

    def _rate(self, scorer: ClassScorer, key: str) -> float:
        return float(self._standings.metrics[key].of(_counts(scorer)))


def _counts(scorer: ClassScorer) -> Sums:
    (tn, fp), (fn, tp) = scorer.matrix()
    return confusion_sums(tp, fp, fn, tn)
