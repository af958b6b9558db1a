"""Choosing the model or column that a lesson runs on. The choice is kept in the address."""

from collections.abc import Callable, Hashable, Sequence

import streamlit as st

from metrics import InputError
from metrics.analyses.distribution.description import NumberDescription
from metrics.analyses.distribution.variables import Variables
from metrics.samples import SAMPLES
from metrics.teaching.lesson import Reads
from metrics.teaching.own_data import SAMPLE_FOR, models_for
from pages.shared import choose, routes, session, show
from pages.shared.session import Visit

# It looks the data up at each call, so that a slider may keep it.
Subject = Callable[[], tuple[Hashable, ...]]


def subject(reads: Reads) -> Subject:
    """It gives nothing where the loaded data has nothing that fits."""
    if (visit := session.current()) is None:
        return tuple
    return _column(visit) if reads == Reads.COLUMN else _model(visit, reads)


def _one_of(visit: Visit, choice: str, parameter: str, label: str, offered: Sequence[str], names: Sequence[str]) -> str:
    """The one that the address names, or else the visit's `choice`, which other pages share."""
    spelt = {name: visit.in_address(name, names) for name in offered}
    asked = [name for name in offered if spelt[name] == st.query_params.get(parameter)]
    chosen: str = next(name for name in (*asked, visit.choices.get(choice), offered[0]) if name in spelt)
    visit.choices[choice] = chosen

    def write(name: str) -> None:
        st.query_params[parameter] = spelt[name]

    write(chosen)
    st.selectbox(label, offered, **choose.bound(visit, choice, chosen, write))
    return chosen


def leave_address() -> None:
    for parameter in ("model", "column"):
        st.query_params.pop(parameter, None)


def _model(visit: Visit, reads: Reads) -> Subject:
    try:
        result = visit.evaluation()
    except InputError:
        return tuple
    if not (names := models_for(reads, result)):
        return tuple
    show.quiet(" · ".join([visit.dataset.name, *result.subject()]))
    model = _one_of(visit, choose.MODEL, "model", "Model", names, result.names)
    return lambda: (visit.evaluation(), model)


def _variables(visit: Visit) -> Variables:
    try:
        return visit.evaluation().variables()
    except InputError:  # a file with no predictions still has columns
        return visit.workspace.variables(visit.settings)


def _column(visit: Visit) -> Subject:
    variables = _variables(visit)
    if not (names := variables.numeric_names()):
        return tuple
    show.quiet(f"{visit.dataset.name} · every row counts once")
    column = _one_of(visit, choose.DESCRIBED, "column", "Column", names, names)
    if not isinstance(variables.describe(column), NumberDescription):
        return tuple
    return lambda: (_variables(visit).describe(column),)


def offer_some(reads: Reads) -> None:
    is_empty = session.current() is None
    show.lead(f"{'No data is loaded yet' if is_empty else 'The loaded data does not fit'}: this needs {reads.value}.")
    sample = SAMPLES[SAMPLE_FOR[reads]]
    with st.container(horizontal=True, vertical_alignment="center"):
        verb = "Open" if is_empty else "Replace it with"
        st.button(f"{verb} the sample “{sample.title}”", on_click=session.open_sample, args=(sample.key,))
        st.page_link(routes.script(routes.UPLOAD), label="Upload a file", icon=":material/upload:")
