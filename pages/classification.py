"""Which classes a model confuses, and what a threshold trades."""

from functools import partial

import streamlit as st

from metrics.diagnostics.confusion import Shown
from metrics.results.classification import (
    CLASSES_SHOWN,
    CURVES_SHOWN,
    MOST_CLASSES_SHOWN,
    BinaryClassification,
    Classification,
    MulticlassClassification,
)
from metrics.settings import Task, for_model
from pages.shared import choose, findings, opening, show
from pages.shared.session import Visit


def matrix(visit: Visit, view: Classification, most: int = CLASSES_SHOWN) -> tuple[int, int] | None:
    """Draws it, and returns the cell that was clicked."""
    chart = st.container()
    shown = choose.switch(visit, "Cells show", list(Shown), label_visibility="collapsed", size="small")
    with chart:
        points = show.chart(view.matrix_chart(shown, most), f"{visit.token} matrix").get("points")
    return (points[0]["y"], points[0]["x"]) if points else None


def cell_rows(visit: Visit, view: Classification, clicked: tuple[int, int] | None, most: int = CLASSES_SHOWN) -> None:
    labels = view.matrix(most).labels
    if clicked is not None and clicked != visit.choices.get("clicked"):
        visit.choices |= {"Actual": labels[clicked[0]], "Predicted": labels[clicked[1]]}
    visit.choices["clicked"] = clicked
    with st.container(horizontal=True, vertical_alignment="bottom"):
        actual, predicted = (
            st.selectbox(
                side,
                labels,
                placeholder="Click a cell, or choose",
                width=220,
                **choose.remembered(visit, side, None, labels),
            )
            for side in ("Actual", "Predicted")
        )
        show.download(view.matrix_frame, "confusion matrix", label="Download the matrix")
    if actual is not None and predicted is not None:
        cell = (labels.index(actual), labels.index(predicted))
        show.rows(view.rows_in(cell, most), "rows of a cell", f"Actually {actual}, predicted {predicted}")


def threshold_slider(visit: Visit, view: BinaryClassification) -> None:
    low, high, step = view.threshold_range()
    threshold = view.scorer.threshold
    apply = partial(visit.change_for_model, "threshold", view.name)
    state = choose.bound(
        visit, f"threshold {view.name}", view.scorer.starting_threshold() if threshold is None else threshold, apply
    )
    st.slider("Threshold: a score at or above it is called positive", low, high, step=step, format="%g", **state)
    is_untouched = for_model(visit.settings.threshold, view.name) is None
    st.button("Reset", on_click=apply, args=(None,), disabled=is_untouched, type="tertiary")


def binary(visit: Visit, view: BinaryClassification) -> None:
    left, middle, right = st.columns(3)
    with left:
        clicked = matrix(visit, view)
    if view.has_curves:
        with middle:
            show.chart(view.roc_chart())
        with right:
            show.chart(view.precision_recall_chart())
    else:
        with middle:
            show.notice("Curves need rows of both classes, and only one occurs here.")
    show.headlines(view.rates())
    cell_rows(visit, view, clicked)
    if view.scorer.has_threshold:
        show.chart(view.score_chart())
    else:
        show.quiet(f"{view.name} gives labels alone, so it is one point on the curves and has no threshold to move.")


def multiclass(visit: Visit, view: MulticlassClassification) -> None:
    tab, container = choose.tabs(visit, "classification", ["Matrix", "Each class", "Curves"])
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
                st.subheader("Most confused pairs", anchor=False)
                show.frame(view.confusion_frame(), "most confused pairs", percents=["Share of actual"])
            cell_rows(visit, view, clicked, most)
        elif tab == "Each class":
            caption = "Precision is undefined for a class that is never predicted; the others, for one with no rows."
            show.frame(
                view.class_frame(), "each class", percents=["Recall", "Precision"], missing="undefined", caption=caption
            )
        elif view.has_curves:
            weakest = view.weakest_classes()
            state = choose.remembered(visit, "curves", weakest[:CURVES_SHOWN], weakest)
            classes = st.multiselect("Classes, weakest first", weakest, max_selections=12, **state)
            for column, chart in zip(st.columns(2), view.curve_charts(tuple(classes)), strict=True):
                with column:
                    show.chart(chart)
        else:
            show.notice(f"Curves need a score for each class, and rows of several. {view.name} does not have them.")


visit, result = opening.open_results("Classification", [Task.BINARY, Task.MULTICLASS], instead="residuals")
findings.warn_first(result)
sentence = st.container()
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    view = result.classification(choose.model(visit, result))
    if isinstance(view, BinaryClassification) and view.scorer.has_threshold:
        threshold_slider(visit, view)
with sentence:
    show.lead(view.sentence())
if isinstance(view, BinaryClassification):
    binary(visit, view)
else:
    multiclass(visit, view)
