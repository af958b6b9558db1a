"""The ways to write one number: marks, currency, percent signs, brackets and wrappers."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Floats, Mask
from metrics.intake import vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells

_EXPONENT = r"(?:e[-+]?\d+)?"
_PLAIN = rf"[-+]?(?:\d+(?:\.\d*)?|\.\d+){_EXPONENT}"
_WITH_POINT = rf"{_PLAIN}|[-+]?[1-9]\d{{0,2}}(?:,\d{{2,3}})*,\d{{3}}(?:\.\d*)?"
_WITH_COMMA = rf"[-+]?(?:\d+,?\d*|,\d+){_EXPONENT}|[-+]?[1-9]\d{{0,2}}(?:\.\d{{3}})+(?:,\d*)?"
_BARE = rf"[-+]?[\d.,]+{_EXPONENT}"
_GAP = "[ \u00a0\u202f\u2009]"
_GROUP_GAP = "[ \u00a0\u202f\u2009'’_]"
_GROUPED = rf"[-+]?\d{{1,3}}(?:{_GROUP_GAP}\d{{3}})+(?:[.,]\d*)?"
_WRAPPED = rf"(?:[a-z][\w.]*\(\[*|\[+) *'?({_PLAIN})'? *\]*(?:, *[a-z_]+=.*)?\)?"  # tensor([0.93], device=…)
_DECORATIONS = (
    ("−", "-"),
    (r"^\*(\d*[.,]?\d+(?:e-\d+)?)$", r"\1"),  # Weka stars the probability of the predicted class
    (rf"^{_WRAPPED}$", r"\1"),
    (r"""^(?:'|=")(.*?)"?$""", r"\1"),  # how spreadsheets keep a number as text
    (rf"{_GAP}*(?:{vocabulary.CURRENCY}|%){_GAP}*", ""),
    (rf"^\({_GAP}*(.*?){_GAP}*\)$|^(.*\d)-$|^[-–]{_GAP}*(.*\d)$", r"-\1\2\3"),
)

READS_BOTH_WAYS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
MISSING = "|".join(["", vocabulary.SPREADSHEET_ERROR, *map(re.escape, sorted(vocabulary.MISSING))])


class Spellings:
    """Text cells, and which decimal marks each can be read with."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
        self._decorated = ~arrow.matches(self._cells, _BARE) & ~arrow.is_empty(self._cells)
        self._bare = self._cells
        if self._decorated.any():
            plain = _undecorated(self._cells.filter(self._decorated))
            self._bare = pc.replace_with_mask(self._cells, self._decorated, plain)
        self._with_point = arrow.matches(self._bare, _WITH_POINT)
        self._with_comma = arrow.matches(self._bare, _WITH_COMMA)
        self._has_point, self._has_comma = (arrow.contains(self._bare, mark) for mark in ".,")
        self.is_number = self._with_point | self._with_comma
        self.reads_both_ways = self._with_point & self._with_comma & (self._has_point | self._has_comma)

    def numeric_share(self) -> float:
        """Among the cells that are neither empty nor a marker of a missing value."""
        numbers = np.count_nonzero(self.is_number)
        if not numbers:
            return 0.0
        others = self._cells.filter(~self.is_number).drop_null()
        words = np.count_nonzero(~arrow.matches(pc.utf8_trim_whitespace(others), MISSING))
        return float(numbers / (numbers + words))

    def proven_marks(self) -> set[str]:
        proofs = {".": self._with_point & ~self._with_comma, ",": self._with_comma & ~self._with_point}
        return {mark for mark, cells in proofs.items() if cells.any()}

    def may_group_thousands(self) -> bool:
        """A comma always may. A point may where some numbers have none and others end in 0: 987 beside 12.500."""
        if self._has_comma[self.reads_both_ways].any():
            return True
        return bool((self.is_number & ~self._has_point).any() and arrow.matches(self._bare, r".*\.\d\d0").any())

    def read(self, mark: str) -> tuple[Floats, Mask]:
        """The values, and which were not written plainly. `mark` settles the cells that read both ways."""
        by_comma = self._with_comma & (~self._with_point | (self.reads_both_ways & (mark == ",")))
        text = pc.replace_substring(self._bare, ",", "")
        if by_comma.any():
            swapped = pc.replace_substring(pc.replace_substring(self._bare, ".", ""), ",", ".")
            text = pc.if_else(by_comma, swapped, text)
        values = arrow.as_floats(pc.if_else(self.is_number, text, None))
        converted = by_comma | self._has_comma
        if self._decorated.any():
            values = np.where(arrow.matches(self._cells, "(?s).*[%％].*"), values / 100, values)
            converted |= arrow.as_mask(pc.not_equal(pc.utf8_trim_whitespace(self._cells), self._bare))
        return values, converted & self.is_number


def _undecorated(cells: Cells) -> Cells:
    """Digits, marks and a sign: without wrappers, currency, percent signs or accountants' brackets."""
    text = pc.utf8_trim_whitespace(cells)
    if (is_full_width := arrow.matches(text, ".*[０-９].*")).any():  # elsewhere NFKC would turn 10² into 102
        text = pc.if_else(is_full_width, pc.utf8_normalize(text, "NFKC"), text)
    for pattern, replacement in _DECORATIONS:
        if pc.any(pc.match_substring_regex(text, f"(?i){pattern}")).as_py():  # far cheaper than replacing
            text = pc.replace_substring_regex(text, f"(?i){pattern}", replacement)
    if (is_grouped := arrow.matches(text, _GROUPED)).any():
        text = pc.if_else(is_grouped, pc.replace_substring_regex(text, _GROUP_GAP, ""), text)
    return text
