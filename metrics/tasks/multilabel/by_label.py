"""One model's figures for each label."""

import numpy as np
import pandas as pd

from metrics.base.arrays import Floats, Ints
from metrics.base.text import UNDEFINED, number, percent, quoted
from metrics.present.tables import Cell, FigureTable, Heading, Row
from metrics.tasks.classification.catalogue.labels import class_f1, class_precision, class_recall
from metrics.tasks.classification.ranks import AREA_UNDER_PRECISION, AREA_UNDER_ROC
from metrics.tasks.classification.scorer import SCORES
from metrics.tasks.multilabel.catalogue import EXACT_MATCH
from metrics.tasks.multilabel.scorer import SetScorer

PERCENTS = ("Precision", "Recall")


class ByLabel:
    def __init__(self, scorer: SetScorer) -> None:
        self._scorer = scorer
        self._labels = scorer.data.labels
        self.name = scorer.name

    def sentence(self) -> str:
        said = f"{quoted(self.name)} gets every label right in {percent(self._scorer.value(EXACT_MATCH))} of the rows."
        f1 = class_f1(self._scorer.totals())
        occurring = [code for code in self._weakest_first() if self._scorer.data.label_rows()[code]]
        if not occurring or f1[occurring[0]] == f1[occurring[-1]]:
            return said
        low, high = (f"{number(f1[code])} for {quoted(self._labels[code])}" for code in (occurring[0], occurring[-1]))
        return f"{said} Its F1 runs from {low} to {high}."

    def to_frame(self) -> pd.DataFrame:
        """The weakest label first."""
        columns = {"Label": self._labels, **self._counts(), **self._figures()}
        return pd.DataFrame(columns).iloc[self._weakest_first()].reset_index(drop=True)

    def table(self, most: int | None = None) -> FigureTable:
        counts, figures = self._counts(), self._figures()
        rows = [
            Row(
                self._labels[code],
                [
                    *(Cell(f"{own[code]:,}", int(own[code])) for own in counts.values()),
                    *(_cell(float(own[code]), name in PERCENTS) for name, own in figures.items()),
                ],
            )
            for code in self._weakest_first()[:most]
        ]
        return FigureTable("Label", [Heading(name) for name in (*counts, *figures)], rows)

    def _weakest_first(self) -> Ints:
        return np.argsort(class_f1(self._scorer.totals()), kind="stable")

    def _counts(self) -> dict[str, Ints]:
        predicted = np.asarray(np.count_nonzero(self._scorer.model.flags, axis=1))
        return {"Rows": self._scorer.data.label_rows(), "Predicted": predicted}

    def _figures(self) -> dict[str, Floats]:
        totals = self._scorer.totals()
        found = {"Precision": class_precision(totals), "Recall": class_recall(totals), "F1": class_f1(totals)}
        if not self._scorer.supplies(SCORES):
            return found
        areas = self._scorer.areas()
        return found | {"AUC": areas[AREA_UNDER_ROC].values, "Average precision": areas[AREA_UNDER_PRECISION].values}


def _cell(value: float, is_percent: bool) -> Cell:
    return Cell(UNDEFINED) if np.isnan(value) else Cell(percent(value) if is_percent else number(value), value)
