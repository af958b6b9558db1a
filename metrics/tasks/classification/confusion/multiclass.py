"""A classifier with several classes: each class, and the pairs that it confuses."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from metrics.base.memo import memo
from metrics.base.text import amount, percent, quoted
from metrics.charts.theme import Figure
from metrics.present.tables import Cell, FigureTable, Heading, Row
from metrics.tasks.classification.catalogue import labels
from metrics.tasks.classification.catalogue.probabilities import AUC, AVERAGE_PRECISION
from metrics.tasks.classification.confusion.matrix import Confusion, most_confused
from metrics.tasks.classification.confusion.view import Classification
from metrics.tasks.classification.curves import charts
from metrics.tasks.classification.curves.curve import class_curve
from metrics.tasks.classification.ranks import AREA_UNDER_PRECISION, AREA_UNDER_ROC, Ranks
from metrics.tasks.classification.scorer import ScoreScorer

CURVES_SHOWN = 6
PAIRS_SHOWN = 8


class MulticlassClassification(Classification):
    @property
    def has_curves(self) -> bool:
        return self._ranks() is not None

    def sentence(self) -> str:
        said = f"{quoted(self.name)} labels {percent(self.scorer.value(labels.ACCURACY))} of the rows correctly."
        if not (confusions := self._confusions()):
            return said
        classes, worst = self._data.classes, confusions[0]
        weakest = self.weakest_classes()[0]
        recall = labels.class_recall(self.scorer.totals())[classes.index(weakest)]
        return (
            f"{said} Most often it mistakes {quoted(classes[worst.actual])} for {quoted(classes[worst.predicted])} "
            f"({amount(worst.count)} {'in weight' if self._data.weight else 'times'}). "
            f"Its weakest class is {quoted(weakest)}, of which it finds {percent(recall)}."
        )

    def weakest_classes(self) -> list[str]:
        """The classes that occur, by recall."""
        recalls = labels.class_recall(self.scorer.totals())
        return [self._data.classes[code] for code in np.argsort(recalls, kind="stable") if not np.isnan(recalls[code])]

    @memo
    def class_frame(self) -> pd.DataFrame:
        totals = self.scorer.totals()
        frame = pd.DataFrame(
            {
                "Class": self._data.classes,
                "Rows": self._data.class_rows(),
                "Recall": labels.class_recall(totals),
                "Precision": labels.class_precision(totals),
                "F1": labels.class_f1(totals),
            }
        )
        if ranks := self._ranks():
            for metric, statistic in ((AUC, AREA_UNDER_ROC), (AVERAGE_PRECISION, AREA_UNDER_PRECISION)):
                frame[metric.name] = pd.Series(ranks.values(statistic), ranks.ranked_classes())
        return frame

    def pairs_table(self, most: int | None = None) -> FigureTable:
        """The most confused first."""
        classes = self._data.classes
        rows = [
            Row(
                classes[one.actual],
                [
                    Cell(classes[one.predicted], classes[one.predicted]),
                    Cell(amount(one.count), one.count),
                    Cell(percent(one.share), one.share),
                ],
            )
            for one in self._confusions()[:most]
        ]
        return FigureTable("Actual", [Heading("Predicted"), Heading("Rows"), Heading("Share of actual")], rows)

    @memo
    def curve_charts(self, classes: Sequence[str]) -> tuple[Figure, Figure]:
        """ROC and precision-recall of each of these classes against the rest."""
        ranks, codes = self._ranks(), map(self._data.classes.index, classes)
        found = [class_curve(ranks, code, len(classes)) for code in codes] if ranks else []
        curves = [charts.NamedCurve(classes[position], position, curve) for position, curve in enumerate(found)]
        return (
            charts.roc_chart(f"ROC of {self._short_name}, each class against the rest", curves),
            charts.precision_recall_chart(f"Precision and recall of {self._short_name}", curves, None),
        )

    def _ranks(self) -> Ranks | None:
        """None without scores, or without rows of several classes to rank."""
        scorer = self.scorer
        return scorer.ranks if isinstance(scorer, ScoreScorer) and len(scorer.ranks.ranked_classes()) > 1 else None

    @memo
    def _confusions(self) -> list[Confusion]:
        return most_confused(self.scorer.matrix(), 50)
