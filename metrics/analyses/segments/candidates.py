"""Every segment that a search tries: categories, runs of neighbouring ranges, and pairs of those."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from metrics.analyses.grouping import Grouping, Part
from metrics.base.arrays import Floats, Ints, Mask, add_up

FEWEST_ROWS = 30
FEWEST_GROUP_ROWS = 10  # a group must be far worse to count, which fewer rows can show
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
        if self.grouping is not other.grouping:  # one is a single value, and the other may be a range around it
            ranged, value = (self, other) if self.grouping.edges else (other, self)
            part = int(ranged.grouping.codes[value.mask().argmax()])
            return bool(ranged.grouping.edges) and ranged.touches(Piece(ranged.grouping, part, part))
        are_ranges = max(self.last, other.last) <= len(self.grouping.edges) > 0
        reach = 1 if are_ranges else 0
        return self.first <= other.last + reach and other.first <= self.last + reach


def pieces_of(grouping: Grouping, fewest: int = FEWEST_ROWS) -> list[Piece]:
    ranges = len(grouping.edges) + 1 if grouping.edges else 0
    step = max(1, -(-ranges // _MOST_STEPS))
    runs = {
        (first, min(last + step, ranges) - 1)
        for first, last in combinations_with_replacement(range(0, ranges, step), 2)
    }
    spans = sorted(runs | {(part, part) for part, found in enumerate(grouping.parts) if found.conditions})
    below = np.append(0, np.cumsum(np.bincount(grouping.codes, minlength=len(grouping.parts))))
    return [Piece(grouping, a, b) for a, b in spans if fewest <= below[b + 1] - below[a] <= below[-1] - FEWEST_ROWS]


class Candidates:
    """Sums over every candidate at once: the single pieces, and then the pairs."""

    def __init__(
        self, groupings: list[Grouping], unpaired: list[Grouping], groups: Grouping | None, losses: list[Floats]
    ) -> None:
        by_column = {grouping: pieces for grouping in groupings if (pieces := pieces_of(grouping))}
        self._paired = _most_promising(list(by_column), losses)
        self.is_narrowed = len(self._paired) < len(by_column)
        sizes = np.array([len(pieces) for pieces in by_column.values()], np.int64)
        self.possible_pairs = int(sizes.sum() ** 2 - sizes @ sizes) // 2

        known = {piece.part.conditions for pieces in by_column.values() for piece in pieces}
        fewest = dict.fromkeys(unpaired, FEWEST_ROWS) | ({groups: FEWEST_GROUP_ROWS} if groups else {})
        by_column |= {
            one: [p for p in pieces_of(one, n) if p.part.conditions not in known] for one, n in fewest.items()
        }
        self._groupings = [one for one in dict.fromkeys([*self._paired, *by_column]) if by_column[one]]
        self.pieces = [piece for grouping in self._groupings for piece in by_column[grouping]]

        # The parts of all groupings lie end to end, the paired ones first, so that a piece is a stretch of them.
        self._starts = np.append(0, np.cumsum([len(grouping.parts) for grouping in self._groupings])).astype(np.int64)
        owners = np.repeat(np.arange(len(self._groupings)), [len(by_column[one]) for one in self._groupings])
        self._from = self._starts[owners] + np.array([piece.first for piece in self.pieces], np.int64)
        self._to = self._starts[owners] + np.array([piece.last + 1 for piece in self.pieces], np.int64)
        owners = owners[owners < len(self._paired)]
        parts = np.arange(self._starts[len(self._paired)])
        is_member = (self._from[: len(owners), None] <= parts) & (parts < self._to[: len(owners), None])
        self._members = is_member.astype(np.float64)
        self._pairs = np.nonzero(owners[:, None] < owners)
        # Each candidate's two pieces. A single piece is both.
        self.parents: list[Ints] = [np.append(np.arange(len(self.pieces)), side) for side in self._pairs]
        self._fewest = np.full(len(self.parents[0]), FEWEST_ROWS)
        self._fewest[: len(self.pieces)] = [fewest.get(piece.grouping, FEWEST_ROWS) for piece in self.pieces]

    def can_be_tested(self, sizes: Floats, rows: int) -> Mask:
        return (sizes >= self._fewest) & (sizes <= rows - FEWEST_ROWS)

    def pieces_at(self, place: int) -> tuple[Piece, ...]:
        return tuple(self.pieces[piece] for piece in dict.fromkeys(side[place] for side in self.parents))

    def sums(self, term: Floats, rows: Mask) -> Floats:
        """The term's sum over those of these rows that are in each candidate."""
        positions = np.flatnonzero(rows & (term != 0))
        terms = term[positions]
        by_part = [add_up(one.codes[positions], terms, len(one.parts)) for one in self._groupings]
        below = np.cumsum(np.concatenate([[0.0], *by_part]))
        return np.append(below[self._to] - below[self._from], self._of_pairs(term, positions))

    def _of_pairs(self, term: Floats, positions: Ints) -> Floats:
        width = self._members.shape[1]
        total = np.zeros((width, width))
        for start in range(0, len(positions), _CHUNK_ROWS):
            chunk = positions[start : start + _CHUNK_ROWS]
            parts = np.zeros((len(chunk), width), np.float32)
            for grouping, first in zip(self._paired, self._starts, strict=False):
                parts[np.arange(len(chunk)), first + grouping.codes[chunk]] = 1
            total += parts.T @ (parts * term[chunk, None].astype(np.float32))
        return np.asarray((self._members @ total @ self._members.T)[self._pairs])


def _most_promising(groupings: list[Grouping], losses: list[Floats]) -> list[Grouping]:
    """With very many columns, only some are paired: those along which the losses vary most."""
    if sum(len(grouping.parts) for grouping in groupings) <= _MOST_PAIRED_PARTS:
        return groupings

    def variation(grouping: Grouping) -> float:
        sizes = np.maximum(add_up(grouping.codes, None, len(grouping.parts)), 1)
        return max(float(np.max(add_up(grouping.codes, loss, len(sizes)) / np.sqrt(sizes))) for loss in losses)

    ranked = sorted(groupings, key=variation, reverse=True)
    return ranked[: int(np.searchsorted(np.cumsum([len(one.parts) for one in ranked]), _MOST_PAIRED_PARTS, "right"))]
