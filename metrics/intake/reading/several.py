"""Choosing among the tables of one file: the sheets of a workbook, or the keys of a JSON object."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from metrics.base.errors import InputError, NoRoomError
from metrics.base.text import listing, quoted
from metrics.intake import names
from metrics.intake.receipt import Entry
from metrics.intake.table import Table

Readers = Mapping[str, Callable[[], Table]]


def chosen_table(readers: Readers, offered: Sequence[str], noun: str, name: str, chosen: str | None) -> Table:
    """The one that the user chose, or else the one among those offered whose columns name predictions."""
    if chosen is not None and chosen not in readers and len(readers) > 1:
        raise InputError(f"{name} has no {noun} {quoted(chosen)}. Choose one.", option="sheet", choices=list(readers))
    tables, too_large = _readable(readers, [chosen] if chosen is not None and chosen in readers else offered)
    roles = {key: _roles_named(table) for key, table in tables.items()}
    if too_large and max(roles.values(), default=0) < 2:  # the predictions are likely in the one that was not read
        raise next(iter(too_large.values()))
    best, *tied = [key for key in tables if roles[key] == max(roles.values())]
    if tied:
        message = f"{name} has tables in the {noun}s {listing([best, *tied])}. Which one holds the predictions?"
        raise InputError(message, option="sheet", choices=[best, *tied])
    note = f"The {noun} {quoted(best)} was read, since its columns name predictions."
    receipt = [Entry(note, file=name)] if len(tables) > 1 else []
    receipt += [Entry(f"The {noun} {quoted(key)} is too large, and was not read.", file=name) for key in too_large]
    return replace(tables[best], receipt=(*receipt, *tables[best].receipt), sheet=best, sheets=tuple(readers))


def _readable(readers: Readers, keys: Sequence[str]) -> tuple[dict[str, Table], dict[str, NoRoomError]]:
    """The tables that can be read, and those too large. Other faults count only if all have one: it may be a cover."""
    tables = {}
    problems = []
    too_large = {}
    for key in keys:
        try:
            tables[key] = readers[key]()
        except NoRoomError as error:
            too_large[key] = error
        except InputError as error:
            problems.append(error)
    if not tables and not too_large:
        raise problems[0]
    return tables, too_large


def _roles_named(table: Table) -> int:
    return names.roles_named([column.words for column in table.columns]) if len(table.columns) > 1 else 0
