"""Models of amounts under one set of options."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from metrics.analyses.distribution.numbers import Distribution
from metrics.analyses.distribution.variables import WorkedOut
from metrics.base.memo import memo
from metrics.evaluation import Evaluation
from metrics.present.rows import Rows
from metrics.scoring.metric import Metric
from metrics.settings import Settings, for_model
from metrics.tasks.regression.outputs import Amounts
from metrics.tasks.regression.ranges.catalogue import range_metrics
from metrics.tasks.regression.ranges.view import Coverage
from metrics.tasks.regression.residuals.view import Residuals, residuals_of
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.study import RegressionStudy
from metrics.tasks.regression.time.view import Forecast


class RegressionEvaluation(Evaluation):
    study: RegressionStudy
    data: Amounts
    scorers: Sequence[AmountScorer]

    def _scorers(self) -> Sequence[AmountScorer]:
        return [self.study.scorer(name, for_model(self.settings.predictors, name)) for name in self.names]

    def _default_metric(self) -> Metric:
        return self.metrics["rmse"]

    def _metrics_for_options(self) -> Sequence[Metric]:
        return range_metrics(self.data.models, self.settings)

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
        return type(self)(self.task, study, Settings(metric=self.settings.metric), extra_metrics=self._extra_metrics)

    def worst_rows(self, model: str | None = None) -> Rows:
        return self.residuals(model).worst_rows()

    def residuals(self, model: str | None = None) -> Residuals:
        scorer = self.scorer(model)
        return residuals_of(self.study, scorer.name, self.colour(scorer))

    @memo
    def forecast(self, model: str | None = None) -> Forecast | None:
        """None without a time column."""
        timeline = self.study.timeline()
        return Forecast(self, self.scorer(model), timeline) if timeline else None

    @memo
    def coverage(self) -> Coverage:
        return Coverage(self)


def _distribution(scorer: AmountScorer) -> Distribution:
    return Distribution(scorer.residuals(), scorer.rounding())
