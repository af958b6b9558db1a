"""Cells that each hold a set of labels: art|law, ['art', 'law'], {art,law}, c("art", "law")."""

import ast
import re
from collections.abc import Container, Sequence
from contextlib import suppress

from metrics.intake.cells.labels import means_missing

SEPARATORS = "|;,"  # the first that a column has parts its labels, which may then hold the others
_BRACKETED = re.compile(r"(?:c|list|array|tensor|set|frozenset)?[\[({]+(.*?)[\])}]+(?:,\s*dtype=.*\))?", re.DOTALL)
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TYPED = re.compile(rf"(?:np|numpy)\.\w+\(({_QUOTED}|[^()]*)\)")  # np.str_('art')
_ITEM = re.compile(rf"""{_QUOTED}|\d+(?:\.\d*)?(?=\s+\d)|[^\s,;|][^,;|]*""")
_NO_LABELS = ("", "character(0)")


def is_bracketed(cell: str) -> bool:
    return _BRACKETED.fullmatch(cell.strip()) is not None


def separator_of(cells: Sequence[str]) -> str | None:
    bare = "".join(cell for cell in cells if not is_bracketed(cell))
    return next((mark for mark in SEPARATORS if mark in bare), None)


def members_of(cell: str, separator: str | None, whole: Container[str] = ()) -> list[str]:
    """As written, repeats included. A cell that is one of the `whole` labels is not parted."""
    cell = cell.strip()
    if cell in whole:
        return [cell]
    if cell in _NO_LABELS or means_missing(cell):
        return []
    if found := _BRACKETED.fullmatch(_TYPED.sub(r"\1", cell) if "." in cell else cell):
        parts = _ITEM.findall(found[1])
    else:
        parts = cell.split(separator) if separator else [cell]
    return [member for part in parts if (member := _unquoted(part.strip()))]


def combines_labels(cells: Sequence[str]) -> bool:
    """Some cell lists labels that each stand alone in others."""
    separator = separator_of(cells)
    sets = [members_of(cell, separator) for cell in cells]
    alone = {own[0] for own in sets if len(own) == 1 and not own[0].isdigit()}
    is_numbered = separator == "|" or any(len(own) > 2 and len(own[1]) < 3 for own in sets)  # 1,5 may be a number
    alone |= {own[0] for own in sets if len(own) == 1 and is_numbered}
    return any(len(own) > 1 and alone.issuperset(own) for own in sets)


def _unquoted(text: str) -> str:
    if len(text) < 2 or text[0] != text[-1] or text[0] not in "'\"":
        return text
    if "\\" in text:
        with suppress(ValueError, SyntaxError):
            return str(ast.literal_eval(text)).encode(errors="replace").decode()
    return text[1:-1].strip()
