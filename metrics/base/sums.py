"""Sums of per-row terms, by part of the data.

A formula written over these gives the score (all rows), a table of segments (by part), and the
interval (all blocks but one), without knowing which it is doing.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from metrics.base.arrays import Floats, Ints, read_only
from metrics.base.memo import memo

_CHUNK_ROWS = 2**16  # temporaries of this size stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Partition:
    codes: Ints  # for each row, from 0 to count − 1
    count: int

    def __post_init__(self) -> None:
        read_only(self.codes)

    def chunks(self) -> Iterator[slice]:
        size = max(_CHUNK_ROWS, 4 * self.count)
        return (slice(start, start + size) for start in range(0, len(self.codes), size))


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
