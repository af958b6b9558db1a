"""Finding what stands between the cells."""

import re
from collections import Counter

from metrics.intake.reading.header import HEAD_ROWS
from metrics.intake.reading.records import LONGEST_CELL
from metrics.intake.reading.spaced import is_spaced_table

_SEPARATORS = "\t;|,"  # in a tie the comma loses, since it also turns up inside numbers and names
_LONGEST_SAMPLED = 100_000  # characters of a line
_QUOTED_CELL_OR_LINE_END = re.compile(rb'"(?<![^\t;|, \n]")[^"]*(?:""[^"]*)*"(?![^\t;|, \n])|\n')


def find_separator(data: bytes) -> str:
    """The one that splits most of the first records into the same number of cells. Spaces are the last resort."""
    if declared := re.match(rb'"?sep=([\t;|,])', data, re.IGNORECASE):
        return declared[1].decode()
    lines = [line for line in _first_records(data) if line.strip()]
    if _is_one_column_of_numbers(lines):
        return "\t"  # its commas are decimal marks
    agreeing = {separator: _agreeing_lines(lines, separator) for separator in _SEPARATORS}
    best = max(agreeing, key=agreeing.__getitem__)
    may_be_decimals = best == "," and not any(re.search(r"(?<!\d),|,(?!\d)", line) for line in lines)
    if (2 * agreeing[best] <= len(lines) or may_be_decimals) and is_spaced_table(lines):
        return " "
    return best if 2 * agreeing[best] >= min(len(lines), 4) else ","


def _first_records(data: bytes) -> list[str]:
    """With every quoted cell emptied, since what stands inside one says nothing about the file."""
    pieces, end, count = [], 0, 0
    for found in _QUOTED_CELL_OR_LINE_END.finditer(data, 0, LONGEST_CELL):
        is_line_end = found[0] == b"\n"
        pieces += [data[end : found.start()], b"\n" if is_line_end else b'""']
        end = found.end()
        if is_line_end:
            count += 1
        if count == HEAD_ROWS:
            break
    else:
        pieces.append(data[end : end + _LONGEST_SAMPLED])
    return [line[:_LONGEST_SAMPLED] for line in b"".join(pieces).decode(errors="ignore").split("\n")]


def _is_one_column_of_numbers(lines: list[str]) -> bool:
    is_title = len(lines) > 1 and "," not in lines[0]
    return is_title and all(re.fullmatch(r"\s*-?[\d.]+(,\d+)?\s*", line) for line in lines[1:])


def _agreeing_lines(lines: list[str], separator: str) -> int:
    widths = Counter(line.count(separator) + 1 for line in lines)
    del widths[1]  # lines without the separator never agree, or one that occurs inside a few cells could win
    # A row that is one cell short agrees too, since such rows are common.
    return max((count + widths[width - 1] for width, count in widths.items()), default=0)
