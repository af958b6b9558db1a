"""The cells of one sheet, as Python values."""

import io
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, MergedCellsNotSupported

from metrics.base.arrays import Ints
from metrics.base.errors import InputError
from metrics.intake import limits
from metrics.intake.reading.merges import MergedRange
from metrics.intake.reading.xlsx import rewritten, slimmed

_FEW_CELLS = 100_000


def read_rows(
    book: CalamineWorkbook, data: bytes, sheet: str, name: str
) -> tuple[list[list[Any]], Ints, list[MergedRange]]:
    """The rows in use, their numbers, and the merged cells among them."""
    if slim := slimmed(data, sheet, name):
        data, book = slim.data, CalamineWorkbook.from_filelike(io.BytesIO(slim.data))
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
    if slim and slim.texts:
        rows = [[slim.texts.get(cell, cell) if type(cell) is str else cell for cell in row] for row in rows]
    top, left = cells.start or (0, 0)
    in_sheet: Sequence[Sequence[int]] = slim.places if slim and slim.places else [range(2**31)] * 2
    down, across = in_sheet[0][top : top + len(rows)], in_sheet[1][left : left + cells.width]
    return rows, np.array(down, np.int32) + 1, _merges(ranges, down, across, name)


def _merges(
    ranges: list[tuple[tuple[int, int], tuple[int, int]]], down: Sequence[int], across: Sequence[int], name: str
) -> list[MergedRange]:
    """`down` and `across` are where the rows and the columns stand in the sheet."""
    merges = [
        MergedRange(
            range(bisect_left(down, first[0]), bisect_right(down, last[0])),
            range(bisect_left(across, first[1]), bisect_right(across, last[1])),
        )
        for first, last in ranges
        if down and down[0] <= first[0] and across[0] <= first[1]
    ]
    if sum(len(merge.rows) * len(merge.columns) for merge in merges) > max(_FEW_CELLS, 2 * len(down) * len(across)):
        raise InputError(f"{name} has merged cells that overlap. Unmerge them, or save it as CSV.")
    return [merge for merge in merges if merge.rows and merge.columns]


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
    plain = rewritten(data, {"xl/styles.xml": None, "xl/styles.bin": None})
    return CalamineWorkbook.from_filelike(io.BytesIO(plain))
