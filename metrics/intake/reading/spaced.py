"""Tables whose cells are parted by spaces, which sentences and names have too."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np

from metrics.intake import names
from metrics.intake.cells.labels import as_number, means_missing

_AGREEING = 0.8  # the share of lines that must have the same number of cells
_LONGEST_PRINTED = 2**26  # bytes; comparing the lines of more would take too much memory


def is_spaced_table(lines: list[str]) -> bool:
    """`lines` are the first filled lines of a file, with their quoted cells emptied."""
    if _aligned_rows(lines[:-1] if len(lines) > 2 else lines):  # the last may be a count of rows
        return True
    rows = [line.split() for line in lines if not line.startswith("# ")]
    widths = Counter(map(len, rows[len(rows) // 2 :]))
    width = max(widths, key=widths.__getitem__, default=0)
    if width < 2 or len(rows) < 2:
        return False
    top = next(row for row, cells in enumerate(rows) if len(cells) == width)
    table = [cells for cells in rows if len(cells) == width]
    if len(table) + 1 < _AGREEING * (len(rows) - top):
        return False
    columns = list(zip(*table, strict=True))
    if top and len(rows[top - 1]) == width - 1 and _are_row_names(columns):
        return True
    return _has_header(columns) or (not top and _is_bare_data(columns))


def _are_row_names(columns: list[tuple[str, ...]]) -> bool:
    """The first column names the rows, as R writes it under a header that has no cell for it."""
    firsts = columns[0]
    counts_up = any(firsts == tuple(str(start + step) for step in range(len(firsts))) for start in (0, 1))
    are_distinct = len(set(firsts)) == len(firsts) and sum(map(_holds_numbers, columns[1:])) > 1
    return counts_up or set(firsts) == {'""'} or are_distinct


def _has_header(columns: list[tuple[str, ...]]) -> bool:
    header = [cells[0] for cells in columns]
    is_over_numbers = [_holds_numbers(cells[1:]) and not _is_number(cells[0]) for cells in columns]
    if set(header) == {'""'} or all(is_over_numbers):
        return True
    # Two columns are one if the words never vary, as in 12 kg or class 3.
    if any(is_over_numbers):
        return len(columns) > 2 or len(columns[0]) == 2 or len(set(columns[is_over_numbers.index(False)][1:])) > 1
    return names.roles_named([names.words(cell) for cell in header]) == 2


def _is_bare_data(columns: list[tuple[str, ...]]) -> bool:
    words = [cells for cells in columns if not _holds_numbers(cells)]
    return 2 * len(words) <= len(columns) and (len(columns) > 2 or all(len(set(cells[1:])) > 1 for cells in words))


def _holds_numbers(cells: tuple[str, ...]) -> bool:
    return 2 * sum(map(_is_number, cells)) > sum(not means_missing(cell) for cell in cells)


def _is_number(cell: str) -> bool:
    return as_number(cell.lower().replace(",", ".")) is not None


def aligned_as_tabs(data: bytes) -> bytes | None:
    """A printed table with tabs between its columns, so that its cells may hold spaces. None for any other text."""
    if len(data) > _LONGEST_PRINTED or b"  " not in data or data.startswith(b"# "):
        return None
    text = data.decode()
    lines = text.lstrip("\n").split("\n")
    table = list(takewhile(str.strip, lines))
    below = lines[len(table) :]
    if sum(map(bool, below)) > 1 or not (rows := _aligned_rows(table)):
        return None
    above = [""] * (text.count("\n") + 1 - len(lines))
    return "\n".join([*above, *map("\t".join, rows), *below]).encode()


def _aligned_rows(lines: list[str]) -> list[list[str]]:
    """By their places in the line, or else by wide gaps where single spaces part only some of the cells."""
    if starts := _column_starts(lines):
        spans = list(zip(starts, [*starts[1:], None], strict=True))
        return [[line[start:end].strip() for start, end in spans] for line in lines]
    if len({len(line.split()) for line in lines}) < 2:
        return []
    rows = [re.split("  +", line.strip()) for line in lines]
    return rows if len(set(map(len, rows))) == 1 and len(rows[0]) > 1 else []


def _column_starts(lines: list[str]) -> list[int]:
    """Where the columns begin, if the lines are padded to one length and have gaps in the same places."""
    if len(lines) < 2 or len(set(map(len, lines))) > 1 or not any("  " in line.rstrip() for line in lines):
        return []
    is_text = np.array(lines).view(np.uint32).reshape(len(lines), -1) != ord(" ")
    starts: list[int] = []
    end, is_named, is_filled = 0, False, False
    for span in re.finditer(b"\1+", is_text.any(axis=0).tobytes()):
        inside = is_text[:, span.start() : span.end()]
        has_name, has_cells = bool(inside[0].any()), bool(inside[1:].any())
        # One space may lie inside a name or a timestamp. Then one side lacks a name or cells, as an index does too.
        follows_index = len(starts) == 1 and not is_named and has_name
        is_whole = is_named and is_filled and has_name and has_cells
        is_new = not starts or span.start() > end + 1 or follows_index or is_whole
        if is_new or (is_named and is_filled and has_cells):
            starts.append(span.start())
            is_named = is_filled = False
        end, is_named, is_filled = span.end(), is_named or has_name, is_filled or has_cells
    return starts if len(starts) > 1 else []
