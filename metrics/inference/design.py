"""The units of resampling: rows, observations, groups, or runs of time."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Ints, crossed
from metrics.base.memo import memo
from metrics.base.sums import Partition
from metrics.base.text import counted, quoted
from metrics.inference.fits import Fits, fits_of
from metrics.intake.predictions import Predictions

MOST_BLOCKS = 2_000
FEWEST_BLOCKS = 4  # below this there is no interval and no test
FEW_ROWS = 30
FEW_GROUPS = 10
FEW_TIMES = 50
PERSISTENCE = 0.7  # the correlation between one time and the next that intervals and tests allow for
_SPAN_PER_STEP = 0.6  # set by simulation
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
    effective_share: float  # Kish's effective sample size, with each observation counted once, over the row count
    caution: str | None
    has_groups: bool
    periods: Blocks | None  # of the blockings, the one by time
    copies: float = 1.0  # rows for each observation
    fits: Fits | None = None
    fewest_blocks: int = FEWEST_BLOCKS

    @property
    def has_independent_rows(self) -> bool:
        return not self.has_groups and self.periods is None and self.copies == 1

    @property
    def unit(self) -> str:
        return " and ".join(blocks.unit for blocks in self.blockings[:2])

    @property
    def has_enough(self) -> bool:
        return min(blocks.count for blocks in self.blockings) >= self.fewest_blocks

    @memo
    def by_fit(self) -> "Design | None":
        """With the fits as its blocks, where they show the luck of training."""
        if (fits := self.fits) is None or not fits.shows_luck:
            return None
        blocks = Blocks(fits.codes, fits.count, counted(fits.count, fits.noun), widening=fits.widening)
        return replace(self, blockings=(blocks,), is_plain=False, fewest_blocks=2, fits=None)


def design_for(data: Predictions, sums_per_block: int = 1, scarcity: str | None = None, horizon: int = 1) -> Design:
    """`scarcity` is the task's own caution that some kind of row is too rare.

    `horizon` is the most times that one forecast spans, all of which share its mistake.
    """
    most = int(np.clip(_MOST_CELLS // sums_per_block, 200, MOST_BLOCKS))
    blockings = []
    groups = times = 0
    periods = None
    # Figures about one group alone make no claim about others, so their units are the rows or times within it.
    if data.group is not None and (data.group.values.min() < 0 or np.ptp(data.group.values)):
        codes, groups = _groups(data.group.values)
        count, unit = min(groups, most), f"{counted(groups, 'group')} by {quoted(data.group.name)}"
        blockings.append(Blocks(_dealt(groups, most)[codes], count, unit, most_degrees=_group_degrees(count)))
    if data.time is not None and data.time.is_unit and _is_one_time(data.time.values):
        data = replace(data, time=None)
    if data.time is not None and data.time.is_unit:
        steps, times = time_steps(data.time.values)
        codes, runs = _runs(steps, times)
        unit = f"{counted(runs, 'period')} by {quoted(data.time.name)}"
        periods = Blocks(codes, runs, unit, widening=_widening(times, runs, _persistence(horizon)))
        blockings.append(periods)
    weights = data.weights
    share = 1.0 if weights is None else float(1 / np.mean((weights / weights.mean()) ** 2))
    observed, copies = _observations(data)
    share /= copies
    is_plain = not blockings and share > 1 - 1e-12
    if len(blockings) != 1:
        blockings.append(_finest_blocks(len(data), observed, copies, most))
    caution = _caution(data, blockings, groups, share, copies) or scarcity or _few_times(data, times)
    return Design(tuple(blockings), is_plain, share, caution, groups > 0, periods, copies, fits_of(data, copies))


def time_steps(times: Array) -> tuple[Ints, int]:
    """Each row's place among the distinct times (−1 where it has none), and their number."""
    codes, distinct = pd.factorize(times, sort=True)
    return codes, len(distinct)


def _is_one_time(times: Array) -> bool:
    """As with one group, figures about one time alone make no claim about others."""
    return bool(len(times) and times[0] == times[-1] and (times == times[0]).all())


def _observations(data: Predictions) -> tuple[Ints | None, float]:
    """Each row's observation and the rows for each. Where they cannot be told apart, each repeat holds them all."""
    if data.observation is not None and len(data):
        codes = crossed(data.observation.values)
        # Where all come back a multiple of some times, a code with more rows is several observations that look alike.
        rows = np.bincount(codes)
        return codes, shared if (shared := int(np.gcd.reduce(rows))) > 1 else len(data) / len(rows)
    repeats = int(np.count_nonzero(np.bincount(data.repeat.values))) if data.repeat else 1
    return None, max(1, repeats)


def _finest_blocks(rows: int, observed: Ints | None, copies: float, most: int) -> Blocks:
    if copies == 1:
        return Blocks(_dealt(rows, most), min(rows, most), "independent rows")
    observations = round(rows / copies)
    if observed is None:
        unit = f"{counted(rows, 'row')} that count as {observations:,}"
        return Blocks(_dealt(rows, most), min(rows, most), unit, math.sqrt(copies), max(1, observations - 1))
    count = int(observed.max()) + 1
    return Blocks(_dealt(count, most)[observed], min(count, most), counted(observations, "observation"))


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


def _persistence(horizon: int) -> float:
    """Errors are alike for as many more steps as a forecast spans."""
    span = (1 + PERSISTENCE) / (1 - PERSISTENCE) + _SPAN_PER_STEP * (horizon - 1)
    return PERSISTENCE if horizon == 1 else (span - 1) / (span + 1)


def _widening(times: int, runs: int, persistence: float = PERSISTENCE) -> float:
    """How far the runs understate the standard error if errors persist, which few times can neither show nor rule out.

    The geometric mean of the variances in the runs' scatter is what sets the far tail of t, where verdicts are made.
    """
    if runs < FEWEST_BLOCKS:
        return 1.0
    edges = np.ceil(np.arange(runs + 1) * times / runs)
    spans = np.abs(edges[:, None] - edges)
    variance_of_sum = spans * (1 - persistence**2) - 2 * persistence * (1 - persistence**spans)  # up to a factor
    covariance = -np.diff(np.diff(variance_of_sum, axis=0), axis=1) / 2
    centring = np.eye(runs) - np.diff(edges)[:, None] / times
    scatter = np.linalg.eigvalsh(centring @ covariance @ centring.T)[1:]
    return math.sqrt(covariance.sum() / runs / math.exp(np.log(scatter).mean()))


def _caution(data: Predictions, blockings: list[Blocks], groups: int, share: float, copies: float) -> str | None:
    observations = counted(round(len(data) / copies), "row" if copies == 1 else "observation")
    fewest = min(blockings, key=lambda blocks: blocks.count)
    if fewest.count < FEWEST_BLOCKS:
        units = fewest.unit if groups or (data.time and data.time.is_unit) else observations
        return f"With only {units}, there is too little to say how far these figures would vary."
    if data.group is not None and 0 < groups < FEW_GROUPS:
        return f"There are only {groups} groups by {quoted(data.group.name)}, so intervals and verdicts are rough."
    if len(data) * share < FEW_ROWS:
        is_few = len(data) / copies < FEW_ROWS
        why = f"There are only {observations}" if is_few else "A few rows carry most of the weight"
        return f"{why}, so intervals and verdicts are rough."
    return None


def _few_times(data: Predictions, times: int) -> str | None:
    if data.time is not None and not data.time.is_unit:
        return (
            "There are too few times to say how these figures would vary at other times, so intervals hold for these."
        )
    if data.time is not None and times < FEW_TIMES:
        return f"There are only {times} different times, so intervals are widened in case errors persist."
    return None
