"""Class labels, and which spellings mean the same class."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from metrics.base.arrays import Floats, Ints, read_only
from metrics.base.memo import memo
from metrics.intake import vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.numbers import DecimalHints, read_numbers
from metrics.intake.cells.spellings import MISSING

_WRAPPED = re.compile(r"""\[?b?(['"])([^'"]*)\1\]?""")  # ['cat'] and b'cat', as Python prints them
_NUMBER = re.compile(r"[-+]?(\d+(?:\.\d*)?|\.\d+)(e[-+]?\d{1,2})?", re.ASCII)
_BAND = re.compile(rf"[(\[](-inf|{_NUMBER.pattern}), [^,]+[)\]]", re.ASCII)  # (-5, 0], as pd.cut writes it
_BOOLEANS = dict.fromkeys(vocabulary.TRUE, "1") | dict.fromkeys(vocabulary.FALSE, "0")
_MARKS_MISSING = re.compile(MISSING, re.IGNORECASE)
_NEVER_A_CLASS = re.compile("|".join(["", vocabulary.SPREADSHEET_ERROR, *vocabulary.ALWAYS_MISSING]), re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Labels:
    codes: Ints  # into the lists below; −1 for an empty cell
    written: list[str]
    names: list[str | None]  # tidied; None for a spelling that stands for no value

    def __post_init__(self) -> None:
        read_only(self.codes)

    @property
    @memo
    def keys(self) -> list[str]:
        """The class of each spelling, or '' for none."""
        return ["" if name is None else label_key(name) for name in self.names]

    @property
    @memo
    def classes(self) -> frozenset[str]:
        return frozenset(self.keys) - {""}

    @memo
    def numeric_classes(self) -> Floats:
        return np.array([number for number in map(as_number, self.classes) if number is not None])

    @memo
    def counts(self) -> list[int]:
        """The number of rows of each spelling."""
        return list(np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:].tolist())

    def recoded(self, new_codes: list[int]) -> Ints:
        return np.array([*new_codes, -1], np.int32)[self.codes]


class ClassKeys:
    """Which spellings are one class, given the classes' own names."""

    def __init__(self, names: Sequence[str | None]) -> None:
        letters = {name for name in names if name is not None and len(name) == 1 and name.isalpha()}
        # Case counts only where one letter is a class in both cases, as a and A are in handwriting.
        self._keeps_case = len({letter.casefold() for letter in letters}) < len(letters)
        self._codes = {self.key(name): code for code, name in enumerate(names) if name is not None}

    def key(self, name: str) -> str:
        return name if self._keeps_case and len(name) == 1 and name.isalpha() else label_key(name)

    def code(self, name: str | None) -> int:
        """The class's position among the names, or −1."""
        return -1 if name is None else self._codes.get(self.key(name), -1)


def read_labels(codes: Ints, distinct: Cells, hints: DecimalHints) -> Labels:
    written: list[str] = arrow.as_text(distinct).to_pylist()
    tidy = [_tidied(text) for text in written]
    # A spelling is read as a number only in a column of numbers: among words, 10% or $5 is a name.
    if not pa.types.is_boolean(distinct.type) and (numbers := read_numbers(distinct, hints)) is not None:
        tidy = [_number_name(value, text) for value, text in zip(numbers.values.tolist(), tidy, strict=True)]
    # A marker such as NA is a gap only among numbers. Among words, or on its own, it is a class.
    unmarked = [text for text in tidy if not means_missing(text)]
    are_numbers = bool(unmarked) and all(as_number(label_key(text)) is not None for text in unmarked)
    no_value = _MARKS_MISSING if are_numbers else _NEVER_A_CLASS
    return Labels(codes, written, [None if no_value.fullmatch(text) else text for text in tidy])


def label_key(name: object) -> str:
    """What two spellings of one class have in common: 1, 1.0 and True; Yes and ' yes'."""
    text = unicodedata.normalize("NFKC", _tidied(str(name))).casefold()
    number = as_number(text)
    return _BOOLEANS.get(text, text) if number is None else _number_name(number, text)


def means_missing(name: str) -> bool:
    return bool(_MARKS_MISSING.fullmatch(name))


def as_number(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text) else None


def sort_key(name: str) -> tuple[float, list[str]]:
    """Numbers sort as numbers, also inside words: class2 comes before class10. A band sorts by its lower end."""
    number = float(band[1]) if (band := _BAND.fullmatch(name)) else as_number(label_key(name))
    parts = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]
    return (np.inf if number is None else number, [*parts, name])


def _tidied(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())
    return wrapped[2] if (wrapped := _WRAPPED.fullmatch(text)) else text


def _number_name(value: float, text: str) -> str:
    if not abs(value) < 2**53:  # no number, or one so large that a float no longer tells neighbouring codes apart
        return text
    return str(int(value)) if value.is_integer() else repr(value)
