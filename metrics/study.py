"""The models of one `Predictions`, ready to be scored and compared. Survives changes of threshold and metric."""

from itertools import combinations

from metrics.base.memo import Memo, memo
from metrics.inference.design import Design, design_for
from metrics.inference.intervals import Estimate, estimate
from metrics.intake.predictions import Model, Predictions
from metrics.scoring.differences import Difference, tested
from metrics.scoring.metric import Metric, Needs
from metrics.scoring.scorer import RegressionScorer, Scorer
from metrics.task_names import TaskName
from metrics.tasks.classification.baselines import baselines
from metrics.tasks.classification.ranks import Ranks
from metrics.tasks.classification.scorer import ClassScorer
from metrics.tasks.classification.thresholds.fair_test import allowing_for_tuning


class Contest:
    def __init__(self, data: Predictions) -> None:
        self.data = data
        # A few thresholds for each model, and every metric for each of those.
        self._scorers = Memo(3 * len(data.models) + 4)
        self._estimates = Memo(25 * (3 * len(data.models) + 6))

    @memo
    def design(self) -> Design:
        return design_for(self.data)

    def scorer(self, model: Model, setting: float | None = None, tuned: bool = False) -> Scorer:
        """`setting` is the model's number of predictors, or its threshold."""
        if setting is None:
            return self._as_given(model)
        return self._scorers.get((model, setting, tuned), lambda: self._new(model, setting, tuned))

    def counterpart(self, scorer: Scorer) -> Scorer:
        """The same model with the same setting, from a contest on other rows."""
        model = self.data.models[scorer.data.models.index(scorer.model)]
        return self.scorer(model, scorer.setting)

    @memo
    def baselines(self) -> list[Scorer]:
        return baselines(self.data, self.design().blockings[0])

    @memo
    def training(self) -> "Contest | None":
        return None if self.data.training is None else Contest(self.data.training)

    def reading(self, metric: Metric, scorer: Scorer) -> Scorer:
        """The scorer with only the settings that this metric reads, so that other changes reuse its results."""
        reads_setting = metric.needs == (
            Needs.PREDICTORS if self.data.task == TaskName.REGRESSION else Needs.PREDICTIONS
        )
        return scorer if reads_setting or scorer.model not in self.data.models else self._as_given(scorer.model)

    def estimate(self, metric: Metric, scorer: Scorer) -> Estimate:
        scorer = self.reading(metric, scorer)
        return self._estimates.get((metric, scorer), lambda: estimate(metric, scorer, self.design()))

    def all_pairs(self, metric: Metric, scorers: list[Scorer]) -> list[Difference]:
        return self._tested(metric, list(combinations(scorers, 2)))

    def against(self, metric: Metric, scorers: list[Scorer], reference: Scorer) -> list[Difference]:
        return self._tested(metric, [(scorer, reference) for scorer in scorers])

    def _tested(self, metric: Metric, pairs: list[tuple[Scorer, Scorer]]) -> list[Difference]:
        read, design = [(self.reading(metric, a), self.reading(metric, b)) for a, b in pairs], self.design()
        return self._estimates.get(
            (metric, *read), lambda: allowing_for_tuning(tested(metric, read, design), read, design)
        )

    @memo
    def _as_given(self, model: Model) -> Scorer:
        return self._new(model, None)

    @memo
    def ranks(self, model: Model) -> Ranks:
        return Ranks(self.data, model)

    def _new(self, model: Model, setting: float | None, tuned: bool = False) -> Scorer:
        blocks = self.design().blockings[0]
        if self.data.task == TaskName.REGRESSION:
            return RegressionScorer(self.data, model, blocks, setting)
        return ClassScorer(self.ranks(model), blocks, setting, tuned)
