"""The filter, which every page of results can set and remove."""

import streamlit as st

from metrics import InputError
from metrics.analyses.filter_builder import EMPTY, FilterBuilder, Test
from metrics.base.escaping import for_markdown
from metrics.base.text import counted, shortened
from metrics.intake.filters import in_words
from metrics.present.blocks import Tone
from metrics.present.rows import Rows
from pages.shared import choose, show
from pages.shared.session import Visit


def controls(visit: Visit, counts_unscored: bool = False) -> None:
    if visit.settings.filter:
        st.button("Remove the filter", icon=":material/filter_alt_off:", on_click=use, args=(visit, None))
    state = choose.remembered(visit, "filter is open", False)
    with st.popover("Filter", type="tertiary", icon=":material/filter_alt:", **state) as box:
        if box.open:
            _editor(visit, counts_unscored)


def use(visit: Visit, conditions: tuple[str, ...] | None, model: str | None = None) -> None:
    """The model in view stays in view, although another may lead on these rows. `model` is for when none is."""
    try:
        visit.choices[choose.MODEL] = visit.choices.get(choose.MODEL) or model or visit.evaluation().scorer().name
    except InputError:  # the file has no models
        visit.choices.pop(choose.MODEL, None)
    visit.choices["filter is open"] = False
    visit.change(filter=conditions or None)


def _editor(visit: Visit, counts_unscored: bool) -> None:
    builder, present = visit.workspace.filter_builder(visit.applied()), visit.settings.filter or ()
    with st.container(width=400, gap="small"):
        try:
            if conditions := _chosen(visit, builder, present):
                if len(rows := builder.rows(conditions, counts_unscored)):
                    _outcome(visit, conditions, rows)
                else:
                    show.quiet("No row meets that." if counts_unscored else "No scored row meets that.")
        except InputError as error:
            show.notice(str(error), Tone.WARNING)
        for condition in present if len(present) > 1 else ():
            others = tuple(one for one in present if one != condition)
            label = f"Drop {for_markdown(shortened(in_words(condition)))}"
            st.button(label, key=f"drop {condition}", type="tertiary", on_click=use, args=(visit, others))


def _chosen(visit: Visit, builder: FilterBuilder, present: tuple[str, ...]) -> tuple[str, ...] | None:
    name = choose.one_of(visit, "filter column", "Keep the rows where", builder.columns())
    tests = builder.tests(name)
    state = choose.remembered(visit, f"filter test {name}", tests[0], tests)
    test = st.segmented_control("Test", tests, required=True, label_visibility="collapsed", **state)
    if test == Test.BETWEEN:
        with st.container(horizontal=True):
            ends = [
                st.text_input(side, placeholder=end, **choose.remembered(visit, f"filter {side} {name}", ""))
                for side, end in zip(("From", "To"), builder.span(name) or (), strict=True)
            ]
        return builder.narrowed(present, name, test, *ends)
    return builder.narrowed(present, name, Test(test), _value(visit, builder, name))


def _value(visit: Visit, builder: FilterBuilder, name: str) -> str | None:
    """Picked where the list is whole, and typed where it cannot be."""
    if values := builder.values(name):
        state = choose.remembered(visit, f"filter value {name}", None, values)
        st.selectbox("Value", values, format_func=choose.fitted(values, 300), placeholder="Pick one", **state)
    else:
        state = choose.remembered(visit, f"filter text {name}", "")
        st.text_input("Value", placeholder=f"Type it, or {EMPTY}", **state)
    value: str | None = st.session_state[state["key"]]
    return value


def _outcome(visit: Visit, conditions: tuple[str, ...], rows: Rows) -> None:
    with st.container(horizontal=True):
        st.button(f"Keep {counted(len(rows), 'row')}", type="primary", on_click=use, args=(visit, conditions))
        is_asked = st.toggle("See them", **choose.remembered(visit, "filter rows", False))
    if is_asked:
        show.rows(rows, "filtered rows", "Kept")
