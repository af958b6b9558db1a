"""Amounts with a unit, such as 12 kg; as opposed to labels that start with a number, such as 2nd, 3A or 4 stars."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Mask
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.spellings import MISSING, Spellings

_NUMBER = r"[^\pL]*?\d(?:[eE][-+]?\d+)?"
_WORD = r"[\pL\p{So}‰′″\"][\pL\pM\p{So}]*(?:[²³]|\^-?\d|⁻[¹²³])?\.?|[a-z]*[mts][23]"  # m2, but not the Q2 of 2026Q2
_UNIT = rf"(?:{_WORD})(?:(?: ?[/·] ?\d* ?|[ -])(?:{_WORD})){{0,2}}|/(?:{_WORD})"
_AMOUNT = rf"^(?P<number>{_NUMBER})(?P<unit>\p{{Zs}}*(?:{_UNIT}))$"
_ROUGHLY = r"[^a-z]*\d.{0,3}[^-\d\s.,:/%)].{0,30}"
_NO_AMOUNT = r"(?P<number>x)^(?P<unit>)"  # matches nothing

_MONTHS = {name for short, others in vocabulary.MONTHS.items() for name in [short, *others.split()]}
_ORDINALS = {"st", "nd", "rd", "th", "er", "re", "eme", "e", "o", "a"}
_MAGNITUDES = {"k", "m", "b", "bn", "mn"}
_MOST_UNITS = 4  # a column with more holds labels, such as 1 cat and 2 dog
_FEW_CLASSES = 20
_MOSTLY = 0.6


class Measures:
    """Text cells, each parted into its number and its unit."""

    def __init__(self, cells: Cells) -> None:
        self._cells = pc.utf8_trim_whitespace(cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells)
        # Compiling the full pattern takes longer than reading a sample.
        may_have_unit = arrow.matches(self._cells, _ROUGHLY).any()
        parts = pc.extract_regex(self._cells, _AMOUNT if may_have_unit else _NO_AMOUNT)
        self.has_unit = ~arrow.is_empty(parts)
        self.numbers = pc.if_else(self.has_unit, pc.struct_field(parts, "number"), self._cells)
        self._codes, written = arrow.encoded(pc.struct_field(parts, "unit"))
        self._written: list[str] = written.to_pylist()  # with the gap in front
        self._uses = Counter[str]()
        for text, count in zip(self._written, np.bincount(self._codes + 1)[1:].tolist(), strict=True):
            self._uses[text.strip()] += count

    @property
    def unit(self) -> str | None:
        """The commonest, as it is written."""
        return max(self._uses, key=lambda unit: (self._uses[unit], unit), default=None)

    def in_unit(self, unit: str) -> Mask:
        return np.array([*(unit_key(text) == unit_key(unit) for text in self._written), False])[self._codes]

    def could_be_amounts(self) -> bool:
        units = set(map(unit_key, self._uses))
        if not 0 < len(units) <= _MOST_UNITS or {names.without_accents(unit) for unit in units} <= _MONTHS:
            return False
        filled = ~arrow.is_empty(self._cells) & ~arrow.matches(self._cells, MISSING)
        return bool(Spellings(self.numbers).is_number[filled].mean() >= _MOSTLY)

    def look_like_amounts(self) -> bool:
        """They are neither classes, which are few and repeat, nor codes, which glue a letter to a whole number."""
        if not self.could_be_amounts():
            return False
        values = Spellings(self.numbers).read(".")[0]
        values = values[np.isfinite(values)]
        distinct, is_fractional = len(np.unique(values)), bool((values % 1).any())
        if distinct <= min(_FEW_CLASSES, len(values) / 2):
            return False
        if is_fractional:
            return True
        units = {names.without_accents(unit_key(unit)).lower() for unit in self._uses}
        is_glued = all(text == text.strip() for text in self._written)
        if is_glued and all(unit.isalpha() and (len(unit) == 1 or unit in _ORDINALS) for unit in units):
            is_scale = units <= _MAGNITUDES and not units.isdisjoint("km")
            return is_scale or (len(units) == 1 and distinct > _FEW_CLASSES and units.isdisjoint(_ORDINALS))
        is_known = any(unit in vocabulary.UNIT or not unit.isalpha() for unit in units)
        return is_known or bool(np.abs(values).max() > 10)


def unit_key(unit: str) -> str:
    """What two spellings of one unit have in common: kg and KG, day and days; but not mW and MW."""
    text = "".join(unit.split()).rstrip(".").replace("²", "2").replace("³", "3")
    key = text[:1] + text[1:].lower() if text[:1] == "M" and len(text) <= 3 else text.lower()
    return key.removesuffix("s") if len(key) > 2 and key.isalpha() else key


def measured_units(samples: Iterable[Cells]) -> set[str]:
    """The keys of the units in those of these samples that hold amounts."""
    return {unit_key(found.unit) for found in map(Measures, samples) if found.unit and found.look_like_amounts()}
