"""The steps that give every column a role, in order. An earlier step is never overruled by a later one."""

from collections.abc import Callable, Iterable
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
from metrics.intake.columns.multilabel.step import find_labels, find_labels_of_target, open_label
from metrics.intake.columns.task import find_task
from metrics.intake.columns.truth import find_truth
from metrics.intake.items import roles as items
from metrics.intake.items.direction import settle_direction
from metrics.intake.receipt import Entry
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Table
from metrics.intake.targets import choice, wide
from metrics.settings import Settings

Step = Callable[[Draft], None]

# What the user said, and then what a join or a tool's layout shows. These do not ask which target is open.
FIRST_STEPS: tuple[Step, ...] = (chosen.apply_choices, layouts.apply_presets, find_labels)
STEPS: tuple[Step, ...] = (
    open_label,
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
STEPS_WITHOUT_TRUTH: tuple[Step, ...] = (
    chosen.apply_choices,
    items.settle_no_truth,
    layouts.apply_presets,
    context.apply_chosen_context,
    items.name_models,
    settle_direction,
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


class Proposer:
    """Takes the first steps once, and the others for each target that is opened."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self._table, self._draft = table, Draft(table, settings)
        self._question: InputError | None
        try:
            self._table = table = with_named_time(table, settings)
            self._draft = Draft(chosen.rewritten_as_chosen(table, settings), _with_models_as_columns(table, settings))
        except InputError as error:
            self._question = error
        else:
            self._question = _take(STEPS_WITHOUT_TRUTH if table.lacks_truth else FIRST_STEPS, self._draft)

    @staticmethod
    def reads(settings: Settings) -> Settings:
        """What the first steps depend on. A chosen task or model is understood as that of the open target."""
        return settings if settings.task or settings.models else replace(settings, target=None)

    def open(self, target: str | None) -> Proposal:
        table, draft = self._table, self._draft.copy_for(target)
        question = self._question or _take(() if table.lacks_truth else STEPS, draft)
        name_the_rest(draft)
        if question is None:
            chosen.record_rewritings(draft, table)
        table = replace(table, columns=(*table.columns, *draft.table.columns[len(table.columns) :]))
        if draft.rewritten:
            table = replace(table, columns=tuple(draft.rewritten.get(column.name, column) for column in table.columns))
        return Proposal(table, draft.spec(), tuple(draft.receipt), question)


def propose(table: Table, settings: Settings) -> Proposal:
    return Proposer(table, settings).open(settings.target)


def _take(steps: Iterable[Step], draft: Draft) -> InputError | None:
    """Returns the question that stopped them, if any."""
    try:
        for step in steps:
            if not (draft.has_truth_and_models and step in _FOR_TRUTH_AND_MODELS):
                step(draft)
    except InputError as error:
        return error
    return None


def _with_models_as_columns(table: Table, settings: Settings) -> Settings:
    """A model may be chosen by the name that it would get anyway."""
    given = settings.models or ()
    if all(table.find(name) for _, wanted in given for name in wanted):
        return settings
    detected = propose(table, replace(settings, models=None)).spec.models()
    columns = {model: [use.column for use in uses] for model, uses in detected.items() if not table.find(model)}
    chosen = [(model, tuple(one for name in wanted for one in columns.get(name, [name]))) for model, wanted in given]
    return replace(settings, models=tuple(chosen))
