"""The record of everything that was left out, converted, merged or guessed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from metrics.base.arrays import Ints
from metrics.base.errors import Remedy
from metrics.base.text import counted, listing

LEFT_OUT = "left out"
CONVERTED = "converted"
NOTED = "noted"

# Warnings of damage to single rows. To accept that in one file says nothing of the next.
ABOUT_ROWS = frozenset({"rows_lost", "unmatched", "truths_disagree", "total", "quotes", "unscored", "units"})

# Cells are fetched only when the receipt is opened: there can be millions.
_FetchCells = Callable[[slice], list[str]]

_LINES_IN_A_PART = 2**32  # a stacked row's line also counts the files before its own, in these


def stacked_lines(lines: Sequence[Ints]) -> Ints:
    return np.concatenate([own.astype(np.int64) + part * _LINES_IN_A_PART for part, own in enumerate(lines)])


def own_lines(lines: Ints) -> Ints:
    """As they are numbered in their own files."""
    return lines.astype(np.int64) % _LINES_IN_A_PART


def files_of(lines: Ints, parts: Sequence[str]) -> list[str]:
    return [parts[part] for part in (lines // _LINES_IN_A_PART).tolist()]


@dataclass(frozen=True)
class Place:
    """Where rows came from."""

    file: str
    unit: str = "line"  # 'row' in a sheet or a DataFrame
    parts: tuple[str, ...] = ()  # the files that were stacked, which `file` then sums up

    def lines_of(self, file: str, lines: Sequence[int]) -> Ints | None:
        """These lines of a file, as they are numbered here. None if no row is from that file."""
        files = self.parts or (self.file,)
        return np.array(lines, np.int64) + files.index(file) * _LINES_IN_A_PART if file in files else None

    def at(self, lines: Ints | Sequence[int]) -> str:
        if self.parts:
            first = np.asarray(lines[:5], np.int64)
            by_file: dict[str, list[int]] = {}
            for file, line in zip(files_of(first, self.parts), own_lines(first).tolist(), strict=True):
                by_file.setdefault(file, []).append(line)
            said = [f"{Place(file, self.unit).at(own)} of {file}" for file, own in by_file.items()]
            return listing(said, total=len(said) + len(lines) - len(first))
        unit = self.unit if len(lines) == 1 else f"{self.unit}s"
        return f"{unit} {listing(list(lines[:5]), total=len(lines))}"


@dataclass(frozen=True, eq=False)
class Entry:
    note: str
    action: str = NOTED
    file: str = ""
    column: str = ""
    lines: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    written: _FetchCells | None = None
    read_as: _FetchCells | None = None
    serious: bool = False  # it may invalidate the answer, so it stands above it
    is_routine: bool = False  # on the receipt, but no cause for a note
    remedies: tuple[Remedy, ...] = ()
    parted_by: str = ""  # a column: a filter on one of its values settles the doubt
    serious_if_leading: str | None = None  # a column: the entry stands above the answer when its model is the best
    parts: tuple[str, ...] = ()  # of the place that its lines are in
    unscored_models: tuple[str, ...] = ()  # those that it sets aside, for which a check then fails


def doubt(note: str, *remedies: Remedy, unscored_models: Iterable[str] = ()) -> Entry:
    """A warning that stands above the answer until one of the remedies settles it."""
    return Entry(note, serious=True, remedies=remedies, unscored_models=tuple(unscored_models))


def accepting(key: str, label: str = "Keep it as it is") -> Remedy:
    """For a warning whose reading may be right after all. It then becomes a note."""
    return Remedy(label, {"accept": key})


def as_accepted(entries: Iterable[Entry], keys: Sequence[str]) -> tuple[Entry, ...]:
    return tuple(
        replace(entry, serious=False) if any(one.options.get("accept") in keys for one in entry.remedies) else entry
        for entry in entries
    )


def rows_left_out(
    place: Place, lines: Ints | Sequence[int], why: str, column: str = "", written: _FetchCells | None = None
) -> list[Entry]:
    """No entry for no rows, else one: '2 rows were left out because y is empty (lines 17 and 90).'"""
    if not len(lines):
        return []
    note = f"{counted(len(lines), 'row was', 'rows were')} left out {why} ({place.at(lines)})."
    return [Entry(note, LEFT_OUT, place.file, column, np.asarray(lines), written, parts=place.parts)]


def itemised(entries: Iterable[Entry], most_each: int | None = None) -> pd.DataFrame:
    """One row for each line that an entry touches, or for its first `most_each`."""
    part = slice(most_each)
    frames = [
        pd.DataFrame(
            {
                "File": files_of(entry.lines[part], entry.parts) if entry.parts else entry.file,
                "Line": pd.array(own_lines(entry.lines[part]) if len(entry.lines) else [None], dtype="Int64"),
                "Column": entry.column,
                "Action": entry.action,
                "Written": pd.array(entry.written(part), dtype="str") if entry.written else "",
                "Read as": pd.array(entry.read_as(part), dtype="str") if entry.read_as else "",
                "Why": entry.note,
            }
        )
        for entry in entries
    ]
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()
