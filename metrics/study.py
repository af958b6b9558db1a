"""All that depends on the rows alone, and so outlives a change of metric or threshold. Each task has its own kind."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Self, TypeVar

import numpy as np

from metrics.base.memo import Memo, memo
from metrics.base.parallel import side_by_side
from metrics.base.sums import Partition
from metrics.finding import Finding
from metrics.inference.design import Design, design_for
from metrics.inference.intervals import Estimate
from metrics.intake import limits
from metrics.intake.predictions import Predictions
from metrics.scoring.differences import Difference, tested
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer

Scored = TypeVar("Scored", bound=Scorer)


class Study(ABC, Generic[Scored]):
    def __init__(self, data: Predictions) -> None:
        self.data = data
        self._set_scorers: Memo[tuple[str, float], Scored] = Memo(3 * len(data.models) + 4)

    @abstractmethod
    def _new_scorer(self, position: int, setting: float | None) -> Scored:
        """For that one of `data.models`."""

    @abstractmethod
    def _new_baselines(self) -> Sequence[Scored]:
        """What can be scored with no model at all."""

    def _new_design(self) -> Design:
        return design_for(self.data)

    def _grave_finding(self, scorer: Scored) -> Finding | None:
        """One that leaves the model's scores meaningless, whatever its setting."""
        return None

    def findings_on(self, scorer: Scored) -> list[Finding]:
        """The findings about a model that has no grave fault."""
        return []

    def _tested(self, metric: Metric, pairs: Sequence[tuple[Scored, Scored]]) -> list[Difference]:
        return tested(metric, pairs)

    @memo
    def design(self) -> Design:
        return self._new_design()

    @memo
    def baselines(self) -> Sequence[Scored]:
        return self._new_baselines()

    def fair_baselines(self) -> Sequence[Scored]:
        """Those worth setting a model against. The JSON has them all."""
        return self.baselines()

    def hardest_baseline(self, metric: Metric) -> Scored | None:
        known = {one: value for one in self.fair_baselines() if (value := one.value(metric)) is not None}
        return min(known, key=lambda one: metric.badness(known[one]), default=None)

    def on_rows_of(self, baseline: Scored, scorer: Scored) -> Scored:
        """The scorer on just the rows that the baseline can guess."""
        return scorer

    def scorer(self, name: str, setting: float | None = None) -> Scored:
        position = self.data.names.index(name)
        if setting is None:
            return self._as_given(position)
        return self._set_scorers.get((name, setting), lambda: self._new_scorer(position, setting))

    def of(self, data: Predictions) -> Self:
        """The same kind of study on other rows."""
        return type(self)(data)

    def of_models(self, names: tuple[str, ...]) -> Self:
        return self if len(names) == len(self.data.models) else self._of_fewer(names)

    @memo(most=2)
    def _of_fewer(self, names: tuple[str, ...]) -> Self:
        return self.of(self.data.of_models(names))

    @memo
    def training(self) -> Self | None:
        return None if self.data.training is None else self.of(self.data.training)

    def counterpart(self, scorer: Scorer) -> Scored:
        """The model of a study on other rows, with the same setting, on these."""
        return self.scorer(scorer.name, scorer.setting)

    def scorer_for(self, metric: Metric, scorer: Scored) -> Scored:
        """The scorer without its setting if this metric ignores that, so that changing it reuses the results."""
        return scorer if metric.needs.reads_setting or scorer.is_baseline else self.scorer(scorer.name)

    def estimate(self, metric: Metric, scorer: Scored) -> Estimate:
        return self.scorer_for(metric, scorer).estimate(metric)

    def values_by_fit(self, metric: Metric, scorer: Scored) -> list[float | None]:
        fits = self.design().fits
        if fits is None or scorer.obstacle(metric) is not None:
            return [None] * (fits.count if fits else 0)
        values = metric.estimator.values_by(self.scorer_for(metric, scorer), fits)
        if values is None:
            return [part.counterpart(self.scorer_for(metric, scorer)).value(metric) for part in self._of_each_fit(fits)]
        return [value if math.isfinite(value) else None for value in values.tolist()]

    def differences(self, metric: Metric, pairs: Sequence[tuple[Scored, Scored]]) -> list[Difference]:
        """The pairs as one family of tests."""
        return self._differences(
            metric, tuple((self.scorer_for(metric, a), self.scorer_for(metric, b)) for a, b in pairs)
        )

    @memo
    def grave_findings(self) -> dict[str, Finding]:
        """By model. They stand above every answer."""
        found = side_by_side(lambda name: self._grave_finding(self.scorer(name)), self.data.names, len(self.data))
        return {finding.model: finding for finding in found if finding}

    @memo(most=16)
    def _differences(self, metric: Metric, pairs: tuple[tuple[Scored, Scored], ...]) -> list[Difference]:
        return self._tested(metric, pairs)

    @memo
    def _of_each_fit(self, fits: Partition) -> list[Self]:
        rows = np.split(np.argsort(fits.codes, kind="stable"), np.cumsum(np.bincount(fits.codes))[:-1])
        return [self.of(self.data.take(own)) for own in rows]

    @memo(most=limits.MODELS.most)
    def _as_given(self, position: int) -> Scored:
        return self._new_scorer(position, None)
