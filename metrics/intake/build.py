"""A table and its roles → `Predictions`."""

from dataclasses import dataclass, replace

from metrics.errors import InputError
from metrics.intake.class_models import ClassModelReader, find_positive
from metrics.intake.classes import Classes
from metrics.intake.predictions import Marker, Model, Predictions
from metrics.intake.receipt import Entry
from metrics.intake.roles.assign import Roles, assign_roles
from metrics.intake.table import Column, Table
from metrics.intake.usable import usable_rows
from metrics.parallel import side_by_side
from metrics.settings import Settings, Task
from metrics.text import listing


@dataclass(frozen=True)
class Reading:
    """How a table was understood."""

    roles: Roles
    predictions: Predictions


def read_predictions(table: Table, settings: Settings) -> Reading:
    roles = assign_roles(table, settings)
    numeric = _numeric_columns(roles)
    side_by_side(Column.numbers, numeric, len(table))
    if roles.task == Task.REGRESSION:
        actual = roles.truth.require_numbers("task")
        models = tuple(Model(model.name, model.columns[0].require_numbers("models")) for model in roles.models)
        everything = Predictions(Task.REGRESSION, roles.truth.name, actual, models)
    else:
        everything, roles = _classified(roles, settings)

    context = roles.context
    conversions = [entry for column in numeric for entry in column.conversions()]
    everything = replace(
        everything,
        weight=_weights(context.weight) if context.weight else None,
        group=Marker(context.group.name, context.group.entities()[0]) if context.group else None,
        time=_times(context.time) if context.time else None,
        table=table,
        receipt=(*table.receipt, *roles.receipt, *conversions, *_assumed_order(context.time), *everything.receipt),
    )
    return Reading(roles, usable_rows(everything, roles))


def _numeric_columns(roles: Roles) -> list[Column]:
    if roles.task == Task.REGRESSION:
        columns = [roles.truth, *(column for model in roles.models for column in model.columns)]
    else:
        columns = [column for model in roles.models if model.scores for column in model.scores.columns]
    return list(dict.fromkeys(columns + ([roles.context.weight] if roles.context.weight else [])))


def _classified(roles: Roles, settings: Settings) -> tuple[Predictions, Roles]:
    classes = Classes(roles, settings)
    task = Task.BINARY if len(classes.names) == 2 else Task.MULTICLASS
    if settings.task == Task.BINARY and task != Task.BINARY:
        raise InputError(
            f"{roles.truth.place.file}: a binary task needs two classes, but there are {len(classes.names)} "
            f"({listing(classes.names)}). Correct the labels, or choose another task.",
            option="task",
            choices=[Task.MULTICLASS, Task.REGRESSION],
        )
    positive, score_class, reasons = 0, None, roles.reasons
    if task == Task.BINARY:
        positive, reason = find_positive(classes, roles.models, settings.positive)
        score_class = None if settings.score_class is None else classes.code(settings.score_class, "score_class")
        reasons = {**reasons, "positive": reason}
    reader = ClassModelReader(classes, positive, score_class)
    actual = classes.codes(roles.truth)
    models = tuple(map(reader.read, roles.models))
    if settings.task == Task.MULTICLASS and task == Task.BINARY:
        reader.receipt.append(Entry("There are only two classes, so the task is binary."))
    receipt = (*classes.receipt, *reader.receipt)
    predictions = Predictions(task, roles.truth.name, actual, models, classes.names, positive, receipt=receipt)
    return predictions, replace(roles, task=task, reasons=reasons)


def _weights(column: Column) -> Marker:
    weights = column.require_numbers("weight")
    if (weights < 0).any():
        cell = column.describe_cell(int((weights < 0).argmax()))
        raise column.error(f"has a negative weight ({cell}). Weights must be zero or more.", "weight")
    if not (weights > 0).any():
        raise column.error("has no weight above zero. Choose another column.", "weight")
    return Marker(column.name, weights)


def _times(column: Column) -> Marker:
    is_counted = not column.is_dated() and column.numbers() is not None
    return Marker(column.name, column.require_numbers("time") if is_counted else column.require_dates())


def _assumed_order(column: Column | None) -> list[Entry]:
    dates = column.dates() if column else None
    if column is None or dates is None or dates.assumed is None:
        return []
    return [Entry(f"The dates in {column.name} were read {dates.assumed}; the other reading gives the same order.")]
