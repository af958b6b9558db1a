"""Taking files from the browser. Loaded data stays until its replacement has been read."""

import hashlib
import weakref
from contextlib import suppress
from functools import partial
from threading import Thread

import streamlit as st

from metrics import Evaluation, InputError
from metrics.base.escaping import for_markdown
from metrics.capacity import Capacity, release_memory
from metrics.intake.chosen_rows import with_files
from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source, named_apart
from metrics.present.blocks import Tone
from metrics.samples import SAMPLES
from metrics.settings import Settings
from metrics.workspace import Workspace
from pages.shared import internals, questions, session, show
from pages.shared.session import Visit

_LONG_READ = 5_000_000  # bytes
_FORMATS = "CSV, TSV or TXT (gzipped too), Excel, Parquet or JSON. Several files are joined by their id column."


def file_picker(label: str, adds: bool = False) -> None:
    key = f"files {adds} {st.session_state.get('uploads', 0)}"
    st.file_uploader(label, accept_multiple_files=True, key=key, help=_FORMATS, on_change=_take_files, args=(key, adds))


def file_removers(visit: Visit) -> None:
    sources = visit.dataset.sources
    if len(sources) > 1:
        with st.popover("Remove a file", type="tertiary"):
            for position, source in enumerate(sources):
                label = for_markdown(source.name)
                st.button(
                    label, key=f"remove {position}", type="tertiary", on_click=_remove_file, args=(visit, position)
                )


def paste_box() -> None:
    with st.form("paste", clear_on_submit=True, border=False):
        st.text_area("Cells copied from a spreadsheet, with their header row", key="pasted", height=160)
        st.form_submit_button("Use these cells", on_click=_take_cells)


def read_what_arrived() -> None:
    """Before any page draws, so that leaving Upload in mid-read never shows the old file's numbers."""
    if (arrived := session.arrived()) is None:
        return
    try:
        _read(arrived)
    except InputError as error:
        kept = " The data that was already loaded is unchanged." if session.current() else ""
        questions.ask(arrived, error, kept)
        if error.option is None:
            session.expect(None)
        else:
            st.button("Cancel", on_click=session.expect, args=(None,))
        return
    session.begin(arrived)


@st.cache_resource(show_spinner=False)
def _capacity() -> Capacity:
    return Capacity()


def _read(visit: Visit) -> None:
    dataset, earlier = visit.dataset, session.current()
    size = dataset.room.file_bytes
    admit = partial(_capacity().admit, visit.workspace, name=dataset.name)
    release_memory()  # whatever was just cleared makes way first
    replaced = weakref.ref(earlier.workspace) if earlier else lambda: None  # later stages reserve too, and outlive it
    dataset.room.reserve_with(lambda charge: admit(charge, replacing=replaced()))
    bar = st.empty()
    try:
        if size > _LONG_READ:
            bar.progress(0.15, "Reading the table…")
        dataset.files(visit.settings)
        if size > _LONG_READ:
            bar.progress(0.6, "Finding the truth and the models…")
            with suppress(InputError):  # the page asks about it, beside the table
                # The scoreboard is worked out while the visitor looks at what was detected.
                Thread(target=_prepare, args=(visit.evaluation(),), daemon=True).start()
    finally:
        bar.empty()


def _prepare(result: Evaluation) -> None:
    result.warnings()
    result.verdict()
    result.scoreboard().table()
    result.findings()


def _take_cells() -> None:
    _receive([Source("pasted-cells.txt", st.session_state["pasted"].encode(), is_named_here=True)])


def _take_files(key: str, adds: bool) -> None:
    # After a quick click the browser sends the picker's state again, naming files that were already taken.
    files = [file for file in st.session_state.get(key) or [] if isinstance(file, internals.UploadedFile)]
    visit = session.current()
    sources = [Source(file.name, file.getvalue()) for file in files]
    if sources and adds and visit and visit.digest not in SAMPLES:
        _change_files(visit, [*visit.dataset.sources, *sources])
    elif sources:
        _receive(sources)
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1  # a new key empties the picker
    for file in files:
        internals.forget_upload(file)


def _remove_file(visit: Visit, position: int) -> None:
    sources = visit.dataset.sources
    _change_files(visit, [source for source in sources if source is not sources[position]])


def _change_files(visit: Visit, sources: list[Source]) -> None:
    """The choices stay."""
    settings = visit.settings
    with suppress(InputError):  # without a table, no row was chosen in it
        if settings.leave_out:
            settings = settings.changed(leave_out=with_files(visit.dataset.table(settings), settings.leave_out))
    _receive(sources, settings)


def _receive(sources: list[Source], settings: Settings | None = None) -> None:
    sources = named_apart(sources)
    digest = hashlib.sha256(repr([(source.name, source.digest()) for source in sources]).encode()).hexdigest()
    visit = session.current()
    try:
        workspace = visit.workspace if visit and visit.digest == digest else Workspace(Dataset(sources))
    except InputError as error:
        show.notice(str(error), Tone.PROBLEM)
    else:
        session.expect(Visit.to(workspace, digest, settings))
