"""Looking into an .xlsx sheet before it is loaded, since the loader fills the whole rectangle around its cells and
copies a shared text into each cell that uses it."""

import html
import io
import re
import zipfile
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase
from xml.etree import ElementTree

import numpy as np

from metrics.intake.room import make_room_for_gaps

PER_CELL = 48  # bytes of the rectangle, in the loader and then in Python
FAR_CELLS = "Its last cell is in row {:,}, column {:,}. Delete the cells that lie far from the table."

_STRINGS = "xl/sharedStrings.xml"
_FEW_CELLS = 500_000
_LONG_TEXT, _MUCH_TEXT = 200, 20_000_000  # bytes
_FILLED_CELL = re.compile(rb"""(<(?:\w+:)?c\b[^>]*?\sr=["'])([A-Z]{1,3})(\d{1,9})(?=["'][^>]*(?<!/)>(?!</))""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d{1,9})<""")


@dataclass(frozen=True)
class Slimmed:
    """A workbook that is cheaper to load, and how to undo that."""

    data: bytes
    places: tuple[list[int], list[int]] | None = None  # where the rows and columns stood, if gaps were closed
    texts: dict[str, str] = field(default_factory=dict)  # by the placeholders that stand for them


def slimmed(data: bytes, sheet: str, name: str) -> Slimmed | None:
    """None for an ordinary sheet, and for other kinds of workbook."""
    if not data.startswith(b"PK"):
        return None
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if (part := _part_of(archive, sheet)) is None:
            return None
        xml = archive.read(part)
        strings, texts = (
            _without_long_texts(archive.read(_STRINGS), xml) if _STRINGS in archive.namelist() else (b"", {})
        )
    changed = {_STRINGS: strings} if texts else {}
    if _may_be_sparse(xml) and (closed := _without_gaps(xml, name)):
        return Slimmed(rewritten(data, changed | {part: closed[0]}), closed[1], texts)
    return Slimmed(rewritten(data, changed), texts=texts) if texts else None


def rewritten(data: bytes, changed: Mapping[str, bytes | None]) -> bytes:
    """The archive with other contents for some parts, or without them."""
    with zipfile.ZipFile(io.BytesIO(data)) as original, zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        for part in original.namelist():
            if (content := changed[part] if part in changed else original.read(part)) is not None:
                copy.writestr(part, content)
    return saved.getvalue()


def _part_of(archive: zipfile.ZipFile, sheet: str) -> str | None:
    try:
        book, links = (
            ElementTree.fromstring(archive.read(f"xl/{p}")) for p in ("workbook.xml", "_rels/workbook.xml.rels")
        )
    except (ElementTree.ParseError, LookupError, ValueError):  # the loader will say whether that matters
        return None
    named = [one for one in book.iterfind(".//{*}sheet") if one.get("name") == sheet]
    ids = [value for one in named for key, value in one.items() if key.endswith("}id")]
    targets = [link.get("Target", "").lstrip("/").removeprefix("xl/") for link in links if link.get("Id") in ids]
    return next((part for part in archive.namelist() if targets and part.lower() == f"xl/{targets[0]}".lower()), None)


def _may_be_sparse(xml: bytes) -> bool:
    """One quick search for a cell outside the rectangle that so much XML may fairly take. The sheet's own claim about
    its size is often wrong."""
    last = re.match(rb""" r=["'][A-Z]*(\d{1,9})""", xml[max(xml.rfind(b' r="'), xml.rfind(b" r='"), 0) :][:20])
    if last is None:
        return False
    columns = max(_FEW_CELLS, len(xml) // 4) // max(1, int(last[1]))
    if columns < 2:
        return True
    too_wide = f"[{ascii_uppercase[columns]}-Z]|[A-Z]{{2}}" if columns < 26 else "[A-Z]{3}"
    if 26 <= columns < 27 * 26:
        too_wide += f"|[{ascii_uppercase[columns // 26 - 1]}-Z][A-Z]"
    return re.search(f""" r=["'](?:{too_wide})""".encode(), xml) is not None


def _without_gaps(xml: bytes, name: str) -> tuple[bytes, tuple[list[int], list[int]]] | None:
    """Each run of empty rows or columns shrinks to one. None where the sheet is full enough as it is."""
    cells = [(found[2], int(found[3]) - 1) for found in _FILLED_CELL.finditer(xml)]
    if not cells:
        return None
    positions = {letters: _position(letters) for letters in {letters for letters, _ in cells}}
    rows, columns = np.unique([row for _, row in cells]), np.array(sorted(positions.values()))
    if (np.ptp(rows) + 1) * (np.ptp(columns) + 1) <= max(_FEW_CELLS, 4 * len(cells)):
        return None
    cause = FAR_CELLS.format(rows[-1] + 1, columns[-1] + 1)
    rows, columns = np.union1d(rows, rows[:-1] + 1), np.union1d(columns, columns[:-1] + 1)
    make_room_for_gaps(len(rows), len(columns), len(cells), name, cause, PER_CELL)
    new_rows = {row: b"%d" % place for place, row in enumerate((rows + 1).tolist(), 1)}
    new_columns = {letters: _letters(int(np.searchsorted(columns, at))) for letters, at in positions.items()}
    moved = _FILLED_CELL.sub(lambda cell: cell[1] + new_columns[cell[2]] + new_rows[int(cell[3])], xml)
    return moved, (rows.tolist(), columns.tolist())


def _position(letters: bytes) -> int:
    return int(sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))) - 1


def _letters(position: int) -> bytes:
    return (_letters(position // 26 - 1) if position >= 26 else b"") + ascii_uppercase[position % 26].encode()


def _without_long_texts(strings: bytes, xml: bytes) -> tuple[bytes, dict[str, str]]:
    """Placeholders for the long shared texts, if their copies would be bulky."""
    start, *items = re.split(rb"<(?=(?:\w+:)?si[\s/>])", strings)
    if max(map(len, items), default=0) <= _LONG_TEXT:
        return strings, {}
    uses = Counter(map(int, _SHARED_TEXT.findall(xml)))
    long = [at for at, count in uses.items() if count > 1 and at < len(items) and len(items[at]) > _LONG_TEXT]
    if sum(uses[at] * len(items[at]) for at in long) <= _MUCH_TEXT:
        return strings, {}
    texts = {}
    for at in long:
        if whole := re.match(rb"(?s)((\w+:|)si\b[^>]*>)(.*)(</\2si>.*)", items[at]):
            opening, prefix, inside, closing = whole.groups()
            pieces = re.findall(rb"<(?:\w+:)?t\b[^>]*>([^<]*)", re.split(rb"<(?:\w+:)?rPh", inside)[0])
            texts[placeholder := f"\ue000{at}"] = html.unescape(b"".join(pieces).decode(errors="replace"))
            items[at] = b"%s<%st>%s</%st>%s" % (opening, prefix, placeholder.encode(), prefix, closing)
    return b"<".join([start, *items]), texts
