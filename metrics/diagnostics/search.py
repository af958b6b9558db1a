"""The search for segments where a model does worse than elsewhere.

It tests the ranks of the row losses, so heavy tails raise no alarm, with Bonferroni's correction
over every candidate and model. A segment must then survive the removal of those already found.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import special

from metrics.arrays import Floats, Mask, add_up, ratio
from metrics.diagnostics.candidates import FEWEST_ROWS, Candidates, Piece
from metrics.diagnostics.grouping import Grouping
from metrics.diagnostics.residuals import equal_bins
from metrics.inference.design import Design, time_steps
from metrics.inference.paired import ALPHA
from metrics.inference.spread import Uncertainty, jackknife
from metrics.scores.scorer import RegressionScorer, Scorer
from metrics.scores.sums import Partition, Sums

MOST_ROWS = 100_000
WORSE_BY = 1.2  # times the loss of the other rows
MOST_PER_MODEL = 5
_BEATS_PARENT = 3.0  # z
_LEVELS = 20
_MOST_CHECKED = 40
_STRETCHES = (4, 16, 64)  # times


@dataclass(frozen=True)
class Weakness:
    model: str
    pieces: tuple[Piece, ...]
    z: float
    p_adjusted: float
    goes_with_size: bool  # errors are larger there only as they are wherever predictions are as large

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(condition for piece in self.pieces for condition in piece.part.conditions)


class Search:
    def __init__(self, groupings: list[Grouping], scorers: list[Scorer], design: Design) -> None:
        self._scorers = scorers
        self._design = design
        self._losses = [scorer.losses() for scorer in scorers]
        self._ranks = [_centred_ranks(losses) for losses in self._losses]
        self.candidates = Candidates(groupings, self._ranks)
        self._everyone = np.ones(len(self._losses[0]), bool)
        (self._sizes,) = self.candidates.sums([self._everyone.astype(np.float64)], self._everyone)
        self._eligible = (
            self.candidates.exists & (self._sizes >= FEWEST_ROWS) & (2 * self._sizes <= len(self._everyone))
        )
        # Columns that were passed over for looking dull were still looked at.
        self.searched = self.candidates.all_possible if self.candidates.is_narrowed else int(self._eligible.sum())
        self._tests = self.searched * len(scorers) * (2 if isinstance(scorers[0], RegressionScorer) else 1)

    def weaknesses(self) -> list[Weakness]:
        found = [one for model in range(len(self._scorers)) for one in self._of_model(model)] if self.searched else []
        return sorted(found, key=lambda one: (one.goes_with_size, -one.z))

    def _of_model(self, model: int) -> list[Weakness]:
        """Errors that grow with the prediction would swamp the rest, so ranks within its levels are searched first."""
        scorer, losses = self._scorers[model], self._losses[model]
        rounds = [(self._ranks[model], False)]
        if isinstance(scorer, RegressionScorer):
            rounds = [(_ranks_within_levels(losses, scorer.predicted), False), (self._ranks[model], True)]
        found: list[Weakness] = []
        left = self._everyone.copy()
        for ranks, goes_with_size in rounds:
            (sums,) = self.candidates.sums([ranks], left)
            sizes = self._sizes - self.candidates.sums([self._everyone * 1.0], ~left)[0]
            while len(found) < MOST_PER_MODEL:
                confirmed = self._confirmed(_Tests(ranks[left], sums, sizes), ranks, losses, left, found)
                if (best := next(confirmed, None)) is None:
                    break
                found.append(Weakness(scorer.name, *best, goes_with_size))
                taken = left & _mask(best[0])
                taken_sums, taken_sizes = self.candidates.sums([ranks, self._everyone * 1.0], taken)
                sums, sizes, left = sums - taken_sums, sizes - taken_sizes, left & ~taken
        return found

    def _confirmed(
        self, tests: "_Tests", ranks: Floats, losses: Floats, left: Mask, found: list[Weakness]
    ) -> Iterator[tuple[tuple[Piece, ...], float, float]]:
        """Candidates that pass every test, the clearest first, each with its z and adjusted p."""
        promising = self._eligible & tests.beats_parents() & (tests.z > -special.ndtri(ALPHA / self._tests))
        cells = np.argwhere(promising)[np.argsort(-tests.z[promising], kind="stable")]
        every = ((tuple(cell), tuple(self.candidates.pieces[place] for place in dict.fromkeys(cell))) for cell in cells)
        fresh = (one for one in every if not any(_is_near(one[1], earlier.pieces) for earlier in found))
        for _, (cell, pieces) in zip(range(_MOST_CHECKED), fresh, strict=False):
            inside = _mask(pieces)
            if losses[inside].mean() < WORSE_BY * losses[~inside].mean():
                continue
            inflation = self._dependence(ranks, inside, left)
            p = tests.p_value(cell, inflation) * self._tests
            if p < ALPHA:
                yield pieces, float(tests.z[cell] / np.sqrt(inflation)), p

    def _dependence(self, ranks: Floats, inside: Mask, left: Mask) -> float:
        """How many times groups or time inflate the test's variance; infinite where the jackknife disagrees."""
        data = self._scorers[0].data
        if data.group is None and data.time is None:
            return 1.0
        if not self._design.has_enough:
            return np.inf
        ranks, inside = ranks[left] - ranks[left].mean(), inside[left]
        blockings = [Partition(blocks.codes[left], blocks.count) for blocks in self._design.blockings]
        terms = {"inside": ranks * inside, "rows inside": inside, "outside": ranks * ~inside, "rows outside": ~inside}
        sums = [
            Sums({name: add_up(b.codes, term, b.count) for name, term in terms.items()}.__getitem__) for b in blockings
        ]

        def excess(s: Sums) -> Floats:
            return ratio(s["inside"], s["rows inside"]) - ratio(s["outside"], s["rows outside"])

        found = Uncertainty.of([jackknife(excess, by_block) for by_block in sums])
        if found is None or found.p_value(float(excess(sums[0].total()))) >= ALPHA:
            return np.inf
        # A segment such as one month of each year is made of stretches far shorter than the design's runs.
        steps = [] if data.time is None else [np.maximum(time_steps(data.time.values)[0][left], 0)]
        stretches = [Partition(one // length, int(one.max()) // length + 1) for one in steps for length in _STRETCHES]
        if_independent = np.var(ranks) * (1 / inside.sum() + 1 / (~inside).sum())
        return max(
            1.0,
            found.error**2 / if_independent,
            *(_clustering(ranks, inside, blocks) for blocks in (*blockings, *stretches)),
        )


class _Tests:
    """One-sided tests of every candidate against the other rows."""

    def __init__(self, ranks: Floats, sums: Floats, sizes: Floats) -> None:
        self._count = len(ranks)
        self._sizes = np.round(sizes)
        self._mean, self._sd = ranks.mean(), ranks.std()
        self._sums = sums - self._mean * self._sizes
        self._ends = (ranks.min(), ranks.max())
        self._is_zero_or_one = bool(np.isin(ranks, self._ends).all())
        self._skewness = float(np.nan_to_num(ratio(np.mean((ranks - self._mean) ** 3), self._sd**3)))
        self.z = self._z_within(0.0, self._count)

    def beats_parents(self) -> Mask:
        """A pair must be worse than the rest of each of its two pieces."""
        sums, sizes = np.diag(self._sums), np.diag(self._sizes)
        both = np.minimum(self._z_within(sums, sizes), self._z_within(sums[:, None], sizes[:, None]))
        return (both >= _BEATS_PARENT) | np.eye(len(sums), dtype=bool)

    def p_value(self, cell: tuple[int, ...], inflation: float) -> float:
        z, size = self.z[cell] / np.sqrt(inflation), self._sizes[cell]
        if self._is_zero_or_one and inflation == 1:
            rate = (self._mean - self._ends[0]) / (self._ends[1] - self._ends[0])
            wrong = round(size * rate + self._sums[cell] / (self._ends[1] - self._ends[0]))
            return float(special.bdtrc(wrong - 1, int(size), rate))
        # Tied losses skew the sum, and the normal tail would then be too thin.
        skewness = self._skewness * np.sqrt(min(inflation, size) / size)
        shape = 4 / max(skewness, 0.01) ** 2
        return float(special.gammaincc(shape, shape + z * np.sqrt(shape)))

    def _z_within(self, sums: Floats | float, sizes: Floats | float) -> Floats:
        share = ratio(self._sizes, sizes)
        return np.nan_to_num(
            ratio(self._sums - share * sums, self._sd * np.sqrt(np.maximum(self._sizes * (1 - share), 0)))
        )


def _clustering(ranks: Floats, inside: Mask, blocks: Partition) -> float:
    """The design effect from how alike the rows of a block are overall. The jackknife of a few blocks is erratic."""
    sizes, totals = add_up(blocks.codes, None, blocks.count), add_up(blocks.codes, ranks, blocks.count)
    likeness = np.nan_to_num(ratio(totals @ totals - ranks @ ranks, np.var(ranks) * (sizes @ sizes - len(ranks))))
    contrast = inside - inside.mean()
    by_block = add_up(blocks.codes, contrast, blocks.count)
    return float(1 + max(likeness, 0) * (by_block @ by_block / (contrast @ contrast) - 1))


def _centred_ranks(values: Floats) -> Floats:
    """From −0.5 to 0.5, ties sharing their mean."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2)[codes] / len(values) - 0.5)


def _ranks_within_levels(losses: Floats, predicted: Floats) -> Floats:
    edges, levels = equal_bins(predicted, int(np.clip(len(losses) // 50, 1, _LEVELS)))
    ranks = np.empty(len(losses))
    for level in range(len(edges) + 1):
        ranks[levels == level] = _centred_ranks(losses[levels == level])
    return ranks


def _mask(pieces: tuple[Piece, ...]) -> Mask:
    return np.asarray(np.logical_and.reduce([piece.mask() for piece in pieces]))


def _is_near(pieces: tuple[Piece, ...], earlier: tuple[Piece, ...]) -> bool:
    """Only a wider, narrower or shifted form of a segment that was already found."""
    shared = [(one, other) for one in pieces for other in earlier if one.grouping is other.grouping]
    return len(shared) == len(earlier) and all(one.touches(other) for one, other in shared)
