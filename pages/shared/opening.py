"""How a page of results opens: what is being scored, or why there is nothing to show."""

from collections.abc import Sequence
from typing import NoReturn

import streamlit as st

from metrics import Evaluation, InputError
from metrics.samples import SAMPLES
from metrics.task_names import TaskName
from pages.shared import filters, questions, routes, session, show
from pages.shared.sample_cards import sample_cards
from pages.shared.session import Visit

_SAMPLES_FOR = {
    TaskName.REGRESSION: ("regression", "forecast"),
    TaskName.BINARY: ("binary",),
    TaskName.MULTICLASS: ("multiclass",),
}


def require_visit(page: str, samples: Sequence[str] = tuple(SAMPLES)) -> Visit:
    if (visit := session.current()) is None:
        show.title(page)
        show.lead("No data is loaded yet.")
        show.quiet("An upload is kept only in memory, for this tab, so reloading the page forgets it.")
        _offer_a_way_on("Upload a file", samples)
    return visit


def open_results(page: str, tasks: Sequence[TaskName] = tuple(TaskName), instead: str = "") -> tuple[Visit, Evaluation]:
    """Stops the page where it does not fit the data. `instead` is the page that does."""
    samples = [key for task in tasks for key in _SAMPLES_FOR[task]]
    visit = require_visit(page, samples)
    try:
        result = visit.evaluation()
    except InputError as error:
        show.title(page, [visit.workspace.dataset.name])
        show.notice(str(error), "warning")
        if error.option == "filter":
            filters.controls(visit)
        _offer_a_way_on("Settle it on the Upload page", samples)
    heading(page, visit, result)
    if result.data.task not in tasks:
        held = "amounts" if result.data.task == TaskName.REGRESSION else "classes"
        show.lead(f"This page does not fit these data, which predict {held}.")
        st.page_link(
            routes.script(instead), label=f"See {instead.capitalize()} instead", icon=":material/arrow_forward:"
        )
        _offer_a_way_on("Change the task or the file", samples)
    with st.container():  # always there, so that the elements below keep their places
        questions.warn(visit, result)
    return visit, result


def heading(page: str, visit: Visit, result: Evaluation) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show.title(page, [visit.workspace.dataset.name, *result.subject()])
        filters.controls(visit)
        if result.positive is not None:
            (other,) = (name for name in result.data.classes if name != result.positive)
            st.button(
                "Swap positive class",
                type="tertiary",
                icon=":material/swap_horiz:",
                on_click=_swap,
                args=(visit, result, other),
            )


def _swap(visit: Visit, result: Evaluation, positive: str) -> None:
    """The scores keep their meaning; only the point of view changes."""
    visit.change(positive=positive, score_class=visit.settings.score_class or result.positive)


def _offer_a_way_on(upload_label: str, samples: Sequence[str]) -> NoReturn:
    st.page_link(routes.script(routes.UPLOAD), label=upload_label, icon=":material/upload:")
    show.quiet("Or open a sample:" if session.current() is None else "Or replace these data with a sample:")
    sample_cards(samples)
    st.stop()
