"""The Python calls."""

from collections.abc import Iterable
from typing import Any

from metrics.analyses.distribution.description import Description
from metrics.base.errors import InputError
from metrics.evaluation import Evaluation
from metrics.intake.dataset import Dataset
from metrics.intake.given.arguments import from_arguments, source_of
from metrics.scoring.metric import Metric
from metrics.scoring.row_metric import RowMean
from metrics.settings import Settings
from metrics.workspace import Workspace


def evaluate(
    source: Any,
    predictions: Any = None,
    models: Any = None,
    *,
    features: Any = None,
    extra_metrics: Metric | Iterable[Metric] | None = None,
    **options: Any,
) -> Evaluation:
    """Score predictions.

        evaluate(y, p)                                        arrays, lists or Series
        evaluate(y, {"forest": p, "net": proba}, features=X)  several models, and columns to search for weak segments
        evaluate("predictions.csv")                           a path, an open file, a table, or a list of them
        evaluate(table, "price", ["ridge", "forest"])         the same, with the truth's and the models' columns named

    Every option is worked out from the data when it is absent; `metrics.settings.Settings` lists them.
    `extra_metrics` are your own, from `row_metric`.
    Raises `InputError` for bad or ambiguous input.
    """
    sources, options = from_arguments(source, predictions, features, {"models": models, **options})
    settings = Settings().changed(**options)
    own = _own_metrics(extra_metrics)
    result = Workspace(Dataset(sources), own).evaluation(settings)
    for metric in own:
        _require_use(metric, result)
    return result


def describe(source: Any, column: str | None = None, **options: Any) -> Description:
    """The distribution of one column: by default the truth, or else the first column of numbers."""
    settings = Settings().changed(**options)
    workspace = Workspace(Dataset([source_of(source)]))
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
