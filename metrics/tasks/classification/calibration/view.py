"""Whether a classifier's probabilities can be taken at their word."""

from metrics.analyses.scoreboard import Headline
from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.base.text import number, percent, quoted
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.inference.design import Design
from metrics.tasks.classification.calibration.fit import calibration
from metrics.tasks.classification.catalogue.probabilities import chance_of_class
from metrics.tasks.classification.log_odds.scale import LogOdds
from metrics.tasks.classification.ranking import Ranking
from metrics.tasks.classification.scorer import ClassScorer
from metrics.tasks.regression.time.charts import reliability_chart

WORTH_SAYING = 0.02  # calibration error
_OF_THE_RARER = 0.15  # a point matters when the outcome itself is one in a hundred


def has_probabilities(scorer: ClassScorer) -> bool:
    return scorer.model.are_probabilities or scorer.model.confidence is not None


def scale_of(scorer: ClassScorer) -> LogOdds | None:
    """Of a model's scores for the positive class; None for an even one."""
    if not (scorer.is_binary and scorer.model.are_probabilities):
        return None
    assert scorer.model.scores is not None
    return LogOdds.if_crowded(scorer.model.scores)


class Reliability:
    """Of the positive class's probability; with several classes, of the confidence in the predicted label."""

    def __init__(self, scorer: ClassScorer, design: Design, colour: str) -> None:
        self._scorer = scorer
        self._colour = colour
        if scorer.is_binary:
            assert scorer.model.scores is not None
            self.found = calibration(scorer.model.scores, scorer.ranks.actual() == 1, scorer.ranks.binary(), design)
        else:
            chances, is_right = _confidence(scorer), scorer.called() == scorer.ranks.actual()
            self.found = calibration(chances, is_right, Ranking.of(chances, is_right, scorer.data.weights), design)

    def sentence(self) -> str:
        found, name = self.found, quoted(self._scorer.name)
        off = f"off by {_points(found.error)} on average"
        if found.error <= found.chance_error:
            return (
                f"The probabilities of {name} show no clear miscalibration: they are {off}, which chance could explain."
            )
        if found.error < min(WORTH_SAYING, _OF_THE_RARER * min(found.mean_observed, 1 - found.mean_observed)):
            return f"The probabilities of {name} are well calibrated: {off}, too little to matter."
        shift = found.mean_stated - found.mean_observed
        said, was = percent(found.mean_stated), percent(found.mean_observed)
        if not self._scorer.is_binary and abs(shift) > found.error / 2:
            kind = "over" if shift > 0 else "under"
            return f"{name} is {kind}-confident: {said} sure on average, and right {was} of the time."
        if abs(shift) > max(abs(found.exaggeration), found.error / 2):
            side = "high" if shift > 0 else "low"
            return f"The probabilities of {name} run too {side}: {said} on average, against {was} observed."
        if abs(found.exaggeration) > found.error / 2:
            kind, how = ("over", "extreme") if found.exaggeration > 0 else ("under", "cautious")
            return f"{name} is {kind}-confident: its probabilities are too {how}, and {off}."
        return f"The probabilities of {name} are {off}, too high in some ranges and too low in others."

    def headlines(self) -> list[Headline]:
        found = self.found
        about = "The mean distance between a stated probability and the rate observed for it, from the isotonic fit."
        return [
            Headline(
                "Calibration error", _points(found.error), f"chance alone: up to {_points(found.chance_error)}", about
            ),
            Headline("Mean stated", percent(found.mean_stated)),
            Headline("Observed", percent(found.mean_observed)),
        ]

    @memo
    def chart(self) -> Figure:
        scorer = self._scorer
        x, y = "Confidence in the predicted label", "Share that were right"
        if scorer.is_binary:
            positive = short_name(scorer.classes[1], scorer.classes)
            x, y = f"Stated probability of {positive}", f"Share that were {positive}"
        name = short_name(scorer.name, [model.name for model in scorer.data.models])
        return reliability_chart(f"Reliability of {name}", self.found, self._colour, x, y, scale_of(scorer))


def _confidence(scorer: ClassScorer) -> Floats:
    if scorer.model.confidence is not None:
        return scorer.model.confidence
    assert scorer.model.scores is not None
    return chance_of_class(scorer.model.scores, scorer.called())


def _points(share: float) -> str:
    return f"{number(100 * share, 2)} points"
