"""The Python calls."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from metrics.analyses.distribution.description import Description
from metrics.base.errors import InputError
from metrics.evaluation import Evaluation
from metrics.intake.given.arguments import from_arguments, source_of
from metrics.intake.reading.source import Source
from metrics.saving.archive import document_in, required_saved
from metrics.saving.opening import opened, require_own_metrics
from metrics.scoring.metric import Metric
from metrics.scoring.row_metric import RowMean
from metrics.settings import Settings

_OF_CLASSES = ("positive", "score_class")  # they say which class an array of scores is for


def evaluate(
    source: Any,
    predictions: Any = None,
    models: Any = None,
    *,
    features: Any = None,
    extra_metrics: Metric | Iterable[Metric] | None = None,
    settings: str | os.PathLike[str] | Source | None = None,
    **options: Any,
) -> Evaluation:
    """Score predictions.

        evaluate(y, p)                                        arrays, lists or Series
        evaluate(y, {"forest": p, "net": proba}, features=X)  several models, and columns to search for weak segments
        evaluate("predictions.csv")                           a path, an open file, a table, or a list of them
        evaluate(table, "price", ["ridge", "forest"])         the same, with the truth's and the models' columns named

    Every option is worked out from the data when it is absent; `metrics.settings.Settings` lists them.
    `extra_metrics` are your own, from `row_metric`.
    A saved analysis may be among the files, or be given as `settings`, whose choices then apply to them.
    Raises `InputError` for bad or ambiguous input.
    """
    saved = _saved(settings)
    if saved and all(options.get(name) is None for name in _OF_CLASSES):
        chosen_then = document_in(saved[0]).choices
        options |= {name: chosen_then.get(name) for name in _OF_CLASSES}
    sources, options = from_arguments(source, predictions, features, {"models": models, **options})
    given = Settings().changed(**options)
    own = _own_metrics(extra_metrics)
    workspace, chosen = opened([*sources, *saved], own, given)
    if extra_metrics is None or own:  # an empty list says to do without them
        require_own_metrics(workspace)
    result = workspace.evaluation(chosen)
    for metric in own:
        _require_use(metric, result)
    return result


def describe(
    source: Any,
    column: str | None = None,
    *,
    settings: str | os.PathLike[str] | Source | None = None,
    **options: Any,
) -> Description:
    """The distribution of one column: by default the truth, or else the first column of numbers."""
    given = Settings().changed(**options)
    workspace, chosen = opened([source_of(source), *_saved(settings)], given=given)
    chosen = replace(chosen, filter=given.filter)  # a saved one is for the scores
    variables = workspace.variables(chosen)
    description = variables.describe(variables.names()[0] if column is None else str(column))
    description.notes[:0] = [entry.note for entry in workspace.dataset.files(chosen)[0].receipt]
    if column is None and len(variables.numeric_names()) > 1:
        description.notes.append(f"No column was named, so {description.name} is described.")
    return description


def _saved(settings: str | os.PathLike[str] | Source | None) -> list[Source]:
    if settings is not None and not isinstance(settings, str | os.PathLike | Source):
        raise InputError(f"settings takes the path of a saved analysis, not a {type(settings).__name__}.")
    return [] if settings is None else [required_saved(Source.of(settings))]


def _own_metrics(given: object) -> list[Metric]:
    listed = [] if given is None else list(given) if isinstance(given, Iterable) else [given]
    own = [one for one in listed if isinstance(one, Metric)]
    if len(own) < len(listed):
        raise InputError("extra_metrics takes a list of metrics, each made by metrics.row_metric(name, function).")
    return own


def _require_use(metric: Metric, result: Evaluation) -> None:
    """A function that scores no model of any target fails here, with its own traceback."""
    if metric in result.available() or not isinstance(metric.estimator, RowMean):
        return
    others = targets.outcomes().values() if (targets := result.targets()) else ()
    if not any(isinstance(one, Evaluation) and metric in one.available() for one in others):
        metric.estimator.figures(result.scorers[0])
