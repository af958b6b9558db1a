"""An `InputError` as a message, or as the one question that settles it."""

import streamlit as st

from metrics import InputError
from metrics.settings import OPTIONS
from pages.shared import show
from pages.shared.session import Visit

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
    show.notice(str(error) + aside, "warning" if choices else "problem")
    if not choices or error.option not in OPTIONS or error.option in settled_elsewhere:
        return
    name, option = error.option, OPTIONS[error.option]
    key = f"{visit.token} answer {name}"
    st.selectbox(
        option.label,
        choices,
        index=None,
        format_func=lambda choice: option.choices.get(choice, choice),
        key=key,
        width=420,
        on_change=lambda: visit.change(**{name: st.session_state[key]}),
    )
