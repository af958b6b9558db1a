"""Links into the lessons."""

from typing import Any

import streamlit as st

from metrics.finding import Finding
from metrics.teaching.catalogue import LESSONS
from metrics.teaching.own_data import models_for
from pages.shared import address, routes, session


def to_lesson(label: str, lesson: str | None = None, view: str | None = None, **link: Any) -> None:
    """Without a lesson, to the gallery."""
    _to_learn(label, {"lesson": lesson, "view": view}, link)


def to_lesson_on(finding: Finding, label: str = "Lesson", **link: Any) -> None:
    """To the lesson on the finding's own model, or where it cannot run on that, on a simulation of the same fault."""
    visit = session.current()
    assert visit is not None
    result = visit.evaluation()
    example = finding.fault.example
    own = LESSONS[example.lesson].on_own_data
    state = example.state
    if own is not None and own.reads is not None and finding.model in models_for(own.reads, result):
        state = {"own": "true", "model": visit.in_address(finding.model, result.names)}
    _to_learn(label, {"lesson": example.lesson, **state}, link)


def _to_learn(label: str, state: dict[str, object], link: dict[str, Any]) -> None:
    parameters = {name: str(value) for name, value in (state | address.parameters()).items() if value is not None}
    st.page_link(routes.script("learn"), label=label, query_params=parameters, **link)
