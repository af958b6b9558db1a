"""A planner's sheet: times across the columns, and for each series a row of actuals and a row for each forecast."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from metrics.intake import limits, names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.dates import MONTH, are_dates
from metrics.intake.columns import evidence
from metrics.intake.joining.piling import under_one_another
from metrics.intake.receipt import Entry
from metrics.intake.table import Column, Table
from metrics.settings import OFF, Settings

_FEWEST_TIMES = 3
_MOST_MEASURES = 20
_TIME, _VALUE = "period", "value"


def with_times_as_rows(table: Table, settings: Settings) -> Table:
    """Each row once for each time. The measures are then told apart as any long table's models are."""
    headers = pa.array([column.header for column in table.columns], pa.string())
    times = [table.columns[place] for place in np.flatnonzero(are_dates(headers) | arrow.matches(headers, MONTH))]
    others = [column for column in table.columns if column not in times]
    is_off = OFF in (settings.time, settings.model_column)
    if is_off or len(times) < _FEWEST_TIMES or not any(map(_names_measures, others)):
        return table
    size = len(table)
    limits.ROWS.check(size * len(times), table.place.file)
    kept = [c for c in others if vocabulary.TOTAL.isdisjoint(c.words)]
    long = replace(table, columns=tuple(kept)).take(np.tile(np.arange(size), len(times)))
    periods = arrow.picked(pa.array([column.header for column in times]), np.repeat(np.arange(len(times)), size))
    for name, cells in ((_TIME, periods), (_VALUE, under_one_another([*times], [size] * len(times)))):
        long = long.with_column(replace(times[0], name=name, header=name, cells=cells, lines=long.lines))
    note = Entry(f"The columns {times[0].name} to {times[-1].name} are read as one time, {_TIME}.")
    return replace(long, receipt=(*table.receipt, note), set_aside=table.set_aside * len(times))


def _names_measures(column: Column) -> bool:
    if evidence.numbers(column) is not None:
        return False
    distinct = arrow.as_text(arrow.encoded(column.glance().cells)[1])
    worded = [names.words(text) for text in distinct.to_pylist()] if len(distinct) <= _MOST_MEASURES else []
    return names.roles_named(worded) == 2
