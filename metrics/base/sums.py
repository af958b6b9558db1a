"""Sums of per-row terms, by part of the data.

A formula written over these gives the score (all rows), a table of segments (by part), and the
interval (all blocks but one), without knowing which it is doing.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, read_only, stretches, weighted
from metrics.base.memo import memo

_LONG_RUN = 12  # rows
_MOST_TERMS = 64


@dataclass(frozen=True, eq=False)
class Partition:
    codes: Ints  # for each row, from 0 to count − 1
    count: int

    def __post_init__(self) -> None:
        read_only(self.codes)

    @memo
    def sizes(self) -> Floats:
        sizes = self.add_up(lambda stretch: np.ones(len(self.codes[stretch])))
        read_only(sizes)
        return sizes

    def totals(self, terms: Array | None, weights: Floats | None = None) -> Floats:
        """The weighted sum in each part. Without terms, its number of rows."""
        return self.sizes() if terms is None else self.add_up(terms.__getitem__, weights)

    def add_up(self, terms_in: Callable[[slice], Array], weights: Floats | None = None) -> Floats:
        """The same, of terms that are made for a stretch of rows at a time."""
        return add_up_each([self], terms_in, weights)[0]

    @memo
    def runs(self) -> list[tuple[Ints | None, Ints]]:
        """For each stretch, where its runs of one code start, and their codes. Short runs are left as rows."""
        found: list[tuple[Ints | None, Ints]] = []
        for stretch in stretches(len(self.codes)):
            codes = self.codes[stretch]
            is_start = np.append(True, codes[1:] != codes[:-1])
            starts = np.flatnonzero(is_start) if _LONG_RUN * np.count_nonzero(is_start) <= len(codes) else None
            found.append((starts, codes if starts is None else codes[starts]))
        return found


def add_up_each(
    partitions: Sequence[Partition], terms_in: Callable[[slice], Array], weights: Floats | None
) -> list[Floats]:
    totals = [np.zeros(one.count) for one in partitions]
    for stretch, *runs in zip(stretches(len(partitions[0].codes)), *(one.runs() for one in partitions), strict=True):
        terms = weighted(terms_in(stretch), None if weights is None else weights[stretch]).astype(float, copy=False)
        for own, (starts, codes) in zip(totals, runs, strict=True):
            np.add.at(own, codes, terms if starts is None else np.add.reduceat(terms, starts))
    return totals


class Sums:
    """Sums by term, each computed when a formula first asks. Parts run along the first axis, classes along the last."""

    def __init__(self, fetch: Callable[[Any], Floats]) -> None:
        self._fetch = fetch
        self._found: dict[Hashable, Floats] = {}  # no `Memo`, whose locks would cost more than most sums do

    def __getitem__(self, term: Hashable) -> Floats:
        if (found := self._found.get(term)) is None:
            if len(self._found) >= _MOST_TERMS:
                self._found.clear()
            found = self._found[term] = self._fetch(term)
        return found

    def mapped(self, change: Callable[[Floats], Floats]) -> "Sums":
        """The parts are put next to each other in memory, since NumPy is slow along a few classes."""
        return Sums(lambda term: change(np.asarray(self[term], order="F")))

    def total(self) -> "Sums":
        return self.mapped(lambda parts: parts.sum(axis=0))

    def all_but_one(self) -> "Sums":
        return self.mapped(lambda parts: parts.sum(axis=0) - parts)
