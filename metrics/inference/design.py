"""The units of resampling: rows, groups, or runs of time."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Ints
from metrics.base.sums import Partition
from metrics.base.text import counted, quoted
from metrics.intake.predictions import Predictions

MOST_BLOCKS = 2_000
FEWEST_BLOCKS = 4  # below this there is no interval and no test
FEW_ROWS = 30
FEW_GROUPS = 10
FEW_TIMES = 50
PERSISTENCE = 0.7  # the correlation between one time and the next that intervals and tests allow for
_FEWEST_RUNS = 8
_MOST_CELLS = 200_000  # blocks × the sums in each


@dataclass(frozen=True, eq=False)
class Blocks(Partition):
    unit: str = ""  # in words, for the page
    widening: float = 1.0  # of the standard error that the blocks give
    most_degrees: float = math.inf  # of freedom


@dataclass(frozen=True, eq=False)
class Design:
    blockings: tuple[Blocks, ...]  # one; or, with both groups and time, those two and then the rows
    is_plain: bool  # independent rows of equal weight, for which exact methods exist
    effective_share: float  # Kish's effective sample size over the row count
    caution: str | None
    has_groups: bool
    periods: Blocks | None  # of the blockings, the one by time

    @property
    def has_independent_rows(self) -> bool:
        return not self.has_groups and self.periods is None

    @property
    def unit(self) -> str:
        return " and ".join(blocks.unit for blocks in self.blockings[:2])

    @property
    def has_enough(self) -> bool:
        return min(blocks.count for blocks in self.blockings) >= FEWEST_BLOCKS


def design_for(data: Predictions, sums_per_block: int = 1, scarcity: str | None = None) -> Design:
    """`scarcity` is the task's own caution that some kind of row is too rare."""
    most = int(np.clip(_MOST_CELLS // sums_per_block, 200, MOST_BLOCKS))
    blockings = []
    groups = times = 0
    periods = None
    # Figures about one group alone make no claim about others, so their units are the rows or times within it.
    if data.group is not None and (data.group.values.min() < 0 or np.ptp(data.group.values)):
        codes, groups = _groups(data.group.values)
        count, unit = min(groups, most), f"{counted(groups, 'group')} by {quoted(data.group.name)}"
        blockings.append(Blocks(_dealt(groups, most)[codes], count, unit, most_degrees=_group_degrees(count)))
    if data.time is not None:
        steps, times = time_steps(data.time.values)
        codes, runs = _runs(steps, times)
        unit = f"{counted(runs, 'period')} by {quoted(data.time.name)}"
        periods = Blocks(codes, runs, unit, widening=_widening(times, runs))
        blockings.append(periods)
    weights = data.weights
    share = 1.0 if weights is None else float(1 / np.mean((weights / weights.mean()) ** 2))
    is_plain = not blockings and share > 1 - 1e-12
    if len(blockings) != 1:
        blockings.append(Blocks(_dealt(len(data), most), min(len(data), most), "independent rows"))
    caution = _caution(data, blockings, groups, share) or scarcity or _few_times(data, times)
    return Design(tuple(blockings), is_plain, share, caution, groups > 0, periods)


def time_steps(times: Array) -> tuple[Ints, int]:
    """Each row's place among the distinct times (−1 where it has none), and their number."""
    codes, distinct = pd.factorize(times, sort=True)
    return codes, len(distinct)


def _dealt(count: int, most: int) -> Ints:
    """The block of each unit. Many units are dealt at random, since dealing in turn would follow the file's order."""
    if count <= most:
        return np.arange(count)
    random = np.random.default_rng(0)
    blocks = random.integers(most, size=count)
    blocks[random.choice(count, most, replace=False)] = np.arange(most)  # so that none is empty
    return blocks


def _groups(codes: Ints) -> tuple[Ints, int]:
    """Consecutive codes. A row with no id is a group of its own."""
    present = np.bincount(codes + 1, minlength=2)[1:] > 0
    count, lone = int(present.sum()), codes < 0
    dense = (np.cumsum(present) - 1)[codes]
    dense[lone] = count + np.arange(np.count_nonzero(lone))
    return dense, count + int(np.count_nonzero(lone))


def _group_degrees(groups: int) -> float:
    """Half the usual number: groups' effects are skewed, so their variance is less sure than that of normal values."""
    return max(FEWEST_BLOCKS - 1, (groups - 1) / 2)


def _runs(steps: Ints, count: int) -> tuple[Ints, int]:
    """Few long runs, so that correlation reaches across little of each. Undated rows join the first."""
    runs = max(1, min(count, int(np.clip(math.sqrt(count) // 2, _FEWEST_RUNS, 50))))
    return np.maximum(steps, 0) * runs // max(1, count), runs


def _widening(times: int, runs: int) -> float:
    """How far the runs understate the standard error if errors persist, which few times can neither show nor rule out.

    The geometric mean of the variances in the runs' scatter is what sets the far tail of t, where verdicts are made.
    """
    if runs < FEWEST_BLOCKS:
        return 1.0
    edges = np.ceil(np.arange(runs + 1) * times / runs)
    spans = np.abs(edges[:, None] - edges)
    variance_of_sum = spans * (1 - PERSISTENCE**2) - 2 * PERSISTENCE * (1 - PERSISTENCE**spans)  # up to a factor
    covariance = -np.diff(np.diff(variance_of_sum, axis=0), axis=1) / 2
    centring = np.eye(runs) - np.diff(edges)[:, None] / times
    scatter = np.linalg.eigvalsh(centring @ covariance @ centring.T)[1:]
    return math.sqrt(covariance.sum() / runs / math.exp(np.log(scatter).mean()))


def _caution(data: Predictions, blockings: list[Blocks], groups: int, share: float) -> str | None:
    fewest = min(blockings, key=lambda blocks: blocks.count)
    if fewest.count < FEWEST_BLOCKS:
        units = fewest.unit if groups or data.time else counted(len(data), "row")
        return f"With only {units}, there is too little to say how far these figures would vary."
    if data.group is not None and 0 < groups < FEW_GROUPS:
        return f"There are only {groups} groups by {quoted(data.group.name)}, so intervals and verdicts are rough."
    if len(data) * share < FEW_ROWS:
        rows = f"There are only {len(data)} rows" if len(data) < FEW_ROWS else "A few rows carry most of the weight"
        return f"{rows}, so intervals and verdicts are rough."
    return None


def _few_times(data: Predictions, times: int) -> str | None:
    if data.time is not None and times < FEW_TIMES:
        return f"There are only {times} different times, so intervals are widened in case errors persist."
    return None
