"""Columns that come with types → columns of numbers, booleans, dates or text. Nested fields get dotted names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Ints
from metrics.base.text import quoted
from metrics.intake import limits
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.reading.abridging import is_packed, packed, text_size, with_short_texts
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.printing import NESTED, printed, stored_text
from metrics.intake.receipt import Place
from metrics.intake.room import is_too_empty, make_room

NamedCells = tuple[str, Cells]

MOST_FIELDS = limits.CLASSES.most  # an object with more keys holds data in them, and stays in one cell
_DEEPEST = 20
_SPARSE = 4  # cells for each value
_EXACT = 2**53  # the largest integer that a float holds


def typed_grid(columns: Iterable[NamedCells], lines: Ints | int, place: Place) -> Grid:
    """`lines` may be a number of rows, which then count from 1."""
    headers, cells = [], []
    for header, column in columns:
        headers.append(header)
        cells.append(column)
        limits.COLUMNS.check(len(headers), place.file)
    return Grid(headers, cells, np.arange(1, lines + 1, dtype=np.int32) if isinstance(lines, int) else lines, place)


def from_arrow(name: str, cells: Cells) -> Iterator[NamedCells]:
    kind = cells.type
    if is_packed(cells, name):
        yield name, cells  # for the grid to abridge
    elif pa.types.is_dictionary(kind):
        make_room(size := text_size(cells), f"the values that repeat in {quoted(name)}")
        plain = pa.large_string() if size >= 2**31 else kind.value_type
        yield from from_arrow(name, cells.cast(pa.dictionary(kind.index_type, plain)).cast(plain))
    elif isinstance(kind, pa.BaseExtensionType) and kind.extension_name.startswith("pandas."):  # periods, intervals
        values = pa.chunked_array(arrow.chunks(cells), kind).to_pandas()
        is_yearly = str(values.dtype).startswith("period[Y")  # as text, 2024 would be a mere number
        yield name, pa.array(values.dt.start_time.dt.date if is_yearly else values.astype("str"), from_pandas=True)
    elif isinstance(kind, pa.BaseExtensionType) and kind != pa.uuid():
        yield from from_arrow(name, cells.cast(kind.storage_type))
    elif pa.types.is_struct(kind):
        for field, inner in zip(kind, cells.flatten(), strict=True):
            yield from from_arrow(f"{name}.{field.name}", inner)
    elif pa.types.is_map(kind) and (maps := _as_dicts(cells)):
        yield from from_values(name, maps)
    elif pa.types.is_nested(kind):
        cells = with_short_texts(cells) if text_size(cells) > limits.FREE_EXPANSION // 10 else cells
        make_room(text_size(cells), f"the lists in {quoted(name)}")
        yield name, printed(cells)
    else:
        yield name, _simple(cells)


def from_values(name: str, values: Sequence[Any], depth: int = 0) -> Iterator[NamedCells]:
    """Python values of any mix of types."""
    values = [None if isinstance(value, float) and value != value else value for value in values]
    kinds = set(map(type, values)) - {type(None)}
    if depth < _DEEPEST and any(issubclass(kind, dict) for kind in kinds):
        objects = [value if isinstance(value, dict) else {} for value in values]
        keys = keys_of(objects)
        if 0 < len(keys) <= MOST_FIELDS and not is_too_empty(len(keys) * len(objects), sum(map(len, objects))):
            others = [None if isinstance(value, dict) else value for value in values]
            if any(value is not None for value in others):
                yield from from_values(name, others)
            yield from from_objects(objects, keys, f"{name}.", depth + 1)
            return
    if (cells := packed(values, name)) is not None:
        yield name, cells
        return
    if is_uniform(kinds, values):
        with suppress(pa.ArrowException, OverflowError, ValueError, TypeError):
            yield from list(from_arrow(name, pa.array(values, from_pandas=True)))
            return
    # JSON can hold half of a surrogate pair, which is no text.
    yield (
        name,
        arrow.without_blanks(pa.array([stored_text(one).encode(errors="replace") for one in values], pa.string())),
    )


def from_objects(
    objects: Sequence[dict[Any, Any]], keys: list[Any], prefix: str = "", depth: int = 0
) -> Iterator[NamedCells]:
    """A column for each key. Where most objects lack most keys, the work follows the values and not the gaps."""
    if len(keys) * len(objects) <= _SPARSE * sum(map(len, objects)):
        for key in keys:
            yield from from_values(f"{prefix}{key}", [one.get(key) for one in objects], depth)
        return
    holders = defaultdict(list)
    for row, one in enumerate(objects):
        for key in one:
            holders[key].append(row)
    for key in keys:
        places = np.full(len(objects), -1, np.int32)
        places[holders[key]] = np.arange(len(holders[key]))
        for name, cells in from_values(f"{prefix}{key}", [objects[row][key] for row in holders[key]], depth):
            if name != f"{prefix}{key}":  # its own keys are more columns than the caller made room for
                make_room(8 * len(objects), f"the many keys under {quoted(f'{prefix}{key}')}")
            yield name, arrow.picked(cells, places)


def keys_of(objects: Iterable[dict[Any, Any]]) -> list[Any]:
    return list(dict.fromkeys(chain.from_iterable(objects)))


def is_uniform(kinds: set[type], values: Sequence[Any]) -> bool:
    """One plain Arrow type holds these values without loss."""
    if kinds == {int, float}:
        return not any(isinstance(value, int) and abs(value) > _EXACT for value in values)
    return len(kinds) <= 1 and not any(issubclass(kind, NESTED) for kind in kinds)


def _as_dicts(maps: Cells) -> list[dict[Any, Any] | None] | None:
    try:
        return [None if pairs is None else dict(pairs) for pairs in maps.to_pylist()]
    except (pa.ArrowException, OverflowError, ValueError, TypeError):
        return None


def _simple(cells: Cells) -> Cells:
    kind = cells.type
    if pa.types.is_float32(kind) or pa.types.is_decimal(kind):
        cells = cells.cast(pa.string()).cast(pa.float64())  # 0.7 must not become 0.699999988, below a threshold of 0.7
    if pa.types.is_float64(cells.type):
        return _without(cells, pc.is_nan(cells))
    if arrow.is_text(cells):
        return _without(cells, pc.equal(cells, ""))
    if pa.types.is_timestamp(kind) and kind.tz:
        try:
            pa.array([0], kind).cast(pa.string())
        except pa.ArrowInvalid:  # a zone that Arrow does not know; the values are in UTC
            return cells.cast(pa.timestamp(kind.unit))
    simple = (pa.types.is_integer, pa.types.is_boolean, pa.types.is_timestamp, pa.types.is_date, pa.types.is_duration)
    return cells if any(is_kind(kind) for is_kind in simple) else printed(cells)


def _without(cells: Cells, gaps: Cells) -> Cells:
    return pc.if_else(gaps, None, cells) if pc.any(gaps).as_py() else cells
