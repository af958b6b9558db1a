"""The search for segments where a model does worse than elsewhere.

Bonferroni's correction covers every candidate, signal and model. A segment must then survive the removal of those
already found.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from scipy import special

from metrics.analyses.grouping import Grouping
from metrics.analyses.segments.candidates import FEWEST_GROUP_ROWS, Candidates, Piece
from metrics.analyses.segments.dependence import Dependence
from metrics.analyses.segments.effect import matters, means, predictions_account_for
from metrics.analyses.segments.excess import Excess, count_p_value
from metrics.analyses.segments.lens import Lens, Measure, Signal
from metrics.analyses.segments.persistence import persistence_inflation
from metrics.analyses.segments.searchable import Scope
from metrics.analyses.segments.weak_groups import can_be_split, earlier_halves, higher_groups
from metrics.base.arrays import Floats, Ints, Mask, dot
from metrics.base.memo import memo
from metrics.inference.design import Design, time_steps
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
    def __init__(self, scope: Scope, signals: Mapping[Scorer, list[Signal]], design: Design, lens: Lens[Any]) -> None:
        self._losses = lens.losses
        self._data = data = next(iter(signals)).data
        self._group = data.group.name if data.group else None
        self._dependence = Dependence(data, design)
        self._signals = signals
        self._groups = scope.groups
        losses = [own[0].values - own[0].values.mean() for own in signals.values()]
        self.candidates = Candidates(scope.groupings, scope.unpaired, scope.groups, losses)
        self._ones = np.ones(len(data))
        self._sizes = self.candidates.sums(self._ones, self._ones > 0)
        self.searched = int(np.count_nonzero(self.candidates.can_be_tested(self._sizes, len(data))))
        # Columns that were left unpaired for looking dull were still looked at.
        possible = len(self.candidates.pieces) + self.candidates.possible_pairs
        looks = sum(len(signal.directions) for own in signals.values() for signal in own)
        self._tests = looks * ((possible if self.candidates.is_narrowed else self.searched) + bool(self._groups))

    def weaknesses(self) -> list[Weakness]:
        found = [one for scorer in self._signals for one in self._of_model(scorer)] if self.searched else []
        return sorted(found, key=lambda one: (one.is_foreseen, -one.z))

    def _of_model(self, scorer: Scorer) -> list[Weakness]:
        """Weak groups are named together where no feature accounts for them, and alone only if they are worse still."""
        found, left = self._one_by_one(scorer), self._ones > 0
        singles = [one for one in found if self._is_about_groups(one.pieces)]
        for one in found:
            left &= one in singles or ~_mask(one.pieces)
        together = _clearest(self._weak_groups(scorer, left))
        if together is None:
            return found
        inside = _mask(together.pieces)
        if not (inside & ~np.any([_mask(one.pieces) for one in singles], axis=0)).any():
            return found

        def is_covered(one: Weakness) -> bool:
            own = _mask(one.pieces)
            loss, fellows = means(self._losses(scorer)[inside | own], own[inside | own])
            return bool(inside[own].all()) and loss < GROUP_WORSE_BY * fellows

        return [together, *(one for one in found if one not in singles or not is_covered(one))][:MOST_PER_MODEL]

    def _weak_groups(self, scorer: Scorer, left: Mask) -> Iterator[Weakness]:
        """Groups that were picked for their errors would always pass. So one half picks, and the other tests."""
        if (groups := self._groups) is None or not can_be_split(groups):
            return
        earlier = earlier_halves(groups, self._by_time(groups))
        later = left & ~earlier
        for signal in (one for one in self._signals[scorer] if one.measure != Measure.TAIL):
            for direction in signal.directions:
                values = direction * signal.values
                picked, named = (higher_groups(groups, values, rows) for rows in (left & earlier, left))
                if picked is None or named is None:
                    continue
                inside = picked.mask()
                sizes = np.array([np.sum(inside & later), np.sum(~inside & later)], np.float64)
                if sizes.min() < FEWEST_GROUP_ROWS or not all(
                    matters(self._losses(scorer), signal, direction, one.mask(), GROUP_WORSE_BY, rows)
                    for one, rows in ((picked, later), (named, self._ones > 0))
                ):
                    continue
                inflation = self._inflation(scorer, values, inside, left, True)
                excess = Excess(values[later], np.array([dot(values, inside & later)]), sizes[:1])
                if excess.z[0] > 0 and (p := self._adjusted_p(signal, excess, 0, inside & later, inflation)) < ALPHA:
                    is_foreseen = predictions_account_for(self._losses(scorer), signal, named.mask(), left)
                    z = float(excess.z[0] / np.sqrt(inflation))
                    yield Weakness(scorer.name, (named,), signal.measure, z, p, is_foreseen)

    def _one_by_one(self, scorer: Scorer) -> list[Weakness]:
        found: list[Weakness] = []
        left, sizes = self._ones > 0, self._sizes
        sums = {signal: self.candidates.sums(signal.values, left) for signal in self._signals[scorer]}
        while len(found) < MOST_PER_MODEL:
            each = [
                next(self._confirmed(scorer, signal, direction, sums[signal], sizes, left, found), None)
                for signal in sums
                for direction in signal.directions
            ]
            if (clearest := _clearest(filter(None, each))) is None:
                break
            found.append(clearest)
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
        is_high = self.candidates.can_be_tested(sizes, int(left.sum())) & (
            excess.z > -special.ndtri(ALPHA / self._tests)
        )
        places = np.flatnonzero(is_high & excess.beats_parents(self.candidates.parents))
        clearness = excess.clearness(places)
        order = np.argsort(-clearness, kind="stable")
        every = ((places[at], clearness[at], self.candidates.pieces_at(places[at])) for at in order)
        fresh = (one for one in every if not any(_is_near(one[2], earlier.pieces) for earlier in found))
        large = (one for one in islice(fresh, _MOST_MEASURED) if self._is_large(scorer, signal, direction, one[2]))
        for place, z, pieces in islice(large, _MOST_CHECKED):
            inside = _mask(pieces)
            inflation = self._inflation(scorer, values, inside, left, self._is_about_groups(pieces))
            if (p := self._adjusted_p(signal, excess, place, inside & left, inflation)) < ALPHA:
                is_foreseen = predictions_account_for(self._losses(scorer), signal, inside, left)
                yield Weakness(scorer.name, pieces, signal.measure, float(z / np.sqrt(inflation)), p, is_foreseen)

    def _inflation(self, scorer: Scorer, values: Floats, inside: Mask, left: Mask, is_about_groups: bool) -> float:
        least = self._persistence(scorer) if is_about_groups else 1.0
        return max(least, self._dependence.inflation(values, inside, left, is_about_groups))

    @memo
    def _persistence(self, scorer: Scorer) -> float:
        """The tail has too few rows to show its own."""
        if self._groups is None or self._data.time is None:
            return 1.0
        groups, order = self._groups.codes, self._by_time(self._groups)
        signals = (one for one in self._signals[scorer] if one.measure != Measure.TAIL)
        return max(persistence_inflation(one.values, groups, order) for one in signals)

    @memo
    def _by_time(self, groups: Grouping) -> Ints:
        """The rows of each group in turn, in the order of time or else of the file."""
        time = self._data.time
        return np.lexsort((groups.codes,) if time is None else (time_steps(time.values)[0], groups.codes))

    def _adjusted_p(self, signal: Signal, excess: Excess, place: int, inside: Mask, inflation: float) -> float:
        if inflation == np.inf:
            return 1.0
        p = (excess.sparse_p_value if signal.measure == Measure.TAIL else excess.p_value)(place, inflation)
        if chances := signal.chances:  # risky rows vary more than the rest, which the first test does not know
            p = max(p, count_p_value(chances.happened[inside], chances.stated[inside], inflation))
        return p * self._tests

    def _is_large(self, scorer: Scorer, signal: Signal, direction: int, pieces: tuple[Piece, ...]) -> bool:
        times = GROUP_WORSE_BY if self._is_about_groups(pieces) else WORSE_BY
        return matters(self._losses(scorer), signal, direction, _mask(pieces), times, slice(None))

    def _is_about_groups(self, pieces: tuple[Piece, ...]) -> bool:
        return any(piece.grouping.column == self._group and not piece.grouping.edges for piece in pieces)


def _clearest(found: Iterable[Weakness]) -> Weakness | None:
    """The tail rests on few rows, so it places a segment's edges less well."""
    return min(found, key=lambda one: (one.is_foreseen, one.measure == Measure.TAIL, -one.z), default=None)


def _mask(pieces: tuple[Piece, ...]) -> Mask:
    return np.asarray(np.logical_and.reduce([piece.mask() for piece in pieces]))


def _is_near(pieces: tuple[Piece, ...], earlier: tuple[Piece, ...]) -> bool:
    """Only a wider, narrower or shifted form of a segment that was already found."""
    shared = [(one, other) for one in pieces for other in earlier if one.grouping.column == other.grouping.column]
    return len(shared) == len(earlier) and all(one.touches(other) for one, other in shared)
