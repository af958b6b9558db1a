"""The sections of a classification."""

from metrics.base.text import quoted
from metrics.present.blocks import (
    Beside,
    Block,
    Bullets,
    Cards,
    Charts,
    Figures,
    Medium,
    Sentence,
    SortableTable,
    Tone,
    chart,
)
from metrics.present.section import Section
from metrics.tasks.classification.confusion.multiclass import CURVES_SHOWN
from metrics.tasks.classification.evaluation import BinaryEvaluation, ClassEvaluation, MulticlassEvaluation

PAGE = "classification"


def _in_view(result: ClassEvaluation, model: str | None) -> list[str]:
    """Where no model is in view, a section is about the best one that has it."""
    return [scorer.name for scorer in result.in_order()] if model is None else [model]


def _matrix_and_curves(result: BinaryEvaluation, model: str | None) -> list[Block]:
    view = result.classification(model)
    curves = [chart(view.roc_chart), chart(view.precision_recall_chart)] if view.has_curves else []
    return [Sentence(view.sentence()), chart(view.matrix_chart), *curves]


def _scores(result: BinaryEvaluation, model: str | None) -> list[Block]:
    cut = result.cut(model)
    return [Cards(result.classification(model).rates(), is_compact=True), chart(cut.score_chart)] if cut else []


def _threshold(result: BinaryEvaluation, model: str | None) -> list[Block]:
    choice = next(filter(None, map(result.threshold_choice, _in_view(result, model))), None)
    if choice is None:
        advice = "Pick a goal. Each model then gets its own threshold, which the scoreboard, comparison and report use."
        return [Sentence(advice, Tone.QUIET)] if model else []
    outcomes = Figures(choice.table(), "threshold outcomes", choice.caption())
    return [Sentence(choice.sentence()), Beside([chart(choice.chart, Medium.PAGE)], [outcomes], (2, 3))]


def _every_threshold(result: BinaryEvaluation, _: str | None) -> list[Block]:
    names = [scorer.name for scorer in result.scorers if scorer in result.leading()]
    return [Bullets([choice.sentence() for choice in map(result.threshold_choice, names) if choice])]


def _gain_and_lift(result: BinaryEvaluation, model: str | None) -> list[Block]:
    return [Charts(result.classification(model).gain_and_lift_charts)]


def _calibration(result: ClassEvaluation, model: str | None) -> list[Block]:
    reliability = next(filter(None, map(result.calibration, _in_view(result, model))), None)
    if reliability is None:
        return (
            [Sentence(f"Calibration needs probabilities, and {quoted(model)} has none.", Tone.NOTICE)] if model else []
        )
    cards = Cards(reliability.headlines(), across=1)
    return [Sentence(reliability.sentence()), Beside([chart(reliability.chart)], [cards], (3, 1))]


def _matrix(result: MulticlassEvaluation, model: str | None) -> list[Block]:
    view = result.classification(model)
    return [Sentence(view.sentence()), chart(view.matrix_chart)]


def _each_class(result: MulticlassEvaluation, model: str | None) -> list[Block]:
    caption = "Precision is undefined for a class that is never predicted; the others, for one with no rows."
    return [SortableTable(result.classification(model).class_frame(), "each class", caption, ["Recall", "Precision"])]


def _curves(result: MulticlassEvaluation, model: str | None) -> list[Block]:
    view = result.classification(model)
    if not view.has_curves:
        why = f"Curves need a score for each class, and rows of several. {quoted(view.name)} lacks them."
        return [Sentence(why, Tone.NOTICE, shown_in=Medium.PAGE)]
    return [Charts(lambda: view.curve_charts(tuple(view.weakest_classes()[:CURVES_SHOWN])))]


def _can_be_cut(result: BinaryEvaluation, model: str | None) -> bool:
    return model is None or (result.cut(model) is not None and result.classification(model).has_curves)


MATRIX_AND_CURVES = Section(
    "matrix", _matrix_and_curves, page=PAGE, tab="Matrix and curves", heading="Classification", also_in=Medium.REPORT
)
SCORES_BY_CLASS = Section("scores", _scores, page=PAGE, tab="Scores", applies=_can_be_cut)
THRESHOLD = Section(
    "threshold",
    _threshold,
    page=PAGE,
    tab="Choose a threshold",
    heading="Threshold",
    also_in=Medium.REPORT,
    applies=_can_be_cut,
)
MATRIX = Section("matrix", _matrix, page=PAGE, tab="Matrix", heading="Classification", also_in=Medium.REPORT)
CURVES = Section("curves", _curves, page=PAGE, tab="Curves", also_in=Medium.REPORT)
_CALIBRATION = Section(
    "calibration", _calibration, page=PAGE, tab="Calibration", heading="Calibration", also_in=Medium.REPORT
)

OF_TWO_CLASSES = (
    MATRIX_AND_CURVES,
    SCORES_BY_CLASS,
    THRESHOLD,
    Section("thresholds", _every_threshold, heading="Thresholds", also_in=Medium.TERMINAL),
    Section("gain-and-lift", _gain_and_lift, page=PAGE, tab="Gain and lift", applies=_can_be_cut),
    _CALIBRATION,
)
OF_MANY_CLASSES = (MATRIX, Section("each-class", _each_class, page=PAGE, tab="Each class"), CURVES, _CALIBRATION)
