"""Sums of per-row terms, by part of the data.

A formula written over these gives the score (all rows), a table of segments (by part), and the
interval (all blocks but one), without knowing which it is doing.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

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
    """Named sums, each computed when a formula first asks. Parts run along the first axis, classes along the last."""

    def __init__(self, fetch: Callable[[str], Floats]) -> None:
        self._fetch = fetch

    @memo
    def __getitem__(self, name: str) -> Floats:
        return self._fetch(name)

    def mapped(self, change: Callable[[Floats], Floats]) -> "Sums":
        return Sums(lambda name: change(self[name]))

    def total(self) -> "Sums":
        return self.mapped(lambda parts: parts.sum(axis=0))

    def all_but_one(self) -> "Sums":
        return self.mapped(lambda parts: parts.sum(axis=0) - parts)
