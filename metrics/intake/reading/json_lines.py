"""The quick way through long JSON Lines whose records all have the fields and types of a sample."""

import json
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.json

from metrics.base.arrays import Ints, evenly_spaced
from metrics.intake import limits
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.typed import MOST_FIELDS, from_arrow, is_uniform, keys_of, typed_grid
from metrics.intake.receipt import Place

SAMPLED = 2_000  # lines
_STEP = 2**22  # bytes
_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}


def read_regular_lines(data: bytes, name: str) -> Grid | None:
    """None for any other text. Left to infer types, Arrow would round long integers and turn text into timestamps."""
    if data.count(b"\n") < SAMPLED:
        return None
    starts, ends = _line_bounds(data)
    filled = np.flatnonzero(ends > starts)
    try:
        sample = [json.loads(data[starts[line] : ends[line]]) for line in filled[evenly_spaced(len(filled), SAMPLED)]]
        if not pa.types.is_struct(kind := _type_of(sample)):
            return None
    except (ValueError, RecursionError):
        return None
    limits.ROWS.check(len(filled), name)
    if len(filled) * _field_count(kind) > len(data) // 4:  # most records lack most fields, which Arrow would fill in
        return None
    try:
        table = pyarrow.json.read_json(
            pa.BufferReader(data),
            pyarrow.json.ReadOptions(block_size=max(_STEP, 2 * int((ends - starts).max()))),
            pyarrow.json.ParseOptions(explicit_schema=pa.schema(kind), unexpected_field_behavior="error"),
        )
        table.validate()
    except pa.ArrowException:
        return None
    if len(table) != len(filled):
        return None
    columns = chain.from_iterable(map(from_arrow, table.column_names, table.columns))
    return typed_grid(columns, filled.astype(np.int32) + 1, Place(name))


def _field_count(kind: pa.DataType) -> int:
    return max(1, sum(_field_count(kind.field(place).type) for place in range(kind.num_fields)))


def _line_bounds(data: bytes) -> tuple[Ints, Ints]:
    view = np.frombuffer(data, np.uint8)
    breaks = [np.flatnonzero(view[step : step + _STEP] == ord("\n")) + step for step in range(0, len(view), _STEP)]
    ends = np.concatenate([*breaks, [len(data)]])
    return np.append(0, ends[:-1] + 1), ends


def _type_of(values: list[Any]) -> pa.DataType:
    """Raises ValueError where no one type holds the values."""
    values = [value for value in values if value is not None]
    kinds = set(map(type, values))
    if kinds == {dict} and 0 < len(keys := keys_of(values)) <= MOST_FIELDS:
        return pa.struct({key: _type_of([one.get(key) for one in values]) for key in keys})
    if kinds == {list}:
        return pa.list_(_type_of(list(chain.from_iterable(values))))
    if not is_uniform(kinds, values):
        raise ValueError
    return _TYPES[float if float in kinds else next(iter(kinds), str)]
