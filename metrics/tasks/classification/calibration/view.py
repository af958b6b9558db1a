"""Whether a classifier's probabilities can be taken at their word."""

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.base.text import number, percent, quoted
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.present.blocks import Headline
from metrics.tasks.classification.calibration.charts import reliability_chart
from metrics.tasks.classification.calibration.fit import Calibration, calibration
from metrics.tasks.classification.catalogue.probabilities import chance_of_class
from metrics.tasks.classification.log_odds.scale import scale_of
from metrics.tasks.classification.outputs import LabelModel
from metrics.tasks.classification.ranking import Ranking
from metrics.tasks.classification.scorer import ClassScorer, CutScorer

WORTH_SAYING = 0.02  # calibration error
_OF_THE_RARER = 0.15  # a point matters when the outcome itself is one in a hundred


@memo
def reliability_of(scorer: ClassScorer, colour: str) -> "Reliability | None":
    found = _calibration_of(scorer)
    return Reliability(scorer, found, colour) if found else None


def fault_in(scorer: ClassScorer) -> str | None:
    """As a finding puts it; None where the model's own page would not call it miscalibrated."""
    found = _calibration_of(scorer)
    if found is None or not found.is_beyond_chance or _is_slight(found):
        return None
    return _how_off(found, scorer.data.is_binary, "It", "Its probabilities")


@memo
def _calibration_of(scorer: ClassScorer) -> Calibration | None:
    """Of the positive class's probability; with several classes, of the confidence in the predicted label."""
    data = scorer.data
    if isinstance(scorer, CutScorer) and scorer.model.are_probabilities:
        return calibration(scorer.scores, data.actual == 1, scorer.ranking(), scorer.design)
    if (chances := confidence_of(scorer)) is None:
        return None
    is_right = scorer.called() == data.actual
    return calibration(chances, is_right, Ranking.of(chances, is_right, data.weights), scorer.design)


class Reliability:
    def __init__(self, scorer: ClassScorer, found: Calibration, colour: str) -> None:
        self._model = scorer.model
        self._data = scorer.data
        self._colour = colour
        self.found = found

    def sentence(self) -> str:
        found, name = self.found, quoted(self._model.name)
        off = f"off by {_points(found.error)} on average"
        if found.error <= found.chance_error:
            return (
                f"The probabilities of {name} show no clear miscalibration: they are {off}, which chance could explain."
            )
        if _is_slight(found):
            return f"The probabilities of {name} are well calibrated: {off}, too little to matter."
        return _how_off(found, self._data.is_binary, name, f"The probabilities of {name}")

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
        data = self._data
        x, y = "Confidence in the predicted label", "Share that were right"
        if data.is_binary:
            positive = short_name(data.classes[1], data.classes)
            x, y = f"Stated probability of {positive}", f"Share that were {positive}"
        name = short_name(self._model.name, data.names)
        return reliability_chart(f"Reliability of {name}", self.found, self._colour, x, y, scale_of(self._model))


def _is_slight(found: Calibration) -> bool:
    return found.error < min(WORTH_SAYING, _OF_THE_RARER * min(found.mean_observed, 1 - found.mean_observed))


def _how_off(found: Calibration, is_binary: bool, model: str, its_probabilities: str) -> str:
    off, shift = f"off by {_points(found.error)} on average", found.mean_stated - found.mean_observed
    said, was = percent(found.mean_stated), percent(found.mean_observed)
    if not is_binary and abs(shift) > found.error / 2:
        kind = "over" if shift > 0 else "under"
        return f"{model} is {kind}-confident: {said} sure on average, and right {was} of the time."
    if abs(shift) > max(abs(found.exaggeration), found.error / 2):
        side = "high" if shift > 0 else "low"
        return f"{its_probabilities} run too {side}: {said} on average, against {was} observed."
    if abs(found.exaggeration) > found.error / 2:
        kind, how = ("over", "extreme") if found.exaggeration > 0 else ("under", "cautious")
        return f"{model} is {kind}-confident: its probabilities are too {how}, and {off}."
    return f"{its_probabilities} are {off}, too high in some ranges and too low in others."


def confidence_of(scorer: ClassScorer) -> Floats | None:
    model = scorer.model
    if isinstance(model, LabelModel):
        return model.confidence
    return chance_of_class(model.scores, scorer.called()) if model.are_probabilities else None


def _points(share: float) -> str:
    return f"{number(100 * share, 2)} points"
