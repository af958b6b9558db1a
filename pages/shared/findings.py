"""Findings on a page, each leading to the chart that shows it."""

import streamlit as st

from metrics import Evaluation
from metrics.analyses.merged import Merged, merged
from metrics.finding import NO_FINDINGS
from metrics.task_names import TaskName
from pages.shared import links, routes, show
from pages.shared.session import Visit


def verdict(result: Evaluation) -> None:
    show.lead(result.verdict())
    for caution in result.cautions():
        show.notice(caution)


def listed(visit: Visit, result: Evaluation) -> None:
    found = merged(result.findings())
    if not found:
        show.quiet(NO_FINDINGS)
    for one in found:
        _entry(visit, result, one)


def _entry(visit: Visit, result: Evaluation, found: Merged) -> None:
    finding = found.first
    with st.container(border=True, gap="xsmall"):
        show.text(found.text, f"{finding.about.title}.")
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            is_asked = st.button(
                "Show me", key=f"show {finding.kind}", type="tertiary", icon=":material/arrow_forward:"
            )
            links.to_lesson_on(finding, icon=":material/school:")
            if len(found.findings) > 1:
                with st.popover("Each model", type="tertiary", key=f"each {finding.kind}"):
                    for own in found.findings:
                        show.text(own.text, f"{own.model}:")
        if is_asked:
            page = finding.about.page
            page = "classification" if page == "residuals" and result.data.task != TaskName.REGRESSION else page
            visit.choices |= {"Model": finding.model, "Reference": finding.model, f"{page} tab": finding.about.tab}
            st.switch_page(routes.script(page))
