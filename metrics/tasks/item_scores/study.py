"""What follows from the item scores alone."""

from collections.abc import Sequence

from metrics.study import Study
from metrics.tasks.item_scores.outputs import ItemScores
from metrics.tasks.item_scores.scorer import ItemScorer


class ItemStudy(Study[ItemScorer]):
    data: ItemScores

    def _new_scorer(self, position: int, setting: float | None) -> ItemScorer:
        return ItemScorer(self.data, self.data.models[position], self.design())

    def _new_baselines(self) -> Sequence[ItemScorer]:
        """Without a truth, nothing says what a guess would score."""
        return []
