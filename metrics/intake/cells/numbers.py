"""A column as numbers. Its decimal mark is settled once, for all its cells."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Floats, Mask, read_only
from metrics.intake import vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.durations import look_like_durations, read_seconds
from metrics.intake.cells.spellings import READS_BOTH_WAYS, Spellings
from metrics.intake.cells.units import Measures, unit_key

MOSTLY = 0.6  # the share of numbers that makes a column numeric; its other cells are left out and listed
_SURELY = 0.9  # the share in a sample that makes the whole column's certain to be enough
_PIECE_ROWS = 2**15


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats  # NaN where a cell is empty, infinite or not a number
    converted: Mask | None = None  # cells that were not written plainly
    in_doubt: int | None = None  # a row that reads two ways, with nothing to settle it
    unit: str | None = None  # as most cells write it; compare by `unit_key`. Currency and % are no units
    clash: tuple[int, int] | None = None  # two rows in different units or currencies: the values are on no one scale

    def __post_init__(self) -> None:
        read_only(self.values)


@dataclass(frozen=True)
class DecimalHints:
    """What lies outside a column and can settle its decimal mark, or that it holds amounts."""

    chosen: str | None = None
    other_columns: Callable[[], str | None] = lambda: None
    point_is_usual: bool = True  # false in a semicolon file, which decimal-comma spreadsheets write
    units: Callable[[], set[str]] = set  # of the file's amounts; any number in such a unit is an amount
    predicts_durations: bool = False  # else 1:02:30 is text, and may be a time of day


def read_numbers(cells: Cells, hints: DecimalHints) -> Numbers | None:
    """The column as numbers, or None if it holds something else."""
    if not arrow.is_text(cells):
        return None if pa.types.is_temporal(cells.type) else Numbers(_finite(arrow.as_floats(cells)))
    sample = arrow.sample(cells)
    if (values := _plain(sample)) is not None and not _may_be_thousands(sample):
        values = values if sample is cells else _plain(cells)
        if values is not None:
            return Numbers(_finite(values))
    if not arrow.has_digit(sample):  # which spares a column of words every pattern
        return None
    if len(sample) < len(cells) - cells.null_count:
        sampled = Spellings(sample)
        share, marks = sampled.numeric_share(), sampled.proven_marks()
        if share < MOSTLY / 2:
            return None
        if share >= _SURELY and len(marks) == 1:
            return _read_in_pieces(cells, marks.pop())
    return _read_at_once(Spellings(cells), hints)


def read_amounts(cells: Cells, hints: DecimalHints, is_sure: bool = False) -> Numbers | None:
    """As `read_numbers`, but a unit may follow them. Labels such as 4 stars count only if the caller `is_sure`."""
    if hints.predicts_durations and look_like_durations(cells):
        seconds = read_seconds(cells)
        return Numbers(seconds, converted=~np.isnan(seconds))
    if (numbers := read_numbers(cells, hints)) is not None:
        return replace(numbers, clash=_two_currencies(cells, numbers.converted))
    if not arrow.is_text(cells) or not arrow.has_digit(sampled := arrow.sample(cells)):
        return None
    if (sample := Measures(sampled)).unit is None or not sample.could_be_amounts():
        return None
    if not (is_sure or sample.look_like_amounts() or unit_key(sample.unit) in hints.units()):
        return None
    measures = Measures(cells)
    if (numbers := read_numbers(measures.numbers, hints)) is None:
        return None
    is_number, in_unit = ~np.isnan(numbers.values), measures.in_unit(sample.unit)
    strays = is_number & ~in_unit & (numbers.values != 0)  # zero is the same in any unit
    clash = (int(in_unit.argmax()), int(strays.argmax())) if strays.any() else _two_currencies(cells, numbers.converted)
    converted = is_number & measures.has_unit
    if numbers.converted is not None:
        converted |= numbers.converted
    return replace(numbers, converted=converted, unit=sample.unit, clash=clash)


def _two_currencies(cells: Cells, converted: Mask | None) -> tuple[int, int] | None:
    if converted is None or not converted.any():
        return None
    pattern, rows = f"(?i)(?P<sign>{vocabulary.CURRENCY})", np.flatnonzero(converted)
    signs = pc.extract_regex(arrow.sample(cells), pattern).drop_null()
    if not len(signs):
        return None
    has_sign = arrow.as_mask(pc.match_substring(cells, signs[0]["sign"].as_py(), ignore_case=True))
    others = rows[~has_sign[rows]]
    others = others[arrow.as_mask(pc.match_substring_regex(arrow.picked(cells, others), pattern))]
    return (int(has_sign.argmax()), int(others[0])) if len(others) else None


def proven_mark(samples: list[Cells]) -> str | None:
    """The decimal mark that these samples of text columns show beyond doubt, if they agree."""
    spelled = [Spellings(Measures(cells).numbers) for cells in samples]
    marks = {mark for column in spelled if column.numeric_share() >= MOSTLY for mark in column.proven_marks()}
    return marks.pop() if len(marks) == 1 else None


def _read_at_once(spellings: Spellings, hints: DecimalHints) -> Numbers | None:
    if spellings.numeric_share() < MOSTLY:
        return None
    mark = _decimal_mark(spellings, hints) if spellings.reads_both_ways.any() else "."
    values, converted = spellings.read(mark or ".")
    return Numbers(_finite(values), converted, None if mark else int(spellings.reads_both_ways.argmax()))


def _decimal_mark(spellings: Spellings, hints: DecimalHints) -> str | None:
    """For the cells that read both ways: the column's own evidence first, then the user's, then the file's."""
    proven = spellings.proven_marks()
    if len(proven) == 1:
        return proven.pop()
    if hints.chosen or proven:
        return hints.chosen
    return hints.other_columns() or ("." if hints.point_is_usual and not spellings.may_group_thousands() else None)


def _read_in_pieces(cells: Cells, mark: str) -> Numbers:
    """Reads a piece at a time, so that one odd cell slows down its neighbours only."""
    values, converted = np.empty(len(cells)), np.empty(len(cells), bool)
    for start in range(0, len(cells), _PIECE_ROWS):
        piece = slice(start, start + _PIECE_ROWS)
        values[piece], converted[piece] = _read_piece(cells[piece], mark)
    return Numbers(_finite(values), converted)


def _read_piece(cells: Cells, mark: str) -> tuple[Floats, Mask]:
    if mark == "." and (values := _plain(cells)) is not None:
        return values, np.zeros(len(cells), bool)
    has_only_commas = mark == "," and not arrow.contains(cells, ".").any()
    if has_only_commas and (values := _plain(pc.replace_substring(cells, ",", "."))) is not None:
        return values, arrow.contains(cells, ",")
    return Spellings(cells).read(mark)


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
    pointed = arrow.contains(plain, ".")
    first = plain[int(pointed.argmax())].as_py() if pointed.any() else ""
    return first[-4:-3] == "." and bool(arrow.matches(plain, READS_BOTH_WAYS)[pointed].all())
