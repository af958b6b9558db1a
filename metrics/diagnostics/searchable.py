"""Which columns may define a segment. The truth, a prediction, or anything made from them would only find itself."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from metrics.arrays import Array, Ints
from metrics.diagnostics.grouping import Grouping
from metrics.errors import InputError
from metrics.intake import names, vocabulary
from metrics.intake.predictions import Predictions
from metrics.intake.roles.assign import assign_roles
from metrics.intake.table import Column, Table
from metrics.scores.class_scorer import ClassScorer
from metrics.scores.scorer import RegressionScorer, Scorer
from metrics.settings import Settings

_GLANCE = 5_000  # rows


def columns_by_model(table: Table, settings: Settings) -> dict[str, tuple[Column, ...]]:
    return {model.name: model.columns for model in assign_roles(table, settings).models}


def model_columns(table: Table, settings: Settings) -> list[Column]:
    """Every prediction column, whether or not it is selected."""
    found = list(columns_by_model(table, settings).values())
    if settings.models is not None:
        with suppress(InputError):  # the user may have named the models because detection fails
            found += columns_by_model(table, replace(settings, models=None)).values()
    return [column for columns in found for column in columns]


def feature_columns(data: Predictions, settings: Settings) -> list[Column]:
    assert data.table is not None
    outputs = model_columns(data.table, settings)
    output_names = {column.words for column in outputs}
    used = {data.actual_name, data.weight and data.weight.name}
    return [
        column
        for column in data.table.columns
        if column not in outputs and column.name not in used and not column.owner
        if not _is_named_as_output(column.words) and column.words[:-1] not in output_names
        if column.words and column.words[0] not in ("unnamed", "index", "row")
    ]


def _is_named_as_output(name: tuple[str, ...]) -> bool:
    about_results = vocabulary.SURELY_PREDICTION | vocabulary.CONFIDENCE | vocabulary.ERROR | vocabulary.BOUND
    return not about_results.isdisjoint(name) or names.only(name, vocabulary.PROBABILITY | vocabulary.TRUTH)


def derived_signals(scorers: list[Scorer]) -> list[Array]:
    """What a derived column could have been made from."""
    signals = [scorers[0].data.actual]
    for scorer in scorers:
        if isinstance(scorer, RegressionScorer):
            relative = scorer.losses() / np.maximum(np.abs(scorer.data.actual), 1e-100)
            signals += [scorer.predicted, scorer.residuals(), scorer.losses(), relative]
        elif isinstance(scorer, ClassScorer):
            signals += [scorer.called(), scorer.losses()]
            if scorer.is_binary and scorer.model.scores is not None:
                signals.append(scorer.model.scores)
    return [signal[:: max(1, len(signal) // _GLANCE)] for signal in signals]


def is_derived(grouping: Grouping, signals: list[Array]) -> bool:
    codes = grouping.codes[:: max(1, len(grouping.codes) // _GLANCE)]
    order = np.argsort(codes, kind="stable")
    starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
    return len(starts) > 1 and any(_is_cut_from(signal[order], starts) for signal in signals)


def _is_cut_from(signal: Array, starts: Ints) -> bool:
    """The parts hold stretches of the signal that do not overlap."""
    lows, highs = np.minimum.reduceat(signal, starts), np.maximum.reduceat(signal, starts)
    order = np.lexsort((highs, lows))
    is_shared_value = (highs[order][:-1] == lows[order][1:]) & (lows[order][:-1] == highs[order][1:])
    return bool(lows.min() < highs.max() and ((highs[order][:-1] < lows[order][1:]) | is_shared_value).all())
