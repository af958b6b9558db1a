"""Writing small files, and reading them as a user would."""

import pandas as pd
import pytest

import metrics
from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source
from metrics.settings import Settings
from metrics.workspace import Workspace


def source(content, name="file.csv"):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    return Source(name, content.encode() if isinstance(content, str) else content)


def sources(content):
    """One file, a list of sources, or a mapping from names to files."""
    if isinstance(content, list):
        return content
    if isinstance(content, Source):
        return [content]
    if isinstance(content, dict):
        return [source(one, name) for name, one in content.items()]
    return [source(content)]


def read(content, **options):
    return Workspace(Dataset(sources(content))).predictions(Settings().changed(**options))


def table(content, **options):
    return Dataset(sources(content)).table(Settings().changed(**options))


def scored(content, **options):
    return evaluated(content, **options).to_dict()


def evaluated(content, **options):
    return metrics.evaluate(sources(content), **options)


def refusal(content, **options):
    with pytest.raises(metrics.InputError) as raised:
        read(content, **options)
    return raised.value


def notes(data):
    return "\n".join(entry.note for entry in data.receipt if not entry.is_routine)


def columns_by_model(data):
    """A model's labels come before its scores."""
    return {
        model: [use.column for use in sorted(uses, key=lambda use: use.role != "prediction")]
        for model, uses in data.spec.models().items()
    }


def pairs(data, model=0):
    """Each row's truth and prediction, as amounts or as class names."""
    if not data.spec.classes:
        return list(zip(data.actual.tolist(), data.models[model].predicted.tolist(), strict=True))
    return [(data.classes[a], data.classes[p]) for a, p in zip(data.actual, data.models[model].labels, strict=True)]
