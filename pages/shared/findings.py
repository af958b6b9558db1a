"""Findings on a page, each leading to the chart that shows it."""

import streamlit as st

from metrics import Evaluation
from metrics.finding import Merged, merged, none_found
from pages.shared import choose, links, routes, show
from pages.shared.session import Visit


def verdict(result: Evaluation) -> None:
    lead, details = result.verdict_parts()
    show.lead(lead)
    if details:
        show.text(details)
    cautions(result)


def cautions(result: Evaluation) -> None:
    for caution in result.cautions():
        show.notice(caution)


def listed(visit: Visit, result: Evaluation) -> None:
    found = merged(result.findings())
    if not found:
        show.quiet(none_found(result.task.faults))
    for one in found:
        _entry(visit, result, one)


def _entry(visit: Visit, result: Evaluation, found: Merged) -> None:
    finding = found.first
    with st.container(border=True, gap="xsmall"):
        show.text(found.text, f"{finding.fault.title}.")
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
            visit.choices.update({choose.MODEL: finding.model, choose.REFERENCE: finding.model})
            section = next(one for one in result.sections(model=finding.model) if one.key == finding.fault.section)
            choose.open_tab(visit, section.page, section.key)
            st.switch_page(routes.script(section.page))
