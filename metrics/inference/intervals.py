"""95% intervals that stay inside a metric's range and never have zero width."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from metrics.inference.design import FEW_ROWS, Design
from metrics.inference.spread import LEVEL, Uncertainty, spreads
from metrics.scoring.metric import ErrorQuantile, Metric, Needs, Proportion, Total
from metrics.scoring.scorer import RegressionScorer, Scorer
from metrics.tasks.classification.catalogue import probabilities
from metrics.tasks.classification.scorer import ClassScorer

Interval = tuple[float, float]

Z = float(special.ndtri((1 + LEVEL) / 2))
_FEW_FOR_DELONG = 50
HELP = (
    "95% intervals say how far a figure would move on other test rows like these. "
    "They do not cover the variation from training the model again."
)


@dataclass(frozen=True)
class Estimate:
    value: float | None
    low: float | None = None
    high: float | None = None
    note: str | None = None


def estimate(metric: Metric, scorer: Scorer, design: Design) -> Estimate:
    value, note = scorer.value(metric), scorer.note(metric)
    method = metric.method
    if value is None or isinstance(method, Total) or method == ErrorQuantile(is_median=False):
        return Estimate(value, note=note)
    interval = _interval(metric, value, scorer, design)
    if interval is None or not interval[0] < interval[1] or not all(map(math.isfinite, interval)):
        why = "the rows are too alike, or one unit decides the value" if design.has_enough else "too few units"
        is_baseline = scorer.model not in scorer.data.models  # whose value is often fixed by construction
        return Estimate(value, note=note or (None if is_baseline else f"No interval: {why}."))
    if metric.key == "average_precision" and isinstance(scorer, ClassScorer):
        is_rough = scorer.ranks.class_rows()[scorer.ranks.ranked_classes()].min() < FEW_ROWS
        note = note or (f"Under {FEW_ROWS} positive rows: the interval is rough." if is_rough else None)
    return Estimate(
        value, max(metric.range[0], min(interval[0], value)), min(metric.range[1], max(interval[1], value)), note
    )


def wilson(share: float, trials: float, quantile: float = Z) -> Interval:
    pull = quantile**2 / trials
    reach = math.sqrt(pull * max(0.0, share * (1 - share)) + pull**2 / 4)
    return (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)


def on_natural_scale(value: float, reach: float, bounds: tuple[float, float]) -> Interval:
    """Symmetric on the scale that has no bounds: the log for a size, the logit for a share, Fisher's z for ±1."""
    low, high = bounds
    if math.isfinite(low) and math.isfinite(high):
        share = (value - low) / (high - low)
        ends = special.expit(special.logit(share) + np.array([-reach, reach]) / ((high - low) * share * (1 - share)))
        return float(low + (high - low) * ends[0]), float(low + (high - low) * ends[1])
    if math.isfinite(low) or math.isfinite(high):
        bound = low if math.isfinite(low) else high
        factor = math.exp(min(reach / abs(value - bound), 20))
        first, second = bound + (value - bound) / factor, bound + (value - bound) * factor
        return min(first, second), max(first, second)
    return value - reach, value + reach


def interval_from(metric: Metric, value: float, uncertainty: Uncertainty | None, trials: float) -> Interval | None:
    """`trials` is the number of rows that the value rests on, for when they all agree."""
    low, high = metric.range
    is_flat = uncertainty is None or uncertainty.error <= 1e-12 * abs(value) or not low < value < high
    if isinstance(metric.method, Proportion):
        quantile = Z if uncertainty is None else uncertainty.quantile
        if uncertainty is not None and not is_flat:
            trials = min(trials, value * (1 - value) / uncertainty.error**2)
        return wilson(value, trials, quantile)
    if uncertainty is not None and not is_flat:
        return on_natural_scale(value, uncertainty.reach, metric.range)
    if metric.needs != Needs.PROBABILITIES and metric.range in ((0, 1), (-1, 1)) and value in metric.range:
        ends = wilson((value - low) / (high - low), trials)
        return low + (high - low) * ends[0], low + (high - low) * ends[1]
    return None


def _interval(metric: Metric, value: float, scorer: Scorer, design: Design) -> Interval | None:
    method = metric.method
    if isinstance(method, Proportion):
        trials = float(method.trials(scorer.totals()) / scorer.totals()["weight"]) * len(scorer.data)
        if design.is_plain:
            return wilson(value, trials)
    elif isinstance(scorer, ClassScorer):
        trials = float(min(rows for rows in scorer.ranks.class_rows() if rows))
    else:
        trials = len(scorer.data)
    if isinstance(method, ErrorQuantile) and design.is_plain:
        assert isinstance(scorer, RegressionScorer)
        return _order_statistics(scorer)

    is_auc = method == probabilities.AUC.method
    if not design.has_enough and not (design.is_plain and is_auc):
        return None
    uncertainty = Uncertainty.of(spreads(metric, scorer, design))
    interval = interval_from(metric, value, uncertainty, trials * design.effective_share)
    is_binary_auc = is_auc and isinstance(scorer, ClassScorer) and scorer.is_binary
    if is_binary_auc and (trials < _FEW_FOR_DELONG or value in (0, 1)):
        negatives, positives = np.bincount(scorer.data.actual)
        wide = _newcombe(value, negatives * design.effective_share, positives * design.effective_share)
        return (min(wide[0], interval[0]), max(wide[1], interval[1])) if interval and 0 < value < 1 else wide
    return interval


def _order_statistics(scorer: RegressionScorer) -> Interval | None:
    losses = scorer.sorted_losses()
    count = len(losses)
    nearby = np.arange(max(0, int(count / 2 - math.sqrt(count)) - 2), count // 2 + 1)
    safe = nearby[special.bdtr(nearby, count, 0.5) <= (1 - LEVEL) / 2]
    return (float(losses[safe[-1]]), float(losses[count - 1 - safe[-1]])) if len(safe) else None


def _newcombe(auc: float, negatives: float, positives: float) -> Interval:
    """The true values from which the observed AUC is within reach, by Newcombe's (2006) variance."""
    others = max(0, (negatives + positives) / 2 - 1)

    def is_within_reach(theta: float) -> bool:
        spread = 1 + others * (1 - theta) / (2 - theta) + others * theta / (1 + theta)
        return (auc - theta) ** 2 <= Z**2 * theta * (1 - theta) * spread / (negatives * positives)

    def edge(outside: float) -> float:
        inside = auc
        for _ in range(50):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if is_within_reach(middle) else (inside, middle)
        return inside

    return edge(0.0), edge(1.0)
