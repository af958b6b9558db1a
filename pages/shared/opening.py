"""How a page of results opens: what is being scored, or why there is nothing to show."""

from collections.abc import Sequence
from typing import NoReturn, TypeVar

import streamlit as st

from metrics import Evaluation, InputError
from metrics.present.blocks import Tone
from metrics.samples import SAMPLES
from metrics.tasks.registry import TASKS
from pages.shared import filters, keeping, questions, routes, session, show, targets
from pages.shared.sample_cards import sample_cards
from pages.shared.session import Visit

Result = TypeVar("Result", bound=Evaluation)


def require_visit(page: str, samples: Sequence[str] = tuple(SAMPLES)) -> Visit:
    if (visit := session.current()) is None:
        show.title(page)
        if not keeping.say_if_gone():
            show.lead("No data is loaded yet.")
        keeping.offer_earlier_work()
        offer_a_way_on("Upload a file", samples)
    return visit


def open_results(page: str) -> tuple[Visit, Evaluation]:
    visit, result = _opened(page, tuple(SAMPLES))
    _warn(visit, result)
    return visit, result


def open_task_page(page: str, key: str, *kinds: type[Result], samples: Sequence[str] = ()) -> tuple[Visit, Result]:
    """Stops where the data are for another task, and leads to that one's page."""
    samples = samples or [
        sample.key for task in TASKS if task.page == key for sample in SAMPLES.values() if sample.task == task.name
    ]
    visit, result = _opened(page, samples)
    if not isinstance(result, kinds):
        instead = result.task.page
        why = result.task.misfit or f"predict {result.task.predicts}"
        show.lead(f"This page does not fit these data, which {why}.")
        st.page_link(
            routes.script(instead), label=f"See {instead.capitalize()} instead", icon=":material/arrow_forward:"
        )
        offer_a_way_on("Change the task or the file", samples)
    _warn(visit, result)
    return visit, result


def _warn(visit: Visit, result: Evaluation) -> None:
    with st.container():  # always there, so that the elements below keep their places
        questions.warn(visit, result)


def _opened(page: str, samples: Sequence[str]) -> tuple[Visit, Evaluation]:
    visit = require_visit(page, samples)
    try:
        result = visit.evaluation()
    except InputError as error:
        show.title(page, [visit.dataset.name])
        targets.picker(visit)
        show.notice(str(error), Tone.WARNING)
        if error.option == "filter":
            filters.controls(visit)
        offer_a_way_on("Settle it on the Upload page", samples)
    heading(page, visit, result)
    return visit, result


def heading(page: str, visit: Visit, result: Evaluation, counts_unscored: bool = False) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show.title(page, [visit.dataset.name, *result.subject()])
        targets.picker(visit, result)
        filters.controls(visit, counts_unscored)
        if result.positive is not None:
            (other,) = (name for name in result.classes if name != result.positive)
            st.button(
                "Swap positive class",
                type="tertiary",
                icon=":material/swap_horiz:",
                on_click=_swap,
                args=(visit, result.positive, other),
            )


def _swap(visit: Visit, earlier: str, positive: str) -> None:
    """The scores keep their meaning; only the point of view changes."""
    visit.change(positive=positive, score_class=visit.settings.score_class or earlier)


def offer_a_way_on(upload_label: str, samples: Sequence[str]) -> NoReturn:
    st.page_link(routes.script(routes.UPLOAD), label=upload_label, icon=":material/upload:")
    show.quiet("Or open a sample:" if session.current() is None else "Or replace these data with a sample:")
    sample_cards(samples)
    st.stop()
