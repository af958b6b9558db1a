"""Reading the files that have arrived. Loaded data stays until its replacement has been read."""

import hashlib
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import Thread

import streamlit as st

from metrics import Evaluation, InputError
from metrics.base.errors import NoRoomError
from metrics.capacity import memory_budget, release_memory
from metrics.intake.reading.source import Source, named_apart
from metrics.present.blocks import Tone
from metrics.saving.opening import opened
from metrics.scoring.metric import Metric
from metrics.settings import Settings
from pages.shared import questions, session, show
from pages.shared.session import Visit
from pages.shared.store import STORE

_LONG_READ = 5_000_000  # bytes


def receive(
    sources: Sequence[Source],
    settings: Settings | None = None,
    given: Settings | None = None,
    extra_metrics: Sequence[Metric] | None = None,
) -> None:
    """`settings` take the place of those that the files bring, and what is `given` overrides those."""
    sources = named_apart(sources)
    digest = hashlib.sha256(repr([(source.name, source.digest()) for source in sources]).encode()).hexdigest()
    visit = session.current()
    if extra_metrics is None:
        extra_metrics = visit.workspace.extra_metrics if visit else ()
    try:
        with _any_failure_as_input_error(sources[0].name):
            workspace, brought = opened(sources, extra_metrics, given, visit.dataset.sources if visit else ())
    except InputError as error:
        session.refuse(str(error))
    else:
        is_loaded = visit and visit.digest == digest
        session.expect(
            visit.workspace if visit and is_loaded else workspace,
            digest,
            settings or brought,
        )


def read_what_arrived() -> None:
    """Before any page draws, so that leaving Upload in mid-read never shows the old file's numbers."""
    kept = " The data that was already loaded is unchanged." if session.current() else ""
    if arrived := session.arrived():
        try:
            _read(arrived)
        except InputError as error:
            if error.option is None:
                session.refuse(str(error))
            else:
                questions.ask(arrived, error, kept)
                st.button("Cancel", on_click=session.forget_arrival)
        else:
            arrived.begin()
    if refusal := session.refusal():
        with st.container(horizontal=True, vertical_alignment="center"):
            show.notice(refusal + kept, Tone.PROBLEM)
            st.button("Dismiss", type="tertiary", on_click=session.forget_arrival)


def _read(visit: Visit) -> None:
    dataset = visit.dataset
    size = dataset.room.file_bytes
    release_memory()  # whatever was just dropped makes way first
    with _progress(is_shown=size > _LONG_READ) as advance:
        advance(0.15, "Reading the table…")
        with _any_failure_as_input_error(dataset.name):
            dataset.room.reserve_with(partial(STORE.admit, visit.workspace, budget=memory_budget()))
            dataset.files(visit.settings)
        advance(0.6, "Finding the truth and the models…")
        with _any_failure_as_input_error(dataset.name):
            result = _evaluation_if_any(visit)
    if result and size > _LONG_READ:  # the scoreboard is worked out while the visitor looks at what was detected
        Thread(target=_prepare, args=(result,), daemon=True).start()


def _evaluation_if_any(visit: Visit) -> Evaluation | None:
    try:
        return visit.evaluation()
    except NoRoomError:
        raise
    except InputError:  # the page asks about it, beside the table
        return None


@contextmanager
def _progress(is_shown: bool) -> Iterator[Callable[[float, str], object]]:
    bar = st.empty()
    try:
        yield bar.progress if is_shown else lambda share, words: None
    finally:
        bar.empty()


@contextmanager
def _any_failure_as_input_error(name: str) -> Iterator[None]:
    """No Streamlit call may stand inside, since those end a run by raising."""
    try:
        yield
    except InputError:
        raise
    except BaseException as error:  # a panic in a compiled reader is no Exception
        logging.getLogger(__name__).exception("A file could not be read")
        raise InputError(
            f"{name} could not be read, through a fault in Predlens. The terminal has the details."
        ) from error


def _prepare(result: Evaluation) -> None:
    result.warnings()
    result.verdict()
    result.scoreboard().table()
    result.findings()
