"""Finding the table in parsed JSON: records, columns, pandas' orients, or one of these beside metadata."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import replace
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from metrics.base.arrays import Ints
from metrics.base.errors import InputError
from metrics.base.text import listing, quoted
from metrics.intake import limits, names
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.header import HEAD_ROWS, find_header
from metrics.intake.reading.printing import stored_text
from metrics.intake.reading.several import chosen_table
from metrics.intake.reading.typed import NamedCells, from_objects, from_values, keys_of, typed_grid
from metrics.intake.receipt import Entry, Place, accepting
from metrics.intake.room import make_room_for_gaps
from metrics.intake.table import Table, unique_name
from metrics.settings import Settings

Object = dict[str, Any]
JsonPath = tuple[str, ...]
_Columns = Sequence[tuple[str, Sequence[Any]]]

_GLANCED = 100  # keys or values
_PER_VALUE = 32  # bytes, in Python's lists and then in Arrow
_UNLIKE = "Most rows lack most of the columns. Give every row the same keys, or as many values."


def document_table(document: Any, name: str, settings: Settings) -> Table:
    place = Place(name, "row")
    parts = dict(_parts(document, ()))
    readers, taken = _tables(parts, place, settings)
    if not readers:
        return _lone_object(document, parts, place).table(settings)
    tables = {key: partial(_table, read, settings) for key, read in readers.items()}
    table = chosen_table(tables, list(tables), "key", name, settings.sheet)
    return replace(table, receipt=(*_unread(parts, taken, len(table), name), *table.receipt))


def list_grid(items: list[Any], lines: Ints, place: Place, settings: Settings) -> Grid:
    """A row for each item: records, lists of cells or lone values."""
    limits.ROWS.check(len(items), place.file)
    kind = next((type(item) for item in items if item is not None), None)
    if kind not in (dict, list):
        return _grid([("", items)], lines, place)
    for line, item in zip(lines, items, strict=True):
        if item is not None and type(item) is not kind:
            raise InputError(f"{place.file}: {place.at([line])} is not a record like the first. Correct or remove it.")
    if kind is dict:
        return typed_grid(_record_columns([item or {} for item in items], place), lines, place)
    rows = [item or [] for item in items]
    head = [[stored_text(cell) for cell in row] for row in rows[:HEAD_ROWS]]
    header = find_header(head, lines[:HEAD_ROWS].tolist(), place, settings.keep)
    return header.over(
        _grid(_row_columns(header.names, rows[header.body_start :], place), lines[header.body_start :], place)
    )


def _table(read: Callable[[], Grid], settings: Settings) -> Table:
    return read().table(settings)


def _parts(value: Any, path: JsonPath) -> Iterator[tuple[JsonPath, Any]]:
    """Every list, table and lone value in a document."""
    if isinstance(value, dict) and not _is_split(value) and not _is_keyed(value, is_whole=not path):
        is_described = isinstance(value.get("schema"), dict) and "fields" in value["schema"] and "data" in value
        for key in ["data"] if is_described else value:  # pandas' table orient
            yield from _parts(value[key], (*path, key))
    else:
        yield path, value


def _tables(
    parts: dict[JsonPath, Any], place: Place, settings: Settings
) -> tuple[dict[str, Callable[[], Grid]], set[JsonPath]]:
    """A reader for each table, and the parts that they take. Lists of one length are the columns of one table."""
    readers: dict[str, Callable[[], Grid]] = {}
    by_length = defaultdict(list)
    taken = set()
    for path, part in parts.items():
        if isinstance(part, dict):
            readers[".".join(path)] = partial(_split_grid if _is_split(part) else _keyed_grid, part, place)
            taken.add(path)
        elif isinstance(part, list) and (part or not path):
            by_length[len(part)].append(path)
    for length, paths in by_length.items():
        records = [path for path in paths if any(isinstance(item, dict) for item in parts[path][:_GLANCED])]
        plain = [path for path in paths if path not in records]
        # Lists join records only if a name marks a role, since a list of classes may be as long by chance.
        if len(plain) > 1 or (plain and records and _roles([path[-1] for path in paths])):
            common = next(depth for depth in range(len(paths[0])) if len({path[depth] for path in paths}) > 1)
            columns = [(".".join(path[common:]), parts[path]) for path in paths]
            key = unique_name(".".join(paths[0][:common]) or columns[0][0], readers)
            readers[key] = partial(_grid, columns, length, place)
            taken.update(paths)
            continue
        is_alone = len(by_length) == 1 and not readers
        for path in records or (plain if is_alone else []):
            items = parts[path]
            if path and path in plain and not isinstance(items[0], list):
                readers[path[-1]] = partial(_grid, [(path[-1], items)], length, place)
            else:
                readers[".".join(path)] = partial(list_grid, items, np.arange(1, length + 1), place, settings)
            taken.add(path)
    return readers, taken


def _unread(parts: dict[JsonPath, Any], taken: set[JsonPath], rows: int, name: str) -> list[Entry]:
    """Keys that were not read are noted. A long list is warned of, since it may be a model that lacks a few rows."""
    unread = {".".join(path): part for path, part in parts.items() if path not in taken}
    note = f"Beside the table, these keys were not read: {listing(list(unread))}."
    lost = [
        Entry(
            f"{quoted(key)} was not read, though it has {len(part):,} values for {rows:,} rows.",
            file=name,
            serious=True,
            remedies=(accepting("unread_keys"),),
        )
        for key, part in unread.items()
        if isinstance(part, list) and 2 * len(part) > rows
    ]
    return [Entry(note, file=name, is_routine=True), *lost] if unread else []


def _lone_object(document: Object, parts: dict[JsonPath, Any], place: Place) -> Grid:
    """One record, or one value for each id as a pandas Series is saved."""
    if lengths := [
        f"{'.'.join(path)} has {len(part):,}" for path, part in parts.items() if part and isinstance(part, list)
    ]:
        raise InputError(
            f"{place.file} has lists of different lengths: {listing(lengths)}. Give each one value per row."
        )
    if not document or any(isinstance(value, dict | list) for value in document.values()):
        raise InputError(f"{place.file} is JSON, but holds no table. It needs a record for each prediction.")
    if _roles(list(document)) == 2:
        return typed_grid(_record_columns([document], place), 1, place)
    return _grid([("", list(document)), ("value", list(document.values()))], len(document), place)


def _is_split(value: Object) -> bool:
    headers, rows = value.get("columns"), value.get("data")
    return isinstance(headers, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows)


def _split_grid(value: Object, place: Place) -> Grid:
    headers = [" ".join(map(str, header)) if isinstance(header, list) else str(header) for header in value["columns"]]
    rows, index = value["data"], value.get("index")
    saved = _saved_index(index) if isinstance(index, list) and len(index) == len(rows) else []
    return _grid([*saved, *_row_columns(headers, rows, place)], len(rows), place)


def _is_keyed(value: Object, is_whole: bool) -> bool:
    """Objects with mostly the same keys and mostly plain values: columns keyed by row, or rows keyed by id."""
    if not value or not all(isinstance(inner, dict) and inner for inner in value.values()):
        return False
    glanced = list(islice(value.values(), _GLANCED))
    cells = [cell for inner in glanced for cell in islice(inner.values(), _GLANCED)]
    if len(value) == 1:
        return is_whole and not any(isinstance(cell, dict | list) for cell in cells)
    share_keys = 2 * sum(map(len, glanced)) > len(keys_of(glanced)) * len(glanced)
    are_plain = 2 * sum(isinstance(cell, list) for cell in cells) <= len(cells)
    return len(value) > limits.MODELS.most or (share_keys and are_plain)


def _keyed_grid(value: Object, place: Place) -> Grid:
    outer, inner = list(value), keys_of(value.values())
    if _as_names(outer) >= _as_names(inner):
        limits.COLUMNS.check(len(outer), place.file)
        _make_room(len(inner), len(outer), value.values(), place)
        by_row = [(key, [cells.get(row) for row in inner]) for key, cells in value.items()]
        return _grid([*_saved_index(inner), *by_row], len(inner), place)
    columns = chain(_typed(_saved_index(outer)), _record_columns(list(value.values()), place))
    return typed_grid(columns, len(outer), place)


def _as_names(keys: list[str]) -> tuple[int, ...]:
    """How much these keys look like the names of columns, rather than of rows."""
    if len(keys) > limits.COLUMNS.most:
        return -1, -len(keys)
    return _roles(keys), not all(key.isdigit() for key in keys), -len(keys)


def _roles(keys: list[str]) -> int:
    return names.roles_named([names.words(key) for key in keys[: limits.COLUMNS.most]])


def _saved_index(labels: list[Any]) -> _Columns:
    return [] if all(str(label) == str(row) for row, label in enumerate(labels)) else [("", labels)]


def _record_columns(records: list[Object], place: Place) -> Iterator[NamedCells]:
    keys = keys_of(records)
    limits.COLUMNS.check(len(keys), place.file)
    make_room_for_gaps(len(records), len(keys), sum(map(len, records)), place.file, _UNLIKE)
    return from_objects(records, keys)


def _row_columns(headers: list[str], rows: list[list[Any]], place: Place) -> _Columns:
    width = max(map(len, [headers, *rows]))
    limits.COLUMNS.check(width, place.file)
    _make_room(len(rows), width, rows, place)
    return [(cells[0] or "", cells[1:]) for cells in zip_longest(headers, *rows)]


def _make_room(rows: int, columns: int, parts: Iterable[Sized], place: Place) -> None:
    make_room_for_gaps(rows, columns, sum(map(len, parts)), place.file, _UNLIKE, _PER_VALUE)


def _grid(columns: _Columns, lines: Ints | int, place: Place) -> Grid:
    return typed_grid(_typed(columns), lines, place)


def _typed(columns: _Columns) -> Iterator[NamedCells]:
    return chain.from_iterable(from_values(*named) for named in columns)
