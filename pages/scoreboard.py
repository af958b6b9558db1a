"""How good each model is."""

from functools import partial

import streamlit as st

from metrics import Evaluation
from metrics.base.escaping import for_markdown
from metrics.command_line import commands_for
from metrics.inference import intervals
from metrics.intake.reading.source import Source
from metrics.report import ROWS_INCLUDED, report_html
from metrics.scoring.metric import Metric
from metrics.settings import for_model
from metrics.task_names import TaskName
from metrics.teaching.catalogue import LESSONS
from pages.shared import choose, findings, links, opening, show
from pages.shared.session import Visit


def controls(visit: Visit, result: Evaluation) -> None:
    shown = result.scoreboard().shown()
    keys = list(dict.fromkeys([*(metric.key for metric in result.available()), *shown]))
    state = choose.bound(visit, "show", shown, lambda chosen: visit.change(show=chosen or [result.metric.key]))
    ranking, others = st.columns([2, 9])
    with ranking:
        choose.ranking_metric(visit, result)
    with others:
        st.multiselect("Metrics shown", keys, format_func=lambda key: result.metrics[key].name, **state)


def explain(metric: Metric) -> None:
    with st.container(border=True, height="stretch"):
        st.markdown(f"**{metric.name}**{metric.help.removeprefix(metric.name)}")
        links.to_lesson(LESSONS[metric.lesson].question, metric.lesson, icon=":material/school:")


def predictor_counts(visit: Visit, result: Evaluation) -> None:
    show.quiet("A file of predictions does not say how many predictors each model has. Enter them to get adjusted R².")
    with st.grid(4, min_column_width=180):
        for name in result.names:
            count = for_model(visit.settings.predictors, name)
            apply = partial(visit.change_for_model, "predictors", name)
            state = choose.bound(visit, f"predictors {name}", None if count is None else int(count), apply)
            st.number_input(f"Predictors of {for_markdown(name)}", min_value=0, step=1, **state)
    show.figures(result.scoreboard().table(["r2", "adjusted_r2"]), "adjusted r2")


def report_button(visit: Visit, result: Evaluation) -> None:
    files, with_rows = visit.file_names(), visit.choices.get("report rows", False)
    about = "One HTML file that opens offline and prints well."
    st.download_button(
        "Save the report",
        lambda: report_html(result, files, with_rows),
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
    for shell, command in commands_for("score", visit.file_names(), result.settings).items():
        if shell:
            show.quiet(shell)
        st.code(command, language=None, wrap_lines=True)
    for source in visit.workspace.dataset.sources:
        if source.is_named_here:
            save_for_the_command(source)


def save_for_the_command(source: Source) -> None:
    content = source.content
    assert isinstance(content, bytes)
    label = f"Save {for_markdown(source.name)}, which the command reads"
    st.download_button(label, lambda: content, source.name, on_click="ignore", icon=":material/download:")


def details(visit: Visit, result: Evaluation) -> None:
    board = result.scoreboard()
    labels = ["Chart and findings", "What the metrics mean"]
    labels += ["Sums of squares", "Adjusted R²"] if result.data.task == TaskName.REGRESSION else []
    labels += ["Training against held-out"] if result.data.training else []
    tab, container = choose.tabs(visit, "scoreboard", [*labels, "Report and command"])
    with container:
        if tab == "Chart and findings":
            chart, found = st.columns(2, gap="large")
            with chart:
                show.chart(board.chart())
            with found:
                st.subheader("Findings", anchor=False)
                findings.listed(visit, result)
        elif tab == "What the metrics mean":
            show.quiet(intervals.HELP)
            with st.grid(3, min_column_width=280):
                for key in board.shown():
                    explain(result.metrics[key])
        elif tab == "Sums of squares":
            caption = "SST = SSR + SSE only for least squares with an intercept, scored on its own training rows."
            show.figures(board.sums_of_squares(), "sums of squares", caption)
        elif tab == "Adjusted R²":
            predictor_counts(visit, result)
        elif tab == "Report and command":
            sharing(visit, result)
        else:
            show.chart(board.training_chart())


visit, result = opening.open_results("Scoreboard")
sentence, button = st.columns([5, 1], vertical_alignment="center")
with sentence:
    findings.verdict(result)
with button, st.container(horizontal_alignment="right"):
    report_button(visit, result)
show.headlines(result.scoreboard().headlines())
controls(visit, result)
show.figures(result.scoreboard().table(), "scoreboard", result.scoreboard().legend())
details(visit, result)
