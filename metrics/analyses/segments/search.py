"""The search for segments where a model does worse than elsewhere.

Bonferroni's correction covers every candidate, signal and model. A segment must then survive the removal of those
already found.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy import special

from metrics.analyses.grouping import Grouping
from metrics.analyses.segments.candidates import FEWEST_ROWS, Candidates, Piece
from metrics.analyses.segments.dependence import Dependence
from metrics.analyses.segments.excess import Excess, count_p_value
from metrics.analyses.segments.lens import Measure, Signal
from metrics.base.arrays import Floats, Mask, dot
from metrics.inference.design import Design
from metrics.inference.significance import ALPHA
from metrics.scoring.scorer import Scorer

MOST_ROWS = 100_000
WORSE_BY = 1.2  # times the loss of the other rows
GROUP_WORSE_BY = 2.0  # groups always differ a little
MOST_PER_MODEL = 5
_MOST_MEASURED = 200
_MOST_CHECKED = 40


@dataclass(frozen=True)
class Weakness:
    model: str
    pieces: tuple[Piece, ...]
    measure: Measure
    z: float
    p_adjusted: float
    is_foreseen: bool  # the predictions account for most of it: they are large there, or say that it is risky

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(condition for piece in self.pieces for condition in piece.part.conditions)


class Search:
    def __init__(
        self,
        groupings: list[Grouping],
        unpaired: list[Grouping],
        signals: Mapping[Scorer, list[Signal]],
        design: Design,
    ) -> None:
        data = next(iter(signals)).data
        self._group = data.group.name if data.group else None
        self._dependence = Dependence(data, design)
        self._signals = signals
        first_signals = [own[0].values for own in signals.values()]
        self.candidates = Candidates(groupings, unpaired, [values - values.mean() for values in first_signals])
        self._ones = np.ones(len(data))
        self._sizes = self.candidates.sums(self._ones, self._ones > 0)
        self.searched = int(np.count_nonzero(_can_be_tested(self._sizes, len(data))))
        # Columns that were left unpaired for looking dull were still looked at.
        possible = len(self.candidates.pieces) + self.candidates.possible_pairs
        looks = sum(len(signal.directions) for own in signals.values() for signal in own)
        self._tests = looks * (possible if self.candidates.is_narrowed else self.searched)

    def weaknesses(self) -> list[Weakness]:
        found = [one for scorer in self._signals for one in self._of_model(scorer)] if self.searched else []
        return sorted(found, key=lambda one: (one.is_foreseen, -one.z))

    def _of_model(self, scorer: Scorer) -> list[Weakness]:
        found: list[Weakness] = []
        left, sizes = self._ones > 0, self._sizes
        sums = {signal: self.candidates.sums(signal.values, left) for signal in self._signals[scorer]}
        while len(found) < MOST_PER_MODEL:
            each = [
                next(self._confirmed(scorer, signal, direction, sums[signal], sizes, left, found), None)
                for signal in sums
                for direction in signal.directions
            ]
            if not any(each):
                break
            # The tail rests on few rows, so it places a segment's edges less well.
            found.append(
                min(filter(None, each), key=lambda one: (one.is_foreseen, one.measure == Measure.TAIL, -one.z))
            )
            taken = left & _mask(found[-1].pieces)
            sums = {signal: sums[signal] - self.candidates.sums(signal.values, taken) for signal in sums}
            sizes, left = sizes - self.candidates.sums(self._ones, taken), left & ~taken
        return found

    def _confirmed(
        self,
        scorer: Scorer,
        signal: Signal,
        direction: int,
        sums: Floats,
        sizes: Floats,
        left: Mask,
        found: list[Weakness],
    ) -> Iterator[Weakness]:
        """Candidates that pass every test on the rows that are `left`, the clearest first."""
        values = direction * signal.values
        excess = Excess(values[left], direction * sums, sizes)
        is_high = _can_be_tested(sizes, int(left.sum())) & (excess.z > -special.ndtri(ALPHA / self._tests))
        places = np.flatnonzero(is_high & excess.beats_parents(self.candidates.parents))
        clearness = excess.clearness(places)
        order = np.argsort(-clearness, kind="stable")
        every = ((places[at], clearness[at], self.candidates.pieces_at(places[at])) for at in order)
        fresh = (one for one in every if not any(_is_near(one[2], earlier.pieces) for earlier in found))
        large = (one for one in islice(fresh, _MOST_MEASURED) if self._matters(scorer, signal, direction, one[2]))
        for place, z, pieces in islice(large, _MOST_CHECKED):
            inside = _mask(pieces)
            inflation = self._dependence.inflation(values, inside, left, self._is_one_group(pieces))
            if inflation == np.inf:
                continue
            p = (excess.sparse_p_value if signal.measure == Measure.TAIL else excess.p_value)(place, inflation)
            if chances := signal.chances:  # risky rows vary more than the rest, which the first test does not know
                p = max(p, count_p_value(chances.happened[inside & left], chances.stated[inside & left], inflation))
            if (adjusted := p * self._tests) < ALPHA:
                is_foreseen = _is_foreseen(signal, inside[left], left)
                yield Weakness(
                    scorer.name, pieces, signal.measure, float(z / np.sqrt(inflation)), adjusted, is_foreseen
                )

    def _matters(self, scorer: Scorer, signal: Signal, direction: int, pieces: tuple[Piece, ...]) -> bool:
        times = GROUP_WORSE_BY if self._is_one_group(pieces) else WORSE_BY
        inside = _mask(pieces)
        if (chances := signal.chances) is None:
            loss, rest = _means(scorer.losses(), inside)
            return loss >= times * rest
        (share, other_share), (chance, other_chance) = _means(chances.happened, inside), _means(chances.stated, inside)
        odds, stated_odds = share * (1 - chance), chance * (1 - share)
        higher, lower = (odds, stated_odds) if direction > 0 else (stated_odds, odds)
        gap, other_gap = direction * (share - chance), direction * (other_share - other_chance)
        return higher > times * lower and gap > times * other_gap

    def _is_one_group(self, pieces: tuple[Piece, ...]) -> bool:
        return any(piece.grouping.column == self._group and not piece.grouping.edges for piece in pieces)


def _can_be_tested(sizes: Floats, rows: int) -> Mask:
    return (sizes >= FEWEST_ROWS) & (sizes <= rows - FEWEST_ROWS)


def _means(values: Floats, inside: Mask) -> tuple[float, float]:
    """Inside and outside."""
    rows = int(np.count_nonzero(inside))
    return dot(values, inside) / rows, dot(values, ~inside) / (len(values) - rows)


def _is_foreseen(signal: Signal, inside: Mask, left: Mask) -> bool:
    """Under half of the excess remains once the predictions are allowed for."""
    if signal.unforeseen is None:
        return False
    whole, remaining = (np.subtract(*_means(values[left], inside)) for values in (signal.values, signal.unforeseen))
    return bool(remaining < whole / 2)


def _mask(pieces: tuple[Piece, ...]) -> Mask:
    return np.asarray(np.logical_and.reduce([piece.mask() for piece in pieces]))


def _is_near(pieces: tuple[Piece, ...], earlier: tuple[Piece, ...]) -> bool:
    """Only a wider, narrower or shifted form of a segment that was already found."""
    shared = [(one, other) for one in pieces for other in earlier if one.grouping.column == other.grouping.column]
    return len(shared) == len(earlier) and all(one.touches(other) for one, other in shared)
