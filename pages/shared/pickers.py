"""Taking files from the browser.

A picker that leaves the page drops whatever it is still sending. So each hands its files to a carrier, a hidden picker
that every page has (`carrying.js`).
"""

from contextlib import suppress

import streamlit as st

from metrics import InputError
from metrics.base.escaping import for_markdown
from metrics.intake.chosen_rows import with_files
from metrics.intake.reading.source import Source
from metrics.saving.archive import is_saved
from pages.shared import internals, loading, session
from pages.shared.session import Visit

_FORMATS = (
    "CSV, TSV or TXT (gzipped too), Excel, Parquet, JSON or a saved analysis. "
    "Several files are joined by their id column."
)
_TAKEN = "files taken"
_PURPOSES = ("replace", "add")  # also in carrying.js


def picker(label: str, adds: bool = False) -> None:
    st.file_uploader(label, accept_multiple_files=True, key=_key("picker", _PURPOSES[adds]), help=_FORMATS)


def carriers() -> None:
    with st.container(key="carriers"):
        for purpose in _PURPOSES:
            st.file_uploader("Sending to Predlens", accept_multiple_files=True, key=_key("carrier", purpose))


def take_files() -> None:
    """Not in a callback, which is not called again if a click cuts its run short."""
    for purpose in _PURPOSES:
        chosen = [file for kind in ("carrier", "picker") for file in st.session_state.get(_key(kind, purpose)) or []]
        if files := [file for file in chosen if isinstance(file, internals.UploadedFile)]:
            sources = [Source(file.name, file.getvalue()) for file in files]
            if purpose == "add" and (visit := session.current()):
                _change_files(visit, [*visit.dataset.sources, *sources])
            else:
                loading.receive(sources)
            st.session_state[f"{_TAKEN} to {purpose}"] = _times_taken(purpose) + 1  # a new key empties the picker
            for file in files:
                internals.forget_upload(file)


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


def _key(kind: str, purpose: str) -> str:
    return f"{kind}-{purpose}-{_times_taken(purpose)}"


def _times_taken(purpose: str) -> int:
    return int(st.session_state.get(f"{_TAKEN} to {purpose}", 0))


def _take_cells() -> None:
    loading.receive([Source("pasted-cells.txt", st.session_state["pasted"].encode(), is_named_here=True)])


def _remove_file(visit: Visit, position: int) -> None:
    sources = visit.dataset.sources
    _change_files(visit, [source for source in sources if source is not sources[position]])


def _change_files(visit: Visit, sources: list[Source]) -> None:
    """The choices stay, unless a saved analysis brings its own."""
    settings = visit.settings
    with suppress(InputError):  # without a table, no row was chosen in it
        if settings.leave_out:
            settings = settings.changed(leave_out=with_files(visit.dataset.table(settings), settings.leave_out))
    loading.receive(sources, None if any(map(is_saved, sources)) else settings)
