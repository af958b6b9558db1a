"""A table as it was written. Columns are typed on demand, so unused ones cost nothing."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Array, Floats, Ints, Mask, evenly_spaced
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.text import counted, listing, quoted
from metrics.intake import limits, names
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.dates import Dates, looks_like_dates, read_dates
from metrics.intake.cells.ids import as_integers, read_ids
from metrics.intake.cells.labels import Labels, read_labels
from metrics.intake.cells.lists import TRIED, longest_list, read_lists
from metrics.intake.cells.numbers import DecimalHints, Numbers, read_amounts
from metrics.intake.cells.packed_dates import unpacked
from metrics.intake.cells.periods import read_periods
from metrics.intake.cells.units import Measures
from metrics.intake.reading.abridging import Originals
from metrics.intake.receipt import CONVERTED, Entry, Place, accepting, doubt, files_of, own_lines
from metrics.intake.recipe import Recipe
from metrics.roles import Role
from metrics.settings import OPTIONS

# Numbers that read back as written. Codes such as 00173, +4420, 12E3 or 16 digits would be altered.
_PLAIN_NUMBER = r"-?(0|[1-9]\d{0,14})(\.\d+)?(e[+-]\d+)?"
MOST_SPELLINGS = 10 * limits.CLASSES.most  # beyond this a column cannot be labels, however they merge
SOURCE = "Source file"  # beside the line, where files were stacked

Setting = tuple[tuple[str, str], ...]  # each parameter with its value. A model's own name has no parameter


@dataclass(frozen=True)
class Preset:
    """A role that a tool's layout or a join has settled."""

    role: Role
    reason: str


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table
    header: str  # as written, for the vocabulary
    cells: Cells
    lines: Ints  # where each cell stands in its file; 0 where a join found no row
    place: Place
    decimal: DecimalHints = field(default_factory=DecimalHints)
    day_first: bool | None = None
    owner: str = ""  # the file or the long table's model that it belongs to, where its name alone does not say
    preset: Preset | None = None
    originals: tuple[Originals, ...] = ()  # where bulky cells have short stand-ins
    recipe: Recipe | None = None  # where it was made from other columns

    @property
    @memo
    def words(self) -> tuple[str, ...]:
        return names.words(self.header)

    @property
    def origin(self) -> tuple[str, str]:
        """Only columns of one origin can make one model."""
        return self.place.file, self.owner

    @memo
    def numbers(self) -> Numbers | None:
        return read_amounts(self.cells, self.decimal)

    @memo
    def amounts(self) -> Numbers | None:
        """For a column that must hold numbers: then 4 stars is 4, although it looks like a label."""
        return self.numbers() or read_amounts(self.cells, self.decimal, is_sure=True)

    @memo
    def dates(self) -> Dates | None:
        return read_dates(self.cells, self.day_first, names.calendar_part(self.words)) if self.is_dated() else None

    @memo
    def is_dated(self) -> bool:
        return self.glance().numbers() is None and looks_like_dates(self.cells)

    @memo
    def periods(self) -> Floats | None:
        """Months, quarters or weeks that are named without a year."""
        return read_periods(self.cells) if self.glance().numbers() is None and not self.is_dated() else None

    @memo
    def labels(self) -> Labels | None:
        """None where the column has far too many different values to be labels."""
        if len(self.cells) > MOST_SPELLINGS and len(pc.unique(self.cells[: 2 * MOST_SPELLINGS])) > MOST_SPELLINGS:
            return None
        codes, distinct = arrow.encoded(self.cells)
        if len(distinct) > MOST_SPELLINGS:
            return None
        if self.originals and names.says_role(self.words):  # its classes must match those of another column
            distinct = replace(self, cells=distinct).in_full().cells
        return read_labels(codes, distinct, self.decimal)

    @memo
    def parts(self) -> tuple["Column", ...]:
        """Where each cell lists several numbers, a column for each, headed by its key or its position."""
        lists = read_lists(self.in_full().cells) if self.part_count() else {}
        return tuple(replace(self.holding(values), header=key) for key, values in lists.items())

    @memo
    def part_count(self) -> int:
        """The most numbers that one of the first cells lists, which costs far less to learn than the parts."""
        if self.glance().numbers() is not None or not arrow.is_text(self.cells):
            return 0
        return longest_list(self.take(np.flatnonzero(~arrow.is_empty(self.cells))[:TRIED]).in_full().cells)

    def in_full(self) -> "Column":
        """Without stand-ins, for whatever reads more of a cell than whether it equals another."""
        if not self.originals or not arrow.is_text(self.cells):
            return self
        cells = self.cells
        for originals in self.originals:
            cells = originals.put_into(cells)
        return replace(self, cells=cells, originals=())

    def holding(self, values: Floats) -> "Column":
        return replace(self, cells=pa.array(values, from_pandas=True))

    @memo
    def identities(self) -> Cells:
        return read_ids(self.cells)

    @memo
    def entities(self) -> tuple[Ints, int]:
        """A code for each id (−1 where empty) that does not depend on the order of the rows, and their number."""
        integers = as_integers(self.cells)
        codes, spellings = arrow.encoded(self.cells if integers is None else integers)
        ids = read_ids(spellings)
        ranks = np.where(arrow.is_empty(ids), 0, np.asarray(pc.rank(ids, tiebreaker="dense"))).astype(np.int32)
        return np.append(ranks, np.int32(0))[codes] - 1, int(ranks.max(initial=0))

    def glance(self) -> "Column":
        """The same evenly spaced rows of every column: enough to judge its role."""
        return self if len(self.cells) <= arrow.SAMPLE_ROWS else self._spaced_rows()

    @memo
    def _spaced_rows(self) -> "Column":
        return self.take(evenly_spaced(len(self.cells), arrow.SAMPLE_ROWS))

    def take(self, rows: Ints) -> "Column":
        return replace(self, cells=arrow.picked(self.cells, rows), lines=np.where(rows < 0, 0, self.lines[rows]))

    def written(self, rows: Ints) -> list[str]:
        return [cell or "" for cell in arrow.as_text(self.take(rows).in_full().cells).to_pylist()]

    def describe_cell(self, row: int) -> str:
        rows = np.array([row])
        return f"{quoted(self.written(rows)[0])} on {self.place.at(self.lines[rows])}"

    def error(self, problem: str, option: str | None = None, choices: Iterable[str] = ()) -> InputError:
        return InputError(f"{self.place.file}: column {quoted(self.name)} {problem}", option=option, choices=choices)

    def require_numbers(self, option: str | None = None) -> Floats:
        numbers = self.amounts()
        if numbers is None:
            filled = np.flatnonzero(~arrow.is_empty(self.cells))
            example = f"it has {self.describe_cell(filled[0])}" if len(filled) else "it is empty"
            raise self.error(f"should hold numbers, but {example}. Correct it, or choose another column.", option)
        if numbers.clash is not None:
            first, second = map(self.describe_cell, numbers.clash)
            raise self.error(f"mixes units, such as {first} and {second}. Write every amount in one unit.", option)
        if numbers.in_doubt is not None:
            raise self.error(
                f"has numbers that read two ways, such as {self.describe_cell(numbers.in_doubt)}. "
                "Which is the decimal mark?",
                "decimal",
                OPTIONS["decimal"].choices,
            )
        huge = (numbers.values > limits.LARGEST_NUMBER) | (numbers.values < -limits.LARGEST_NUMBER)
        if huge.any():
            raise self.error(f"has a number too large to score ({self.describe_cell(int(huge.argmax()))}). Remove it.")
        return numbers.values

    def require_labels(self) -> Labels:
        if (labels := self.labels()) is None:
            raise limits.CLASSES.error(f"{self.place.file}: column {quoted(self.name)}")
        return labels

    def require_dates(self) -> Array:
        dates = self.dates()
        if dates is None:
            raise self.error("does not hold dates. Choose another column.", "time")
        if dates.in_doubt is not None:
            raise self.error(
                f"has dates that read two ways, such as {self.describe_cell(dates.in_doubt)}. Does the day come first?",
                "day_first",
                OPTIONS["day_first"].choices,
            )
        return dates.values

    def require_times(self, like: "Column | None" = None) -> Array:
        """Dates, also from numbers such as 202452; else the numbers or periods, which count time.

        Numbers are read together with those of `like`, so that 202412 is a week in both columns or in neither.
        """
        if (periods := self.periods()) is not None:
            return periods
        if self.is_dated() or self.numbers() is None:
            return self.require_dates()
        numbers = self.require_numbers("time")
        beside = like.numbers() if like else None
        together = np.append(numbers, beside.values) if beside else numbers
        dates = unpacked(together, (like or self).words)
        return numbers if dates is None else dates[: len(numbers)]

    def conversions(self) -> list[Entry]:
        """The receipt for numbers that were not written plainly."""
        numbers = self.amounts()
        if numbers is None or numbers.converted is None:
            return []
        return self._converted(numbers.values, numbers.converted) + self._stray_units(numbers.values)

    def _stray_units(self, values: Floats) -> list[Entry]:
        """Warns of cells with a unit among plain numbers, such as 5k. They are left out, and are often the largest."""
        rows = np.flatnonzero(np.isnan(values) & ~arrow.is_empty(self.cells))
        rows = rows[Measures(arrow.picked(self.cells, rows)).has_unit]
        if not len(rows):
            return []
        note = (
            f"{self.name} mixes units: {counted(len(rows), 'value')} such as {self.describe_cell(rows[0])} "
            "could not be put on the scale of the others. Write every amount in one unit."
        )
        return [doubt(note, accepting("units", "Leave them out"))]

    def _converted(self, values: Floats, converted: Mask) -> list[Entry]:
        if not converted.any():
            return []
        lines, first = self.lines[converted], int(converted.argmax())
        note = (
            f"{counted(len(lines), 'value')} in {self.name} {'was' if len(lines) == 1 else 'were'} converted, "
            f"such as {self.describe_cell(first)} to {values[first]:.15g}."
        )
        return [
            Entry(
                note,
                CONVERTED,
                self.place.file,
                self.name,
                lines,
                lambda part: self.written(np.flatnonzero(converted)[part]),
                lambda part: [f"{value:.15g}" for value in values[converted][part]],
                parts=self.place.parts,
            )
        ]

    def shown(self, rows: Ints) -> Array | pd.arrays.IntegerArray:
        """These cells for a table on a page: as numbers where that loses nothing, else as written."""
        part = self.take(rows)
        text, is_empty = arrow.as_text(part.cells), arrow.is_empty(part.cells)
        numbers = part.numbers() if (arrow.matches(text, _PLAIN_NUMBER) | is_empty).all() else None
        if numbers is None or numbers.converted is not None or _has_two_spellings(text, numbers.values[~is_empty]):
            return np.array(self.written(rows), dtype=object)
        filled = np.where(is_empty, 0, numbers.values)
        if not ((np.abs(filled) < 2**53).all() and (filled % 1 == 0).all()):
            return numbers.values
        return pd.arrays.IntegerArray(filled.astype(np.int64), is_empty) if is_empty.any() else filled.astype(np.int64)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    receipt: tuple[Entry, ...] = ()
    set_aside: int = 0  # data rows that were read but are not in the table
    encoding: str | None = None
    separator: str | None = None  # by its name
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()  # the columns by which a join matched the rows
    # Of long tables, with their first values. These became the owners of the other columns.
    model_columns: Mapping[str, list[str]] = field(default_factory=dict)
    lacks_truth: bool = False  # it holds item scores
    targets: tuple[str, ...] = ()  # where the rows or the columns of one of several targets were picked
    target: str | None = None
    histories: tuple["History", ...] = ()
    grid: Mapping[str, Setting] = field(default_factory=dict)  # by owner, where the models are a tuning grid

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def lines(self) -> Ints:
        return self.columns[0].lines

    @property
    def place(self) -> Place:
        return self.columns[0].place

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: str) -> Column | None:
        """By exact name, or failing that by a name that differs only in case, spacing or accents."""
        if (exact := next((column for column in self.columns if column.name == name), None)) is not None:
            return exact
        close = [column for column in self.columns if folded(column.name) == folded(name)]
        return close[0] if len(close) == 1 else None

    def column(self, name: str, option: str | None = None) -> Column:
        if (found := self.find(name)) is None:
            raise InputError(
                f"{self.place.file} has no column {quoted(name)}. Its columns are {listing(self.names, 12)}.",
                option=option,
                choices=self.names,
            )
        return found

    def take(self, rows: Ints | slice) -> "Table":
        lines = self.lines[rows]  # shared, where the columns come from one file
        columns = tuple(
            replace(
                column,
                cells=column.cells[rows] if isinstance(rows, slice) else arrow.picked(column.cells, rows),
                lines=lines if column.lines is self.lines else column.lines[rows],
            )
            for column in self.columns
        )
        return replace(self, columns=columns)

    def with_column(self, column: Column) -> "Table":
        return replace(self, columns=(*self.columns, replace(column, name=unique_name(column.name, self.names))))

    def without(self, rows: Ints) -> "Table":
        """`rows` are in order. Cutting off the foot copies nothing."""
        is_foot = rows[0] == len(self) - len(rows)
        return self.take(slice(int(rows[0])) if is_foot else np.delete(np.arange(len(self)), rows))

    def head(self, most: int | None = None) -> pd.DataFrame:
        return self.frame(np.arange(min(len(self), most or len(self))))

    def frame(self, rows: Ints) -> pd.DataFrame:
        """These rows for a page or a download, led by their place in the file."""
        shown = {column.name: column.shown(rows) for column in self.columns}
        lines = self.lines[rows]
        source = {unique_name(SOURCE, shown): files_of(lines, self.place.parts)} if self.place.parts else {}
        return pd.DataFrame({unique_name(self.place.unit.capitalize(), shown): own_lines(lines), **source, **shown})


@dataclass(frozen=True, eq=False)
class History:
    """A file of true values that begins before the forecasts."""

    table: Table
    times: Floats  # as numbers
    actual: Floats
    note: str


def comparable(columns: Sequence[Column]) -> list[Column]:
    """A stand-in equals only another stand-in, so columns keep theirs only if all have them."""
    return list(columns) if all(column.originals for column in columns) else [column.in_full() for column in columns]


def _has_two_spellings(text: Cells, values: Floats) -> bool:
    """One number is written in two ways, as the versions 1.1 and 1.10 are. 0.0 and -0.0 count as two numbers."""
    return bool(pc.count_distinct(text).as_py() > len(pd.unique(values.view(np.int64))))


def folded(name: str) -> str:
    return " ".join(names.without_accents(name).casefold().split())


def unique_name(name: str, taken: Container[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    return name if name not in taken else next(one for one in numbered if one not in taken)
