"""The columns that may define a segment, cut into parts."""

from dataclasses import dataclass, field

import numpy as np

from metrics.analyses.grouping import MOST_VALUES, Grouping, each_value, group_by
from metrics.analyses.segments.candidates import FEWEST_GROUP_ROWS, FEWEST_ROWS, pieces_of
from metrics.intake.predictions import Predictions
from metrics.intake.table import Column
from metrics.roles import SEARCHABLE


@dataclass
class Scope:
    """The columns as the search takes them, and what it has to leave out."""

    groupings: list[Grouping] = field(default_factory=list)
    unpaired: list[Grouping] = field(default_factory=list)  # too fine to combine with another column
    groups: Grouping | None = None  # the group column, where any of its values can be searched
    left_out: dict[str, list[str]] = field(default_factory=dict)  # columns, by the words to put around their names


def scope_of(columns: list[Column], data: Predictions) -> Scope:
    scope = Scope()
    for column in columns:
        are_names = is_group(column, data)
        grouping, values = group_by(column, data.rows, are_names), each_value(column, data.rows, are_names)
        scope.groupings.append(grouping)
        fewest = FEWEST_GROUP_ROWS if values and are_names else FEWEST_ROWS
        if values and not are_names:
            scope.unpaired.append(values)
        elif values and pieces_of(values, fewest):
            scope.groups = values
        for words in _left_out(grouping if grouping.edges else values or grouping, fewest):
            scope.left_out.setdefault(words, []).append(column.name)
    return scope


def is_group(column: Column, data: Predictions) -> bool:
    return data.group is not None and data.group.name == column.name


def _left_out(grouping: Grouping, fewest: int) -> list[str]:
    sizes = np.bincount(grouping.codes, minlength=len(grouping.parts))
    if np.count_nonzero(sizes) < 2:
        return []
    if not pieces_of(grouping, fewest):
        return ["{} (too few rows for each value)"]
    if grouping.edges:
        return []
    rare = [f"values of {{}} with under {fewest} rows"] if sizes.min() < fewest else []
    if not all(part.conditions for part in grouping.parts):
        rare.append(f"all but the {MOST_VALUES:,} commonest values of {{}}")
    return rare


def feature_columns(data: Predictions) -> list[Column]:
    """Not those that differ between the models of a join."""
    return [column for column in data.columns(*SEARCHABLE) if not column.owner]
