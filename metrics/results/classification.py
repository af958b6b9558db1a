"""One classifier's confusion matrix, beside every model's curves."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from metrics.arrays import ratio
from metrics.charts import classification as charts
from metrics.charts.lines import gain_and_lift
from metrics.charts.theme import Figure
from metrics.diagnostics import drawable
from metrics.diagnostics.confusion import Confusion, Matrix, Shown, most_confused
from metrics.diagnostics.curves import Curve, curve
from metrics.memo import memo
from metrics.results.rows import Rows
from metrics.results.scoreboard import Headline
from metrics.results.standings import Standings
from metrics.results.tables import plain_cell
from metrics.scores import labels
from metrics.scores.binary import confusion_sums
from metrics.scores.class_scorer import ClassScorer
from metrics.scores.metric import Ranked
from metrics.scores.probabilities import AUC, AVERAGE_PRECISION, chance_of_class
from metrics.scores.sums import Sums
from metrics.text import amount, percent

CLASSES_SHOWN = 20
MOST_CLASSES_SHOWN = 100
CURVES_SHOWN = 6
_RATES = ("recall", "precision", "specificity", "npv", "accuracy", "f1")
_CELL_NAMES = (("true negatives", "false alarms"), ("misses", "true positives"))


class Classification:
    """What every task shares: the matrix and the rows behind its cells."""

    def __init__(self, standings: Standings, scorer: ClassScorer) -> None:
        self._standings = standings
        self._data = standings.data
        self.scorer = scorer
        self.name = scorer.name

    @memo
    def matrix(self, most: int = CLASSES_SHOWN) -> Matrix:
        order = [self.scorer.classes.index(name) for name in self._data.classes]
        return Matrix.of(self.scorer.matrix(), self.scorer.classes, most, order)

    @memo
    def matrix_chart(self, shown: Shown = Shown.COUNTS, most: int = CLASSES_SHOWN) -> Figure:
        matrix = self.matrix(most)
        captions = (
            [[_CELL_NAMES[a][p] for p in matrix.places] for a in matrix.places] if self.scorer.is_binary else None
        )
        what = "Sums of weights" if shown == Shown.COUNTS and self._data.weight else shown.value
        return charts.matrix_chart(
            f"Confusion matrix of {self.name}",
            matrix.values(shown),
            (self._data.actual_label, matrix.labels),
            ("Predicted", matrix.labels),
            are_shares=shown != Shown.COUNTS,
            captions=captions,
            subtitle=f"{what}; the {most} classes in the most mistakes" if matrix.is_folded else what,
        )

    def matrix_frame(self) -> pd.DataFrame:
        matrix = self.matrix(len(self._data.classes))
        frame = pd.DataFrame(matrix.counts, columns=[f"Predicted {label}" for label in matrix.labels])
        frame.insert(0, "Actual", matrix.labels)
        return frame

    def rows_in(self, cell: tuple[int, int], most: int = CLASSES_SHOWN) -> Rows:
        inside = self.matrix(most).rows_in(cell, self.scorer.ranks.actual(), self.scorer.called())
        return Rows(self._data.frame, np.flatnonzero(inside), leading=(self._data.actual_name, self.name))

    def mistakes(self) -> Rows:
        """The wrong rows; with scores, those that gave the actual class least come first."""
        wrong, scores = np.flatnonzero(self.scorer.losses()), self.scorer.model.scores
        if scores is not None and self.scorer.model.are_probabilities:
            wrong = wrong[
                np.argsort(chance_of_class(scores[..., wrong], self.scorer.ranks.actual()[wrong]), kind="stable")
            ]
        return Rows(self._data.frame, wrong, leading=(self._data.actual_name, self.name))

    def _curve(self, scorer: ClassScorer, code: int, sharing_with: int) -> Curve:
        key = ("curve", scorer.model, code, sharing_with)
        return self._standings.study.views.get(key, lambda: curve(scorer.ranks.against_rest(code), sharing_with))


class BinaryClassification(Classification):
    @property
    def has_curves(self) -> bool:
        return bool(self.scorer.ranks.class_rows().all())

    def sentence(self) -> str:
        (tn, fp), (fn, tp) = self.scorer.matrix()
        negative, positive = self.scorer.classes
        threshold = self.scorer.threshold
        opening = (
            f"With its own labels, {self.name}"
            if threshold is None
            else f"At a threshold of {threshold:.6g}, {self.name}"
        )
        unit = " by weight" if self._data.weight else ""
        finds = f"finds {amount(tp)} of the {amount(tp + fn)} rows of class {positive}{unit}" if tp + fn else ""
        flags = f"wrongly flags {amount(fp)} of the {amount(fp + tn)} of class {negative}" if fp + tn else ""
        tuned = " That threshold was tuned on these rows, which flatters." * self.scorer.is_tuned
        return f"{opening} {' and '.join(filter(None, [finds, flags]))}.{tuned}"

    def threshold_range(self) -> tuple[float, float, float]:
        """The lowest and highest useful threshold, and a round step between."""
        if self.scorer.model.are_probabilities:
            return 0.0, 1.0, 0.001
        thresholds = self.scorer.ranks.binary().thresholds
        step = 10 ** np.floor(np.log10((thresholds[0] - thresholds[-1] or 1) / 100))
        return (
            float(np.floor(thresholds[-1] / step) * step),
            float((np.floor(thresholds[0] / step) + 1) * step),
            float(step),
        )

    def slider_position(self) -> float:
        low, high, _ = self.threshold_range()
        threshold = self.scorer.threshold
        return min(high, max(low, self.scorer.starting_threshold() if threshold is None else threshold))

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
        by_class = self._standings.study.views.get(("scores", self.scorer.model), self._histograms)
        kind = "Probability" if self.scorer.model.are_probabilities else "Score"
        title = f"Scores of {self.name} by actual class"
        return charts.score_histograms(
            title, by_class, self.scorer.threshold, f"{kind} of class {self.scorer.classes[1]}"
        )

    def _histograms(self) -> list[tuple[str, drawable.Histogram]]:
        scores, weights = self.scorer.model.scores, self._data.weights
        assert scores is not None
        edges = drawable.bin_edges(scores)
        edges = np.linspace(0, 1, 21 if len(scores) < 2_000 else 51) if self.scorer.model.are_probabilities else edges
        found = []
        for code, name in enumerate(self.scorer.classes):
            inside = self.scorer.ranks.actual() == code
            counts = drawable.histogram(scores[inside], edges, None if weights is None else weights[inside]).counts
            found.append((f"Actually {name}", drawable.Histogram(edges, ratio(counts, counts.sum()))))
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


class MulticlassClassification(Classification):
    @property
    def has_curves(self) -> bool:
        return self.scorer.model.scores is not None and len(self.scorer.ranks.ranked_classes()) > 1

    def sentence(self) -> str:
        said = f"{self.name} labels {percent(self.scorer.value(labels.ACCURACY))} of the rows correctly."
        if not (confusions := self._confusions()):
            return said
        classes, worst = self.scorer.classes, confusions[0]
        weakest = self.weakest_classes()[0]
        recall = labels.class_recall(self.scorer.totals())[classes.index(weakest)]
        return (
            f"{said} Most often it mistakes {classes[worst.actual]} for {classes[worst.predicted]} "
            f"({amount(worst.count)} {'in weight' if self._data.weight else 'times'}). "
            f"Its weakest class is {weakest}, of which it finds {percent(recall)}."
        )

    def weakest_classes(self) -> list[str]:
        """The classes that occur, by recall."""
        recalls = labels.class_recall(self.scorer.totals())
        return [self.scorer.classes[code] for code in np.argsort(recalls, kind="stable") if not np.isnan(recalls[code])]

    @memo
    def class_frame(self) -> pd.DataFrame:
        totals, ranks = self.scorer.totals(), self.scorer.ranks
        frame = pd.DataFrame(
            {
                "Class": self.scorer.classes,
                "Rows": ranks.class_rows(),
                "Recall": labels.class_recall(totals),
                "Precision": labels.class_precision(totals),
                "F1": labels.class_f1(totals),
            }
        )
        for metric in (AUC, AVERAGE_PRECISION) if self.has_curves else ():
            assert isinstance(metric.method, Ranked)
            frame[metric.name] = pd.Series(ranks.values(metric.method), ranks.ranked_classes())
        return frame

    def confusion_frame(self) -> pd.DataFrame:
        classes = self.scorer.classes
        found = [(classes[one.actual], classes[one.predicted], one.count, one.share) for one in self._confusions()]
        return pd.DataFrame(found, columns=["Actual", "Predicted", "Rows", "Share of actual"])

    @memo
    def curve_charts(self, classes: Sequence[str]) -> tuple[Figure, Figure]:
        """ROC and precision-recall of each of these classes against the rest."""
        curves = [
            charts.NamedCurve(name, position, self._curve(self.scorer, self.scorer.classes.index(name), len(classes)))
            for position, name in enumerate(classes)
        ]
        return (
            charts.roc_chart(f"ROC of {self.name}, each class against the rest", curves),
            charts.precision_recall_chart(f"Precision and recall of {self.name}", curves, None),
        )

    @memo
    def _confusions(self) -> list[Confusion]:
        return most_confused(self.scorer.matrix(), 50)
