"""Moving a model's threshold by hand, with the scores that it cuts."""

import math

import numpy as np

from metrics.base.arrays import add_up, ratio
from metrics.base.memo import memo
from metrics.base.text import in_digits, stepped
from metrics.charts import drawable
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.tasks.classification.log_odds.charts import placed, written
from metrics.tasks.classification.log_odds.scale import scale_of
from metrics.tasks.classification.outputs import Classes, ScoreModel
from metrics.tasks.classification.scorer import CutScorer
from metrics.tasks.classification.thresholds.charts import score_histograms

IN_USE = "Threshold: a score at or above it is called positive"


class Cut:
    def __init__(self, scorer: CutScorer) -> None:
        self.scorer = scorer
        self._model = scorer.model

    def span(self) -> tuple[float, float, float]:
        """The lowest and highest useful threshold, and a round step between."""
        if self._model.are_probabilities:
            return 0.0, 1.0, 0.001
        thresholds = self.scorer.ranking().thresholds
        step = 10 ** np.floor(np.log10((thresholds[0] - thresholds[-1] or 1) / 100))
        ends = np.floor(thresholds[-1] / step) * step, (np.floor(thresholds[0] / step) + 1) * step
        low, high, step = (float(f"{value:.15g}") for value in (*ends, step))  # without floating-point dust
        return low, high, step

    def stops(self) -> list[float] | None:
        """Where even steps would pass over nearly every row at once."""
        if (scale := scale_of(self._model)) is None:
            return None
        position = self.position()
        others = [stop for stop in scale.widened(0.5).stops() if not math.isclose(stop, position, rel_tol=1e-11)]
        return sorted([*others, position])

    @memo
    def track(self) -> dict[float, str]:
        """Every threshold on the slider, in order, with how it is written."""
        position = self.position()
        stops = {stop: written(stop) for stop in self.stops() or _even_stops(self._model, *self.span())}
        return dict(sorted(({position: in_digits(position, 6)} | stops).items()))

    def in_force(self) -> float | None:
        """None where no number says it, as with the file's own labels."""
        threshold = self.scorer.threshold
        return threshold if threshold is not None and math.isfinite(threshold) else None

    def position(self) -> float:
        """The threshold; where the file's own labels stand, the cut that comes nearest to them."""
        low, high, _ = self.span()
        threshold = self.scorer.threshold
        return min(high, max(low, _nearest_own_labels(self.scorer) if threshold is None else threshold))

    def label(self) -> str:
        if self.scorer.threshold is None:
            return "Threshold: not in use until you move it. It rests on the cut nearest to the file's own labels"
        return IN_USE

    @memo
    def score_chart(self) -> Figure:
        data, scale, threshold = self.scorer.data, scale_of(self._model), self.scorer.threshold
        kind = "Probability" if self._model.are_probabilities else "Score"
        return score_histograms(
            f"Scores of {short_name(self._model.name, data.names)} by actual class",
            _histograms(self._model, data),
            threshold,
            f"{kind} of class {short_name(data.classes[1], data.classes)}",
            scale and scale.widened([] if threshold is None else threshold),
        )


@memo(most=2)
def _even_stops(_: ScoreModel, low: float, high: float, step: float) -> list[float]:
    return [stepped(low, step, steps) for steps in range(round((high - low) / step) + 1)]


@memo
def _nearest_own_labels(scorer: CutScorer) -> float:
    ranking = scorer.ranking()
    is_called = scorer.called() == 1
    agreement = np.cumsum(add_up(ranking.steps, np.where(is_called[ranking.order], 1, -1), len(ranking.tp)))
    step = int(agreement.argmax())
    # A round cut that flags the same rows reads better than one row's score.
    if scorer.model.are_probabilities and agreement[ranking.step_at(0.5)] == agreement[step]:
        return 0.5
    return float(ranking.thresholds[step - 1]) if step else math.inf


@memo(most=1)
def _histograms(model: ScoreModel, data: Classes) -> dict[str, drawable.Histogram]:
    scale, weights = scale_of(model), data.weights
    scores = placed(model.scores, scale)
    if model.are_probabilities:
        low, high = placed([0, 1], scale)
        edges = np.linspace(low, high, 21 if len(scores) < 2_000 else 51)
    else:
        edges = drawable.bin_edges(scores)
    found = {}
    for code, name in enumerate(data.classes):
        inside = data.actual == code
        counts = drawable.histogram(scores[inside], edges, None if weights is None else weights[inside]).counts
        found[name] = drawable.Histogram(edges, ratio(counts, counts.sum()))
    return found
