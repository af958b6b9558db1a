"""Small steps on Arrow columns, which keep each cell as it was written."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Floats, Ints, Mask, evenly_spaced

Cells: TypeAlias = Any  # a pyarrow Array or ChunkedArray; an empty cell is null

SAMPLE_ROWS = 2_000


def is_text(cells: Cells) -> bool:
    return bool(pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type))


def as_text(cells: Cells) -> Cells:
    return cells if is_text(cells) else cells.cast(pa.string())


def as_mask(flags: Cells) -> Mask:
    return np.asarray(flags.fill_null(False))


def as_floats(cells: Cells) -> Floats:
    """A chunk at a time, so that Arrow never holds a second copy of the column."""
    if isinstance(cells, pa.DoubleArray):
        return np.asarray(cells)
    values = np.empty(len(cells))
    start = 0
    for chunk in chunks(cells):
        values[start : start + len(chunk)] = np.asarray(chunk.cast(pa.float64(), safe=False))
        start += len(chunk)
    return values


def is_empty(cells: Cells) -> Mask:
    return np.asarray(cells.is_null())


def matches(cells: Cells, pattern: str) -> Mask:
    """Which cells the pattern matches from end to end, in either case."""
    return as_mask(pc.match_substring_regex(cells, f"(?i)^(?:{pattern})$"))


def contains(cells: Cells, text: str) -> Mask:
    return as_mask(pc.match_substring(cells, text))


def has_digit(cells: Cells) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, "[0-9０-９]")).as_py())


def chunks(cells: Cells) -> list[Cells]:
    return list(cells.chunks) if isinstance(cells, pa.ChunkedArray) else [cells]


def stacked(columns: Iterable[Cells], kind: pa.DataType) -> Cells:
    """Several columns, one under another."""
    return pa.chunked_array([chunk.cast(kind) for cells in columns for chunk in chunks(cells)], kind)


def picked(cells: Cells, rows: Ints) -> Cells:
    """The cells at these rows, and an empty cell for row −1."""
    parts = chunks(cells)
    if not len(rows):
        return cells[:0]
    if len(parts) < 2 or rows[0] < 0 or (rows[1:] < rows[:-1]).any():
        return cells.take(pa.array(rows, mask=rows < 0))
    # Arrow would first copy the whole column into one chunk.
    starts = np.cumsum([0, *map(len, parts[:-1])])
    wanted = zip(parts, starts, np.split(rows, np.searchsorted(rows, starts[1:])), strict=True)
    return pa.concat_arrays([part.take(inside - start) for part, start, inside in wanted if len(inside)])


def sample(cells: Cells) -> Cells:
    """Filled cells from all along the column: enough to rule a type out, never to rule one in."""
    if not cells.null_count:
        return cells if len(cells) <= SAMPLE_ROWS else picked(cells, evenly_spaced(len(cells), SAMPLE_ROWS))
    filled = np.flatnonzero(~is_empty(cells))
    return picked(cells, filled[evenly_spaced(len(filled), SAMPLE_ROWS)])


def encoded(cells: Cells) -> tuple[Ints, Cells]:
    """A code for each cell (−1 where empty), and the distinct cells that the codes point to."""
    if cells.type == pa.int64() and len(cells) and not cells.null_count:
        values = np.asarray(cells)
        lowest, highest = int(values.min()), int(values.max())
        if highest - lowest < 4 * len(values):  # as ids mostly are; a table is then far faster than hashing
            offsets, is_used = values - lowest, np.zeros(highest - lowest + 1, bool)
            is_used[offsets] = True
            return (np.cumsum(is_used, dtype=np.int32) - 1)[offsets], pa.array(np.flatnonzero(is_used) + lowest)
    coded = pc.dictionary_encode(cells)
    if isinstance(coded, pa.ChunkedArray):
        coded = coded.combine_chunks()
    return np.asarray(coded.indices.fill_null(-1)), coded.dictionary


def from_strings(cells: Sequence[str]) -> Cells:
    return without_blanks(pa.array(cells, pa.string()))


def without_blanks(text: Cells) -> Cells:
    return pc.if_else(pc.equal(text, ""), None, text)
