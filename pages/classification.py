"""Which classes a model confuses, and what a threshold trades."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from metrics import Evaluation
from metrics.base.text import quoted
from metrics.present.blocks import Block, Cards, Charts, Sentence, Tone, chart
from metrics.present.rows import Selection
from metrics.present.section import Section
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.confusion.matrix import Shown
from metrics.tasks.classification.confusion.multiclass import CURVES_SHOWN, PAIRS_SHOWN, MulticlassClassification
from metrics.tasks.classification.confusion.view import CLASSES_SHOWN, MOST_CLASSES_SHOWN, Classification
from metrics.tasks.classification.evaluation import BinaryEvaluation, ClassEvaluation, MulticlassEvaluation
from metrics.tasks.classification.scorer import SCORES
from metrics.tasks.classification.sections import CURVES, MATRIX, MATRIX_AND_CURVES, PAGE, SCORES_BY_CLASS, THRESHOLD
from metrics.tasks.multilabel.evaluation import SetEvaluation
from pages.shared import choose, opening, scrolling, sections, show, thresholds
from pages.shared.panes import live
from pages.shared.panes.live import Scene
from pages.shared.session import Visit


def cells_shown(visit: Visit) -> Shown:
    return choose.switch(visit, "cells show", "Cells show", list(Shown), label_visibility="collapsed", size="small")


def cell_rows(visit: Visit, view: Classification, clicked: tuple[int, int] | None, most: int = CLASSES_SHOWN) -> None:
    labels = view.matrix(most).labels
    if clicked is not None and clicked != visit.choices.get("clicked"):
        visit.choices.pop("listed", None)
        visit.choices.update({"Actual": labels[clicked[0]], "Predicted": labels[clicked[1]]})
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
        with scrolling.into_view(now=visit.choices.get("listed") != (actual, predicted)), live.after_release():
            show.rows(view.rows_in(cell, most), "rows of a cell", f"Actually {actual}, predicted {predicted}")
        visit.choices["listed"] = (actual, predicted)


def matrix_and_curves(visit: Visit, view: BinaryClassification, scene: Scene[Any]) -> None:
    model = view.name

    def draw(name: str, block: Callable[[BinaryClassification], Block], can_pick: bool = False) -> Selection:
        return scene.draw(name, lambda result: [block(result.classification(model))], can_pick)

    draw("rates", lambda moved: Cards(moved.rates(), is_compact=True))
    left, right = st.columns([1, 2])
    with left:
        place, shown = st.container(), cells_shown(visit)
    with place:
        clicked = draw(f"matrix of {shown}", lambda moved: chart(partial(moved.matrix_chart, shown)), True).cell
    with right:
        if view.has_curves:
            draw("curves", lambda moved: Charts(lambda: [moved.roc_chart(), moved.precision_recall_chart()]))
        else:
            show.notice("Curves need rows of both classes, and only one occurs here.")
    cell_rows(visit, view, clicked)
    if not view.scorer.supplies(SCORES):
        show.quiet(f"{quoted(view.name)} gives labels alone, so it is one point on the curves, with no threshold.")


def confused_pairs(view: MulticlassClassification) -> None:
    with st.container(key="pairs"):
        st.subheader("Most confused pairs", anchor=False)
        st.html(view.pairs_table(PAIRS_SHOWN).to_html())
        show.download(view.pairs_table().to_frame, "most confused pairs")


def matrix_and_pairs(visit: Visit, view: MulticlassClassification, count: int) -> None:
    most = CLASSES_SHOWN
    if count > CLASSES_SHOWN:
        state = choose.remembered(visit, f"classes shown of {count}", CLASSES_SHOWN)
        most = st.slider("Classes shown", 5, min(count, MOST_CLASSES_SHOWN), width=360, **state)
    left, right = st.columns([5, 3], gap="large")
    with left:
        place, shown = st.container(), cells_shown(visit)
    with place:
        clicked = show.chart(view.matrix_chart(shown, most), can_pick=True).cell
    with right:
        confused_pairs(view)
    cell_rows(visit, view, clicked, most)


def curves(visit: Visit, view: MulticlassClassification) -> None:
    weakest = view.weakest_classes()
    state = choose.remembered(visit, "curves", weakest[:CURVES_SHOWN], weakest)
    classes = st.multiselect(
        "Classes, weakest first", weakest, format_func=choose.fitted(weakest, 240), max_selections=12, **state
    )
    show.charts(view.curve_charts(tuple(classes)))


def by_hand(visit: Visit, result: Evaluation, model: str, scene: Scene[Any]) -> dict[Section, Callable[[], object]]:
    if isinstance(result, BinaryEvaluation):
        return {
            MATRIX_AND_CURVES: partial(matrix_and_curves, visit, result.classification(model), scene),
            SCORES_BY_CLASS: partial(scene.draw, "scores", partial(SCORES_BY_CLASS.blocks_for, model=model)),
            THRESHOLD: partial(thresholds.chooser, visit, result, model, scene),
        }
    if not isinstance(result, MulticlassEvaluation):
        return {}
    view = result.classification(model)
    with_curves = {CURVES: partial(curves, visit, view)} if view.has_curves else {}
    return {MATRIX: partial(matrix_and_pairs, visit, view, len(result.classes)), **with_curves}


def main() -> None:
    visit, result = opening.open_task_page("Classification", PAGE, ClassEvaluation, SetEvaluation)
    sentence = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        model = choose.model(visit, result)
        if isinstance(result, BinaryEvaluation) and (cut := result.cut(model)):
            thresholds.slider(visit, cut)
    with thresholds.scene(visit, result, model) as scene:
        with sentence:
            scene.draw("sentence", lambda moved: [Sentence(moved.classification(model).sentence(), Tone.LEAD)])
        sections.as_tabs(visit, result, PAGE, model, by_hand(visit, result, model, scene))


main()
