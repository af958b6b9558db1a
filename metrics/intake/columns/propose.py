"""The steps that give every column a role, in order. An earlier step is never overruled by a later one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from metrics.base.errors import InputError
from metrics.intake.columns import (
    bounds,
    chosen,
    classes,
    context,
    cutoffs,
    layouts,
    models,
    observations,
    outputs,
    repeats,
    resamples,
    targets,
    times,
)
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.joined_time import with_named_time
from metrics.intake.columns.leftovers import name_the_rest
from metrics.intake.columns.multilabel.step import find_labels, find_labels_of_target
from metrics.intake.columns.task import find_task
from metrics.intake.columns.truth import find_truth
from metrics.intake.items import roles as items
from metrics.intake.receipt import Entry
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Table
from metrics.intake.targets import choice, wide
from metrics.settings import Settings

STEPS: tuple[Callable[[Draft], None], ...] = (
    # What the user said, and then what a join or a tool's layout shows.
    chosen.apply_choices,
    layouts.apply_presets,
    find_labels,
    wide.open_target,
    find_labels_of_target,
    # Names, checked against the values.
    find_truth,
    context.apply_chosen_context,
    resamples.find_sure_resamples,
    cutoffs.find_cutoff,
    context.find_context,
    targets.find_other_targets,
    bounds.find_bounds,
    find_task,
    times.find_time_of_series,
    cutoffs.find_horizon,
    context.ask_about_weights,
    outputs.find_class_scores,
    # Names and agreement with the truth together. This audits every column that is left.
    outputs.find_outputs,
    # Details of the roles that were given.
    models.group_into_models,
    bounds.attach_bounds,
    wide.line_up_models,
    classes.settle_classes,
    resamples.find_likely_resamples,
    observations.find_observations,
    repeats.audit_repeats,
    cutoffs.add_horizon,
    cutoffs.note_columns_of_horizons,
    choice.refuse_idle_choice,
)
STEPS_WITHOUT_TRUTH: tuple[Callable[[Draft], None], ...] = (
    chosen.apply_choices,
    items.settle_no_truth,
    layouts.apply_presets,
    context.apply_chosen_context,
    items.name_models,
    items.find_repeats,
    items.describe_items,
    context.find_context,
)
_FOR_TRUTH_AND_MODELS = {
    wide.open_target,
    find_labels_of_target,
    find_truth,
    targets.find_other_targets,
    bounds.find_bounds,
    find_task,
    times.find_time_of_series,
    outputs.find_class_scores,
    outputs.find_outputs,
    models.group_into_models,
    bounds.attach_bounds,
    classes.settle_classes,
}


@dataclass(frozen=True)
class Proposal:
    table: Table
    spec: ColumnSpec
    receipt: tuple[Entry, ...]
    question: InputError | None  # what stopped the steps; the spec then holds what was settled before it


def propose(table: Table, settings: Settings) -> Proposal:
    draft, question = Draft(table, settings), None
    try:
        table = with_named_time(table, settings)
        draft = Draft(chosen.rewritten_as_chosen(table, settings), _with_models_as_columns(table, settings))
        for step in STEPS_WITHOUT_TRUTH if table.lacks_truth else STEPS:
            if not (draft.has_truth_and_models and step in _FOR_TRUTH_AND_MODELS):
                step(draft)
    except InputError as error:
        question = error
    name_the_rest(draft)
    if question is None:
        chosen.record_rewritings(draft, table)
    table = replace(table, columns=(*table.columns, *draft.table.columns[len(table.columns) :]))
    if draft.rewritten:
        table = replace(table, columns=tuple(draft.rewritten.get(column.name, column) for column in table.columns))
    return Proposal(table, draft.spec(), tuple(draft.receipt), question)


def _with_models_as_columns(table: Table, settings: Settings) -> Settings:
    """A model may be chosen by the name that it would get anyway."""
    given = settings.models or ()
    if all(table.find(name) for _, wanted in given for name in wanted):
        return settings
    detected = propose(table, replace(settings, models=None)).spec.models()
    columns = {model: [use.column for use in uses] for model, uses in detected.items() if not table.find(model)}
    chosen = [(model, tuple(one for name in wanted for one in columns.get(name, [name]))) for model, wanted in given]
    return replace(settings, models=tuple(chosen))
