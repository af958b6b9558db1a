"""Measuring an OpenDocument workbook before it is opened, since one cell of it may stand for millions."""

import re

from metrics.intake.reading.xlsx import FAR_CELLS, PER_CELL
from metrics.intake.room import make_room, make_room_for_gaps

_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b")
_HAS_VALUE = b"office:value-type"
_ROWS, _COLUMNS = (re.compile(rb"""number-%s-repeated=["'](\d{1,18})""" % what) for what in (b"rows", b"columns"))
_REPEATS_MUCH = re.compile(rb"""s-repeated=["'](?:(?<=rows-repeated=.)(?!1["'])|\d\d(?![^>]*/></table:table-row>))""")
_SPACES = re.compile(rb"""text:c=["'](\d{1,18})""")


def make_room_for_repeats(content: bytes, name: str) -> None:
    """Empty rows and cells after the last value cost nothing, and spreadsheets write a million of them."""
    for sheet in content.split(b"<table:table ")[1:]:
        rows = sheet.split(b"<table:table-row")[1:]
        if _is_written_out(sheet, rows):
            continue
        at = height = width = filled = size = 0
        top = None
        for row in rows:
            if row.startswith((b"-", b"s")):  # a group of rows
                continue
            repeats = int(found[1]) if (found := _ROWS.search(row, 0, row.find(b">"))) else 1
            if (last := row.rfind(_HAS_VALUE)) >= 0:
                cells, values, text = _measured(row, row.find(b">", last))
                top = at if top is None else top
                height, width = at + repeats, max(width, cells)
                filled, size = filled + repeats * values, size + repeats * text
            at += repeats
        make_room(max(0, size - len(sheet)) + PER_CELL * filled, f"{filled:,} cells, most of them repeats")
        make_room_for_gaps(height - (top or 0), width, filled, name, FAR_CELLS.format(height, width), PER_CELL)


def _is_written_out(sheet: bytes, rows: list[bytes]) -> bool:
    """A quick look that spares most sheets the measuring: no row dwarfs the others, and only their ends repeat much."""
    is_even = len(rows) * max(map(len, rows), default=0) <= 10 * len(sheet)
    end = sheet.find(b"</table:table-row>", max(0, sheet.rfind(_HAS_VALUE))) + len(b"</table:table-row>")
    return is_even and not _REPEATS_MUCH.search(sheet, 0, end) and b"text:c=" not in sheet


def _measured(row: bytes, end: int) -> tuple[int, int, int]:
    """The cells up to `end`, how many of them have a value, and at most how many bytes of text."""
    if row.find(b"columns-repeated", 0, end) < 0 and b"text:c=" not in row:
        return row.count(b"table-cell ", 0, end) + row.count(b"table-cell/", 0, end), row.count(_HAS_VALUE), len(row)
    cells = values = text = width = 0
    for cell in _CELL.split(row)[1:]:
        repeats = int(found[1]) if (found := _COLUMNS.search(cell)) else 1
        cells += repeats
        if _HAS_VALUE in cell:
            width, values = cells, values + repeats
            text += repeats * (len(cell) + sum(map(int, _SPACES.findall(cell))))
    return width, values, text
