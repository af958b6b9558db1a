"""The forecast hubs' files, put into the usual words and shape."""

from dataclasses import replace
from functools import reduce

import numpy as np
import pyarrow.compute as pc

from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.joining.codes import Key
from metrics.intake.joining.members import disagreements
from metrics.intake.table import Column, Table
from metrics.roles import OF_RANGE

_TIME = "target_end_date"
_OBSERVED = "observed"
_LEVELS = ("output_type_id", "quantile")
_TRUTHS = ("oracle_value", "observation")
_AHEAD = r"^-?\d+ (wk|day)s? ahead "


def as_hubs_mean_them(tables: list[Table], actual: str | None) -> list[Table]:
    """Their truth is an observation or a value on a date, and their target names what is forecast."""
    if not any(map(_holds_forecasts, tables)):
        return tables
    return [_translated(table, actual) for table in tables]


def _holds_forecasts(table: Table) -> bool:
    return "value" in table.names and any(name in table.names for name in _LEVELS)


def _translated(table: Table, actual: str | None) -> Table:
    is_truth_file = not _holds_forecasts(table)
    truth = next((name for name in (*_TRUTHS, *["value"] * is_truth_file) if name in table.names), None)
    columns = []
    for column in table.columns:
        if column.name == truth and actual in (None, truth):
            columns.append(replace(column, name=_OBSERVED if truth == "value" else truth, header=_OBSERVED))
        elif column.name == "date" and is_truth_file and truth and _TIME not in table.names:
            columns.append(replace(column, name=_TIME, header=_TIME))
        elif column.name == "location":  # often a number, which would else be no key
            columns.append(replace(column, header="location id"))
        elif column.name == "target" and actual != "target" and evidence.numbers(column) is None:
            columns += _without_horizon(column)
        else:
            columns.append(column)
    return replace(table, columns=tuple(columns))


def _without_horizon(target: Column) -> list[Column]:
    """'2 wk ahead inc death' is the same target as '1 wk ahead inc death'. One target alone is left out."""
    codes, spellings = arrow.encoded(target.cells)
    plain = pc.replace_substring_regex(arrow.as_text(spellings), _AHEAD, "")
    return [replace(target, cells=arrow.picked(plain, codes))] if len(pc.unique(plain)) > 1 else []


def with_observations(tables: list[Table | None]) -> list[Table | None]:
    """A hub keeps its truth apart, and many forecasts share each value. That file stays if it is also their history."""
    dated = [table for table in tables if table is not None and _TIME in table.names]
    truths = [table for table in dated if _truth_in(table)]
    forecasts = [table for table in dated if table not in truths and any(map(_is_quantile, table.columns))]
    if len(truths) != 1 or not forecasts:
        return tables
    (known,) = truths
    changed: dict[Table | None, Table | None] = {table: _beside_truth(table, known) for table in forecasts}
    first = min(np.nanmin(table.column(_TIME).require_dates()) for table in forecasts)
    if not np.nanmin(known.column(_TIME).require_dates()) < first:
        changed[known] = None
    return [changed.get(table, table) for table in tables]


def _truth_in(table: Table) -> list[Column]:
    return [column for column in table.columns if column.header == _OBSERVED]


def _is_quantile(column: Column) -> bool:
    return column.preset is not None and column.preset.role in OF_RANGE


def _beside_truth(table: Table, known: Table) -> Table:
    (truth,) = _truth_in(known)
    shared = [column for column in known.columns if column is not truth and column.name in table.names]
    key = reduce(Key.combined, (Key.of([column, table.column(column.name)]) for column in shared))
    own = truth.take(key.rows_for(0, 0))
    if (rows := np.flatnonzero(disagreements(truth, own))).size:
        problem = f"has several values for one {key.name} ({known.place.at(truth.lines[rows])})."
        raise truth.error(f"{problem} Keep one version of each, such as the latest.")
    found = replace(truth.take(key.rows_for(1, 0)), lines=table.lines, place=table.place)
    return replace(table, columns=(*table.columns, found))
