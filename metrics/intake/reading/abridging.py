"""Short stand-ins for bulky cells: embeddings, a long text on every row, a whole document in one cell.

Equal cells get equal stand-ins and different cells different ones, which is all that most steps ask of a column.
Whatever reads the content asks for `Column.in_full`, so only a column in use is ever spelled out.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import evenly_spaced
from metrics.base.text import quoted
from metrics.intake import names
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.reading.printing import is_list, printed
from metrics.intake.room import make_room

_LONG = 200  # bytes. In an abridged column, every longer text has a stand-in
_GIANT = 100_000  # bytes in one cell
_BULKY = 10_000_000  # bytes of a column as text
_PER_NUMBER = 20  # bytes of text
_SHOWN = 40  # characters


@dataclass(frozen=True, eq=False)
class Originals:
    stand_ins: Cells
    cells: Cells  # texts or lists, one for each stand-in
    header: str

    def put_into(self, texts: Cells) -> Cells:
        """In place of their stand-ins. Other texts stay as they are."""
        texts, are_texts = texts.cast(pa.large_string()), arrow.is_text(self.cells)
        rows = np.asarray(pc.index_in(texts, self.stand_ins.cast(texts.type), skip_nulls=True).fill_null(-1))
        lengths = np.asarray((pc.binary_length if are_texts else pc.list_value_length)(self.cells).fill_null(0))
        size = int(lengths[rows[rows >= 0]].sum()) * (1 if are_texts else _PER_NUMBER)
        make_room(size, f"the long cells in {quoted(self.header)}")
        whole = arrow.picked(self.cells, rows)
        return pc.coalesce(whole.cast(texts.type) if are_texts else printed(whole), texts)


def is_packed(cells: Cells, header: str) -> bool:
    """Stored far smaller than its text would be, which is bulky: long lists of numbers, or long texts that repeat."""
    kind = cells.type
    is_vector = isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType) and (
        pa.types.is_floating(kind.value_type) or pa.types.is_integer(kind.value_type)
    )
    if is_vector and names.says_role(names.words(header)):  # it will be read in any case
        return False
    if not is_vector and not (pa.types.is_dictionary(kind) and kind.value_type in (pa.string(), pa.large_string())):
        return False
    size = text_size(cells)
    is_bulky = size > max(_BULKY, _LONG * (len(cells) - cells.null_count))
    return is_bulky and (is_vector or size > 4 * cells.get_total_buffer_size())


def text_size(cells: Cells) -> int:
    """About how many bytes the cells take once they are spelled out."""
    return sum(map(_text_size, arrow.chunks(cells)))


def _text_size(cells: Cells) -> int:
    kind = cells.type
    if pa.types.is_dictionary(kind) and kind.value_type in (pa.string(), pa.large_string(), pa.binary()):
        return int(pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0)
    if pa.types.is_map(kind):
        return _text_size(cells.values)
    if is_list(kind):
        return _text_size(cells.flatten())
    if pa.types.is_struct(kind):
        return sum(map(_text_size, cells.flatten())) + len(cells) * sum(len(field.name) for field in kind)
    return int(cells.nbytes if arrow.is_text(cells) else _PER_NUMBER * len(cells))


def packed(values: Sequence[Any], header: str = "") -> Cells | None:
    """Python values as a packed column, if they make one. Many rows may refer to one long string."""
    sample = [value for row in evenly_spaced(len(values), 100) if (value := values[row]) is not None]
    kinds = set(map(type, sample))
    try:
        size = np.mean([len(value) for value in sample]) if kinds in ({str}, {list}, {np.ndarray}) else 0
        size *= 1 if kinds == {str} else _PER_NUMBER
        is_named_list = kinds != {str} and names.says_role(names.words(header))
        if size <= _LONG or size * len(values) <= _BULKY or is_named_list:
            return None
        if kinds == {str}:
            codes = {value: code for code, value in enumerate(filter(None, dict.fromkeys(values)))}
            cells = pa.DictionaryArray.from_arrays(
                pa.array(list(map(codes.get, values)), pa.int32()), pa.array(list(codes), pa.large_string())
            )
        else:
            cells = pa.array(values)
    except (pa.ArrowException, OverflowError, TypeError, ValueError):  # rows of other types
        return None
    return cells if is_packed(cells, header) else None


def abridged(cells: Cells, header: str) -> tuple[Cells, tuple[Originals, ...]]:
    """The column as it is to be kept, and the originals of any stand-ins in it."""
    if is_list(cells.type):
        stand_ins = pa.array([one for part in arrow.chunks(cells) for one in _for_vectors(part)], pa.string())
        return stand_ins, (Originals(stand_ins, cells, header),)
    if pa.types.is_dictionary(cells.type):
        originals = arrow.stacked((part.dictionary for part in arrow.chunks(cells)), pa.large_string())
        short = with_short_texts(cells)
        make_room(text_size(short), f"the text in {quoted(header)}")
        short = arrow.without_blanks(arrow.stacked([short], pa.large_string()))
        return short, (Originals(_for_texts(originals), originals, header),)
    if arrow.is_text(cells) and cells.nbytes > _GIANT and (pc.max(pc.binary_length(cells)).as_py() or 0) > _GIANT:
        stand_ins = _for_texts(cells)
        return stand_ins, (Originals(stand_ins, cells, header),)
    return cells, ()


def with_short_texts(cells: Cells) -> Cells:
    """Packed texts with stand-ins, also inside lists and records."""
    if isinstance(cells, pa.ChunkedArray):
        return pa.chunked_array(list(map(with_short_texts, cells.chunks)) or cells)
    kind = cells.type
    if pa.types.is_dictionary(kind) and arrow.is_text(cells.dictionary):
        return pa.DictionaryArray.from_arrays(cells.indices, _for_texts(cells.dictionary))
    if isinstance(kind, pa.ListType | pa.LargeListType) and not pa.types.is_map(kind) and not cells.offset:
        return type(cells).from_arrays(cells.offsets, with_short_texts(cells.values), mask=cells.is_null())
    if pa.types.is_struct(kind) and kind.num_fields:
        return pa.StructArray.from_arrays(
            list(map(with_short_texts, cells.flatten())), kind.names, mask=cells.is_null()
        )
    return cells


def _for_texts(texts: Cells) -> Cells:
    is_long = arrow.as_mask(pc.greater(pc.binary_length(texts), _LONG))
    long = (texts[row].as_buffer() for row in np.flatnonzero(is_long).tolist())
    short = [_stand_in(bytes(text[:_SHOWN]).decode(errors="ignore"), text) for text in long]
    kept = pa.chunked_array(arrow.chunks(pc.if_else(is_long, None, texts))).combine_chunks()
    return pc.replace_with_mask(kept, is_long, pa.array(short, texts.type))


def _for_vectors(vectors: Cells) -> Iterator[str | None]:
    values = vectors.flatten().to_numpy(zero_copy_only=False)
    lengths = np.asarray(pc.list_value_length(vectors).fill_null(0))
    bounds = pairwise([0, *np.cumsum(lengths, dtype=np.int64).tolist()])
    for is_empty, (start, end) in zip(arrow.is_empty(vectors).tolist(), bounds, strict=True):
        yield None if is_empty else _stand_in(f"a list of {end - start} numbers", values[start:end].data)


def _stand_in(start: str, content: Any) -> str:
    return f"{start.strip()} … #{hashlib.sha256(content).hexdigest()[:16]}"
