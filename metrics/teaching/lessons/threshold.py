"""One cut through two score distributions."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy import special

from metrics.base.errors import InputError
from metrics.base.text import number, percent, quoted
from metrics.charts.theme import Figure
from metrics.settings import Settings
from metrics.tasks.classification.curves.curve import Curve, class_curve
from metrics.tasks.classification.evaluation import BinaryEvaluation
from metrics.tasks.classification.findings import INVERTED_AUC
from metrics.tasks.classification.outputs import Classes, ScoreModel
from metrics.tasks.classification.study import ClassStudy
from metrics.tasks.classification.task import BINARY
from metrics.tasks.classification.thresholds.by_hand import Cut
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import enlarged, plot, share_axis
from metrics.teaching.controls import Slider
from metrics.teaching.lesson import Lesson, Reads, Theme, View
from metrics.teaching.picture import Picture

ROWS = 1_000
_RATES = ("recall", "precision", "f1", "fpr")
_CUT = Slider("cut", "Threshold", 0.0, 1.0, 0.5, 0.01)


def simulated(rng: Generator, separation: float, positives: int) -> BinaryEvaluation:
    """`positives` is a percentage, and `separation` the gap between the classes in SDs."""
    actual = (np.arange(ROWS) < ROWS * positives // 100).astype(np.int64)
    scores = special.expit(rng.standard_normal(ROWS) + separation * (actual - 0.5))
    data = Classes("class", actual, (ScoreModel(scoring.MODEL, scores, are_probabilities=True),), ("no", "yes"))
    return BinaryEvaluation(BINARY, ClassStudy(data), Settings())


def move_the_cut(rng: Generator, threshold: float, separation: float, positives: int) -> Picture:
    return cut(simulated(rng, separation, positives), scoring.MODEL, threshold)


def on_the_scores_scale(result: BinaryEvaluation, model: str) -> tuple[Slider]:
    moved = _cut_of(result, model)
    if moved.scorer.model.are_probabilities:
        return (_CUT,)
    low, high, step = moved.span()
    slider = replace(_CUT, low=low, high=high, step=step)
    return (replace(slider, default=slider.accept(moved.position())),)


def cut(result: BinaryEvaluation, model: str, threshold: float) -> Picture:
    result = BinaryEvaluation(result.task, result.study, Settings(threshold=((model, threshold),)))
    view, moved = result.classification(model), _cut_of(result, model)
    sums, whole = moved.scorer.sums_at(threshold), class_curve(moved.scorer.ranks, 1, 1)
    rates = {key: float(scoring.score(key, sums)) for key in _RATES}
    calls = (
        "It calls nothing positive, so precision is undefined."
        if np.isnan(rates["precision"])
        else f"Of its positive calls, {percent(rates['precision'])} are right."
    )
    return Picture(
        f"{view.sentence()} {calls} {_about_the_area(whole.auc)}",
        [
            enlarged(moved.score_chart(), "Scores by actual class"),
            enlarged(view.matrix_chart(), "Confusion matrix").update_yaxes(tickangle=-90),  # leaves the cells room
            _traced(whole, threshold, rates["fpr"], rates["recall"]),
        ],
        [*(scoring.metric_readout(key, rates[key]) for key in _RATES), scoring.metric_readout("auc", whole.auc)],
    )


def _about_the_area(auc: float | None) -> str:
    if auc is not None and auc < INVERTED_AUC:
        return f"The area under the ROC curve is {number(auc)}, below the 0.5 of guessing: the scores run backwards."
    return f"Moving the threshold slides the dot along the ROC curve; the area under it, {number(auc)}, stays."


def _cut_of(result: BinaryEvaluation, model: str) -> Cut:
    if (found := result.cut(model)) is None:
        raise InputError(f"{quoted(model)} gives labels alone, so it has no threshold to move.")
    return found


def _traced(whole: Curve, threshold: float, fpr: float, recall: float) -> Figure:
    passed = whole.thresholds >= threshold
    x, y = np.append(whole.fpr[passed], fpr), np.append(whole.recall[passed], recall)
    traces = [
        marks.curve([0, 1], [0, 1], "Guessing", marks.GREY, "dash", width=1.5),
        marks.curve(whole.fpr, whole.recall, "", marks.GREY, width=1.5),
        marks.area(x, y, opacity=0.15),
        marks.curve(x, y, "Traced so far", width=4),
        marks.here(fpr, recall),
    ]
    return plot("ROC curve", traces, share_axis("False positive rate (1 − specificity)"), share_axis("Recall"))


_FORMULAS = scoring.formulas_of(*_RATES, "auc")

LESSON = Lesson(
    "threshold",
    "Thresholds and the ROC curve",
    "What do you trade when you move the threshold?",
    Theme.DECISIONS,
    (
        View(
            "Move the cut",
            move_the_cut,
            (
                Slider("threshold", "Threshold", 0.0, 1.0, 0.5, 0.01),
                Slider("separation", "Gap between the classes", -2.0, 4.0, 1.5, 0.1, " SD"),
                Slider("positives", "Rows that are positive", 2, 80, 30, unit="%"),
            ),
            _FORMULAS,
            "Start at 1 and lower the threshold to trace the curve. Recall can only rise as you do. "
            "Precision usually falls, but not at every step.",
        ),
    ),
    View(
        "Your data",
        cut,
        (_CUT,),
        _FORMULAS,
        "For scores that are not probabilities, the slider runs from the lowest score to the highest.",
        is_random=False,
        reads=Reads.SCORES,
        fitted=on_the_scores_scale,
    ),
)
