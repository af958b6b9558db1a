"""Small steps on Arrow columns, which keep each cell as it was written."""

from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.arrays import Floats, Ints, Mask, evenly_spaced

Cells: TypeAlias = Any  # a pyarrow Array or ChunkedArray; an empty cell is null

SAMPLE_ROWS = 2_000


def is_text(cells: Cells) -> bool:
    return bool(pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type))


def as_text(cells: Cells) -> Cells:
    return cells if is_text(cells) else cells.cast(pa.string())


def as_mask(flags: Cells) -> Mask:
    return np.asarray(flags.fill_null(False))


def as_floats(cells: Cells) -> Floats:
    return np.asarray(cells.cast(pa.float64(), safe=False))


def is_empty(cells: Cells) -> Mask:
    return np.asarray(cells.is_null())


def matches(cells: Cells, pattern: str) -> Mask:
    """Which cells the pattern matches from end to end, in either case."""
    return as_mask(pc.match_substring_regex(cells, f"(?i)^(?:{pattern})$"))


def picked(cells: Cells, rows: Ints) -> Cells:
    """The cells at these rows, and an empty cell for row −1."""
    return cells.take(pa.array(rows, mask=rows < 0))


def sample(cells: Cells) -> Cells:
    """Filled cells from all along the column: enough to rule a type out, never to rule one in."""
    filled = cells.drop_null() if cells.null_count else cells
    return filled.take(evenly_spaced(len(filled), SAMPLE_ROWS))


def encoded(cells: Cells) -> tuple[Ints, Cells]:
    """A code for each cell (−1 where empty), and the distinct cells that the codes point to."""
    coded = pc.dictionary_encode(cells)
    if isinstance(coded, pa.ChunkedArray):
        coded = coded.combine_chunks()
    return np.asarray(coded.indices.fill_null(-1)), coded.dictionary


def from_strings(cells: list[str] | tuple[str, ...]) -> Cells:
    text = pa.array(cells, pa.string())
    return pc.if_else(pc.equal(text, ""), None, text)
