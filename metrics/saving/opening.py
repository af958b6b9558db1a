"""The files that somebody gave, any of which may be a saved analysis."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from metrics.base.errors import InputError
from metrics.base.text import listing, named
from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source
from metrics.intake.receipt import ABOUT_ROWS, Entry
from metrics.saving import account, archive, choices
from metrics.saving.contents import digest_of
from metrics.saving.document import Document
from metrics.saving.pinned import Pinned
from metrics.saving.renaming import Renaming, successors
from metrics.saving.reopened import Reopened
from metrics.scoring.metric import Metric
from metrics.settings import OPTIONS, PER_MODEL, Settings, Stage
from metrics.workspace import Workspace


def opened(
    sources: Sequence[Source],
    extra_metrics: Sequence[Metric] = (),
    given: Settings | None = None,
    loaded: Sequence[Source] = (),
) -> tuple[Workspace, Settings]:
    """A saved analysis applies to the other sources, or else to its own data, or else to those already `loaded`.

    `given` overrides its choices. No file's table is read yet.
    """
    saved = [source for source in sources if archive.is_saved(source)]
    data = [source for source in sources if source not in saved]
    if not saved:
        return Workspace(Dataset(data), extra_metrics), given or Settings()
    if len(saved) > 1:
        raise InputError(f"{listing([one.name for one in saved])} are each a saved analysis. Give one at a time.")
    name, document = saved[0].name, archive.document_in(saved[0])
    data = data or (archive.files_in(saved[0], document) if document.has_data else list(loaded))
    if not data:
        files = listing([file.name for file in document.files], 3)
        raise InputError(f"{name} holds choices but no data. Give it together with the data, such as {files}.")

    in_order = _in_saved_order(data, document)
    document, receipt = (document, []) if in_order else _for_other_files(document, name, data)
    document, waiting, absent = _without_absent_metrics(document, name, extra_metrics)
    dataset = Pinned(in_order or data, document, is_same=bool(in_order))
    workspace = Reopened(dataset, extra_metrics, name, waiting, [*receipt, *absent])
    return workspace, _overridden(dataset.saved, given or Settings())


def require_own_metrics(workspace: Workspace) -> None:
    if isinstance(workspace, Reopened) and workspace.absent_metrics:
        raise InputError(
            f"{workspace.name} was saved with your own {_metrics(workspace.absent_metrics)}, by name only. "
            "Pass the same again as extra_metrics, or extra_metrics=[] to do without."
        )


def _in_saved_order(data: list[Source], document: Document) -> list[Source]:
    """Empty unless these are the saved files, under their names."""
    paths = Dataset(data).paths()
    found = {(one.name, folder, digest_of(one)): one for one, (folder, _) in zip(data, paths, strict=True)}
    saved = [(file.name, file.folder, file.sha256) for file in document.files]
    if sorted(saved) == sorted((one.name, one.folder, digest_of(one)) for one in data):  # as they come out of the zip
        found = {(one.name, one.folder, digest_of(one)): one for one in data}
    return [found[key] for key in saved] if len(data) == len(saved) and found.keys() == set(saved) else []


def _for_other_files(document: Document, name: str, data: list[Source]) -> tuple[Document, list[Entry]]:
    """With the names that follow from these files' names, and only those choices of rows that are for their bytes."""
    digests = list(map(digest_of, data))
    now = {file.name: data[digests.index(file.sha256)].name for file in document.files if file.sha256 in digests}
    are_all_same = sorted(digests) == sorted(file.sha256 for file in document.files)

    def for_these(option: str, item: Any) -> Any:
        if option == "leave_out" and ":" in item:
            file, _, line = item.rpartition(":")
            return f"{now[file]}:{line}" if file in now else None
        is_about_rows = option in ("keep", "leave_out") or (option == "accept" and item in ABOUT_ROWS)
        return item if are_all_same or not is_about_rows else None

    saved = choices.read(document.choices)
    void = choices.only(saved, lambda option, item: for_these(option, item) is None)
    note = f"Not applied from {name}, since they are about the rows of other files: {account.in_words(void)}."
    renamed = successors(document, [one.name for one in data], digests)
    document = Renaming(choices.in_document(document, for_these), renamed).document()
    models = {one.model for resolved in document.resolved for one in resolved.columns}
    taken = [f"{new} for {old}" for old, new in renamed.items() if new in models]
    receipt = [Entry(note)] if void != Settings() else []
    return document, receipt + (
        [Entry(f"Models of {name} were matched by their files: {listing(taken, 12)}.")] if taken else []
    )


def _without_absent_metrics(
    document: Document, name: str, given: Sequence[Metric]
) -> tuple[Document, Settings, list[Entry]]:
    """Also the choices that wait for them, and what is said about that."""
    keys = {metric.key.casefold() for metric in given}
    if not (absent := {key.casefold(): key for key in document.own_metrics if key.casefold() not in keys}):
        return document, Settings(), []
    saved = choices.read(document.choices)
    ranks = (saved.metric or "").casefold() in absent

    def waits(option: str, item: Any) -> bool:
        return (option in ("metric", "show") and item.casefold() in absent) or (option == "margin" and ranks)

    note = (
        f"{name} was saved with your own {_metrics(list(absent.values()))}, whose code only Python can supply. "
        f"The rest is as it was saved{', but the models are ranked by the usual metric' if ranks else ''}."
    )
    rest = choices.in_document(document, lambda option, item: None if waits(option, item) else item)
    return rest, choices.only(saved, waits), [account.warning(note)]


def _metrics(keys: Sequence[str]) -> str:
    return f"{'metric' if len(keys) == 1 else 'metrics'} {named(keys, 12)}"


def _overridden(saved: Settings, given: Settings) -> Settings:
    """A new metric, goal or positive class voids what hung on the old one. Another sheet or truth keeps the rest."""
    options = {name: value for name, value in choices.given_in(given) if value != getattr(saved, name)}
    voiding = {name: value for name, value in options.items() if OPTIONS[name].stage > Stage.JOIN and name != "task"}
    kept = saved.picked(**{name: value for name, value in voiding.items() if name not in PER_MODEL})
    by_name: dict[str, Any] = {
        name: tuple((choices.by_name(kept if name in PER_MODEL else saved, name) | pairs).items())
        for name in options
        if (pairs := choices.by_name(given, name))
    }
    return replace(kept, **dict(choices.given_in(given)) | by_name)
