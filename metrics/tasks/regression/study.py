"""What follows from the rows of a regression alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from metrics.analyses.skill import skill_findings
from metrics.base.arrays import median
from metrics.base.memo import memo
from metrics.finding import Finding
from metrics.inference.design import Design, design_for
from metrics.intake import limits
from metrics.scoring.differences import Difference
from metrics.scoring.metric import Metric
from metrics.study import Study
from metrics.tasks.regression.faults import YARDSTICK
from metrics.tasks.regression.outputs import AmountModel, Amounts
from metrics.tasks.regression.residuals.findings import copied_truth, residual_findings
from metrics.tasks.regression.residuals.patterns import Patterns
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.time.findings import loses_to_last_value
from metrics.tasks.regression.time.naive import NaiveScorer, naive_scorers
from metrics.tasks.regression.time.record import longest_horizon, record_of
from metrics.tasks.regression.time.scaled import RMSSE, differ_in_size, row_scales
from metrics.tasks.regression.time.timeline import Timeline


class RegressionStudy(Study[AmountScorer]):
    data: Amounts

    def _new_scorer(self, position: int, setting: float | None) -> AmountScorer:
        return AmountScorer(self.data, self.data.models[position], self.design(), setting)

    def _new_design(self) -> Design:
        return design_for(self.data, horizon=longest_horizon(self.data) if self.data.time else 1)

    def _new_baselines(self) -> Sequence[AmountScorer]:
        """They are fitted on the scored rows, which makes them a little hard to beat."""
        data = self.data
        guesses = {"mean": np.average(data.actual, weights=data.weights), "median": median(data.actual, data.weights)}
        models = [
            AmountModel(name, np.broadcast_to(amount, len(data)), guess=f"always guessing the {name}")
            for name, amount in guesses.items()
        ]
        return [*(AmountScorer(data, model, self.design(), predictors=0) for model in models), *self.naive()]

    def fair_baselines(self) -> Sequence[AmountScorer]:
        """One mean for several series is too easy to beat, and beside cutoffs it has seen the future."""
        record = record_of(self.data)[0] if self.is_forecast() else None
        return self.naive() if record and (record.knows_horizons or record.has_several_series()) else self.baselines()

    def on_rows_of(self, baseline: AmountScorer, scorer: AmountScorer) -> AmountScorer:
        return baseline.on_its_rows(scorer) if isinstance(baseline, NaiveScorer) else scorer

    def _tested(self, metric: Metric, pairs: Sequence[tuple[AmountScorer, AmountScorer]]) -> list[Difference]:
        return super()._tested(metric, [(self.on_rows_of(b, a), self.on_rows_of(a, b)) for a, b in pairs])

    @memo
    def naive(self) -> list[NaiveScorer]:
        return naive_scorers(self.data, self.design()) if self.data.time else []

    def is_forecast(self) -> bool:
        return self.data.time is not None and record_of(self.data)[0].is_forecast()

    def ranks_by_scaled_error(self) -> bool:
        is_several = self.is_forecast() and record_of(self.data)[0].has_several_series()
        return is_several and self.scorer(self.data.names[0]).value(RMSSE) is not None

    @memo
    def has_uneven_series(self) -> bool:
        """Then errors must be scaled before those of different series are set side by side."""
        return self.ranks_by_scaled_error() and differ_in_size(self.data)

    def _grave_finding(self, scorer: AmountScorer) -> Finding | None:
        return copied_truth(scorer)

    def findings_on(self, scorer: AmountScorer) -> list[Finding]:
        return self._faults(scorer.name)  # no fault depends on the number of predictors

    @memo
    def patterns(self, name: str) -> Patterns:
        return Patterns(self.scorer(name), partial(row_scales, self.data) if self.has_uneven_series() else None)

    @memo
    def timeline(self) -> Timeline | None:
        return Timeline.of(self.data) if self.data.time else None

    @memo(most=limits.MODELS.most)
    def _faults(self, name: str) -> list[Finding]:
        of_residuals = residual_findings(self.patterns(name), self.timeline())
        of_skill = skill_findings(self, self.scorer(name), self.baselines()[0], YARDSTICK)
        return [*of_residuals, *of_skill, *loses_to_last_value(self, self.scorer(name))]
