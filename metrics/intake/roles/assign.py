"""All the roles of a table, each with its reason."""

from dataclasses import dataclass, replace

from metrics.errors import InputError
from metrics.intake import limits, names
from metrics.intake.receipt import Entry
from metrics.intake.roles import evidence
from metrics.intake.roles.candidates import Candidates
from metrics.intake.roles.class_names import ClassNames
from metrics.intake.roles.context import Context, find_context
from metrics.intake.roles.families import find_families
from metrics.intake.roles.models import ModelColumns, group_models, named_apart
from metrics.intake.roles.task import find_task
from metrics.intake.roles.truth import find_truth
from metrics.intake.table import Column, Table, unique_name
from metrics.settings import Settings, Task
from metrics.text import listing, quoted

CHOSEN = "You chose it."


@dataclass(frozen=True)
class Roles:
    truth: Column
    task: Task
    models: tuple[ModelColumns, ...]
    context: Context
    reasons: dict[str, str]  # by option
    receipt: tuple[Entry, ...]


def assign_roles(table: Table, settings: Settings) -> Roles:
    chosen = [(name, _columns(table, given)) for name, given in settings.models or ()]
    chosen_columns = [column for _, columns in chosen for column in columns]
    found = find_truth(table, settings.actual, chosen_columns)
    truth = found.column
    if evidence.numbers(truth) is None:
        truth.refuse_several_values()
    if truth in chosen_columns:
        raise truth.error("cannot be both the truth and a prediction. Choose another column.", "models")
    context = find_context(table, [truth, *chosen_columns], settings)
    candidates = Candidates.among(table, truth, context.columns)
    task, why_task = find_task(truth, chosen_columns or candidates.likeliest())
    task, why_task = (settings.task, CHOSEN) if settings.task else (task, why_task)

    guessed: list[Column] = []
    if settings.models is None:
        columns, guessed = candidates.chosen(task)
        models = named_apart(_detected_models(candidates, columns, task))
        guessed = [
            model.columns[0] for model in models if set(model.columns) <= set(guessed) and len(model.columns) == 1
        ]
    else:
        models = _chosen_models(chosen, truth, task)
    if not models:
        raise InputError(
            f"{table.place.file}: no column looks like a prediction of {quoted(truth.name)}. Which columns are?",
            option="models",
            choices=[column.name for column in table.columns if column is not truth],
        )
    limits.MODELS.check(len(models), table.place.file)

    notes = [f"{truth.name} was taken for the truth. {found.reason}"] if found.guessed else []
    by_values = f"Only the values suggest {listing([column.name for column in guessed])} as predictions."
    why_models = CHOSEN if settings.models else by_values if guessed else "Their names and values mark predictions."
    receipt = tuple(Entry(note, file=table.place.file) for note in notes + ([by_values] if guessed else []))
    reasons = {"actual": found.reason, "task": why_task, "models": why_models}
    return Roles(truth, task, tuple(models), context, reasons, receipt)


def _columns(table: Table, given: tuple[str, ...]) -> list[Column]:
    """In a joined or long table, a name may also be a model's, or the header that its columns share."""
    found = []
    for name in given:
        owned = [
            c for c in table.columns if c.owner and name in (c.owner, c.header) and not names.says_by_product(c.words)
        ]
        found += owned if owned and table.find(name) is None else [table.column(name, "models")]
    return found


def _detected_models(candidates: Candidates, columns: list[Column], task: Task) -> list[ModelColumns]:
    truth = candidates.truth
    if task != Task.REGRESSION:
        # Columns named after the classes need no other hint, but the 0/1 columns of a one-hot truth are no model.
        scores = [column for column in candidates.hints if column in columns or not evidence.is_whole(column)]
        families = find_families(scores, ClassNames.of(truth))
        is_hinted = set(columns).__contains__
        families = [
            f
            for f in families
            if not f.by_position or not columns or any(map(is_hinted, f.columns)) or f.stem == ("p",)
        ]
        members = {*columns, *(column for family in families for column in family.columns)}
        columns = [column for column in candidates.hints if column in members]
    models = group_models(columns, truth, task)
    if task == Task.MULTICLASS:  # a lone number beside real models is about something else
        return [m for m in models if m.prediction or (m.scores and len(m.scores.columns) > 1)] or models
    return models


def _chosen_models(chosen: list[tuple[str | None, list[Column]]], truth: Column, task: Task) -> list[ModelColumns]:
    loose = list(dict.fromkeys(column for name, columns in chosen if name is None for column in columns))
    models = named_apart(group_models(loose, truth, task))
    for name, columns in chosen:
        if name is not None:
            grouped = group_models(columns, truth, task, as_one=True)
            if len(grouped) != 1:
                raise InputError(
                    f"The columns of {quoted(name)} do not make one model. Give one column of predictions, one of "
                    "scores, one score column per class, or a label column with its scores.",
                    option="models",
                )
            models.append(replace(grouped[0], name=unique_name(name, [model.name for model in models])))
    return models
