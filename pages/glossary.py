"""Every metric and idea in plain words, to look up or to learn."""

import streamlit as st

from metrics.teaching.entry import Topic
from metrics.teaching.glossary import GLOSSARY, search
from pages.lessons import entries, style
from pages.shared import show

style.apply()
heading = st.container()
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    query = st.text_input(
        "Search",
        placeholder="Search: recall, PPV, p-value…",
        type="search",
        live=True,
        max_chars=80,
        label_visibility="collapsed",
        width=320,
        key="q",
        bind="query-params",
    )
    topic = st.pills("Topic", list(Topic), label_visibility="collapsed", wrap=True, key="topic", bind="query-params")
    as_cards = st.toggle("Flashcards", key="flashcards", bind="query-params")
found = search(query, topic)
with heading:
    show.title("Glossary", [f"{len(found)} of {len(GLOSSARY)} terms"])
if not found:
    show.lead("No term matches. Try fewer words" + (", or another topic." if topic else "."))
elif as_cards:
    entries.flashcards(found)
else:
    entries.listed(found)
