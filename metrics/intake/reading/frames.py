"""DataFrames and Parquet, whose columns already have types."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from metrics.base.errors import InputError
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
            # A copy, since Arrow would share the caller's memory and results are computed later.
            return list(from_arrow(name, pa.array(column.copy(), from_pandas=True)))
        except (pa.ArrowException, OverflowError, ValueError, TypeError):  # a type that only pandas has
            column = column.astype(object)
    return list(from_values(name, np.where(column.isna(), np.array(None), column.to_numpy()).tolist()))


def read_parquet(data: bytes, name: str, settings: Settings) -> Table:
    try:
        pa.array(pd.PeriodIndex([], freq="M"))  # pandas registers its types on first use; else periods read as numbers
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        limits.ROWS.check(about.num_rows, name)
        limits.COLUMNS.check(about.num_columns, name)
        stored = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        # Runs of one value shrink to nothing in the file, but every cell takes room once read.
        limits.BYTES.check(max(stored, 4 * about.num_rows * about.num_columns), f"{name}, once decompressed,")
        table = file.read()
        headers = ["" if header.startswith("__index_level_") else header for header in table.column_names]
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError(f"{name} is a damaged or incomplete Parquet file. Export it again.") from None
    # pandas writes an index last, but a saved index is known by standing first.
    own = sorted(zip(headers, table.columns, strict=True), key=lambda named: named[0] != "")
    columns = chain.from_iterable(from_arrow(*named) for named in [*_range_index(table), *own])
    return typed_grid(columns, len(table), Place(name, "row")).table(settings)


def _range_index(table: pa.Table) -> list[NamedCells]:
    """pandas keeps an evenly spaced index in the metadata alone. Other programs may leave that stale or damaged."""
    try:
        (index,) = table.schema.pandas_metadata["index_columns"]
        name, values = index["name"], range(index["start"], index["stop"], index["step"])
        is_counter = name is None and values == range(len(table))
        if is_counter or len(values) != len(table) or name in table.column_names:
            return []
        return [("" if name is None else str(name), pa.array(np.arange(values.start, values.stop, values.step)))]
    except (TypeError, ValueError, LookupError, OverflowError):
        return []
