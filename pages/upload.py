"""Load a file, and see how it was understood."""

from collections.abc import Sequence

import streamlit as st

from metrics import Evaluation, InputError
from metrics.analyses.across_targets import separate_targets
from metrics.analyses.column_table import ColumnTable
from metrics.base.text import counted
from metrics.intake.columns.propose import Proposal
from metrics.intake.receipt import Entry, itemised
from metrics.intake.table import Table
from metrics.samples import SAMPLES
from metrics.settings import OPTIONS, Settings
from metrics.tasks.registry import TASKS
from pages.shared import choose, editors, keeping, pickers, questions, roles, routes, session, show, targets
from pages.shared.sample_cards import sample_cards
from pages.shared.saving import save_control
from pages.shared.session import Visit

PREVIEW_ROWS = 100


def welcome() -> None:
    show.title("Predlens")
    show.lead(
        "Drop in a file of predictions. "
        "See how good each model is, whether the differences are real, and where it fails."
    )
    keeping.say_if_gone()
    keeping.offer_earlier_work()
    with st.container(key="drop"):
        pickers.picker("A file with the true values, and a column of predictions for each model")
    show.quiet(keeping.rule())
    other_sources()


def other_sources() -> None:
    samples, paste, templates = st.tabs(["Open a sample", "Paste cells", "Get a template"])
    with samples:
        sample_cards()
    with paste:
        pickers.paste_box()
    with templates, st.container(horizontal=True):
        for task in TASKS:
            label = OPTIONS["task"].choices[task.name]
            st.download_button(
                label,
                task.template,
                f"{task.name}-template.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
            )


def loaded(visit: Visit) -> None:
    dataset, settings = visit.dataset, visit.applied()
    files: list[Table] = []
    proposal = result = problem = None
    try:
        files = dataset.files(settings)
        proposal = dataset.proposal(settings)
        result = visit.evaluation()
        proposal = dataset.proposal(result.settings)  # as the open target takes the options
    except InputError as error:
        problem = error

    show.title("Upload", [dataset.name, *(result.subject() if result else [])])
    warnings = st.container()
    main, side = st.columns([5, 2], gap="large")
    with main:
        if problem is not None:
            questions.ask(visit, problem, settled_elsewhere=("actual", "task") if proposal else ())
        elif result is not None:
            ready = f"{dataset.name} {'is' if len(files) == 1 else 'are'} ready"
            several = f", for {len(found)} targets" if (found := separate_targets(result)) else ""
            show.lead(f"{ready}: {counted(len(result.names), 'model')} on {counted(len(result.data), 'row')}{several}.")
        targets.picker(visit, result)
        actions(visit, result, has_table=bool(files))
        if proposal is not None:
            roles.main_pickers(visit, proposal.table, proposal.spec)
    with side:
        pickers.picker("Replace")
        pickers.file_removers(visit)
        if visit.digest in SAMPLES:
            st.caption(SAMPLES[visit.digest].credit)

    details(visit, files, proposal, result)
    if result is not None:
        with warnings:  # last, since it has to look at every row
            questions.warn(visit, result)


def details(visit: Visit, files: list[Table], proposal: Proposal | None, result: Evaluation | None) -> None:
    receipt = result.entries() if result else proposal.table.receipt if proposal else ()
    labels = {"columns": "Columns"} if proposal else {}
    labels |= {"rows": "Rows", "receipt": f"Receipt ({len(receipt)})", "reading": "Reading", "other": "Other data"}
    tab, container = choose.tabs(visit, "upload", labels)
    with container:
        if tab == "columns" and proposal is not None:
            editors.columns(visit, ColumnTable(proposal.table, proposal.spec))
            if result is not None:
                show.quiet(f"Intervals and tests treat the data as {result.design.unit}.")
        elif tab == "rows":
            if proposal is not None:
                editors.rows(visit, receipt)
            for position, shown in enumerate([proposal.table] if proposal else files):
                caption = (
                    f"{shown.place.file}: {counted(len(shown), 'row')} and {counted(len(shown.columns), 'column')}."
                )
                head = shown.head(PREVIEW_ROWS)
                show.frame(head, f"preview {position + 1}", whole=shown.head, caption=caption, in_full=shown.names)
        elif tab == "receipt":
            show_receipt(receipt)
        elif tab == "reading":
            roles.reading_pickers(visit, files)
        else:
            if visit.digest not in SAMPLES:
                pickers.picker("Add a file to those loaded, such as the truth or another model", adds=True)
            other_sources()


def show_receipt(receipt: Sequence[Entry]) -> None:
    for entry in receipt:
        show.text(entry.note)
    if receipt:
        caption = f"Up to {PREVIEW_ROWS} lines of each kind are shown; the download has them all."
        show.frame(itemised(receipt, PREVIEW_ROWS), "receipt", whole=lambda: itemised(receipt), caption=caption)
    else:
        show.quiet("No row was left out, and no value converted or guessed. The Columns tab accounts for every column.")


def actions(visit: Visit, result: Evaluation | None, has_table: bool) -> None:
    with st.container(horizontal=True):
        if result and st.button("See the scoreboard", type="primary", icon=":material/arrow_forward:"):
            st.switch_page(routes.script("scoreboard"))
        if result:
            save_control(visit, result)
        elif has_table and st.button("Describe its columns instead"):
            st.switch_page(routes.script("distribution"))
        if visit.can_undo:
            st.button("Undo", on_click=visit.undo, icon=":material/undo:")
        if visit.settings != Settings():
            st.button("Reset my choices", on_click=visit.adopt, args=(Settings(),))
        st.button("Clear", on_click=session.clear)


if current := session.current():
    loaded(current)
else:
    welcome()
