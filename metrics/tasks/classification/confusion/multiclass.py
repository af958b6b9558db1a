"""A classifier with several classes: each class, and the pairs that it confuses."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from metrics.base.memo import memo
from metrics.base.text import amount, percent, quoted
from metrics.charts.theme import Figure
from metrics.present.tables import Cell, FigureTable, Heading, Row
from metrics.scoring.metric import Ranked
from metrics.tasks.classification.catalogue import labels
from metrics.tasks.classification.catalogue.probabilities import AUC, AVERAGE_PRECISION
from metrics.tasks.classification.confusion.matrix import Confusion, most_confused
from metrics.tasks.classification.confusion.view import Classification
from metrics.tasks.classification.curves import charts

CURVES_SHOWN = 6
PAIRS_SHOWN = 8


class MulticlassClassification(Classification):
    @property
    def has_curves(self) -> bool:
        return self.scorer.model.scores is not None and len(self.scorer.ranks.ranked_classes()) > 1

    def sentence(self) -> str:
        said = f"{quoted(self.name)} labels {percent(self.scorer.value(labels.ACCURACY))} of the rows correctly."
        if not (confusions := self._confusions()):
            return said
        classes, worst = self.scorer.classes, confusions[0]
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

    def pairs_table(self, most: int | None = None) -> FigureTable:
        """The most confused first."""
        classes = self.scorer.classes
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
        curves = [
            charts.NamedCurve(name, position, self._curve(self.scorer, self.scorer.classes.index(name), len(classes)))
            for position, name in enumerate(classes)
        ]
        return (
            charts.roc_chart(f"ROC of {self._short_name}, each class against the rest", curves),
            charts.precision_recall_chart(f"Precision and recall of {self._short_name}", curves, None),
        )

    @memo
    def _confusions(self) -> list[Confusion]:
        return most_confused(self.scorer.matrix(), 50)
