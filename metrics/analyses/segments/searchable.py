"""Which columns may define a segment. The truth, a prediction, or anything made from them would only find itself."""

from dataclasses import dataclass, field

import numpy as np

from metrics.analyses.grouping import Grouping, each_value, group_by
from metrics.analyses.segments.candidates import FEWEST_ROWS
from metrics.analyses.segments.lens import Sources
from metrics.base.arrays import Array, Ints
from metrics.intake.predictions import Predictions
from metrics.intake.table import Column
from metrics.roles import SEARCHABLE

_GLANCE = 5_000  # rows


@dataclass
class Scope:
    """The columns as the search takes them, and what it has to leave out."""

    groupings: list[Grouping] = field(default_factory=list)
    unpaired: list[Grouping] = field(default_factory=list)  # too fine to combine with another column
    derived: list[str] = field(default_factory=list)
    with_rare_values: list[str] = field(default_factory=list)


def scope_of(columns: list[Column], data: Predictions, sources: Sources | None) -> Scope:
    """Without `sources`, no column counts as derived. The group never does: stores can differ widely in size."""
    scope, sources = Scope(), sources or Sources((), ())
    amounts, others = list(map(_glance, sources.amounts)), list(map(_glance, sources.others))
    for column in columns:
        are_names = is_group(column, data)
        grouping = group_by(column, data.rows, are_names)
        if not are_names and _is_derived(grouping, amounts, others):
            scope.derived.append(column.name)
            continue
        values = each_value(column, data.rows, are_names)
        scope.groupings.append(grouping)
        scope.unpaired += [values] if values else []
        if not grouping.edges and _has_rare_values(values or grouping):
            scope.with_rare_values.append(column.name)
    return scope


def is_group(column: Column, data: Predictions) -> bool:
    return data.group is not None and data.group.name == column.name


def _has_rare_values(grouping: Grouping) -> bool:
    sizes = np.bincount(grouping.codes, minlength=len(grouping.parts))
    return any(size < FEWEST_ROWS or not part.conditions for part, size in zip(grouping.parts, sizes, strict=True))


def feature_columns(data: Predictions) -> list[Column]:
    """Not those that differ between the models of a join."""
    return [column for column in data.columns(*SEARCHABLE) if not column.owner]


def _glance(values: Array) -> Array:
    return values[:: max(1, len(values) // _GLANCE)]


def _is_derived(grouping: Grouping, amounts: list[Array], others: list[Array]) -> bool:
    codes = _glance(grouping.codes)
    order = np.argsort(codes, kind="stable")
    starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
    if len(starts) < 2:
        return False
    # Parts that lie apart in the truth and in every prediction only differ in size, as a kiosk and a superstore do.
    cuts = [_is_cut_from(signal[order], starts) for signal in amounts]
    return (any(cuts) and not all(cuts)) or any(_is_cut_from(signal[order], starts) for signal in others)


def _is_cut_from(signal: Array, starts: Ints) -> bool:
    """The parts hold stretches of the signal that do not overlap."""
    lows, highs = np.minimum.reduceat(signal, starts), np.maximum.reduceat(signal, starts)
    order = np.lexsort((highs, lows))
    is_shared_value = (highs[order][:-1] == lows[order][1:]) & (lows[order][:-1] == highs[order][1:])
    return bool(lows.min() < highs.max() and ((highs[order][:-1] < lows[order][1:]) | is_shared_value).all())
