"""A planner's sheet: times across the columns, and for each series a row of actuals and a row for each forecast."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Ints, crossed
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.dates import MONTH, are_dates
from metrics.intake.columns import evidence
from metrics.intake.joining.piling import under_one_another
from metrics.intake.receipt import Entry
from metrics.intake.room import make_room, make_room_for_gaps
from metrics.intake.table import Column, Table
from metrics.settings import OFF, Settings

_FEWEST_TIMES = 3
_MOST_MEASURES = 20
_TIME = "period"


def with_times_as_rows(table: Table, settings: Settings) -> Table:
    """A row for each series and time, and a column for each measure."""
    headers = pa.array([column.header for column in table.columns], pa.string())
    times = [table.columns[place] for place in np.flatnonzero(are_dates(headers) | arrow.matches(headers, MONTH))]
    others = [column for column in table.columns if column not in times]
    if (
        settings.time == OFF
        or len(times) < _FEWEST_TIMES
        or not (measure := next(filter(_names_measures, others), None))
    ):
        return table
    # A name may be written only on the first of its rows.
    kept = [replace(c, cells=pc.fill_null_forward(c.cells)) for c in others if c is not measure]
    codes, measures = arrow.encoded(measure.cells)
    naming, series = _series(kept, codes)
    count, size = int(series.max()) + 1, len(table)
    if codes.min() < 0 or crossed(series, codes).max() + 1 < size:
        problem = "should mark one row of each series as actual, and one for each forecast. Name every row's series."
        raise measure.error(f"{problem} If the dated columns are not times, set time to {OFF}.")
    limits.ROWS.check(count * len(times), table.place.file)

    cause = f"Most values of {measure.name} are in only a few series. Give every series the same ones."
    make_room_for_gaps(count * len(times), len(measures), size * len(times), table.place.file, cause, per_cell=20)
    make_room(len(times) * count * sum(column.cells.nbytes for column in naming) // size, "a row for each time")

    time_of, series_of = np.tile(np.arange(len(times)), count), np.repeat(np.arange(count), len(times))
    firsts = np.unique(series, return_index=True)[1][series_of]
    periods = arrow.picked(pa.array([column.header for column in times]), time_of)
    time = replace(measure, name=_TIME, header=_TIME, cells=periods, lines=table.lines[firsts])
    long = Table(tuple(column.take(firsts) for column in naming)).with_column(time)
    values = replace(under_one_another([*times], [size] * len(times)), lines=np.tile(table.lines, len(times)))
    rows = np.full((len(measures), count), -1)
    rows[codes, series] = np.arange(size)
    for name, own in zip(measures.to_pylist(), rows[:, series_of], strict=True):
        long = long.with_column(
            replace(values.take(np.where(own < 0, -1, time_of * size + own)), name=name, header=name)
        )
    note = Entry(f"The columns {times[0].name} to {times[-1].name} are read as one time, {_TIME}.")
    return replace(table, columns=long.columns, receipt=(*table.receipt, note))


def _series(columns: list[Column], measures: Ints) -> tuple[list[Column], Ints]:
    """The columns that describe a series, whose values come back under the other measures; and each row's series."""

    def is_shared(column: Column) -> bool:
        codes, values = column.entities()
        return vocabulary.TOTAL.isdisjoint(column.words) and crossed(codes, measures).max() + 1 >= 1.5 * values

    naming = list(filter(is_shared, columns))
    return naming, crossed(np.zeros(len(measures), np.int64), *(column.entities()[0] for column in naming))


def _names_measures(column: Column) -> bool:
    if evidence.numbers(column) is not None:
        return False
    distinct = arrow.as_text(arrow.encoded(column.cells)[1])
    worded = [names.words(text) for text in distinct.to_pylist()] if len(distinct) <= _MOST_MEASURES else []
    return names.roles_named(worded) == 2
