"""A table and its spec → `Predictions`. It checks every row, and guesses nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from metrics.base.arrays import crossed
from metrics.base.errors import InputError
from metrics.base.parallel import side_by_side
from metrics.base.text import quoted
from metrics.intake.chosen_rows import unrestored
from metrics.intake.columns.propose import Proposal
from metrics.intake.fits import fit_markers
from metrics.intake.past_and_future import with_future_zeros
from metrics.intake.predictions import Marker, Predictions, Whole
from metrics.intake.receipt import Entry, as_accepted
from metrics.intake.spec import ColumnSpec, Use
from metrics.intake.table import Column, Table
from metrics.intake.usable import usable_rows
from metrics.intake.values import from_one_hot, relabelled, rescaled, without_labels
from metrics.roles import Role
from metrics.settings import Settings

FEWEST_RESAMPLED_TIMES = 4
_EXTREME_WEIGHT, _NEGLIGIBLE_WEIGHT = 1e20, 1e-50


@dataclass(frozen=True)
class Reader:
    """A task's part in building."""

    numeric_roles: Sequence[Role]  # of the columns that must hold numbers
    read: Callable[[Table, ColumnSpec, Column], Predictions]  # given the truth: it and the outputs, for every row
    # For a task whose truth or models have other columns than the usual ones.
    truth: Callable[[Table, ColumnSpec], Column] | None = None
    check_model: Callable[[str, list[Use]], None] | None = None


def build(
    proposal: Proposal, settings: Settings, reader: Reader, audit: Callable[[Predictions], Iterable[Entry]]
) -> Predictions:
    table = replace(proposal.table, receipt=(*proposal.table.receipt, *proposal.receipt))
    data = _usable(table, proposal.spec, settings, reader)
    receipt = (*data.receipt, *audit(data), *unrestored(data.receipt, settings))
    return replace(data, receipt=as_accepted(receipt, settings.accept or ()))


def _usable(table: Table, spec: ColumnSpec, settings: Settings, reader: Reader) -> Predictions:
    written = (reader.truth or _truth)(table, spec)
    numeric = list(dict.fromkeys(table.column(use.column) for use in spec.having(*reader.numeric_roles, Role.WEIGHT)))
    side_by_side(Column.numbers, numeric, len(table))
    for name, uses in spec.models().items():
        (reader.check_model or _check_model)(name, uses)
    everything = reader.read(table, spec, without_labels(written, settings.ignore_label))

    weight, group, time, fold, repeat = (
        None if (found := spec.column_for(role)) is None else table.column(found)
        for role in (Role.WEIGHT, Role.GROUP, Role.TIME, Role.FOLD, Role.REPEAT)
    )
    folds, repeats = fit_markers(fold, repeat)
    conversions = [entry for column in numeric for entry in column.conversions()]
    weights, rescaling = _weights(weight) if weight else (None, [])
    everything = replace(
        everything,
        weight=weights,
        group=Marker(group.name, group.entities()[0]) if group else None,
        time=_times(time, settings.time is not None) if time else None,
        cutoff=_cutoffs(table, spec, time),
        fold=folds,
        repeat=repeats,
        observation=_observations(table, spec, written, repeats),
        table=table,
        spec=spec,
        receipt=(*table.receipt, *conversions, *rescaling, *_assumed_order(time), *everything.receipt),
    )
    everything = with_future_zeros(everything, settings.accept or ())
    data = usable_rows(everything, table, written, settings)
    if time is None:
        return data
    whole = Whole(replace(everything, models=()), data.rows, settings.season or 1)
    training, unshared = (part and replace(part, whole=whole) for part in (data.training, data.unshared))
    return replace(data, whole=whole, training=training, unshared=unshared)


def _truth(table: Table, spec: ColumnSpec) -> Column:
    if table.lacks_truth:  # an empty column stands in, to give the rows their lines
        return replace(table.columns[0], name="", cells=pa.nulls(len(table), pa.float64()))
    first, *others = spec.having(Role.TRUTH)
    column = table.column(first.column)
    if not others and not (first.classes and column.glance().parts()):
        return relabelled(rescaled(column, first.scale), first.classes)
    if not others:
        return from_one_hot(column.name, dict(zip(first.classes, column.parts(), strict=False)))
    return from_one_hot(str(spec.truth), {use.classes[0]: table.column(use.column) for use in (first, *others)})


def _check_model(name: str, uses: list[Use]) -> None:
    predictions = [use for use in uses if use.role == Role.PREDICTION]
    classes = [label for use in uses if use.role != Role.PREDICTION for label in use.classes or [None]]
    is_confidence = any(use.role == Role.CONFIDENCE for use in uses)
    if (
        len(predictions) > 1
        or len(set(classes)) < len(classes)
        or (is_confidence and (len(uses), len(predictions)) != (2, 1))
    ):
        raise InputError(
            f"The columns of {quoted(name)} do not make one model. Give one column of predictions, one of "
            "scores, one score column per class, or a label column with its scores.",
            option="models",
        )


def _observations(table: Table, spec: ColumnSpec, truth: Column, repeats: Marker | None) -> Marker | None:
    if repeats and spec.repeats_keep_order:
        return Marker("", pd.Series(repeats.values).groupby(repeats.values).cumcount().to_numpy())
    key = [truth if name == truth.name else table.column(name) for name in spec.observation]
    return Marker(key[0].name, crossed(*(column.entities()[0] for column in key))) if key else None


def _weights(column: Column) -> tuple[Marker, list[Entry]]:
    """Metrics multiply several weights, so extreme ones would overflow or vanish. Only their proportions matter."""
    weights = column.require_numbers("weight")
    if (weights < 0).any():
        cell = column.describe_cell(int((weights < 0).argmax()))
        raise column.error(f"has a negative weight ({cell}). Weights must be zero or more.", "weight")
    if not (weights > 0).any():
        raise column.error("has no weight above zero. Choose another column.", "weight")
    largest, notes = float(np.nanmax(weights)), []
    if not 1 / _EXTREME_WEIGHT < largest < _EXTREME_WEIGHT:
        notes.append(f"The weights in {column.name} were divided by the largest, {largest:.3g}.")
        weights, largest = weights / largest, 1.0
    if (is_negligible := (weights > 0) & (weights < largest * _NEGLIGIBLE_WEIGHT)).any():
        notes.append(f"Weights in {column.name} below {_NEGLIGIBLE_WEIGHT:g} times the largest count as zero.")
        weights = np.where(is_negligible, 0.0, weights)
    return Marker(column.name, weights), list(map(Entry, notes))


def _times(column: Column, is_chosen: bool) -> Marker:
    """Times that were only detected, and are too few to resample, must not cost a file its intervals."""
    times = column.require_times()
    is_unit = is_chosen or any(pd.Series(part).nunique() >= FEWEST_RESAMPLED_TIMES for part in (times[:1000], times))
    return Marker(column.name, times, is_unit=is_unit)


def _cutoffs(table: Table, spec: ColumnSpec, time: Column | None) -> Marker | None:
    name = spec.column_for(Role.CUTOFF)
    return None if name is None else Marker(name, table.column(name).require_times(like=time))


def _assumed_order(column: Column | None) -> list[Entry]:
    if column and (periods := column.periods()) is not None:
        (first,) = column.written(np.nanargmin(periods, keepdims=True))
        return [Entry(f"{column.name} has no year, so periods are counted, with {first} as {np.nanmin(periods):g}.")]
    dates = column.dates() if column else None
    if column is None or dates is None or dates.assumed is None:
        return []
    return [Entry(f"The dates in {column.name} were read {dates.assumed}; the other reading gives the same order.")]
