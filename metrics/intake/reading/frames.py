"""DataFrames, whose columns already have types."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from metrics.base.errors import NoRoomError
from metrics.intake import limits
from metrics.intake.reading.typed import NamedCells, from_arrow, from_values, typed_grid
from metrics.intake.receipt import Place
from metrics.intake.table import Table
from metrics.settings import Settings


def frame_cells(frame: pd.DataFrame, name: str) -> list[NamedCells]:
    limits.ROWS.check(len(frame), name)
    limits.COLUMNS.check(frame.shape[1], name)
    headers = [" ".join(map(str, header)) if isinstance(header, tuple) else str(header) for header in frame.columns]
    own = zip(headers, (column for _, column in frame.items()), strict=True)
    columns = chain.from_iterable(_from_series(*named) for named in chain(_frame_index(frame.index), own))
    return list(islice(columns, limits.COLUMNS.most + 1))  # one too many is enough for a refusal


def read_cells(columns: list[NamedCells], name: str, settings: Settings) -> Table:
    return typed_grid(columns, len(columns[0][1]) if columns else 0, Place(name, "row")).table(settings)


def _frame_index(index: pd.Index) -> Iterator[tuple[str, pd.Series]]:
    for level, name in enumerate(index.names):
        values = index.get_level_values(level)
        if name is None and not values.equals(pd.RangeIndex(len(index))):
            yield "index" if isinstance(values, pd.DatetimeIndex | pd.PeriodIndex) else "", values.to_series()
        elif name is not None:
            yield str(name), values.to_series()


def _from_series(name: str, column: pd.Series) -> list[NamedCells]:
    if column.dtype != object:
        try:
            if str(column.dtype).startswith(("datetime64[s", "timestamp[s")):
                column = column.dt.as_unit("ms")  # Parquet has no seconds, and a saved frame must read the same
            # A copy, since Arrow would share the caller's memory and results are computed later.
            return list(from_arrow(name, pa.array(column.copy(), from_pandas=True)))
        except NoRoomError:
            raise
        except (pa.ArrowException, OverflowError, ValueError, TypeError):  # a type that only pandas has
            column = pd.Series(list(column), dtype=object)
    return list(from_values(name, np.where(column.isna(), np.array(None), column.to_numpy()).tolist()))
