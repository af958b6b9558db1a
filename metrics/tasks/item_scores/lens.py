"""What the segment search looks at in item scores."""

from collections.abc import Sequence

from metrics.analyses.segments.lens import Excuse, Lens, Measure, Signal, Sources
from metrics.intake.columns.evidence import ranks
from metrics.tasks.item_scores.catalogue import MEAN
from metrics.tasks.item_scores.scorer import ItemScorer


class ItemLens(Lens[ItemScorer]):
    metric = MEAN
    excuse = Excuse.RISK  # never given, since no score foresees another

    def loss_signals(self, scorer: ItemScorer) -> list[Signal]:
        """Grades are ranked, since a few long times or large losses would swamp the rest."""
        losses = scorer.losses()
        return [Signal(Measure.LOSS, losses if scorer.data.scale.are_passes else ranks(losses) / len(losses))]

    def sources(self, scorers: Sequence[ItemScorer]) -> Sources:
        return Sources([scorer.scores for scorer in scorers])
