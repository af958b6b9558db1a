"""What can be forecast with no model at all. With cutoffs, each sees only what the cutoff saw."""

from dataclasses import replace

import numpy as np

from metrics.base.arrays import Floats, Mask, weighted
from metrics.base.memo import memo
from metrics.inference.design import Design
from metrics.intake.predictions import Marker
from metrics.intake.table import unique_name
from metrics.scoring.metric import Metric
from metrics.tasks.regression.outputs import AmountModel, Amounts
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.time.record import record_of

LAST_VALUE, LAST_SEASON, SERIES_MEAN = "last value", "last season", "series mean"
_FEWEST_COVERED = 0.25  # of the rows


class NaiveScorer(AmountScorer):
    """The rows that it cannot forecast have no weight, so that it still lines up with the models."""

    def __init__(self, data: Amounts, design: Design, kind: str, guess: str, values: Floats) -> None:
        self.kind = kind
        self.covers: Mask = ~np.isnan(values)
        name, share = unique_name(kind, data.names), float(self.covers.mean())
        model = AmountModel(name, np.where(self.covers, values, data.actual), coverage=share, guess=guess)
        weight = Marker("", weighted(self.covers.astype(np.float64), data.weights))
        super().__init__(data if share == 1 else replace(data, weight=weight), model, design, predictors=0)
        self.unmasked = data

    @memo
    def on_its_rows(self, scorer: AmountScorer) -> AmountScorer:
        if self.data is self.unmasked:
            return scorer
        masked = AmountScorer(self.data, scorer.model, self.design, scorer.predictors)
        masked.unmasked = self.unmasked
        return masked

    def note(self, metric: Metric) -> str | None:
        if self.data is self.unmasked or self.value(metric) is None:
            return super().note(metric)
        return (
            f"On the {np.count_nonzero(self.covers):,} of {len(self.data):,} rows that have the earlier values for it."
        )


def naive_scorers(data: Amounts, design: Design) -> list[NaiveScorer]:
    record, rows = record_of(data)
    if not record.is_forecast():
        return []
    when = " before each cutoff" if record.knows_horizons else ", one step ahead"
    guesses = {LAST_VALUE: (f"repeating the last value{when}", record.last_values())}
    if record.season > 1:
        guesses[LAST_SEASON] = "repeating the last season", record.last_values(record.season)
    earlier = record.earlier_means()
    whose = "each series'" if record.has_several_series() else "the series'"
    if _is_enough(earlier[record.scored]):
        guesses[SERIES_MEAN] = f"{whose} earlier mean", earlier
    elif record.has_several_series() and not record.knows_horizons:
        guesses[SERIES_MEAN] = f"{whose} own mean, in hindsight", record.scored_means()
    return [
        NaiveScorer(data, design, kind, guess, values[rows])
        for kind, (guess, values) in guesses.items()
        if _is_enough(values[record.scored]) and not np.isnan(values[rows]).all()
    ]


def _is_enough(values: Floats) -> bool:
    return bool(np.mean(~np.isnan(values)) >= _FEWEST_COVERED)
