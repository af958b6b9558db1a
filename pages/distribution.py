"""The shape of residuals, or of any column."""

import streamlit as st

from metrics import InputError
from metrics.analyses.distribution.description import NumberDescription, OutlierRule, TextDescription
from metrics.analyses.distribution.variables import Variables
from metrics.intake.filters import in_words
from pages.shared import choose, filters, opening, questions, show, targets
from pages.shared.session import Visit

_TABS = {"shape": "Shape", "outliers": "Outliers", "figures": "All figures", "relation": "With another column"}
_RULES = {False: "IQR fences", True: "z-score"}


def open_variables(visit: Visit) -> Variables:
    """A file with no predictions still has columns to describe."""
    try:
        result = visit.evaluation()
    except InputError:
        with st.container(horizontal=True, vertical_alignment="center"):
            show.title("Distribution", [visit.dataset.name, *map(in_words, visit.settings.filter or ())])
            targets.picker(visit)
            filters.controls(visit, counts_unscored=True)
        return visit.workspace.variables(visit.settings)
    opening.heading("Distribution", visit, result, counts_unscored=True)
    if result.data.weight is not None:
        show.quiet("This page describes the rows as they are, without their weights.")
    return result.variables()


def outliers(visit: Visit, described: NumberDescription) -> None:
    with st.container(horizontal=True, gap="large"):
        by_z_score = choose.switch(visit, "outliers by", "Outliers by", list(_RULES), format_func=_RULES.get)
        label, default, most = (
            ("SDs from the mean", 3.0, 6.0) if by_z_score else ("k: IQRs beyond the quartiles", 1.5, 4.0)
        )
        rule = OutlierRule(
            st.slider(label, 0.5, most, step=0.1, format="%.1f", width=360, **choose.remembered(visit, label, default)),
            by_z_score,
        )
    show.chart(described.box_chart(rule))
    show.rows(described.outliers(rule), "outliers", "Outliers, farthest first")


def relation(visit: Visit, variables: Variables, described: NumberDescription) -> None:
    others = [name for name in variables.numeric_names() if name != described.name]
    other = variables.describe(choose.one_of(visit, "with", "With", others, width=280)) if others else None
    if not isinstance(other, NumberDescription):
        show.quiet("There is no other column of numbers to set it against.")
        return
    headlines, chart = described.relation(other)
    show.headlines(headlines)
    show.chart(chart)


def numbers(visit: Visit, variables: Variables, described: NumberDescription) -> None:
    show.headlines(described.headlines())
    tab, container = choose.tabs(visit, "distribution", _TABS)
    with container:
        if tab == "shape":
            show.charts([described.histogram(), described.qq_chart()])
        elif tab == "outliers":
            outliers(visit, described)
        elif tab == "figures":
            left, right = st.columns(2, gap="large")
            with left:
                show.figures(described.table(), "summary")
            with right:
                show.figures(described.normal_table(), "against a normal curve")
                show.text(described.normality())
        else:
            relation(visit, variables, described)


def words(described: TextDescription) -> None:
    chart, table = st.columns([3, 2], gap="large")
    with chart:
        show.chart(described.chart())
    with table:
        show.frame(described.to_frame(show.ROWS_SHOWN), "counts", whole=described.to_frame, percents=["Share"])


def main() -> None:
    visit = opening.require_visit("Distribution")
    try:
        variables = open_variables(visit)
        sentence, picker = st.columns([3, 1], vertical_alignment="center")
        with picker:
            name = choose.one_of(visit, choose.DESCRIBED, "Describe", variables.names(visit.choices.get(choose.MODEL)))
        described = variables.describe(name)
        with sentence:
            show.lead(described.sentence())
        for note in described.notes:
            show.quiet(note)
        if isinstance(described, NumberDescription):
            numbers(visit, variables, described)
        else:
            words(described)
    except InputError as error:
        questions.ask(visit, error)


main()
