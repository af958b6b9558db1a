"""Numbers as people and tools write them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.arrays import Floats, Mask, read_only
from metrics.intake import vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells

MOSTLY = 0.6  # the share of numbers that makes a column numeric; its other cells are left out and listed

_EXPONENT = r"(?:e[-+]?\d+)?"
_PLAIN = rf"[-+]?(?:\d+\.?\d*|\.\d+){_EXPONENT}"
_WITH_POINT = rf"{_PLAIN}|[-+]?[1-9]\d{{0,2}}(?:,\d{{2,3}})*,\d{{3}}(?:\.\d*)?"
_WITH_COMMA = rf"[-+]?(?:\d+,?\d*|,\d+){_EXPONENT}|[-+]?[1-9]\d{{0,2}}(?:\.\d{{3}})+(?:,\d*)?"
READS_BOTH_WAYS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_BARE = rf"[-+]?[\d.,]+{_EXPONENT}"
_GAP = "[ \u00a0\u202f\u2009]"
_GROUP_GAP = "[ \u00a0\u202f\u2009'’_]"
_WRAPPED = rf"(?:[a-z][\w.]*\(\[*|\[+) *'?({_PLAIN})'? *\]*(?:, *[a-z_]+=.*)?\)?"  # tensor([0.93], device=…)
SEVERAL_VALUES = (
    rf"(?:[a-z][\w.]*\()?[\[{{][^,; ]*(?:[,;]\s*|\S\s+)[^\s\]].*[\]}}](?:.*\))?"
    rf"|\(?{_PLAIN}(?:(?:, +|; *| *\| *){_PLAIN})+\)?|-?\d*\.\d+(?:[ ,]+-?\d*\.\d+)+"
)
MISSING = "|".join(["", vocabulary.SPREADSHEET_ERROR, *map(re.escape, sorted(vocabulary.MISSING))])


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats  # NaN where a cell is empty, infinite or not a number
    converted: Mask | None = None  # cells that were not written plainly
    in_doubt: int | None = None  # a row that reads two ways, with nothing to settle it

    def __post_init__(self) -> None:
        read_only(self.values)


@dataclass(frozen=True)
class DecimalHints:
    """What lies outside a column and can settle its decimal mark."""

    chosen: str | None = None
    other_columns: Callable[[], str | None] = lambda: None
    point_is_usual: bool = True  # false in a semicolon file, which decimal-comma spreadsheets write


def read_numbers(cells: Cells, hints: DecimalHints) -> Numbers | None:
    """The column as numbers, or None if it holds something else."""
    if not arrow.is_text(cells):
        return None if pa.types.is_temporal(cells.type) else Numbers(_finite(arrow.as_floats(cells)))
    sample = arrow.sample(cells)
    if _plain(sample) is not None and not _may_be_thousands(sample):
        values = _plain(cells)
        if values is not None:
            return Numbers(_finite(values))
    if len(sample) < len(cells) - cells.null_count and _Spellings(sample).numeric_share() < MOSTLY / 2:
        return None
    spellings = _Spellings(cells)
    return spellings.read(hints) if spellings.numeric_share() >= MOSTLY else None


def numeric_cells(cells: Cells) -> Mask:
    return _Spellings(cells).valid


def proven_mark(columns: list[Cells]) -> str | None:
    """The decimal mark that these columns show beyond doubt, if they agree."""
    spelled = [_Spellings(arrow.sample(cells)) for cells in columns if arrow.is_text(cells)]
    marks = {mark for column in spelled if column.numeric_share() >= MOSTLY for mark in column.proven_marks()}
    return marks.pop() if len(marks) == 1 else None


def _plain(cells: Cells) -> Floats | None:
    try:
        return arrow.as_floats(cells)
    except pa.ArrowInvalid:
        return None


def _finite(values: Floats) -> Floats:
    infinite = np.isinf(values)
    return np.where(infinite, np.nan, values) if infinite.any() else values


def _may_be_thousands(plain: Cells) -> bool:
    """Every point could be a thousands mark, as in 1.234 and 12.500."""
    pointed = arrow.as_mask(pc.match_substring(plain, "."))
    return bool(pointed.any() and arrow.matches(plain, READS_BOTH_WAYS)[pointed].all())


def _replaced(cells: Cells, pattern: str, replacement: str) -> Cells:
    return pc.replace_substring_regex(cells, f"(?i){pattern}", replacement)


def _undecorated(cells: Cells) -> Cells:
    """Digits, marks and a sign: without wrappers, currency, percent signs or accountants' brackets."""
    text = pc.replace_substring(pc.utf8_trim_whitespace(cells), "−", "-")
    steps = (
        (rf"^{_WRAPPED}$", r"\1"),
        (r"""^(?:'|=")(.*?)"?$""", r"\1"),  # how spreadsheets keep a number as text
        (rf"{_GAP}*(?:{vocabulary.CURRENCY}|%){_GAP}*", ""),
        (rf"^\({_GAP}*(.*?){_GAP}*\)$|^(.*\d)-$|^[-–]{_GAP}*(.*\d)$", r"-\1\2\3"),
    )
    for pattern, replacement in steps:
        if pc.any(pc.match_substring_regex(text, f"(?i){pattern}")).as_py():  # far cheaper than replacing
            text = _replaced(text, pattern, replacement)
    grouped = arrow.matches(text, rf"[-+]?\d{{1,3}}(?:{_GROUP_GAP}\d{{3}})+(?:[.,]\d*)?")
    return pc.if_else(grouped, _replaced(text, _GROUP_GAP, ""), text) if grouped.any() else text


class _Spellings:
    """Which decimal marks each cell can be read with."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
        self.decorated = ~arrow.matches(self.cells, _BARE) & ~arrow.is_empty(self.cells)
        self.bare = self.cells
        if self.decorated.any():
            plain = _undecorated(self.cells.filter(self.decorated))
            self.bare = pc.replace_with_mask(self.cells, self.decorated, plain)
        self.with_point = arrow.matches(self.bare, _WITH_POINT)
        self.with_comma = arrow.matches(self.bare, _WITH_COMMA)
        self.valid = self.with_point | self.with_comma

    def numeric_share(self) -> float:
        others = self.cells.filter(~self.valid).drop_null()
        words = np.count_nonzero(~arrow.matches(pc.utf8_trim_whitespace(others), MISSING))
        numbers = np.count_nonzero(self.valid)
        return float(numbers / (numbers + words)) if numbers else 0.0

    def proven_marks(self) -> set[str]:
        proofs = {".": self.with_point & ~self.with_comma, ",": self.with_comma & ~self.with_point}
        return {mark for mark, cells in proofs.items() if cells.any()}

    def read(self, hints: DecimalHints) -> Numbers:
        has_comma, has_point = (arrow.as_mask(pc.match_substring(self.bare, mark)) for mark in ",.")
        two_ways = self.with_point & self.with_comma & (has_comma | has_point)
        mark = self._settle(two_ways, has_comma, has_point, hints) if two_ways.any() else "."
        by_comma = self.with_comma & (~self.with_point | (two_ways & (mark == ",")))

        text = pc.replace_substring(self.bare, ",", "")
        if by_comma.any():
            text = pc.if_else(by_comma, pc.replace_substring(pc.replace_substring(self.bare, ".", ""), ",", "."), text)
        values = arrow.as_floats(pc.if_else(self.valid, text, None))
        converted = by_comma | has_comma
        if self.decorated.any():
            values = np.where(arrow.as_mask(pc.match_substring(self.cells, "%")), values / 100, values)
            converted |= arrow.as_mask(pc.not_equal(pc.utf8_trim_whitespace(self.cells), self.bare))
        return Numbers(_finite(values), converted & self.valid, None if mark else int(two_ways.argmax()))

    def _settle(self, two_ways: Mask, has_comma: Mask, has_point: Mask, hints: DecimalHints) -> str | None:
        """The decimal mark of the cells that read both ways."""
        proven = self.proven_marks()
        if len(proven) == 1:
            return proven.pop()
        if hints.chosen or proven:
            return hints.chosen
        if has_comma[two_ways].any():
            return hints.other_columns()
        # No program prints decimals as 12.500 in one row and 987 in the next.
        looks_grouped = (self.valid & ~has_point).any() and arrow.matches(self.bare, r".*\.\d\d0").any()
        return hints.other_columns() or ("." if hints.point_is_usual and not looks_grouped else None)
