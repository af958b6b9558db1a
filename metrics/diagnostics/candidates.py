"""Every segment that a search tries: categories, runs of neighbouring ranges, and pairs of those."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from metrics.arrays import Floats, Mask, add_up
from metrics.diagnostics.grouping import Grouping, Part

FEWEST_ROWS = 30
_MOST_PAIRED_PARTS = 240  # the work of pairing grows with the square of this
_MOST_STEPS = 6  # a run of periods starts and ends at one of about this many places
_CHUNK_ROWS = 8_192


@dataclass(frozen=True, eq=False)
class Piece:
    """One condition on one column: the parts from `first` to `last`."""

    grouping: Grouping
    first: int
    last: int

    @property
    def part(self) -> Part:
        return self.grouping.run(self.first, self.last)

    def mask(self) -> Mask:
        return (self.grouping.codes >= self.first) & (self.grouping.codes <= self.last)

    def touches(self, other: "Piece") -> bool:
        """Overlapping, or neighbouring ranges."""
        are_ranges = max(self.last, other.last) <= len(self.grouping.edges) > 0
        return self.first <= other.last + are_ranges and other.first <= self.last + are_ranges


def pieces_of(grouping: Grouping) -> list[Piece]:
    ranges = len(grouping.edges) + 1 if grouping.edges else 0
    step = max(1, -(-ranges // _MOST_STEPS))
    runs = {
        (first, min(last + step, ranges) - 1)
        for first, last in combinations_with_replacement(range(0, ranges, step), 2)
    }
    spans = sorted(runs | {(part, part) for part, found in enumerate(grouping.parts) if found.conditions})
    below = np.append(0, np.cumsum(np.bincount(grouping.codes, minlength=len(grouping.parts))))
    return [
        Piece(grouping, a, b) for a, b in spans if FEWEST_ROWS <= below[b + 1] - below[a] <= below[-1] - FEWEST_ROWS
    ]


class Candidates:
    """Sums over every candidate at once, as a matrix: single pieces on the diagonal, and pairs off it."""

    def __init__(self, groupings: list[Grouping], losses: list[Floats]) -> None:
        by_column = {grouping: pieces for grouping in groupings if (pieces := pieces_of(grouping))}
        sizes = np.array([len(pieces) for pieces in by_column.values()], np.int64)
        self.all_possible = int(sizes.sum() + (sizes.sum() ** 2 - sizes @ sizes) // 2)
        self._groupings = _most_promising(list(by_column), losses)
        self.is_narrowed = len(self._groupings) < len(by_column)
        self.pieces = [piece for grouping in self._groupings for piece in by_column[grouping]]
        self._starts = np.append(0, np.cumsum([len(grouping.parts) for grouping in self._groupings])).astype(np.int64)
        self._members = np.zeros((len(self.pieces), self._starts[-1]))
        owners = np.array([self._groupings.index(piece.grouping) for piece in self.pieces], np.int64)
        for row, (piece, start) in enumerate(zip(self.pieces, self._starts[owners], strict=True)):
            self._members[row, start + piece.first : start + piece.last + 1] = 1
        self.exists: Mask = (owners[:, None] < owners) | np.eye(len(owners), dtype=bool)

    def sums(self, terms: list[Floats], rows: Mask) -> list[Floats]:
        """For each term, its sum over those of these rows that are in each candidate."""
        positions = np.flatnonzero(rows)
        totals = np.zeros((len(terms), self._starts[-1], self._starts[-1]))
        for start in range(0, len(positions), _CHUNK_ROWS):
            chunk = positions[start : start + _CHUNK_ROWS]
            parts = np.zeros((len(chunk), self._starts[-1]), np.float32)
            for grouping, first in zip(self._groupings, self._starts, strict=False):
                parts[np.arange(len(chunk)), first + grouping.codes[chunk]] = 1
            for total, term in zip(totals, terms, strict=True):
                total += parts.T @ (parts * term[chunk, None].astype(np.float32))
        return [self._members @ total @ self._members.T for total in totals]


def _most_promising(groupings: list[Grouping], losses: list[Floats]) -> list[Grouping]:
    """With very many columns, those along which the losses vary most."""
    if sum(len(grouping.parts) for grouping in groupings) <= _MOST_PAIRED_PARTS:
        return groupings

    def variation(grouping: Grouping) -> float:
        sizes = np.maximum(add_up(grouping.codes, None, len(grouping.parts)), 1)
        return max(float(np.max(add_up(grouping.codes, loss, len(sizes)) / np.sqrt(sizes))) for loss in losses)

    ranked = sorted(groupings, key=variation, reverse=True)
    return ranked[: int(np.searchsorted(np.cumsum([len(one.parts) for one in ranked]), _MOST_PAIRED_PARTS, "right"))]
