"""The cells of one sheet, as Python values."""

import io
import zipfile
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, MergedCellsNotSupported

from metrics.base.errors import InputError
from metrics.intake import limits
from metrics.intake.reading.merges import MergedRange


def read_rows(
    book: CalamineWorkbook, data: bytes, sheet: str, name: str
) -> tuple[list[list[Any]], int, list[MergedRange]]:
    """The rows in use, the number of the first, and the merged cells among them."""
    try:
        cells = book.get_sheet_by_name(sheet, load_merged_cells=True)
        ranges = cells.merged_cell_ranges
    except MergedCellsNotSupported:  # OpenDocument
        cells, ranges = book.get_sheet_by_name(sheet, load_merged_cells=False), []
    limits.COLUMNS.check(cells.width, name)
    try:
        rows = cells.to_python(preserve_errors=True, empty_as_none=True)
    except OverflowError:
        rows = _around_overflows(cells, data, name)
    top, left = cells.start or (0, 0)
    merges = [
        MergedRange(
            range(len(rows))[first[0] - top : last[0] - top + 1],
            range(cells.width)[first[1] - left : last[1] - left + 1],
        )
        for first, last in ranges
        if top <= first[0] <= last[0] and left <= first[1] <= last[1]
    ]
    return rows, top + 1, [merge for merge in merges if merge.rows and merge.columns]


def _around_overflows(cells: CalamineSheet, data: bytes, name: str) -> list[list[Any]]:
    """A large number in a duration's format fails its whole row. Such rows are read without their formats."""
    try:
        plain = _without_formats(data).get_sheet_by_name(cells.name, load_merged_cells=False)
        rows: list[list[Any]] = plain.to_python(preserve_errors=True, empty_as_none=True)
    except (OverflowError, zipfile.BadZipFile):  # only .xlsx and .xlsb keep formats apart
        raise InputError(f"{name} has a number too large for its time format. Save it as .xlsx or CSV.") from None
    formatted = cells.iter_rows(preserve_errors=True, empty_as_none=True)
    for row in range(-(cells.start or (0, 0))[0], len(rows)):  # the iterator starts at the top of the sheet
        try:
            values = next(formatted)
        except OverflowError:
            continue
        if row >= 0:
            rows[row] = values[-cells.width :]
    return rows


def _without_formats(data: bytes) -> CalamineWorkbook:
    with zipfile.ZipFile(io.BytesIO(data)) as original, zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        for part in original.namelist():
            if not part.startswith("xl/styles."):
                copy.writestr(part, original.read(part))
    saved.seek(0)
    return CalamineWorkbook.from_filelike(saved)
