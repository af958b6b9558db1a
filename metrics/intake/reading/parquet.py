"""Parquet, whose dictionaries and runs let a small file hold a huge table. Its footer tells the size beforehand."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from metrics.base.errors import InputError
from metrics.base.text import number, quoted
from metrics.intake import limits, names
from metrics.intake.reading.typed import NamedCells, from_arrow, typed_grid
from metrics.intake.receipt import Entry, Place
from metrics.intake.room import make_room
from metrics.intake.table import Table
from metrics.settings import Settings

_WIDTHS = {"BOOLEAN": 1, "INT32": 4, "FLOAT": 4, "BYTE_ARRAY": 4}  # bytes; the other types take 8 or so
_PEEKED = 16  # rows
_LONG_TEXT = 100  # bytes
_TOO_LARGE, _TIMES_STORED = 100_000_000, 20  # bytes, for a column that expands so many times


@dataclass(frozen=True)
class _Leaf:
    """A column as Parquet stores it, which may be a part of a nested one."""

    path: str
    field: str  # the outermost
    stored: int  # bytes in the file
    size: int  # bytes once read
    is_unbounded: bool  # lists or long texts, so the number of rows says nothing about its size
    repeats_texts: bool


def read_parquet(data: bytes, name: str, settings: Settings) -> Table:
    try:
        pa.array(pd.PeriodIndex([], freq="M"))  # pandas registers its types on first use; else periods read as numbers
        table, receipt = _read(data, name)
        table.validate(full=True)  # damaged text or indices would fail much later
        headers = ["" if header.startswith("__index_level_") else header for header in table.column_names]
    except pa.ArrowNotImplementedError as error:
        raise InputError(
            f"{name} has a type of column that cannot be read ({error}). Drop it, or save as CSV."
        ) from None
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError(f"{name} is a damaged or incomplete Parquet file. Export it again.") from None
    # pandas writes an index last, but a saved index is known by standing first.
    own = sorted(zip(headers, table.columns, strict=True), key=lambda named: named[0] != "")
    columns = chain.from_iterable(from_arrow(*named) for named in [*_range_index(table), *own])
    return replace(typed_grid(columns, len(table), Place(name, "row")), receipt=receipt).table(settings)


def _read(data: bytes, name: str) -> tuple[pa.Table, list[Entry]]:
    file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
    about = file.metadata
    limits.ROWS.check(about.num_rows, name)
    limits.COLUMNS.check(about.num_columns, name)
    leaves = [_leaf(file, position) for position in range(about.num_columns)]
    unread = _too_large(leaves)
    leaves = [leaf for leaf in leaves if leaf.field not in unread]
    size, largest = sum(leaf.size for leaf in leaves), max(leaves, key=lambda leaf: leaf.size, default=None)
    limits.BYTES.check(size // 2, f"{name}, once decompressed,")  # as text, a number may take half as much
    shape = f"{about.num_rows:,} rows × {len(leaves):,} columns"
    make_room(size, f"the column {quoted(largest.field)}" if largest and 2 * largest.size > size else shape)

    repeated = [leaf for leaf in leaves if leaf.repeats_texts]
    paths = [leaf.path for leaf in repeated]
    file = pyarrow.parquet.ParquetFile(pa.BufferReader(data), metadata=about, read_dictionary=paths)
    fields = list(dict.fromkeys(leaf.field for leaf in leaves)) if unread else None
    if about.num_row_groups > 1 and any(
        leaf.path != leaf.field for leaf in repeated
    ):  # Arrow cannot read these at once
        table = pa.concat_tables(file.read_row_group(group, fields) for group in range(about.num_row_groups))
    else:
        table = file.read(fields)
    note = "The column {} was not read, since it would take {} GB."
    return table, [
        Entry(note.format(quoted(field), number(size / 1e9, 2)), file=name) for field, size in unread.items()
    ]


def _leaf(file: pyarrow.parquet.ParquetFile, position: int) -> _Leaf:
    about, column = file.metadata, file.schema.column(position)
    chunks = [about.row_group(group).column(position) for group in range(about.num_row_groups)]
    count, unpacked = sum(one.num_values for one in chunks), sum(one.total_uncompressed_size for one in chunks)
    size = max(unpacked, count * max(_WIDTHS.get(column.physical_type, 8), column.length))
    encodings = {encoding for one in chunks for encoding in one.encodings}
    shares_starts, repeats_texts = "DELTA_BYTE_ARRAY" in encodings, False
    if column.physical_type == "BYTE_ARRAY" and count:
        if any(encoding.startswith("DELTA") for encoding in encodings):
            size = max(size, about.num_rows * _first_rows_size(file, column.path))
        elif any(one.has_dictionary_page for one in chunks):
            repeats_texts = unpacked < 4 * count or _first_rows_size(file, column.path) > _LONG_TEXT
    field = file.reader.column_paths[position][0]
    stored = sum(one.total_compressed_size for one in chunks)
    is_unbounded = column.max_repetition_level > 0 or shares_starts or unpacked > _LONG_TEXT * count
    return _Leaf(column.path, field, stored, size, is_unbounded, repeats_texts)


def _first_rows_size(file: pyarrow.parquet.ParquetFile, path: str) -> int:
    """The bytes of one of them."""
    first = next(file.iter_batches(_PEEKED, columns=[path], use_threads=False), None)
    return int(first.nbytes // len(first)) if first else 0


def _too_large(leaves: list[_Leaf]) -> dict[str, int]:
    """Fields that could only be read at a cost out of all proportion, and whose names give no reason to."""
    sizes: Counter[str] = Counter()
    for leaf in leaves:
        if leaf.is_unbounded and leaf.size > _TIMES_STORED * leaf.stored:
            sizes[leaf.field] += leaf.size
    named = {leaf.field for leaf in leaves if leaf.field in sizes and names.says_role(names.words(leaf.path))}
    return {field: size for field, size in sizes.items() if size > _TOO_LARGE and field not in named}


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
