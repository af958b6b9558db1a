"""Errors and doubts, each with the question or the buttons that settle it."""

from collections.abc import Sequence

import streamlit as st

from metrics import Evaluation, InputError
from metrics.base.errors import Remedy
from metrics.base.escaping import for_markdown
from metrics.base.text import counted, shortened
from metrics.intake.receipt import Entry
from metrics.present.blocks import Tone
from metrics.roles import Role
from metrics.settings import OPTIONS
from pages.shared import show
from pages.shared.session import Visit

_MOST_OPEN = 3  # warnings
ENCODINGS = (
    "utf-8",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "mac-roman",
    "cp850",
    "utf-16",
    "cp932",
    "gb18030",
    "big5",
    "cp949",
)


def ask(visit: Visit, error: InputError, aside: str = "", settled_elsewhere: tuple[str, ...] = ()) -> None:
    choices = ENCODINGS if error.option == "encoding" else error.choices
    show.notice(str(error) + aside, Tone.WARNING if choices or error.remedies else Tone.PROBLEM)
    if error.remedies:
        _offer(visit, error.remedies, "question")
    if not choices or error.option not in OPTIONS or error.option in settled_elsewhere:
        return
    name, option = error.option, OPTIONS[error.option]
    key = f"{visit.token} answer {name}"
    if name == "models":
        st.multiselect(option.label, choices, key=key, width=420)
        chosen = Remedy("", {"role_of": dict.fromkeys(st.session_state[key], Role.PREDICTION)})
        st.button("Score these", disabled=not st.session_state[key], on_click=visit.settle, args=(chosen,))
        return
    st.selectbox(
        option.label,
        choices,
        index=None,
        format_func=lambda choice: option.choices.get(choice, choice),
        key=key,
        width=420,
        on_change=lambda: visit.answer(name, **{name: st.session_state[key]}),
    )


def warn(visit: Visit, result: Evaluation) -> None:
    doubts = result.doubts()
    for position, entry in enumerate(doubts[:_MOST_OPEN]):
        _doubt(visit, entry, position)
    if folded := doubts[_MOST_OPEN:]:
        with st.expander(counted(len(folded), "more warning")):
            for position, entry in enumerate(folded, _MOST_OPEN):
                _doubt(visit, entry, position)


def _doubt(visit: Visit, entry: Entry, position: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"doubt-{position}"):
        show.notice(entry.note, Tone.WARNING)
        _offer(visit, entry.remedies, f"doubt {position}")


def _offer(visit: Visit, remedies: Sequence[Remedy], name: str) -> None:
    buttons = st.container(horizontal=True, width="content", gap="xsmall")
    for position, remedy in enumerate(remedies):
        label = remedy.label if remedy.subject is None else f"{remedy.label} {for_markdown(shortened(remedy.subject))}"
        buttons.button(label, key=f"{visit.token} {name} {position}", on_click=visit.settle, args=(remedy,))
