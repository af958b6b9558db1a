"""Item scores under one set of options."""

from collections.abc import Sequence

import numpy as np

from metrics.base.text import counted
from metrics.evaluation import Evaluation
from metrics.present.rows import Rows
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.tasks.item_scores.catalogue import mean_on
from metrics.tasks.item_scores.listing import listed
from metrics.tasks.item_scores.outputs import ItemScores
from metrics.tasks.item_scores.scorer import ItemScorer
from metrics.tasks.item_scores.study import ItemStudy


class ItemEvaluation(Evaluation):
    study: ItemStudy
    data: ItemScores
    scorers: Sequence[ItemScorer]

    def _metrics_for_options(self) -> Sequence[Metric]:
        return [mean_on(self.data.scale)]

    def default_metric(self, scorers: Sequence[Scorer]) -> Metric:
        return self.metrics["mean"]

    def _task_in_words(self) -> str:
        return "item scores"

    def scorer(self, name: str | None = None) -> ItemScorer:
        return self.scorers[self._position(name)]

    def subject(self) -> list[str]:
        task, *rest = super().subject()
        data, scale = self.data, self.data.scale
        kind = "pass or fail" if scale.are_passes else f"{'lower' if scale.is_lower_better else 'higher'} is better"
        has_bare_tries = data.has_tries and self.design.fits is None  # runs are told with the other fits
        return [
            task,
            kind,
            *([f"several tries at {counted(data.item_count, 'item')}"] if has_bare_tries else []),
            *rest,
        ]

    def worst_rows(self, model: str | None = None) -> Rows:
        scorer = self.scorer(model)
        losses = scorer.item_losses()
        return listed([scorer], np.argsort(-losses, kind="stable")[: np.count_nonzero(losses)], scorer.losses())
