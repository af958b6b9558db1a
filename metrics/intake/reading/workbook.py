"""Excel and OpenDocument workbooks."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from typing import Any

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from metrics.base.errors import InputError
from metrics.intake import limits
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.reading.abridging import packed
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.header import HEAD_ROWS, find_header
from metrics.intake.reading.merges import fill_across, fill_down
from metrics.intake.reading.ods import make_room_for_repeats
from metrics.intake.reading.printing import stored_text
from metrics.intake.reading.several import chosen_table
from metrics.intake.reading.sheet import read_rows
from metrics.intake.receipt import Place
from metrics.intake.room import make_room
from metrics.intake.table import Table
from metrics.settings import Settings

# What `zipfile` raises for damage, an unknown compression or a password.
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, UnicodeError, RuntimeError)


def read_workbook(data: bytes, name: str, settings: Settings) -> Table:
    try:
        if data.startswith(b"PK"):
            _make_room(zipfile.ZipFile(io.BytesIO(data)), name)
        return _read(data, name, settings)
    except (CalamineError, *_DAMAGED_ZIP):
        raise InputError(
            f"{name} cannot be opened as a workbook: it is damaged, has a password, or is another kind of archive. "
            "Unpack it, or save it again as .xlsx or CSV."
        ) from None


def _make_room(archive: zipfile.ZipFile, name: str) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    limits.BYTES.check(unpacked, f"{name}, once decompressed,")
    make_room(unpacked, f"{unpacked / 1e6:,.0f} MB of decompressed data")
    if "content.xml" in archive.namelist():
        make_room_for_repeats(archive.read("content.xml"), name)


def _read(data: bytes, name: str, settings: Settings) -> Table:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    readers = {sheet.name: partial(_read_sheet, book, data, sheet.name, name, settings) for sheet in worksheets}
    if not visible and settings.sheet not in readers:
        raise InputError(f"{name} has no visible sheet. Unhide the one to read.")
    return chosen_table(readers, visible, "sheet", name, settings.sheet)


def _read_sheet(book: CalamineWorkbook, data: bytes, sheet: str, name: str, settings: Settings) -> Table:
    place = Place(name, "row")
    rows, lines, merges = read_rows(book, data, sheet, name)
    fill_down(rows, merges)
    head = _head(rows)  # while a merged title is still one cell
    fill_across(rows, merges)
    header = find_header(head, lines[:HEAD_ROWS].tolist(), place, settings.keep, _head(rows))
    body = rows[header.body_start :]
    columns = [_column(list(map(itemgetter(position), body))) for position in range(len(header.names))]
    return header.over(Grid(header.names, columns, lines[header.body_start :], place)).table(settings)


def _head(rows: list[list[Any]]) -> list[list[str]]:
    return [[_text(cell) for cell in row] for row in rows[:HEAD_ROWS]]


def _column(cells: Sequence[Any]) -> Cells:
    if set(map(type, cells)) <= {int, float, type(None)}:
        return pa.array(cells, pa.float64())
    texts = [cell if type(cell) is str else _text(cell) for cell in cells]
    return arrow.from_strings(texts) if (repeated := packed(texts)) is None else repeated


def _text(cell: object) -> str:
    return cell.value if isinstance(cell, CellError) else stored_text(cell)
