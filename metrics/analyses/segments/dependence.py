"""How much less a segment's rows prove when they share groups, times or observations."""

import numpy as np

from metrics.base.arrays import Floats, Mask, add_up, ratio
from metrics.base.sums import Partition, Sums
from metrics.inference.design import FEWEST_BLOCKS, Design, time_steps
from metrics.inference.significance import ALPHA
from metrics.inference.spread import Uncertainty, jackknife
from metrics.intake.predictions import Predictions

_STRETCHES = (4, 16, 64)  # lengths, counted in distinct times


class Dependence:
    def __init__(self, data: Predictions, design: Design) -> None:
        self._copies = design.copies
        self._blockings = () if design.has_independent_rows else design.blockings
        # A claim about one group is not about groups at large, so its units are its own rows, or runs of time.
        runs = () if design.periods is None else (design.periods,)
        self._within_a_group = tuple(blocks for blocks in runs if blocks.count >= FEWEST_BLOCKS)
        # A segment such as one month of each year is made of stretches far shorter than the design's runs.
        steps = [] if data.time is None else [np.maximum(time_steps(data.time.values)[0], 0)]
        self._stretches = [Partition(one // n, int(one.max()) // n + 1) for one in steps for n in _STRETCHES]

    def inflation(self, values: Floats, inside: Mask, left: Mask, is_one_group: bool) -> float:
        """How many times the test's variance grows, on the rows `left`; infinite where the jackknife disagrees."""
        chosen = self._within_a_group if is_one_group else self._blockings
        if not chosen:
            return self._copies
        if min(blocks.count for blocks in chosen) < FEWEST_BLOCKS:
            return np.inf
        values, inside = values[left] - values[left].mean(), inside[left]
        blockings = [Partition(blocks.codes[left], blocks.count) for blocks in chosen]
        terms = {"inside": values * inside, "rows inside": inside, "outside": values * ~inside, "rows outside": ~inside}
        sums = [
            Sums({name: add_up(b.codes, term, b.count) for name, term in terms.items()}.__getitem__) for b in blockings
        ]
        found = Uncertainty.of([jackknife(_excess, by_block) for by_block in sums])
        if found is None or found.p_value(float(_excess(sums[0].total()))) >= ALPHA:
            return np.inf
        stretches = [Partition(blocks.codes[left], blocks.count) for blocks in self._stretches]
        if_independent = np.var(values) * (1 / inside.sum() + 1 / (~inside).sum())
        return max(
            self._copies,
            found.error**2 / if_independent,
            *(_clustering(values, inside, blocks) for blocks in (*blockings, *stretches)),
        )


def _excess(sums: Sums) -> Floats:
    return ratio(sums["inside"], sums["rows inside"]) - ratio(sums["outside"], sums["rows outside"])


def _clustering(values: Floats, inside: Mask, blocks: Partition) -> float:
    """The design effect from how alike the rows of a block are overall. The jackknife of a few blocks is erratic."""
    sizes, totals = add_up(blocks.codes, None, blocks.count), add_up(blocks.codes, values, blocks.count)
    likeness = np.nan_to_num(ratio(totals @ totals - values @ values, np.var(values) * (sizes @ sizes - len(values))))
    contrast = inside - inside.mean()
    by_block = add_up(blocks.codes, contrast, blocks.count)
    return float(1 + max(likeness, 0) * (by_block @ by_block / (contrast @ contrast) - 1))
