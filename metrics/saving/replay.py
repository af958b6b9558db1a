"""A proposal from what was saved, with no step of detection."""

from dataclasses import replace

from metrics.base.errors import InputError, Remedy
from metrics.intake.columns.chosen import rewritten_as_chosen
from metrics.intake.columns.propose import Proposal
from metrics.intake.columns.remaking import remade
from metrics.intake.receipt import Entry
from metrics.intake.spec import ColumnSpec, Use
from metrics.intake.table import Table
from metrics.roles import Role
from metrics.saving import choices
from metrics.saving.document import Note, Resolved
from metrics.settings import Settings

AS_SAVED = "As in the saved analysis."


def replayed(table: Table, saved: Resolved, targets: tuple[str, ...], settings: Settings) -> Proposal:
    table = _with_made_columns(table, saved, targets, settings)
    spec = spec_of(saved, targets)
    _check(spec, table)
    return Proposal(table, replace(spec, uses=_of_every_column(spec, table)), tuple(map(_entry, saved.notes)), None)


def spec_of(saved: Resolved, targets: tuple[str, ...] = ()) -> ColumnSpec:
    return ColumnSpec(
        tuple(
            Use(one.name, one.role, one.reason or AS_SAVED, one.model, one.classes, one.level, one.scale, one.quantile)
            for one in saved.columns
        ),
        task=saved.task,
        truth=saved.truth,
        model_order=saved.model_order,
        classes=saved.classes,
        positive=saved.positive,
        is_lower_better=saved.is_lower_better,
        task_reason=saved.task_reason,
        positive_reason=saved.positive_reason,
        observation=saved.observation,
        repeats_keep_order=saved.repeats_keep_order,
        targets=targets,
        target=saved.target,
    )


def _with_made_columns(table: Table, saved: Resolved, targets: tuple[str, ...], settings: Settings) -> Table:
    """Each is made from the values as the user's scales give them, as it was at first."""
    recipes = {column.name: column.made for column in saved.columns if column.made}
    if not recipes:
        return table
    columns = {column.name: column for column in table.columns}
    values = rewritten_as_chosen(table, choices.only(settings, lambda name, item: _is_about(table, name, item)))
    for name, recipe in recipes.items():
        columns[name] = remade(name, replace(recipe, parts=recipe.parts or targets), values, saved.target)
        values = values if name in values.names else values.with_column(columns[name])
    return replace(table, columns=tuple(columns.values()))


def _is_about(table: Table, option: str, item: object) -> bool:
    return isinstance(item, tuple) and table.find(str(item[0])) is not None


def _of_every_column(spec: ColumnSpec, table: Table) -> tuple[Use, ...]:
    """In the table's order. Those that were not listed are another target's."""
    first = spec.by_column()
    others = {name: Use(name, Role.OTHER_TARGET, "It is about another target.") for name in table.names}
    again = [use for use in spec.uses if first[use.column] is not use]
    stacked = [use for use in first.values() if use.column not in others]
    return (*stacked, *(first.get(name, other) for name, other in others.items()), *again)


def _check(spec: ColumnSpec, table: Table) -> None:
    """Building trusts a spec, and this one may have been edited."""
    known = {*table.names, *table.model_columns}
    has_truth = bool(spec.having(Role.TRUTH)) != table.lacks_truth
    if not (has_truth and spec.models() and all(use.column in known for use in spec.uses)):
        raise InputError("The saved columns are not those of the table.")


def _entry(note: Note) -> Entry:
    remedies = tuple(
        Remedy(one.label, {name: getattr(choices.read(one.options), name) for name in one.options}, one.subject)
        for one in note.remedies
    )
    return Entry(
        note.text,
        file=note.file,
        serious=note.is_warning,
        is_routine=note.is_routine,
        remedies=remedies,
        parted_by=note.parted_by,
        serious_if_leading=note.warns_if_leading,
        unscored_models=note.unscored_models,
    )
