"""A question under a chart, with a running score."""

import streamlit as st

from metrics.present.blocks import Tone
from metrics.teaching.picture import Quiz
from pages.shared import show


def ask(quiz: Quiz, question: str) -> None:
    """`question` tells one question from another. Only the first answer to each counts."""
    answers: dict[str, bool] = st.session_state.setdefault("quiz answers", {})
    with st.container(horizontal=True, vertical_alignment="center"):
        given = st.pills("Your answer", quiz.options, key=f"answer {question}", label_visibility="collapsed", wrap=True)
        if given is not None:
            answers.setdefault(question, given == quiz.answer)
        if answers:
            show.quiet(f"{sum(answers.values())} of {len(answers)} right at the first try")
    if given == quiz.answer:
        show.notice(f"Right. {quiz.explanation}")
    elif given is not None:
        show.notice(f"No, the answer is “{quiz.answer}”. {quiz.explanation}", Tone.WARNING)
