"""Stored values as text that reads back the same. Lists are printed as JSON."""

import json
import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.spellings import READS_BOTH_WAYS

NESTED = (list, tuple, dict, np.ndarray)
_TEXT = pa.large_string()  # printed embeddings can pass 2 GB


def stored_text(cell: object) -> str:
    if isinstance(cell, float | np.floating):
        text = str(cell).removesuffix(".0")
        return text + "0" if re.fullmatch(READS_BOTH_WAYS, text) else text  # a stored 1.234 is never a thousand
    if isinstance(cell, NESTED):
        try:
            return _as_json(cell)
        except (TypeError, ValueError):  # keys that JSON lacks, or a list that holds itself
            return str(cell)
    return "" if cell is None else str(cell)


def _plain(value: object) -> Any:
    if isinstance(value, np.ndarray):
        return list(value) if value.ndim else value[()]
    if isinstance(value, np.floating):
        return float(str(value))  # 0.7 must not become 0.699999988
    return value.item() if isinstance(value, np.integer | np.bool_) else str(value)


_as_json = json.JSONEncoder(ensure_ascii=False, default=_plain).encode


def is_list(kind: pa.DataType) -> bool:
    return isinstance(
        kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType | pa.ListViewType | pa.LargeListViewType
    )


def printed(cells: Cells) -> Cells:
    """A column of any type as text."""
    if is_list(cells.type):
        return pa.chunked_array(map(_printed_lists, arrow.chunks(cells)), _TEXT)
    try:
        return pa.array([None if cell is None else str(cell) for cell in cells.to_pylist()], _TEXT)
    except (pa.ArrowException, OverflowError, ValueError):  # a time that Python cannot hold
        if not pa.types.is_temporal(cells.type):
            return pa.nulls(len(cells), _TEXT)
        return cells.cast(pa.int32() if cells.type.bit_width == 32 else pa.int64()).cast(_TEXT)


def _printed_lists(lists: Cells) -> Cells:
    if pa.types.is_map(lists.type):
        lists = lists.cast(pa.list_(pa.struct([lists.type.key_field, lists.type.item_field])))
    offsets = np.append(0, np.cumsum(np.asarray(pc.list_value_length(lists).fill_null(0)), dtype=np.int64))
    items = pa.LargeListArray.from_arrays(offsets, _printed_items(lists.flatten()), mask=lists.is_null())
    return _joined("[", pc.binary_join(items, pa.scalar(", ", _TEXT)), "]")


def _printed_items(items: Cells) -> Cells:
    kind = items.type
    if is_list(kind):
        text = _printed_lists(items)
    elif pa.types.is_struct(kind) and kind.num_fields:
        parts: list[Cells] = []
        for field, cells in zip(kind, items.flatten(), strict=True):
            parts += [f"{', ' if parts else '{'}{_as_json(field.name)}: ", _printed_items(cells)]
        text = pc.if_else(items.is_null(), None, _joined(*parts, "}"))
    elif pa.types.is_float32(kind) or pa.types.is_float64(kind):
        text = items.cast(_TEXT)
        if (is_special := arrow.as_mask(pc.equal(items, pc.floor(items))) | arrow.as_mask(pc.is_nan(items))).any():
            codes, values = arrow.encoded(items.filter(is_special))  # Arrow prints 1, nan and inf
            text = pc.replace_with_mask(text, is_special, _each_as_json(values).take(codes))
    elif (
        pa.types.is_integer(kind) or pa.types.is_boolean(kind) or pa.types.is_decimal(kind) or pa.types.is_float16(kind)
    ):
        text = items.cast(_TEXT)
    else:
        codes, values = arrow.encoded(items if arrow.is_text(items) else printed(items))
        text = arrow.picked(_each_as_json(values), codes)
    return text.fill_null("null")


def _each_as_json(values: Cells) -> Cells:
    return pa.array([_as_json(value) for value in values.to_pylist()], _TEXT)


def _joined(*parts: Cells) -> Cells:
    return pc.binary_join_element_wise(
        *(pa.scalar(part, _TEXT) if isinstance(part, str) else part for part in (*parts, ""))
    )
