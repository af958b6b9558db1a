"""Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from metrics.base.errors import InputError
from metrics.intake import limits
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.header import HEAD_ROWS, find_header
from metrics.intake.reading.merges import fill_across, fill_down
from metrics.intake.reading.printing import stored_text
from metrics.intake.reading.several import chosen_table
from metrics.intake.reading.sheet import read_rows
from metrics.intake.receipt import Place
from metrics.intake.table import Table
from metrics.settings import Settings


def read_workbook(data: bytes, name: str, settings: Settings) -> Table:
    try:
        if data.startswith(b"PK"):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            limits.BYTES.check(unpacked, f"{name}, once decompressed,")
        return _read(data, name, settings)
    except (CalamineError, zipfile.BadZipFile, NotImplementedError):
        raise InputError(
            f"{name} cannot be opened as a workbook: it is damaged, has a password, or is another kind of archive. "
            "Unpack it, or save it again as .xlsx or CSV."
        ) from None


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
    rows, first, merges = read_rows(book, data, sheet, name)
    lines = np.arange(len(rows), dtype=np.int32) + first
    fill_down(rows, merges)
    head = _head(rows)  # while a merged title is still one cell
    fill_across(rows, merges)
    header = find_header(head, lines[:HEAD_ROWS].tolist(), place, settings.keep, _head(rows))
    body = rows[header.body_start :]
    columns = [_column([row[position] for row in body]) for position in range(len(header.names))]
    return header.over(Grid(header.names, columns, lines[header.body_start :], place)).table(settings)


def _head(rows: list[list[Any]]) -> list[list[str]]:
    return [[_text(cell) for cell in row] for row in rows[:HEAD_ROWS]]


def _column(cells: Sequence[Any]) -> Cells:
    if set(map(type, cells)) <= {int, float, type(None)}:
        return pa.array(cells, pa.float64())
    return arrow.from_strings([_text(cell) for cell in cells])


def _text(cell: object) -> str:
    return cell.value if isinstance(cell, CellError) else stored_text(cell)
