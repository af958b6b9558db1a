"""CSV and its relatives."""

from dataclasses import replace
from itertools import islice, takewhile

from metrics.intake import limits
from metrics.intake.reading.body import Body, count_lines
from metrics.intake.reading.header import HEAD_ROWS, find_header
from metrics.intake.reading.odd_lines import make_room_for_short_rows, refuse_long_lines, refuse_wide_lines
from metrics.intake.reading.quotes import RowShape, uses_quotes
from metrics.intake.reading.records import Dialect, Record, Records
from metrics.intake.reading.separators import find_separator
from metrics.intake.reading.spaced import aligned_as_tabs
from metrics.intake.receipt import Place
from metrics.intake.table import Table
from metrics.settings import SEPARATORS, Settings


def read_delimited(data: bytes, name: str, settings: Settings) -> Table:
    """`data` is UTF-8."""
    place = Place(name)
    refuse_long_lines(data, name)
    if data.endswith((b"\n\n", b"\n\r\n")):  # empty lines, unlike empty cells, are never rows
        data = data.rstrip(b"\r\n") + b"\n"
    separator = SEPARATORS[settings.separator] if settings.separator else find_separator(data)
    refuse_wide_lines(data, separator, name)
    named = next((name for name, character in SEPARATORS.items() if character == separator), None)
    if separator == " " and (tabbed := aligned_as_tabs(data)):
        data, separator = tabbed, "\t"
    dialect = Dialect(separator, uses_quotes(data, separator, place))
    line_count = count_lines(data, 0, len(data))
    if not dialect.uses_quotes or b'"' not in data:  # else a row may have several lines
        limits.ROWS.check(line_count - HEAD_ROWS, name)  # exactly, once the header is known

    head = list(islice(Records(data, dialect, place), HEAD_ROWS))
    cells, lines = [record.cells for record in head], [record.line for record in head]
    header = find_header(_with_whole_comments(cells) if separator == " " else cells, lines, place, settings.keep)
    rows = head[header.body_start :]
    headers = header.names
    if separator == " ":
        headers = [headers[0].removeprefix("# "), *headers[1:]]
    if _has_row_names(headers, rows, data, separator):
        headers = ["", *headers]

    make_room_for_short_rows(data, line_count, len(headers), dialect, name)

    # Rows of empty cells under the header may be data too: empty sets of labels.
    empty = list(takewhile(lambda row: len(row.cells) > 1 and not any(row.cells), head[: header.body_start][::-1]))
    first = empty[-1] if empty and any(headers) else rows[0] if rows else None
    start, line = (first.start, first.line) if first else (len(data), 0)
    shape = RowShape(cells[header.body_start :], len(headers), separator)
    grid = header.over(Body(data, dialect, headers, shape, place, settings).read(start, line))
    return replace(grid.table(settings, point_is_usual=separator != ";"), separator=named)


def _with_whole_comments(rows: list[list[str]]) -> list[list[str]]:
    """Rejoins the comments that spaces split. One with a word for each column stays split: it may be NumPy's header."""
    comments = list(takewhile(lambda cells: len(cells) > 1 and cells[0] == "#", rows))
    rest = rows[len(comments) :]
    width = len(rest[0]) if rest else 0
    joined = [[f"# {cells[1]}", *cells[2:]] if len(cells) == width + 1 else [" ".join(cells)] for cells in comments]
    return joined + rest


def _has_row_names(headers: list[str], records: list[Record], data: bytes, separator: str) -> bool:
    """Each row has a first cell with no header, as R writes. These count up, or never repeat and are set apart."""
    rows = [record for record in records if record.cells]
    if any(len(row.cells) != len(headers) + 1 for row in rows) or not any(row.cells[-1] for row in rows):
        return False
    firsts = [row.cells[0] for row in rows]
    counts_up = any(firsts == [str(start + step) for step in range(len(rows))] for start in (0, 1))
    are_set_apart = separator == " " or all(data.startswith(b'"', row.start) for row in rows)
    return counts_up or (len(set(firsts)) == len(firsts) and are_set_apart)
