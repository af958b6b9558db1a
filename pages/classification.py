"""Which classes a model confuses, and what a threshold trades."""

import streamlit as st

from metrics import Evaluation
from metrics.base.text import quoted
from metrics.task_names import TaskName
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.confusion.matrix import Shown
from metrics.tasks.classification.confusion.multiclass import CURVES_SHOWN, PAIRS_SHOWN, MulticlassClassification
from metrics.tasks.classification.confusion.view import CLASSES_SHOWN, MOST_CLASSES_SHOWN, Classification
from pages.shared import choose, opening, scrolling, show, thresholds
from pages.shared.session import Visit


def matrix(visit: Visit, view: Classification, most: int = CLASSES_SHOWN) -> tuple[int, int] | None:
    """Draws it, and returns the cell that was clicked."""
    chart = st.container()
    shown = choose.switch(visit, "Cells show", list(Shown), label_visibility="collapsed", size="small")
    with chart:
        return show.chart(view.matrix_chart(shown, most), f"{visit.token} matrix").cell


def cell_rows(visit: Visit, view: Classification, clicked: tuple[int, int] | None, most: int = CLASSES_SHOWN) -> None:
    labels = view.matrix(most).labels
    if clicked is not None and clicked != visit.choices.get("clicked"):
        visit.choices.pop("listed", None)
        visit.choices |= {"Actual": labels[clicked[0]], "Predicted": labels[clicked[1]]}
    visit.choices["clicked"] = clicked
    with st.container(horizontal=True, vertical_alignment="bottom"):
        actual, predicted = (
            st.selectbox(
                side,
                labels,
                placeholder="Click a cell, or choose",
                format_func=choose.fitted(labels, 300),
                width=300,
                **choose.remembered(visit, side, None, labels),
            )
            for side in ("Actual", "Predicted")
        )
        show.download(view.matrix_frame, "confusion matrix", label="Download the matrix")
    if actual is not None and predicted is not None:
        cell = (labels.index(actual), labels.index(predicted))
        with scrolling.into_view(now=visit.choices.get("listed") != (actual, predicted)):
            show.rows(view.rows_in(cell, most), "rows of a cell", f"Actually {actual}, predicted {predicted}")
        visit.choices["listed"] = (actual, predicted)


def calibration(result: Evaluation, model: str) -> None:
    reliability = result.calibration(model)
    if reliability is None:
        show.notice(f"Calibration needs probabilities, and {quoted(model)} has none.")
        return
    show.text(reliability.sentence())
    chart, figures = st.columns([3, 1], gap="large")
    with chart:
        show.chart(reliability.chart())
    with figures:
        show.headlines(reliability.headlines(), across=1)


def binary(visit: Visit, result: Evaluation, view: BinaryClassification) -> None:
    more = ["Scores", "Choose a threshold", "Gain and lift"] if view.scorer.has_threshold and view.has_curves else []
    tab, container = choose.tabs(visit, "classification", ["Matrix and curves", *more, "Calibration"])
    with container:
        if tab == "Scores":
            show.headlines(view.rates(), compact=True)
            show.chart(view.score_chart())
        elif tab == "Choose a threshold":
            thresholds.chooser(visit, result, view.name)
        elif tab == "Gain and lift":
            show.charts(view.gain_and_lift_charts())
        elif tab == "Calibration":
            calibration(result, view.name)
        else:
            matrix_and_curves(visit, view)


def matrix_and_curves(visit: Visit, view: BinaryClassification) -> None:
    show.headlines(view.rates(), compact=True)
    left, right = st.columns([1, 2])
    with left:
        clicked = matrix(visit, view)
    with right:
        if view.has_curves:
            show.charts([view.roc_chart(), view.precision_recall_chart()])
        else:
            show.notice("Curves need rows of both classes, and only one occurs here.")
    cell_rows(visit, view, clicked)
    if not view.scorer.has_threshold:
        show.quiet(f"{quoted(view.name)} gives labels alone, so it is one point on the curves, with no threshold.")


def confused_pairs(view: MulticlassClassification) -> None:
    with st.container(key="pairs"):
        st.subheader("Most confused pairs", anchor=False)
        st.html(view.pairs_table(PAIRS_SHOWN).to_html())
        show.download(view.pairs_table().to_frame, "most confused pairs")


def multiclass(visit: Visit, result: Evaluation, view: MulticlassClassification) -> None:
    tab, container = choose.tabs(visit, "classification", ["Matrix", "Each class", "Curves", "Calibration"])
    with container:
        if tab == "Matrix":
            most, count = CLASSES_SHOWN, len(view.scorer.classes)
            if count > CLASSES_SHOWN:
                state = choose.remembered(visit, f"classes shown of {count}", CLASSES_SHOWN)
                most = st.slider("Classes shown", 5, min(count, MOST_CLASSES_SHOWN), width=360, **state)
            left, right = st.columns([5, 3], gap="large")
            with left:
                clicked = matrix(visit, view, most)
            with right:
                confused_pairs(view)
            cell_rows(visit, view, clicked, most)
        elif tab == "Each class":
            caption = "Precision is undefined for a class that is never predicted; the others, for one with no rows."
            show.frame(
                view.class_frame(), "each class", percents=["Recall", "Precision"], missing="undefined", caption=caption
            )
        elif tab == "Calibration":
            calibration(result, view.name)
        elif view.has_curves:
            weakest = view.weakest_classes()
            state = choose.remembered(visit, "curves", weakest[:CURVES_SHOWN], weakest)
            classes = st.multiselect(
                "Classes, weakest first", weakest, format_func=choose.fitted(weakest, 240), max_selections=12, **state
            )
            show.charts(view.curve_charts(tuple(classes)))
        else:
            show.notice(f"Curves need a score for each class, and rows of several. {quoted(view.name)} lacks them.")


visit, result = opening.open_results("Classification", [TaskName.BINARY, TaskName.MULTICLASS], instead="residuals")
sentence = st.container()
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    view = result.classification(choose.model(visit, result))
    if isinstance(view, BinaryClassification) and view.scorer.has_threshold:
        thresholds.slider(visit, view)
with sentence:
    show.lead(view.sentence())
if isinstance(view, BinaryClassification):
    binary(visit, result, view)
else:
    multiclass(visit, result, view)
