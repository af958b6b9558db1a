"""MASE and RMSSE: worked out for each series, and then averaged over the series."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from metrics.base.arrays import Floats, Ints, add_up, crossed, ratio
from metrics.base.memo import Memo, memo
from metrics.base.sums import Partition
from metrics.base.text import counted
from metrics.inference.design import Design
from metrics.inference.spread import Spread
from metrics.intake.predictions import Predictions
from metrics.scoring.estimators import Estimator
from metrics.scoring.metric import POSITIVE, Direction, Metric
from metrics.tasks.regression.scorer import DATES, AmountScorer
from metrics.tasks.regression.terms import ABSOLUTE_ERROR, SQUARED_ERROR
from metrics.tasks.regression.time.record import record_of
from metrics.tasks.regression.time.seasons import suggested_season

_SIZES_DIFFER = 2.0  # the largest series' mean absolute value over the smallest's


@dataclass(frozen=True, eq=False)
class _Pieces(Partition):
    """A piece is one series' rows in one part. Only those that occur are kept, since series can be very many."""

    part: Ints
    series: Ints


@memo(most=2)
def _pieces(partition: Partition, series: Partition) -> _Pieces:
    of_row = crossed(partition.codes, series.codes)
    rows = np.zeros(of_row.max() + 1, np.int64)
    rows[of_row] = np.arange(len(of_row))
    return _Pieces(of_row, len(rows), partition.codes[rows], series.codes[rows])


@memo
def series_of(data: Predictions) -> Partition:
    record, rows = record_of(data)
    return Partition(record.series[rows], record.count)


def differ_in_size(data: Predictions) -> bool:
    """Whether the largest errors of these series would just be those of the largest series."""
    series = series_of(data)
    sizes = ratio(*(add_up(series.codes, terms, series.count) for terms in (np.abs(data.actual), None)))
    sizes = sizes[(sizes > 0) & (record_of(data)[0].scales(1)[0] > 0)]
    return len(sizes) > 1 and bool(sizes.max() > _SIZES_DIFFER * sizes.min())


def row_scales(data: Predictions) -> Floats:
    """MASE's, for each row. NaN where its series has none."""
    scales = record_of(data)[0].scales(1)[0]
    return np.where(scales > 0, scales, np.nan)[series_of(data).codes]


class ScaledError(Estimator[AmountScorer]):
    """With weights, a series counts by the mean weight of its rows. The scales are taken as given."""

    def __init__(self, power: int) -> None:
        self.power = power
        self._loss = {1: ABSOLUTE_ERROR, 2: SQUARED_ERROR}[power]

    def value(self, scorer: AmountScorer) -> float:
        scores, weights = self._by_series(scorer)
        return float(ratio(scores.sum(), weights.sum()))

    def values_by(self, scorer: AmountScorer, partition: Partition) -> Floats:
        pieces = _pieces(partition, series_of(scorer.unmasked))
        factors, weights = self._scaling(scorer, _sizes(scorer.data, pieces), pieces.series)
        scores = self._scores(self._losses(scorer, pieces), factors)
        return ratio(*(add_up(pieces.part, terms, partition.count) for terms in (scores, weights)))

    def _spreads(self, scorer: AmountScorer, design: Design, is_paired: bool) -> list[Spread]:
        return [_kept(scorer).get((self, one), partial(self._jackknife, scorer, one)) for one in design.blockings]

    def _jackknife(self, scorer: AmountScorer, blocks: Partition) -> Spread:
        """Deleting a block changes only the series that have a piece in it."""
        series = series_of(scorer.unmasked)
        pieces, (scores, weights) = _pieces(blocks, series), self._by_series(scorer)

        def all_but_one(before: Floats, after: Floats) -> Floats:
            return np.asarray(before.sum() + add_up(pieces.part, after - before[pieces.series], blocks.count))

        def for_any_model() -> tuple[Floats, Floats]:
            rest = _sizes(scorer.data, series)[:, pieces.series] - _sizes(scorer.data, pieces)
            factors, after = self._scaling(scorer, rest, pieces.series)
            return factors, all_but_one(weights, after)

        factors, totals = _kept(scorer.data).get((self, blocks), for_any_model)
        losses = self._totals(scorer)[pieces.series] - self._losses(scorer, pieces)
        replicates, count = ratio(all_but_one(scores, self._scores(losses, factors)), totals), blocks.count
        return Spread((replicates.mean() - replicates) * math.sqrt((count - 1) / count), count - 1, count)

    def _by_series(self, scorer: AmountScorer) -> tuple[Floats, Floats]:
        """Each one's score times its weight, and that weight. Both are 0 where it has no score."""
        sizes = _kept(scorer.data).get(_sizes, lambda: _sizes(scorer.data, series_of(scorer.unmasked)))
        factors, weights = self._scaling(scorer, sizes, slice(None))
        return self._scores(self._totals(scorer), factors), weights

    def _scaling(self, scorer: AmountScorer, sizes: Floats, series: Ints | slice) -> tuple[Floats, Floats]:
        """The factor that `_scores` takes, and the weight. Neither depends on the model."""
        weight, rows = sizes
        divisor = weight * record_of(scorer.unmasked)[0].scales(self.power)[0][series]
        counts = (divisor > 0) & (rows > 0)
        weights = np.where(counts, ratio(weight, rows), 0)
        return weights / np.where(counts, divisor, 1) ** (1 / self.power), weights

    def _scores(self, losses: Floats, factors: Floats) -> Floats:
        return np.maximum(losses, 0) ** (1 / self.power) * factors

    def _totals(self, scorer: AmountScorer) -> Floats:
        return scorer.sums(series_of(scorer.unmasked))[self._loss]

    def _losses(self, scorer: AmountScorer, pieces: _Pieces) -> Floats:
        """Not remembered, since the pieces can be as many as the rows."""
        return self._loss.summed(scorer, pieces)


@memo
def _kept(owner: AmountScorer | Predictions) -> Memo[Hashable, Any]:
    return Memo(8)


def _sizes(data: Predictions, parts: Partition) -> Floats:
    """The weight of each, and its number of rows that have any."""
    weights = data.weights
    return np.array([parts.totals(weights), parts.totals(None if weights is None else weights > 0)])


def _how_scaled(scorer: AmountScorer) -> str:
    record, _ = record_of(scorer.unmasked)
    present = series_of(scorer.unmasked).sizes() > 0
    scales, is_past = record.scales(1)[0][present], record.scales(1)[1][present]
    is_used = scales > 0
    lacking = int(np.count_nonzero(is_used & ~is_past))
    source = "in its history"
    if lacking == np.count_nonzero(is_used):
        source = "among the scored values, since there is no history"
    elif lacking:
        source += f", or among the scored values for the {lacking:,} with none"
    whose = "each series'" if record.has_several_series() else "the series'"
    span = "from step to step" if record.season == 1 else f"over {record.season:,} steps"
    said = [f"Scaled by {whose} changes {span} {source}."]
    for why, are in (("whose scale is 0", scales == 0), ("too short for a scale", np.isnan(scales))):
        if are.any():
            said.append(f"Leaves out {counted(int(are.sum()), 'series', 'series')} {why}.")
    if suggested := suggested_season(record):
        said.append(f"{suggested[1]}: try a season of {suggested[0]}.")
    return " ".join(said)


_NO_SCALE = "Needs a series with one actual value at each time, which changes over a season."

RMSSE = Metric(
    key="rmsse",
    name="RMSSE",
    aliases=("root mean squared scaled error",),
    formula="mean over series of √(MSE / mean of (yₜ − yₜ₋ₛ)²), where s is the season",
    estimator=ScaledError(2),
    caveat=_how_scaled,
    range=POSITIVE,
    direction=Direction.LOWER,
    needs=DATES,
    meaning="each series' RMSE as a multiple of its own typical change, so that large and small series count alike.",
    prefer="to rank forecasts of several series, and for demand with many zeros.",
    misleads="where a series barely moved, or if 1 is taken for the naive score beyond one step ahead.",
    undefined=_NO_SCALE,
    lesson="naive-forecast",
)
MASE = Metric(
    key="mase",
    name="MASE",
    aliases=("mean absolute scaled error",),
    formula="mean over series of MAE / mean of |yₜ − yₜ₋ₛ|, where s is the season",
    estimator=ScaledError(1),
    caveat=_how_scaled,
    range=POSITIVE,
    direction=Direction.LOWER,
    needs=DATES,
    meaning="each series' MAE as a multiple of its own average change. Below 1 beats repeating the previous value.",
    prefer="to compare series of different sizes, also where actual values are zero.",
    misleads="on demand that is mostly zero, where it prefers a forecast of all zeros.",
    undefined=_NO_SCALE,
    lesson="naive-forecast",
)
SCALED = (RMSSE, MASE)
