"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from metrics.errors import InputError
from metrics.intake import limits, names
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.spellings import READS_BOTH_WAYS
from metrics.intake.reading.grid import Grid
from metrics.intake.reading.header import HEAD_ROWS, find_header
from metrics.intake.receipt import Entry, Place
from metrics.intake.table import Table
from metrics.settings import Settings
from metrics.text import listing, quoted


def read_workbook(data: bytes, name: str, settings: Settings) -> Table:
    try:
        if data.startswith(b"PK"):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            limits.BYTES.check(unpacked, f"{name}, once decompressed,")
        return _read(CalamineWorkbook.from_filelike(io.BytesIO(data)), name, settings)
    except (CalamineError, zipfile.BadZipFile, NotImplementedError):
        raise InputError(
            f"{name} cannot be opened as a workbook: it is damaged, has a password, or is another kind of archive. "
            "Unpack it, or save it again as .xlsx or CSV."
        ) from None


def _read(book: CalamineWorkbook, name: str, settings: Settings) -> Table:
    worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets = tuple(sheet.name for sheet in worksheets)
    if settings.sheet is not None and settings.sheet not in sheets and len(sheets) > 1:
        raise InputError(f"{name} has no sheet {quoted(settings.sheet)}. Choose one.", option="sheet", choices=sheets)
    visible = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    tables = _read_sheets(book, [settings.sheet] if settings.sheet in sheets else visible, name, settings)
    sheet = _likeliest(tables, name)
    note = f"The sheet {quoted(sheet)} was read, since its columns name predictions."
    receipt = [Entry(note, file=name)] if len(tables) > 1 else []
    return replace(tables[sheet], receipt=(*receipt, *tables[sheet].receipt), sheet=sheet, sheets=sheets)


def _read_sheets(book: CalamineWorkbook, sheets: list[str], name: str, settings: Settings) -> dict[str, Table]:
    """Those that hold a table. A cover sheet or an empty one is no reason to refuse the workbook."""
    tables = {}
    problems = []
    for sheet in sheets:
        try:
            tables[sheet] = _read_sheet(book, sheet, name, settings)
        except InputError as error:
            problems.append(error)
    if not tables:
        raise problems[0] if problems else InputError(f"{name} has no visible sheet. Unhide the one to read.")
    return tables


def _likeliest(tables: dict[str, Table], name: str) -> str:
    roles = {sheet: _roles_named(table) for sheet, table in tables.items()}
    likely = [sheet for sheet in tables if roles[sheet] == max(roles.values())]
    if len(likely) > 1:
        message = f"{name} has tables on the sheets {listing(likely)}. Which one holds the predictions?"
        raise InputError(message, option="sheet", choices=likely)
    return likely[0]


def _roles_named(table: Table) -> int:
    return names.roles_named([column.words for column in table.columns]) if len(table.columns) > 1 else 0


def _read_sheet(book: CalamineWorkbook, sheet: str, name: str, settings: Settings) -> Table:
    place = Place(name, "row")
    cells = book.get_sheet_by_name(sheet, load_merged_cells=False)
    limits.COLUMNS.check(cells.width, name)
    rows = cells.to_python(preserve_errors=True, empty_as_none=True)
    lines = np.arange(len(rows), dtype=np.int32) + 1 + (cells.start or (0, 0))[0]
    header = find_header([[_text(cell) for cell in row] for row in rows[:HEAD_ROWS]], place)
    body = rows[header.body_start :]
    columns = [_column([row[position] for row in body]) for position in range(len(header.names))]
    receipt = header.receipt(lines.tolist(), place)
    return Grid(header.names, columns, lines[header.body_start :], place, receipt).table(settings)


def _column(cells: Sequence[Any]) -> Cells:
    if set(map(type, cells)) <= {int, float, type(None)}:
        return pa.array(cells, pa.float64())
    return arrow.from_strings([_text(cell) for cell in cells])


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if re.fullmatch(READS_BOTH_WAYS, text) else text  # a stored 1.234 is never a thousand
    return "" if cell is None else str(cell)
