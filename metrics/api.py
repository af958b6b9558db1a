"""The Python calls."""

import os
from collections.abc import Sequence
from typing import Any, TypeAlias

import pandas as pd

from metrics.analyses.distribution.description import Description
from metrics.evaluation import Evaluation
from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source
from metrics.settings import Settings
from metrics.workspace import Workspace

OneSource: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Source


def evaluate(
    source: OneSource | Sequence[OneSource], actual: str | None = None, models: Any = None, **options: Any
) -> Evaluation:
    """Score the predictions in a file, a DataFrame, or several files joined by id.

    Every option is worked out from the data when it is absent; `metrics.settings.Settings` lists them.
    Raises `InputError` for bad or ambiguous input.
    """
    settings = Settings().changed(actual=actual, models=models, **options)
    sources = [source] if isinstance(source, str | os.PathLike | pd.DataFrame | Source) else source
    return Workspace(Dataset([Source.of(one) for one in sources])).evaluation(settings)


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
