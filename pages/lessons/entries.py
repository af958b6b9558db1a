"""Glossary entries, as a list and as flashcards."""

from collections.abc import Callable, Sequence
from typing import Literal

import streamlit as st

from metrics.present import html
from metrics.teaching.catalogue import LESSONS
from metrics.teaching.entry import GlossaryEntry
from metrics.teaching.flashcards import Deck, clue
from pages.shared import links, show


def listed(entries: Sequence[GlossaryEntry]) -> None:
    with st.container(key="entries", gap=None):
        for entry in entries:
            with st.container(horizontal=True):
                _in_full(entry)


def _in_full(entry: GlossaryEntry) -> None:
    _card(entry.term, ", ".join(entry.aliases), entry.meaning, entry.formula, entry.advice)
    if entry.lesson is not None:
        links.to_lesson(LESSONS[entry.lesson].title, entry.lesson, entry.view, icon=":material/school:")


def _card(heading: str, under: str, meaning: str, formula: str = "", advice: Sequence[str] = ()) -> None:
    st.html(html.fragment("glossary_card", heading, under, meaning, formula, advice))


def flashcards(entries: Sequence[GlossaryEntry]) -> None:
    if st.session_state.get("deck of") != entries:
        st.session_state.update({"deck of": entries, "deck": Deck.of(entries)})
    deck: Deck = st.session_state["deck"]
    with st.container(horizontal_alignment="center"), st.container(width=820):
        st.progress(deck.progress, f"{deck.known} of {deck.size} known")
        face = st.container(border=True, key="flashcard", vertical_alignment="center")
        with st.container(horizontal=True, vertical_alignment="center", key="flashcard-buttons"):
            _buttons(deck, entries)
            st.space("stretch")
            meaning_first = st.toggle("Meaning first", key="reverse", bind="query-params")
        with face:
            if deck.waiting:
                _face(deck.waiting[0], deck.is_turned, meaning_first)
            else:
                show.lead(deck.result())


def _face(entry: GlossaryEntry, is_turned: bool, meaning_first: bool) -> None:
    if is_turned:
        _in_full(entry)
    elif meaning_first:
        _card("Which term?", entry.topic, clue(entry))
    else:
        _card(entry.term, entry.topic, "What does it mean?")


def _buttons(deck: Deck, entries: Sequence[GlossaryEntry]) -> None:
    """The first is always the same button under another label, so that it keeps the keyboard's focus."""
    if not deck.waiting:
        _button("Shuffle and start again", lambda _: Deck.of(entries))
    elif deck.is_turned:
        _button("I knew it", lambda deck: deck.answered(True))
        _button("Ask me again", lambda deck: deck.answered(False), "secondary")
    else:
        _button("Show the answer", Deck.turned)


def _button(label: str, step: Callable[[Deck], Deck], kind: Literal["primary", "secondary"] = "primary") -> None:
    def change() -> None:
        st.session_state["deck"] = step(st.session_state["deck"])

    st.button(label, key=f"flashcard {kind}", on_click=change, type=kind)
