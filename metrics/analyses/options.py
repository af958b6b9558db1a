"""The options that apply once the rows are read, checked against the task and its models."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any

from metrics.base.errors import InputError
from metrics.base.text import exact, from_points, listing, quoted
from metrics.scoring.catalogue import Catalogue
from metrics.scoring.metric import Metric
from metrics.settings import OPTIONS, PER_MODEL, Settings, Stage
from metrics.task_names import TaskName

if TYPE_CHECKING:
    from metrics.task import Task


def check(settings: Settings, task: TaskName, models: Sequence[str]) -> None:
    for name, option in OPTIONS.items():
        given = getattr(settings, name)
        if given is not None and option.only_for not in (None, task):
            raise InputError(f"The option {name} is for a {option.only_for} task, and this one is {task}.", option=name)
        for model in dict(given) if name in PER_MODEL and isinstance(given, tuple) else ():
            if model not in models:
                raise InputError(
                    f"The {name} names {quoted(model)}, but the models are {listing(models)}.", option=name
                )


def rescored(settings: Settings, chosen: Mapping[str, Any]) -> Settings:
    changed = settings.changed(**chosen)
    if earlier := [name for name in chosen if OPTIONS[name].stage != Stage.SCORE]:
        raise TypeError(f"{listing(earlier)} would change the rows. Call evaluate again.")
    return changed


def check_own(task: Task, own: Sequence[Metric]) -> None:
    """A name must mean one metric."""
    for position, metric in enumerate(own):
        if metric.key.casefold() in (earlier.key.casefold() for earlier in own[:position]):
            raise InputError(f"Two of your metrics are named {quoted(metric.key)}. Give each its own name.")
        taken = task.metrics.find(metric.key) if task.metrics.has(metric.key) else None
        if taken and not (taken.gives_way and taken.key == metric.key.casefold()):
            raise InputError(f"{quoted(metric.key)} already names the built-in {taken.name}. Give yours another name.")


def metrics_for(task: Task, settings: Settings, extra: Sequence[Metric]) -> Catalogue:
    """The task's, the user's own, and any with a parameter that the options name."""
    metrics = task.metrics.extended(extra) if extra else task.metrics
    asked = [("metric", settings.metric), *(("show", name) for name in settings.show or ())]
    found = [_found(task.name, metrics, name, option) for option, name in asked if name is not None]
    made = [metric for metric in found if metric.key not in metrics]
    return metrics.extended(made) if made else metrics


def ranking_metric(task: TaskName, metrics: Catalogue, settings: Settings) -> Metric | None:
    """The one that the user chose."""
    if settings.metric is None:
        return None
    metric = _found(task, metrics, settings.metric, "metric")
    if not metric.ranks:
        choices = [key for key, other in metrics.items() if other.ranks]
        raise InputError(f"{metric.name} {metric.direction.value}. Choose another.", option="metric", choices=choices)
    return metric


def margin_for(metric: Metric, settings: Settings) -> float | None:
    """On a scale that ends at 1, a margin of 1 or more would make all models equivalent, so it is read as points."""
    given, is_share = settings.margin, metric.is_percent or metric.range[1] == 1
    return from_points(given) if given is not None and given >= 1 and is_share else given


def notes_on(settings: Settings, margin: float | None, in_effect: Set[str]) -> list[str]:
    notes = []
    if settings.margin is not None and margin is not None and settings.margin != margin:
        notes.append(f"The margin of {exact(settings.margin)} is read as points, which is {exact(margin)}.")
    given = [name for name, option in OPTIONS.items() if option.is_conditional and getattr(settings, name) is not None]
    if idle := [name for name in given if name not in in_effect]:
        notes.append(f"These options have no effect here: {listing(idle)}.")
    return notes


def _found(task: TaskName, metrics: Catalogue, name: str, option: str) -> Metric:
    try:
        metric = metrics.find(name)
    except ValueError as error:
        raise InputError(f"{quoted(name)} cannot be worked out. {error}", option=option) from None
    if metric is None:
        keys = [key for key, other in metrics.with_every_kind().items() if other.ranks or option != "metric"]
        raise InputError(f"{quoted(name)} is not a {task} metric. Choose another.", option=option, choices=keys)
    return metric
