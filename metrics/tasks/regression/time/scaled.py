"""MASE and RMSSE: worked out for each series, and then averaged over the series."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from metrics.base.arrays import Floats, Ints, crossed, ratio
from metrics.base.memo import kept_on, memo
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

    parts: Partition  # of the pieces
    series: Ints


@memo(most=2)
def _pieces(partition: Partition, series: Partition) -> _Pieces:
    of_row = crossed(series.codes, partition.codes)
    rows = np.zeros(of_row.max() + 1, np.int64)
    rows[of_row] = np.arange(len(of_row))
    return _Pieces(of_row, len(rows), Partition(partition.codes[rows], partition.count), series.codes[rows])


@memo
def series_of(data: Predictions) -> Partition:
    record, rows = record_of(data)
    return Partition(record.series[rows], record.count)


def differ_in_size(data: Predictions) -> bool:
    """Whether the largest errors of these series would just be those of the largest series."""
    series = series_of(data)
    sizes = ratio(series.totals(np.abs(data.actual)), series.sizes())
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
        factors, weights = self._scaling(scorer, *_sizes(scorer.data, pieces), pieces.series)
        scores = self._scores(self._losses(scorer, pieces), factors)
        return ratio(pieces.parts.totals(scores), pieces.parts.totals(weights))

    def _spreads(self, scorer: AmountScorer, design: Design, is_paired: bool) -> list[Spread]:
        return [kept_on(scorer).get((self, one), partial(self._jackknife, scorer, one)) for one in design.blockings]

    def _jackknife(self, scorer: AmountScorer, blocks: Partition) -> Spread:
        """Deleting a block changes only the series that have a piece in it."""
        pieces = _pieces(blocks, series_of(scorer.unmasked))
        factors, weights = kept_on(scorer.data).get((self, blocks), partial(self._without_each, scorer, pieces))
        totals, losses, scores = self._totals(scorer), self._losses(scorer, pieces), self._by_series(scorer)[0]

        def change(some: slice) -> Floats:
            series = pieces.series[some]
            return self._scores(totals.take(series) - losses[some], factors[some]) - scores.take(series)

        replicates, count = ratio(scores.sum() + pieces.parts.add_up(change), weights), blocks.count
        return Spread((replicates.mean() - replicates) * math.sqrt((count - 1) / count), count - 1, count)

    def _without_each(self, scorer: AmountScorer, pieces: _Pieces) -> tuple[Floats, Floats]:
        """For any model: the factor of each piece's series without it, and the weight of all without each part."""
        whole, own = _series_sizes(scorer.data, series_of(scorer.unmasked)), _sizes(scorer.data, pieces)
        factors, weights = np.empty(pieces.count), self._by_series(scorer)[1]

        def change(some: slice) -> Floats:
            series = pieces.series[some]
            weight, rows = (of_series.take(series) - less[some] for of_series, less in zip(whole, own, strict=True))
            factors[some], left = self._scaling(scorer, weight, rows, series)
            return left - weights.take(series)

        return factors, weights.sum() + pieces.parts.add_up(change)

    def _by_series(self, scorer: AmountScorer) -> tuple[Floats, Floats]:
        """Each one's score times its weight, and that weight. Both are 0 where it has no score."""
        factors, weights = self._scaling(scorer, *_series_sizes(scorer.data, series_of(scorer.unmasked)), slice(None))
        return self._scores(self._totals(scorer), factors), weights

    def _scaling(
        self, scorer: AmountScorer, weight: Floats, rows: Floats, series: Ints | slice
    ) -> tuple[Floats, Floats]:
        """The factor that `_scores` takes, and the weight in the mean over series."""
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


def _sizes(data: Predictions, parts: Partition) -> tuple[Floats, Floats]:
    """The weight of each, and its number of rows that have any."""
    return parts.totals(data.weights), parts.totals(None if data.weights is None else data.weights > 0)


@memo(most=1)
def _series_sizes(data: Predictions, series: Partition) -> tuple[Floats, Floats]:
    return _sizes(data, series)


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
