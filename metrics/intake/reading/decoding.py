"""Bytes in any common encoding → UTF-8 with one kind of line end."""

from collections import Counter
from contextlib import suppress

import chardet
import pyarrow.compute as pc

from metrics.base.errors import InputError
from metrics.base.text import quoted
from metrics.intake.cells import arrow
from metrics.intake.receipt import Entry
from metrics.intake.table import Table

_CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Left to choose among all that it knows, chardet reads short Western files as Big5 or cp862.
_LEGACY = ("cp1252", "cp1251", "cp932", "gb18030", "cp949")
_OPENING = 2**16  # bytes
_SHORT = 40  # characters


def decoded(data: bytes, name: str, chosen: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it had."""
    encoding = chosen or _detected(data)
    if encoding is None:
        raise InputError(f"{name} is not a text file, a workbook or Parquet. Save the predictions as CSV UTF-8.")
    try:
        data = data if encoding == "ascii" and data.isascii() else data.decode(encoding).lstrip("\ufeff").encode()
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding} text. Name its encoding, or save it as CSV UTF-8.", option="encoding"
        ) from None
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.removesuffix(b"\x1a"), encoding  # some Windows programs end a file with Ctrl-Z


def _detected(data: bytes) -> str | None:
    telling = _OPENING if data.isascii() else len(data)  # such bytes can still be UTF-16, which shows at once
    found = chardet.detect(data, max_bytes=telling, include_encodings=(*_CERTAIN, *_LEGACY))["encoding"]
    # Colour codes and other control characters make chardet take UTF-8 for binary data or a legacy encoding.
    with suppress(UnicodeError):
        if (found or "").lower() not in _CERTAIN and data.decode():
            return "utf-8"
    return found


def guessed_encoding(table: Table, encoding: str, chosen: str | None) -> list[Entry]:
    """Legacy encodings can only be told apart by which letters are likely, so the user is shown some."""
    if chosen or encoding.lower() in _CERTAIN:
        return []
    example = _example(table)
    shown = f", which gives {quoted(example)}" if example else ""
    note = f"The text is not UTF-8, and was read as {encoding}{shown}. If letters look wrong, name its encoding."
    return [Entry(note, file=table.place.file)]


def _example(table: Table) -> str | None:
    """A cell that the encoding decides, and if possible a short one that repeats, as a label does."""
    counts: Counter[str] = Counter()
    for column in table.columns:
        if arrow.is_text(column.cells):
            counts.update(arrow.sample(column.cells.filter(pc.invert(pc.string_is_ascii(column.cells)))).to_pylist())
    counts.update(name for name in table.names if not name.isascii())
    best = max(counts, key=lambda cell: (len(cell) <= _SHORT, counts[cell]), default=None)
    if best is None or len(best) <= _SHORT:
        return best
    first = next(position for position, letter in enumerate(best) if not letter.isascii())
    return best[max(0, first - _SHORT // 2) :][:_SHORT]
