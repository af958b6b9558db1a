"""CSV and its relatives."""

from dataclasses import replace
from itertools import islice

from metrics.intake import limits
from metrics.intake.reading.body import Body, count_lines
from metrics.intake.reading.decoding import decoded, guessed_encoding
from metrics.intake.reading.header import HEAD_ROWS, find_header
from metrics.intake.reading.records import Record, Records, find_separator
from metrics.intake.receipt import Place
from metrics.intake.table import Table
from metrics.settings import Settings


def read_delimited(data: bytes, name: str, settings: Settings) -> Table:
    place = Place(name)
    data, encoding = decoded(data, name, settings.encoding)
    limits.ROWS.check(count_lines(data, 0, len(data)) - HEAD_ROWS, name)  # exactly, once the header is known

    separator = find_separator(data, HEAD_ROWS)
    head = list(islice(Records(data, separator, place), HEAD_ROWS))
    header = find_header([record.cells for record in head], place)
    rows = head[header.body_start :]
    headers = ["", *header.names] if _has_row_names(header.names, rows, data) else header.names
    start, line = (rows[0].start, rows[0].line) if rows else (len(data), 0)
    grid = Body(data, separator, headers, place, settings.long_rows).read(start, line)

    receipt = [
        *guessed_encoding(name, encoding, settings.encoding),
        *header.receipt([record.line for record in head], place),
        *grid.receipt,
    ]
    table = replace(grid, receipt=receipt).table(settings, point_is_usual=separator != ";")
    return replace(table, encoding=encoding)


def _has_row_names(headers: list[str], records: list[Record], data: bytes) -> bool:
    """R's write.table gives the row names no header cell. They count up, or are quoted and never repeat."""
    rows = [record for record in records if record.cells]
    if any(len(row.cells) != len(headers) + 1 for row in rows) or not any(row.cells[-1] for row in rows):
        return False
    firsts = [row.cells[0] for row in rows]
    counts_up = any(firsts == [str(start + step) for step in range(len(rows))] for start in (0, 1))
    return counts_up or (len(set(firsts)) == len(firsts) and all(data.startswith(b'"', row.start) for row in rows))
