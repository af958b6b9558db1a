"""The Python calls."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import pandas as pd

from metrics.analyses.distribution.description import Description
from metrics.base.errors import InputError
from metrics.evaluation import Evaluation
from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source
from metrics.scoring.metric import Metric
from metrics.scoring.row_metric import RowMean
from metrics.settings import Settings
from metrics.workspace import Workspace

OneSource: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Source


def evaluate(
    source: OneSource | Sequence[OneSource],
    actual: str | None = None,
    models: Any = None,
    *,
    extra_metrics: Metric | Iterable[Metric] | None = None,
    **options: Any,
) -> Evaluation:
    """Score the predictions in a file, a DataFrame, or several files joined by id.

    Every option is worked out from the data when it is absent; `metrics.settings.Settings` lists them.
    `extra_metrics` are your own, from `row_metric`.
    Raises `InputError` for bad or ambiguous input.
    """
    settings = Settings().changed(actual=actual, models=models, **options)
    sources = [source] if isinstance(source, str | os.PathLike | pd.DataFrame | Source) else source
    own = _own_metrics(extra_metrics)
    result = Workspace(Dataset([Source.of(one) for one in sources]), own).evaluation(settings)
    for metric in own:
        _require_use(metric, result)
    return result


def describe(source: OneSource, column: str | None = None, **options: Any) -> Description:
    """The distribution of one column: by default the truth, or else the first column of numbers."""
    settings = Settings().changed(**options)
    workspace = Workspace(Dataset([Source.of(source)]))
    variables = workspace.variables(settings)
    description = variables.describe(variables.names()[0] if column is None else str(column))
    description.notes[:0] = [entry.note for entry in workspace.dataset.files(settings)[0].receipt]
    if column is None and len(variables.numeric_names()) > 1:
        description.notes.append(f"No column was named, so {description.name} is described.")
    return description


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
