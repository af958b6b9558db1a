"""All the roles of a table, each with its reason."""

from dataclasses import dataclass, replace

from metrics.errors import InputError
from metrics.intake import limits, names
from metrics.intake.receipt import Entry
from metrics.intake.roles import evidence
from metrics.intake.roles.candidates import Candidates
from metrics.intake.roles.context import Context, find_context
from metrics.intake.roles.models import Grouping, ModelColumns, named_apart
from metrics.intake.roles.selection import Selection, select
from metrics.intake.roles.task import find_task
from metrics.intake.roles.truth import CHOSEN, find_truth
from metrics.intake.table import Column, Table, unique_name
from metrics.settings import Settings, Task
from metrics.text import listing, quoted

_Choice = tuple[str | None, list[Column]]  # the user's name for a model, if any, and its columns


@dataclass(frozen=True)
class Roles:
    truth: Column
    task: Task
    models: tuple[ModelColumns, ...]
    context: Context
    reasons: dict[str, str]  # by option
    receipt: tuple[Entry, ...]


def assign_roles(table: Table, settings: Settings) -> Roles:
    chosen = _choices(table, settings)
    chosen_columns = [column for _, columns in chosen for column in columns]
    found = find_truth(table, settings.actual, chosen_columns)
    truth = found.column
    _check_truth(truth, chosen_columns)
    context = find_context(table, [truth, *chosen_columns], settings)

    candidates = None if chosen else Candidates.among(table, truth, context.columns)
    likeliest = candidates.likeliest() if candidates else chosen_columns
    task, why_task = (settings.task, CHOSEN) if settings.task else find_task(truth, likeliest)
    grouping = Grouping(table, truth, task)
    selection = select(candidates, task) if candidates else Selection(chosen_columns, [], [])
    models = _grouped(chosen, grouping) if chosen else _detected(selection, grouping, task)
    if not models:
        raise InputError(
            f"{table.place.file}: no column looks like a prediction of {quoted(truth.name)}. Which columns are?",
            option="models",
            choices=[column.name for column in table.columns if column is not truth],
        )
    limits.MODELS.check(len(models), table.place.file)

    doubts = _doubts(selection, models)
    why_models = CHOSEN if chosen else " ".join(doubts) or "Their names and values mark predictions."
    reasons = {"actual": found.reason, "task": why_task, "models": why_models, **context.reasons}
    notes = [f"{truth.name} was taken for the truth. {found.reason}"] if found.guessed else []
    receipt = tuple(Entry(note, file=table.place.file) for note in notes + doubts)
    return Roles(truth, task, tuple(models), context, reasons, receipt)


def _check_truth(truth: Column, predictions: list[Column]) -> None:
    if evidence.numbers(truth) is None:
        truth.refuse_several_values("actual")
    if truth in predictions:
        raise truth.error("cannot be both the truth and a prediction. Choose another column.", "models")


def _detected(selection: Selection, grouping: Grouping, task: Task) -> list[ModelColumns]:
    models = grouping.models(selection.columns)
    if task == Task.MULTICLASS:  # a lone number beside real models is about something else
        models = [model for model in models if model.prediction or len(model.columns) > 1] or models
    return named_apart(models)


def _doubts(selection: Selection, models: list[ModelColumns]) -> list[str]:
    alone = {model.columns[0] for model in models if len(model.columns) == 1}
    doubts = []
    if guessed := [column.name for column in selection.guessed if column in alone]:
        doubts.append(f"Only the values suggest {listing(guessed)} as predictions.")
    if passed_over := [column.name for column in selection.passed_over]:
        doubts.append(f"Not scored, since the values are unlike the truth's: {listing(passed_over)}.")
    return doubts


def _choices(table: Table, settings: Settings) -> list[_Choice]:
    """A name that is no column's may be a model's, or the header that the models of a join share."""
    given = settings.models or ()
    unknown = any(table.find(name) is None for _, wanted in given for name in wanted)
    detected = _detected_or_none(table, settings) if unknown else ()
    return [(name, [c for one in wanted for c in _columns_called(one, table, detected)]) for name, wanted in given]


def _detected_or_none(table: Table, settings: Settings) -> tuple[ModelColumns, ...]:
    try:
        return assign_roles(table, replace(settings, models=None)).models
    except InputError:
        return ()


def _columns_called(name: str, table: Table, detected: tuple[ModelColumns, ...]) -> list[Column]:
    if table.find(name) is None:
        owned = [column for column in table.columns if column.owner]
        for columns in (
            [column for model in detected if model.name == name for column in model.columns],
            [column for column in owned if column.header == name],
            [column for column in owned if column.owner == name and not names.says_by_product(column.words)],
        ):
            if columns:
                return columns
    return [table.column(name, "models")]


def _grouped(chosen: list[_Choice], grouping: Grouping) -> list[ModelColumns]:
    loose = list(dict.fromkeys(column for name, columns in chosen if name is None for column in columns))
    models = named_apart(grouping.models(loose))
    for name, columns in chosen:
        if name is None:
            continue
        grouped = grouping.models(list(dict.fromkeys(columns)), as_one=True)
        if len(grouped) != 1:
            raise InputError(
                f"The columns of {quoted(name)} do not make one model. Give one column of predictions, one of "
                "scores, one score column per class, or a label column with its scores.",
                option="models",
            )
        models.append(replace(grouped[0], name=unique_name(name, [model.name for model in models])))
    return models
