"""A classifier with two classes at its threshold, beside every model's curves."""

from collections.abc import Sequence

from metrics.base.memo import memo
from metrics.base.sums import Sums
from metrics.base.text import amount, in_digits, quoted
from metrics.charts.theme import Figure
from metrics.present.blocks import Headline
from metrics.present.tables import plain_cell
from metrics.tasks.classification.catalogue import binary, labels
from metrics.tasks.classification.confusion.view import Classification
from metrics.tasks.classification.counts import confusion_sums
from metrics.tasks.classification.curves import charts
from metrics.tasks.classification.curves.curve import class_curve
from metrics.tasks.classification.scorer import ClassScorer, CutScorer
from metrics.tasks.classification.study import ClassStudy

_METRICS = {metric.key: metric for metric in (*binary.RATES, *binary.COUNTS, labels.ACCURACY)}
_RATES = ("recall", "precision", "specificity", "npv", "accuracy", "f1")


class BinaryClassification(Classification):
    def __init__(self, study: ClassStudy, scorer: ClassScorer, every_model: Sequence[ClassScorer]) -> None:
        super().__init__(study, scorer)
        self._every_model = every_model
        self.has_curves = bool(study.data.class_rows().all())

    def sentence(self) -> str:
        (tn, fp), (fn, tp) = self.scorer.matrix()
        negative, positive = map(quoted, self._data.classes)
        unit = " by weight" if self._data.weight else ""
        finds = f"finds {amount(tp)} of the {amount(tp + fn)} {positive} rows{unit}" if tp + fn else ""
        flags = f"wrongly flags {amount(fp)} of the {amount(fp + tn)} {negative} rows" if fp + tn else ""
        said = f"{self._how_it_labels()}, {quoted(self.name)} {' and '.join(filter(None, [finds, flags]))}."
        return f"{said} That threshold was tuned on this file, which flatters." if self.scorer.is_tuned else said

    def rates(self) -> list[Headline]:
        """From the matrix alone, so that moving the threshold costs the same at any size."""
        metrics = [_METRICS[key] for key in _RATES]
        cells = [plain_cell(metric, _counts(self.scorer)) for metric in metrics]
        return [Headline(m.name, cell.text, cell.note or "", m.help) for m, cell in zip(metrics, cells, strict=True)]

    @memo
    def gain_and_lift_charts(self) -> tuple[Figure, Figure]:
        return charts.gain_and_lift(self._curves())

    @memo
    def roc_chart(self) -> Figure:
        return charts.roc_chart("ROC curve", self._curves())

    @memo
    def precision_recall_chart(self) -> Figure:
        prevalence = _rate(self.scorer, "prevalence")
        return charts.precision_recall_chart("Precision and recall", self._curves(), prevalence)

    def _how_it_labels(self) -> str:
        scorer = self.scorer
        if not isinstance(scorer, CutScorer) or scorer.threshold is None:
            return "With its own labels"
        at = f"At a threshold of {in_digits(scorer.threshold, 6)}"
        return f"{at} ({scorer.rule(scorer.threshold)} in the file's own column)" if scorer.model.is_mirrored else at

    def _curves(self) -> list[charts.NamedCurve]:
        return [
            charts.NamedCurve(
                scorer.name,
                self._data.names.index(scorer.name),
                class_curve(scorer.ranks, 1, len(self._every_model)) if isinstance(scorer, CutScorer) else None,
                (_rate(scorer, "fpr"), _rate(scorer, "recall"), _rate(scorer, "precision")),
            )
            for scorer in self._every_model
        ]


def _rate(scorer: ClassScorer, key: str) -> float:
    return float(_METRICS[key].of(_counts(scorer)))


def _counts(scorer: ClassScorer) -> Sums:
    (tn, fp), (fn, tp) = scorer.matrix()
    return confusion_sums(tp, fp, fn, tn)
