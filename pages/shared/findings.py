"""Findings on a page, each leading to the chart that shows it."""

from collections.abc import Sequence

import streamlit as st

from metrics import Evaluation
from metrics.findings.finding import NO_FINDINGS, Finding
from metrics.settings import Task
from pages.shared import links, routes, show
from pages.shared.session import Visit

SHOWN_AT_FIRST = 4


def verdict(result: Evaluation) -> None:
    show.lead(result.verdict())
    if caution := result.contest.design().caution:
        show.notice(caution)


def listed(visit: Visit, result: Evaluation) -> None:
    findings = list(enumerate(result.findings()))
    if not findings:
        show.quiet(NO_FINDINGS)
    _entries(visit, result, findings[:SHOWN_AT_FIRST])
    if rest := findings[SHOWN_AT_FIRST:]:
        with st.expander(f"{len(rest)} more", key="more findings", on_change="rerun") as more:
            if more.open:
                _entries(visit, result, rest)


def _entries(visit: Visit, result: Evaluation, findings: Sequence[tuple[int, Finding]]) -> None:
    for position, finding in findings:
        with st.container(border=True, gap="xsmall"):
            show.text(finding.text, f"{finding.about.title} · {finding.model}.")
            with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
                is_asked = st.button(
                    "Show me", key=f"finding {position}", type="tertiary", icon=":material/arrow_forward:"
                )
                links.to_lesson("Lesson", finding.about.lesson, icon=":material/school:")
            if is_asked:
                page = finding.about.page
                page = "classification" if page == "residuals" and result.data.task != Task.REGRESSION else page
                visit.choices |= {"Model": finding.model, "Reference": finding.model, f"{page} tab": finding.about.tab}
                st.switch_page(routes.script(page))
