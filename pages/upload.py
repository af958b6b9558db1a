"""Load a file, and see how it was understood."""

import streamlit as st

from metrics import Evaluation, InputError
from metrics.intake.receipt import itemised
from metrics.intake.roles.assign import Roles
from metrics.intake.table import Table
from metrics.samples import SAMPLES, TEMPLATES
from metrics.settings import OPTIONS, Settings
from metrics.text import counted
from pages.shared import choose, loading, opening, questions, roles, routes, session, show
from pages.shared.model_editor import model_editor
from pages.shared.session import Visit

PREVIEW_ROWS = 100


def welcome() -> None:
    show.title("Predlens")
    show.lead(
        "Drop in a file of predictions. "
        "See how good each model is, whether the differences are real, and where it fails."
    )
    loading.file_picker("A file with the true values, and a column of predictions for each model")
    show.quiet("It stays in this server's memory, is never written to disk, and is forgotten when you reload the page.")
    other_sources()


def other_sources() -> None:
    samples, paste, templates = st.tabs(["Open a sample", "Paste cells", "Get a template"])
    with samples:
        opening.sample_cards()
    with paste:
        loading.paste_box()
    with templates, st.container(horizontal=True):
        for task, text in TEMPLATES.items():
            label = OPTIONS["task"].choices[task]
            st.download_button(
                label, text, f"{task}-template.csv", "text/csv", on_click="ignore", icon=":material/download:"
            )


def loaded(visit: Visit) -> None:
    dataset = visit.workspace.dataset
    files: list[Table] = []
    table = understood = result = problem = None
    try:
        files = dataset.files(visit.settings)
        table = dataset.table(visit.settings)
        understood = dataset.reading(visit.settings).roles
        result = visit.evaluation()
    except InputError as error:
        problem = error

    show.title("Upload", [dataset.name, *(result.subject() if result else [])])
    main, side = st.columns([5, 2], gap="large")
    with main:
        if problem is not None:
            questions.ask(visit, problem, settled_elsewhere=("actual", "task", "models") if table else ())
        elif result is not None:
            show.lead(
                f"{dataset.name} is ready: {counted(len(result.names), 'model')} on {counted(len(result.data), 'row')}."
            )
        warnings = st.container()
        actions(visit, is_ready=result is not None, has_table=bool(files))
        if table is not None:
            roles.main_pickers(visit, table, understood, result)
    with side:
        loading.file_picker("Replace")
        if visit.digest in SAMPLES:
            show.quiet(SAMPLES[visit.digest].credit)

    details(visit, files, table, understood, result)
    if result is not None:
        with warnings:  # last, since it has to look at every row
            opening.warn(result)


def details(
    visit: Visit, files: list[Table], table: Table | None, understood: Roles | None, result: Evaluation | None
) -> None:
    receipt = result.data.receipt if result else table.receipt if table else ()
    notes = f"Receipt ({len(receipt)})"
    labels = ["Preview", notes, "Rename or hide models", "Weights, groups and time", "Reading", "Other data"]
    tab, container = choose.tabs(visit, "upload", labels)
    with container:
        if tab == "Preview":
            for position, shown in enumerate([table] if table else files):
                caption = (
                    f"{shown.place.file}: {counted(len(shown), 'row')} and {counted(len(shown.columns), 'column')}."
                )
                show.frame(shown.head(PREVIEW_ROWS), f"preview {position + 1}", whole=shown.head, caption=caption)
        elif tab == notes:
            for entry in receipt:
                show.text(entry.note)
            if receipt:
                caption = f"Up to {PREVIEW_ROWS} lines of each kind are shown; the download has them all."
                show.frame(itemised(receipt, PREVIEW_ROWS), "receipt", whole=lambda: itemised(receipt), caption=caption)
            else:
                show.quiet("Nothing was left out, converted or guessed.")
        elif tab == "Reading":
            roles.reading_pickers(visit, files)
        elif tab == "Other data":
            if visit.digest not in SAMPLES:
                loading.file_picker("Add a file to those loaded, such as the truth or another model", adds=True)
            other_sources()
        elif tab == "Weights, groups and time" and table is not None:
            roles.context_pickers(visit, table, understood, result)
        elif understood is not None:
            model_editor(visit, understood)
        else:
            show.quiet("Settle the question above first.")


def actions(visit: Visit, is_ready: bool, has_table: bool) -> None:
    with st.container(horizontal=True):
        if is_ready and st.button("See the scoreboard", type="primary", icon=":material/arrow_forward:"):
            st.switch_page(routes.script("scoreboard"))
        if not is_ready and has_table and st.button("Describe its columns instead"):
            st.switch_page(routes.script("distribution"))
        if visit.settings != Settings():
            st.button("Undo my choices", on_click=setattr, args=(visit, "settings", Settings()))
        st.button("Clear", on_click=session.clear)


if current := session.current():
    loaded(current)
else:
    welcome()
