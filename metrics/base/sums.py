"""Sums of per-row terms, by part of the data.

A formula written over these gives the score (all rows), a table of segments (by part), and the
interval (all blocks but one), without knowing which it is doing.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, read_only, stretches
from metrics.base.memo import memo

_LONG_RUN = 12  # rows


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

    def totals(self, terms: Array | None) -> Floats:
        """The sum in each part. Without terms, its number of rows."""
        return self.sizes() if terms is None else self.add_up(terms.__getitem__)

    def add_up(self, terms_in: Callable[[slice], Array]) -> Floats:
        """The same, of terms that are made for a stretch of rows at a time."""
        totals = np.zeros(self.count)
        for stretch, starts, codes in self._stretches():
            terms = terms_in(stretch).astype(np.float64, copy=False)
            np.add.at(totals, codes, terms if starts is None else np.add.reduceat(terms, starts))
        return totals

    @memo
    def _stretches(self) -> list[tuple[slice, Ints | None, Ints]]:
        """Each with its codes. Where those come in long runs, as groups do, each run's start and code."""
        found: list[tuple[slice, Ints | None, Ints]] = []
        for stretch in stretches(len(self.codes)):
            codes = self.codes[stretch]
            is_start = np.append(True, codes[1:] != codes[:-1])
            starts = np.flatnonzero(is_start) if _LONG_RUN * np.count_nonzero(is_start) <= len(codes) else None
            found.append((stretch, starts, codes if starts is None else codes[starts]))
        return found


class Sums:
    """Sums by term, each computed when a formula first asks. Parts run along the first axis, classes along the last."""

    def __init__(self, fetch: Callable[[Any], Floats]) -> None:
        self._fetch = fetch

    @memo
    def __getitem__(self, term: Hashable) -> Floats:
        return self._fetch(term)

    def mapped(self, change: Callable[[Floats], Floats]) -> "Sums":
        return Sums(lambda term: change(self[term]))

    def total(self) -> "Sums":
        return self.mapped(lambda parts: parts.sum(axis=0))

    def all_but_one(self) -> "Sums":
        return self.mapped(lambda parts: parts.sum(axis=0) - parts)
