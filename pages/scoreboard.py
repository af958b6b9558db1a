"""How good each model is."""

from functools import partial

import streamlit as st

from metrics import Evaluation
from metrics.analyses import summary
from metrics.analyses.folds.words import what_is_covered
from metrics.analyses.sections import FINDINGS, MEANINGS, SCOREBOARD, SHARING
from metrics.base.escaping import for_markdown
from metrics.command_line import commands_for
from metrics.present.blocks import Figures, Medium, in_one_column
from metrics.present.markdown import as_markdown
from metrics.report import ROWS_INCLUDED, report_html
from metrics.scoring.metric import Metric
from metrics.settings import for_model
from metrics.tasks.regression.sections import ADJUSTED_R2
from metrics.teaching.catalogue import LESSONS
from pages.shared import blocks, choose, findings, links, opening, sections, show, targets
from pages.shared.saving import save_control
from pages.shared.session import Visit


def controls(visit: Visit, result: Evaluation) -> None:
    shown, ranked_by = result.scoreboard().shown(), result.metric.key
    keys = list(dict.fromkeys([*(metric.key for metric in result.offered()), *shown]))
    state = choose.bound(visit, "show", shown, lambda chosen: visit.change(show=chosen or [ranked_by]))
    ranking, others = st.columns([2, 9])
    with ranking:
        choose.ranking_metric(visit, result)
    with others:
        st.multiselect("Metrics shown", keys, format_func=choose.metric_names(result), **state)
    if any(map(result.metrics.made_by, shown)):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            choose.parameters(visit, result, shown)


def explain(metric: Metric) -> None:
    with st.container(border=True, height="stretch"):
        st.markdown(f"**{for_markdown(metric.name)}**{metric.explanation}")
        if metric.lesson:
            links.to_lesson(LESSONS[metric.lesson].question, metric.lesson, icon=":material/school:")


def predictor_counts(visit: Visit, result: Evaluation) -> None:
    show.quiet("A file of predictions does not say how many predictors each model has. Enter them to get adjusted R².")
    with st.grid(4, min_column_width=180):
        for name in [scorer.name for scorer in result.scorers if scorer in result.leading()]:
            count = for_model(visit.settings.predictors, name)
            apply = partial(visit.change_for_model, "predictors", name)
            state = choose.bound(visit, f"predictors {name}", None if count is None else int(count), apply)
            st.number_input(f"Predictors of {for_markdown(name)}", min_value=0, step=1, **state)
    blocks.draw(ADJUSTED_R2.blocks_for(result))


def report_button(visit: Visit, result: Evaluation) -> None:
    files, with_rows = visit.file_names(), visit.choices.get("report rows", False)
    about = "One HTML file that opens offline and prints well."
    st.download_button(
        "Save the report",
        visit.lend("report", lambda: report_html(result, files, with_rows)),
        "predlens-report.html",
        "text/html",
        help=about,
        on_click="ignore",
        icon=":material/description:",
    )


def sharing(visit: Visit, result: Evaluation) -> None:
    st.toggle(
        f"Include the leader's {ROWS_INCLUDED} worst rows in the report",
        **choose.remembered(visit, "report rows", False),
    )
    show.quiet("This command gives the same figures. Put report in place of score to get the report.")
    for shell, command in commands_for("score", visit.file_names(), result.asked()).items():
        if shell:
            show.quiet(shell)
        st.code(command, language=None, wrap_lines=True)
    for source in visit.dataset.sources:
        if source.is_named_here and isinstance(source.content, bytes):
            save_for_the_command(visit, source.name, source.content)


def save_for_the_command(visit: Visit, name: str, content: bytes) -> None:
    label = f"Save {for_markdown(name)}, which the command reads"
    st.download_button(label, visit.lend(name, lambda: content), name, on_click="ignore", icon=":material/download:")


def markdown_button(result: Evaluation) -> None:
    show.copy_button("Copy as Markdown", as_markdown(summary.of_open_target(result)))


def chart_and_findings(visit: Visit, result: Evaluation) -> None:
    chart, found = st.columns(2, gap="large")
    with chart:
        show.chart(result.scoreboard().chart())
    with found:
        st.subheader("Findings", anchor=False)
        findings.listed(visit, result)


def meanings(result: Evaluation) -> None:
    show.quiet(what_is_covered(result.design))
    with st.grid(3, min_column_width=280):
        for key in result.scoreboard().shown():
            explain(result.metrics[key])


def main() -> None:
    visit, result = opening.open_results("Scoreboard")
    targets.overview(result)
    sentence, button = st.columns([4, 1], vertical_alignment="center")
    with sentence:
        findings.verdict(result)
    with button, st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
        report_button(visit, result)
        save_control(visit, result)
    show.headlines(result.scoreboard().headlines())
    controls(visit, result)
    for block in in_one_column(SCOREBOARD.blocks_for(result), Medium.PAGE):
        if isinstance(block, Figures):
            show.figures(block.table, block.name, block.caption, beside=partial(markdown_button, result))
    by_hand = {
        FINDINGS: partial(chart_and_findings, visit, result),
        MEANINGS: partial(meanings, result),
        ADJUSTED_R2: partial(predictor_counts, visit, result),
        SHARING: partial(sharing, visit, result),
    }
    sections.as_tabs(visit, result, "scoreboard", None, by_hand)


main()
