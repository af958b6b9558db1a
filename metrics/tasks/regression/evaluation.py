"""Models of amounts under one set of options."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from metrics.analyses.distribution.numbers import Distribution
from metrics.analyses.distribution.variables import WorkedOut
from metrics.analyses.scoreboard import ExtraColumn
from metrics.analyses.segments.lens import Lens
from metrics.base.memo import memo
from metrics.evaluation import Evaluation
from metrics.present.rows import Rows
from metrics.roles import Role
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.settings import Settings, for_model
from metrics.tasks.regression.lens import SCALED_LENS
from metrics.tasks.regression.outputs import Amounts
from metrics.tasks.regression.ranges.catalogue import range_metrics
from metrics.tasks.regression.ranges.view import Coverage
from metrics.tasks.regression.residuals.view import Residuals, residuals_of
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.study import RegressionStudy
from metrics.tasks.regression.time.by_horizon import NO_LAST_VALUE, ByHorizon
from metrics.tasks.regression.time.by_series import BySeries
from metrics.tasks.regression.time.record import record_of
from metrics.tasks.regression.time.scaled import RMSSE, SCALED, series_of
from metrics.tasks.regression.time.seasons import suggested_season
from metrics.tasks.regression.time.view import Forecast


class RegressionEvaluation(Evaluation):
    study: RegressionStudy
    data: Amounts
    scorers: Sequence[AmountScorer]

    def _scorers(self) -> Sequence[AmountScorer]:
        return [self.study.scorer(name, for_model(self.settings.predictors, name)) for name in self.names]

    def default_metric(self, scorers: Sequence[Scorer]) -> Metric:
        return RMSSE if self.study.ranks_by_scaled_error() else self.metrics["rmse"]

    def _metrics_for_options(self) -> Sequence[Metric]:
        return [*(SCALED if self.data.time else ()), *range_metrics(self.data.models, self.settings)]

    def _options_in_effect(self) -> set[str]:
        return {"season"} if self.data.time else set()

    def usual_metrics(self) -> Sequence[str]:
        is_scaled = self.study.is_forecast() and self.scorers[0].value(RMSSE) is not None
        if not is_scaled:
            return super().usual_metrics()
        is_crowded = self.further_metrics() and self.study.ranks_by_scaled_error()
        return ("rmsse", "mase", "wmape", "bias", *(() if is_crowded else ("rmse",)))

    def further_metrics(self) -> Sequence[str]:
        available = {metric.key for metric in self.available()}
        return [key for key in ("pinball", "interval_coverage") if key in available]

    def remarks(self) -> list[str]:
        view = self.by_series() if self.study.is_forecast() else None
        of_range = self.coverage().remark(self.scorer().name) if self.scorer().model.range else None
        return [said for said in [view and view.sentence(self.scorer()), of_range] if said]

    def search_lens(self) -> Lens[Any]:
        return SCALED_LENS if self.study.has_uneven_series() else super().search_lens()

    def cautions(self) -> list[str]:
        lacks_baseline = self.has_horizons() and not self.study.naive()
        return [*super().cautions(), *([NO_LAST_VALUE] if lacks_baseline else [])]

    def setting_column(self) -> ExtraColumn | None:
        return view.column() if self.study.is_forecast() and (view := self.by_series()) else None

    def _worked_out_columns(self) -> Sequence[WorkedOut]:
        scorers = map(self.study.scorer, self.names)
        return [
            WorkedOut(f"{one.name} residuals", one.name, partial(_distribution, one), self.colour(one))
            for one in scorers
        ]

    def scorer(self, name: str | None = None) -> AmountScorer:
        return self.scorers[self._position(name)]

    def on_other_rows(self, study: RegressionStudy) -> Self:
        """Ranked by the same metric, with no other option."""
        settings = Settings(metric=self.settings.metric, interval_level=self.settings.interval_level)
        return type(self)(self.task, study, settings, extra_metrics=self._extra_metrics)

    def worst_rows(self, model: str | None = None) -> Rows:
        return self.residuals(model).worst_rows()

    def residuals(self, model: str | None = None) -> Residuals:
        scorer = self.scorer(model)
        return residuals_of(self.study, scorer.name, self.colour(scorer))

    @memo
    def forecast(self, model: str | None = None) -> Forecast | None:
        """None without a time column."""
        return Forecast(self, self.scorer(model), self.data.time) if self.data.time else None

    @memo
    def by_series(self) -> BySeries | None:
        """None unless these rows are of several series."""
        has_series = self.data.time is not None and record_of(self.data)[0].has_series
        return BySeries(self) if has_series and np.ptp(series_of(self.data).codes) else None

    def has_horizons(self) -> bool:
        return self.data.spec.column_for(Role.HORIZON) is not None and self.study.is_forecast()

    @memo
    def by_horizon(self) -> ByHorizon | None:
        return ByHorizon(self) if self.has_horizons() else None

    def suggested_season(self) -> int | None:
        found = self.data.time and suggested_season(record_of(self.data)[0])
        return found[0] if found else None

    @memo
    def coverage(self) -> Coverage:
        return Coverage(self)


def _distribution(scorer: AmountScorer) -> Distribution:
    return Distribution(scorer.residuals(), scorer.rounding())
