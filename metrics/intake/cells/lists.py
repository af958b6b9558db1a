"""Cells that each list several numbers: [0.1, 0.9], tensor([0.1 0.9]), {'cat': 0.1, 'dog': 0.9}."""

import ast
import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Floats
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_TYPED = rf"(?:np|numpy)\.\w+\(({_NUMBER})\)"  # np.float32(0.1)
_LIST = rf"^\s*(?:[A-Za-z][\w.]*\()?[\[({{\s]*(?P<numbers>{_NUMBER}(?:[\s,;|]+{_NUMBER})+)[\])}}\s]*(?:,\s*\w+=.*)?$"
_MOSTLY = 0.8
TRIED = 20  # cells


def read_lists(cells: Cells) -> dict[str, Floats]:
    """The values under each key, or at each position; NaN in rows that are not such a list. Empty for other cells."""
    if not arrow.is_text(cells) or not (tried := cells.drop_null()[:TRIED].to_pylist()):
        return {}
    if sum(bool(re.match(_LIST, _untyped(text))) for text in tried) >= _MOSTLY * len(tried):
        return _by_position(cells)
    return _by_key(cells) if sum(len(_keyed(text)) > 1 for text in tried) >= _MOSTLY * len(tried) else {}


def longest_list(cells: Cells) -> int:
    """The most numbers in one of these few cells; 0 where none lists any."""
    texts = [_untyped(text) for text in cells.to_pylist()]
    listed = [found["numbers"] for text in texts if (found := re.match(_LIST, text))]
    return max([len(re.split(r"[\s,;|]+", text)) for text in listed] or [len(_keyed(text)) for text in texts] or [0])


def _untyped(text: str) -> str:
    return re.sub(_TYPED, r"\1", text)


def _by_position(cells: Cells) -> dict[str, Floats]:
    if arrow.contains(cells, "(").any():
        cells = pc.replace_substring_regex(cells, _TYPED, r"\1")
    listed = pc.struct_field(pc.extract_regex(cells, _LIST), "numbers")
    for mark in ",;|":
        listed = pc.replace_substring(listed, mark, " ")
    lists = pc.ascii_split_whitespace(listed)
    lengths = np.asarray(pc.list_value_length(lists).fill_null(0))
    length = int(np.bincount(lengths).argmax())
    is_whole = lengths == length
    if not length or is_whole.sum() < _MOSTLY * np.count_nonzero(lengths):
        return {}
    values = np.full((length, len(cells)), np.nan)
    values[:, is_whole] = arrow.as_floats(pc.list_flatten(lists.filter(pa.array(is_whole)))).reshape(-1, length).T
    return {str(position): part for position, part in enumerate(values)}


def _by_key(cells: Cells) -> dict[str, Floats]:
    codes, distinct = arrow.encoded(cells)
    rows = [*map(_keyed, distinct.to_pylist()), {}]
    uses = Counter(key for row in rows for key in row)
    keys = sorted(key for key, count in uses.items() if count >= _MOSTLY * (len(rows) - 1))
    return {key: np.array([row.get(key, np.nan) for row in rows])[codes] for key in keys if len(keys) == len(uses)}


def _keyed(text: str) -> dict[str, float]:
    """A mapping, or a list of records of a label and then its score. Only literals are read, never code."""
    if not text.startswith(("{", "[{", "[(")):
        return {}
    try:
        value = ast.literal_eval(_untyped(text))
        pairs = value.items() if isinstance(value, dict) else map(_label_and_score, value)
        return {str(key): float(score) for key, score in pairs}
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError, OverflowError):
        return {}


def _label_and_score(record: dict[str, float] | tuple[float, ...]) -> list[float]:
    values = record.values() if isinstance(record, dict) else record
    return sorted(values, key=lambda value: isinstance(value, float))
