"""What a result says about the saved analysis that it came from."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from metrics.base.text import counted, listing, quoted
from metrics.command_line import parted, written_options
from metrics.evaluation import Evaluation
from metrics.intake.joining.piling import FILE
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.intake.table import Table
from metrics.roles import ROLES, SCALES, SCORED, Role
from metrics.saving import choices
from metrics.saving.document import Resolved
from metrics.saving.fitting import Fit
from metrics.saving.pinned import Pinned
from metrics.saving.records import figures_of, fingerprint
from metrics.scoring.metric import Metric
from metrics.settings import OFF, PER_MODEL, Settings

_MOST_NAMED = 30
_UNSCORED = (Role.FEATURE, Role.ID, Role.DERIVED, Role.HIDDEN, Role.OTHER_TARGET)
_FOR_VIEWS = ("target", "accept", "show", "margin", "segments", "by", "reference_level")  # they change no figure
_ROUNDING = 1e-6


def warning(note: str) -> Entry:
    return doubt(note, accepting(choices.ACCEPTED, "Go on as it is"))


def in_words(settings: Settings) -> str:
    return listing([f"{name} {quoted(text)}" for name, text in written_options(settings)], _MOST_NAMED)


def is_lacking(files: Sequence[Table], given: str | None) -> bool:
    """Of an option that names columns of the files."""
    if given is None or given.lower() in (OFF, FILE) or any(file.find(given) for file in files):
        return False
    return not all(any(file.find(name) for file in files) for name in parted(given))


def saved_metric(result: Evaluation, resolved: Resolved | None) -> Metric | None:
    """The one that ranked the saved models, if it can rank these."""
    if resolved is None or resolved.task != result.task.name or not result.metrics.has(resolved.metric):
        return None
    metric = result.metrics.find(resolved.metric)
    return metric if metric is result.metric or (metric in result.available() and metric and metric.ranks) else None


def of_same_files(
    name: str, dataset: Pinned, result: Evaluation, resolved: Resolved, metric: Metric | None
) -> Iterator[Entry]:
    """Nothing, unless this release cannot give what was saved."""
    settings, saved = result.settings, dataset.chosen_for(resolved)
    if fingerprint(dataset.table(settings)) != resolved.joining.sha256:
        yield warning(f"The files in {name} are no longer read or joined as they were saved, so figures may differ.")
    if replace(settings, **{view: getattr(saved, view) for view in _FOR_VIEWS}) != saved or resolved.rows is None:
        return
    now = figures_of(result, metric) if metric else {}
    changed = [model for model, then in resolved.figures.items() if metric and not _are_close(then, now.get(model))]
    if resolved.rows != len(result.data):
        yield warning(
            f"{name} was saved with {counted(resolved.rows, 'row')} scored, but now has {len(result.data):,}."
        )
    elif metric and changed:
        then, value = (_figure(figures.get(changed[0])) for figures in (resolved.figures, now))
        yield warning(f"In {name}, the {metric.name} of {quoted(changed[0])} was saved as {then}, but is now {value}.")


def of_other_files(name: str, dataset: Pinned, result: Evaluation, asked: Settings) -> Iterator[Entry]:
    settings, spec = result.settings, result.data.spec
    applied = choices.only(dataset.saved, lambda option, item: choices.holds(asked, option, item))
    unapplied = choices.only(dataset.saved, lambda option, item: not choices.holds(asked, option, item))
    what = ["the columns' roles"] if dataset.resolved(settings) else []
    yield Entry(f"Applied from {name}: {'; '.join(filter(None, [*what, in_words(applied)])) or 'nothing'}.")
    if unapplied != Settings():
        note = f"Not applied from {name}: {in_words(unapplied)}."
        is_lost = any(getattr(unapplied, option) and not getattr(asked, option) for option in PER_MODEL)
        yield warning(note) if is_lost else Entry(note)  # its model may be here under another name

    corrections, fit = dataset.corrections(settings), dataset.fit(settings)
    if corrections.made != Settings():
        yield Entry(f"Kept as in {name}, although these files alone suggest otherwise: {in_words(corrections.made)}.")
    if corrections.refused != Settings():
        yield warning(f"These files cannot be read as in {name}, which has {in_words(corrections.refused)}.")

    roles, now = {one.name: one.role for one in reversed(fit.saved.columns)}, spec.by_column()
    if fit.missing:
        missing = listing([f"{quoted(one)} ({ROLES[roles[one]].label.lower()})" for one in fit.missing], _MOST_NAMED)
        note = f"Missing here, but saved in {name}: {missing}."
        lost_filter = asked.filter == fit.fitted(dataset.saved).filter != dataset.saved.filter
        note += " A filter on a missing column is not applied, so more rows are scored." if lost_filter else ""
        yield warning(note) if lost_filter or any(roles[one] not in _UNSCORED for one in fit.missing) else Entry(note)
    if unscored := _no_longer_scored(result, fit, asked):
        yield warning(f"Scored in {name}, but not here: {listing(list(map(quoted, unscored)), _MOST_NAMED)}.")
    if new := [now[one] for one in fit.new if one in now]:
        listed = listing([f"{quoted(use.column)} ({ROLES[use.role].label.lower()})" for use in new], _MOST_NAMED)
        yield Entry(f"New since {name}, and checked as usual: {listed}.")
    if lost := [target for target in dataset.document.targets if target not in spec.targets]:
        note = f"Targets or labels that are missing here, but saved in {name}: {listing(lost, _MOST_NAMED)}."
        note = note if spec.targets else f"These files have one target, but {name} has {listing(lost, _MOST_NAMED)}."
        yield Entry(note) if dataset.document.resolved[0].target is None else warning(note)  # a label may be rare
    for column in fit.saved.columns:
        if (use := now.get(column.name)) and use.role == column.role and use.scale != column.scale:
            yield Entry(
                f"{column.name} is read {_as(SCALES[use.scale])} here, but {_as(SCALES[column.scale])} in {name}."
            )


def _no_longer_scored(result: Evaluation, fit: Fit, asked: Settings) -> list[str]:
    """Unless the user has since said otherwise of them."""
    if result.data.spec.target != fit.saved.target or asked.models is not None:
        return []
    settled = {fit.table.find(name) for name, _ in asked.role_of or ()}
    columns = [fit.table.find(one.name) for one in fit.saved.columns if one.role in SCORED]
    now = result.data.spec.by_column()
    return [one.name for one in columns if one and one not in settled and now[one.name].role == Role.FEATURE]


def _as(scale: str) -> str:
    return f"as {scale.removeprefix('as ')}"


def _are_close(then: float | None, now: float | None) -> bool:
    return then == now if then is None or now is None else math.isclose(then, now, rel_tol=_ROUNDING, abs_tol=1e-12)


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.7g}"
