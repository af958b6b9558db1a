"""DataFrames and Parquet, whose columns already have types."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from metrics.errors import InputError
from metrics.intake import limits
from metrics.intake.cells.arrow import Cells
from metrics.intake.reading.grid import Grid
from metrics.intake.receipt import Place
from metrics.intake.table import Table
from metrics.settings import Settings


def read_frame(frame: pd.DataFrame, name: str, settings: Settings) -> Table:
    limits.ROWS.check(len(frame), name)
    limits.COLUMNS.check(frame.shape[1], name)
    if any(frame.index.names) or isinstance(frame.index, pd.DatetimeIndex):
        frame = frame.reset_index(allow_duplicates=True)
    headers = [" ".join(map(str, header)) if isinstance(header, tuple) else str(header) for header in frame.columns]
    return _table(headers, [_cells(column) for _, column in frame.items()], len(frame), name, settings)


def read_parquet(data: bytes, name: str, settings: Settings) -> Table:
    try:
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
    return _table(headers, table.columns, len(table), name, settings)


def _table(headers: list[str], columns: list[Cells], rows: int, name: str, settings: Settings) -> Table:
    lines = np.arange(1, rows + 1, dtype=np.int32)
    return Grid(headers, [_simple(cells) for cells in columns], lines, Place(name, "row")).table(settings)


def _cells(column: pd.Series) -> Cells:
    try:
        # A copy, since Arrow would share the caller's memory and results are computed later.
        return pa.array(column.copy(), from_pandas=True)
    except (pa.ArrowException, OverflowError):  # mixed types
        return pa.array(column.map(str, na_action="ignore").astype("str"), from_pandas=True)


def _simple(cells: Cells) -> Cells:
    """Numbers, booleans, dates or text: anything else is read as it prints."""
    if pa.types.is_dictionary(cells.type):
        cells = cells.cast(cells.type.value_type)
    kind = cells.type
    if pa.types.is_float32(kind) or pa.types.is_decimal(kind):
        return cells.cast(pa.string()).cast(pa.float64())  # 0.7 must not become 0.699999988, below a threshold of 0.7
    simple = (pa.types.is_integer, pa.types.is_float64, pa.types.is_boolean, pa.types.is_timestamp, pa.types.is_date)
    if any(is_kind(kind) for is_kind in (*simple, pa.types.is_string, pa.types.is_large_string)):
        return cells
    return pa.array([None if cell is None else str(cell) for cell in cells.to_pylist()], pa.string())
