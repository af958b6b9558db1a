"""A result as a saved file."""

import io
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO
from uuid import uuid4

from metrics.base.errors import InputError
from metrics.evaluation import Evaluation
from metrics.intake.columns.propose import Proposal
from metrics.intake.reading.source import Source
from metrics.intake.receipt import Entry
from metrics.intake.table import Table
from metrics.roles import Role
from metrics.saving import archive, choices
from metrics.saving.contents import content_of, digest_of
from metrics.saving.document import FORMAT, Document, Note, Resolved, SavedColumn, SavedFile, SavedRemedy
from metrics.saving.records import figures_of, how_read, joining_of, lines_left_out
from metrics.settings import Settings


def saved_bytes(result: Evaluation, with_data: bool = True) -> bytes:
    stream = io.BytesIO()
    _write(stream, result, with_data)
    return stream.getvalue()


def save(result: Evaluation, path: str | os.PathLike[str], with_data: bool = True) -> None:
    """The path holds either what it held, or the whole new file."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"save takes a path, ending in {archive.SUFFIX}, and not a {type(path).__name__}.")
    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.parent / f".{uuid4().hex}.part"
    try:
        if target.is_file() and target.stat().st_size and target.suffix.lower() != archive.SUFFIX:
            raise InputError(f"{path} exists, and may hold data. Save under another name, ending in {archive.SUFFIX}.")
        if target.exists() and not target.is_file():
            raise InputError(f"{path} is not a file. Name one, ending in {archive.SUFFIX}.")
        with draft.open("xb") as stream:
            if target.exists():  # it may have been made private
                draft.chmod(target.stat().st_mode)
            _write(stream, result, with_data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another place.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _write(stream: IO[bytes], result: Evaluation, with_data: bool) -> None:
    contents = [content_of(source) for source in result.origin.dataset.sources] if with_data else []
    archive.write(stream, _document(result, with_data), contents)


def _document(result: Evaluation, with_data: bool) -> Document:
    dataset, targets, asked = result.origin.dataset, result.targets(), _lasting(result.asked())
    results = [result]
    if targets:
        whole = [targets.evaluate(replace(targets.asked, target=None))] if targets.have_a_whole else []
        results = [*whole, *(one for one in targets.outcomes().values() if isinstance(one, Evaluation))]
    files = zip(dataset.sources, dataset.paths(), dataset.files(asked), strict=True)
    resolved = [_resolved(one, asked, is_first=one is results[0]) for one in results]
    return Document(
        FORMAT,
        tuple(_file(place, source, path[0], table, with_data) for place, (source, path, table) in enumerate(files)),
        choices.written(_with_waiting(asked, result.origin.waiting)),
        result.origin.own_metrics,
        targets.names if targets else (),
        resolved=tuple(resolved if with_data else map(_without_data, resolved)),
    )


def _lasting(settings: Settings) -> Settings:
    return choices.only(settings, lambda name, item: (name, item) != ("accept", choices.ACCEPTED))


def _with_waiting(asked: Settings, waiting: Settings) -> Settings:
    """Saving from a page, which cannot have the own metrics, does not lose the choices that name them."""
    if asked.metric is None and waiting.metric is not None:
        asked = replace(asked, metric=waiting.metric, margin=waiting.margin)
    return asked.extended(show=waiting.show) if waiting.show else asked


def _file(place: int, source: Source, folder: str, table: Table, with_data: bool) -> SavedFile:
    name = source.name if isinstance(source.content, bytes) else f"{source.name}.parquet"
    stored_as = archive.member_name(place, name) if with_data else None
    how, left_out = how_read(table), lines_left_out(table)
    return SavedFile(
        source.name, digest_of(source), folder, stored_as, how.sheet, how.encoding, how.separator, left_out
    )


def _resolved(result: Evaluation, asked: Settings, is_first: bool) -> Resolved:
    dataset, settings = result.origin.dataset, result.settings
    proposal, table = dataset.proposal(settings), dataset.table(settings)
    spec, own = proposal.spec, replace(_lasting(settings), target=asked.target)
    return Resolved(
        spec.target,
        task=result.task.name,
        truth=spec.truth,
        classes=spec.classes,
        positive=spec.positive,
        is_lower_better=spec.is_lower_better,
        metric=result.metric.key,
        model_order=spec.model_order,
        observation=spec.observation,
        repeats_keep_order=spec.repeats_keep_order,
        choices=None if own == asked else choices.written(own),
        joining=joining_of(table, dataset.files(settings)),
        columns=tuple(one for one in _columns(proposal, table) if is_first or one.role != Role.OTHER_TARGET),
        task_reason=spec.task_reason,
        positive_reason=spec.positive_reason,
        notes=tuple(map(_note, proposal.receipt)),
        rows=len(result.data),
        figures=figures_of(result, result.metric),
    )


def _columns(proposal: Proposal, joined: Table) -> list[SavedColumn]:
    before = {(column.name, column.recipe) for column in joined.columns}
    made = {c.name: c.recipe for c in proposal.table.columns if (c.name, c.recipe) not in before}
    # The labels are listed once, as the targets.
    made |= {name: replace(one, parts=()) for name, one in made.items() if one and one.parts == proposal.spec.targets}
    return [
        SavedColumn(u.column, u.role, u.model, u.classes, u.scale, u.level, u.quantile, made.get(u.column), u.reason)
        for u in proposal.spec.uses
    ]


def _note(entry: Entry) -> Note:
    remedies = tuple(
        SavedRemedy(one.label, choices.written(Settings().changed(**one.options), one.options), one.subject)
        for one in entry.remedies
    )
    return Note(
        entry.note,
        entry.file,
        entry.serious,
        entry.is_routine,
        remedies,
        entry.parted_by,
        entry.serious_if_leading,
        entry.unscored_models,
    )


def _without_data(resolved: Resolved) -> Resolved:
    columns = tuple(replace(column, reason="") for column in resolved.columns)
    return replace(resolved, columns=columns, task_reason="", positive_reason="", notes=(), rows=None, figures={})
