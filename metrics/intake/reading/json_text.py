"""JSON and JSON Lines: telling them from CSV, and parsing them."""

import json
import re
from typing import Any

import numpy as np

from metrics.base.errors import InputError
from metrics.intake import limits
from metrics.intake.reading.json_lines import read_regular_lines
from metrics.intake.reading.json_shapes import document_table, list_grid
from metrics.intake.receipt import Place
from metrics.intake.room import make_room
from metrics.intake.table import Table
from metrics.settings import Settings

_OPENS = re.compile(rb"(\s*(?:(?:```|//|#)[^\n]*\n\s*)*)[\[{]")  # perhaps under comments or a Markdown fence
_SURELY_OPENS = re.compile(r"""[\s\[]*\{\s*(["'][^\n]*?["']\s*:|\})|\s*[\[{] *\n|\s*\[\s*\[\s*[-\d"]""")
_MORE_CELLS = re.compile(r"[,;\t| ]+[^\s{,]")
_SPACE = re.compile(r"\s*")
_PER_CONTAINER, _PER_VALUE = 120, 40  # bytes, as Python objects


def read_json(data: bytes, name: str, settings: Settings) -> Table | None:
    """None for other text, also where its first cell starts with a bracket. `data` is UTF-8."""
    if not (opening := _OPENS.match(data)):
        return None
    if opening[1].strip():
        data = b"\n" * opening[1].count(b"\n") + data[opening.end(1) :].rstrip().removesuffix(b"```")
    if (grid := read_regular_lines(data, name)) is not None:
        return grid.table(settings)
    containers = data.count(b"{") + data.count(b"[")
    make_room(len(data) + _PER_CONTAINER * containers + _PER_VALUE * data.count(b","), "its many JSON values")
    try:
        if (parsed := _values(data.decode(), name)) is None:
            return None
        values, lines = parsed
        if len(values) == 1:
            return document_table(values[0], name, settings)
        return list_grid(values, np.array(lines, np.int32), Place(name), settings).table(settings)
    except RecursionError:
        raise InputError(f"{name} is JSON that is nested too deeply. Save one flat record for each row.") from None


def _values(text: str, name: str) -> tuple[list[Any], list[int]] | None:
    """The values that follow one another in the text, and the line that each starts on."""
    decode = json.JSONDecoder().raw_decode
    values: list[Any] = []
    lines: list[int] = []
    line, counted, start = 1, 0, _after_space(text, 0)
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decode(text, start)
        except ValueError as error:
            if not _SURELY_OPENS.match(text):
                return None
            raise _broken(error, name, line, is_first=not values) from None
        if not values and _MORE_CELLS.match(text, end) and "\n" not in text[start:end]:
            return None
        values.append(value)
        lines.append(line)
        limits.ROWS.check(len(values), name)
        start = _after_space(text, end)
    return values, lines


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _broken(error: ValueError, name: str, line: int, is_first: bool) -> InputError:
    """A record that is cut short only fails on the next line, so a record is named by the line that it starts on."""
    problem = "a number is too long"
    if isinstance(error, json.JSONDecodeError):
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        is_after_the_fault = error.doc[error.pos : error.pos + 1] in ("", "{") and error.colno == 1
        if is_first:
            line = error.lineno - 1 if is_after_the_fault else error.lineno
    problem = problem[0].lower() + problem[1:]
    return InputError(f"{name}: line {line} is not valid JSON ({problem}). Correct it, or export the file again.")
