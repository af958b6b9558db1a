"""What a reader must know about the thresholds behind a verdict."""

from collections.abc import Sequence

from metrics.base.errors import Remedy
from metrics.base.text import exact, listing, named, number, quoted
from metrics.intake.receipt import Entry, doubt
from metrics.roles import Role, Scale
from metrics.scoring.metric import Metric
from metrics.tasks.classification.scorer import CutScorer


def cautions_on(scorers: Sequence[CutScorer], metric: Metric) -> list[str]:
    if not metric.needs.reads_setting:
        return []
    if tuned := [scorer.name for scorer in scorers if scorer.is_tuned]:
        whose = f"threshold of {quoted(tuned[0])} was" if len(tuned) == 1 else f"thresholds of {named(tuned, 3)} were"
        return [
            f"The {whose} tuned on these rows. So a lead in {metric.in_sentence} counts as a win "
            "only if it also holds when both models flag the same number of rows."
        ]
    cuts = {one.name: one.threshold for one in scorers if one.threshold is not None and one.model.are_probabilities}
    if len(set(cuts.values())) < 2:
        return []
    each = listing([f"{exact(threshold)} for {quoted(name)}" for name, threshold in cuts.items()], 3)
    return [f"The thresholds differ: {each}. A lead in {metric.in_sentence} may come from that alone."]


def fraction_among_percentages(scorer: CutScorer) -> Entry | None:
    """As when a threshold that was saved for probabilities meets scores out of 100."""
    if scorer.model.are_probabilities or scorer.is_tuned or not 0 < (threshold := scorer.threshold or 0) < 1:
        return None
    highest, lowest = scorer.ranking().thresholds[[0, -1]]
    if not (lowest >= 0 and 10 < highest <= 100):
        return None
    columns = [use.column for use in scorer.data.spec.having(Role.SCORE, model=scorer.name)]
    return doubt(
        f"The threshold of {quoted(scorer.name)} is {exact(threshold)}, but its scores run up to {number(highest)}. "
        "They may be percentages.",
        Remedy("Read them as percentages", {"scale_of": dict.fromkeys(columns, Scale.PERCENT)}),
    )
