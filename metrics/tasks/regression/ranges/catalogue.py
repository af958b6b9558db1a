"""Metrics of quantiles and intervals. Each is made for the levels that a file's models share."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from metrics.base.arrays import Array, Floats, ratio
from metrics.base.text import counted, listing
from metrics.scoring.catalogue import Factory
from metrics.scoring.estimators import FromSums, Mean, Proportion
from metrics.scoring.metric import POSITIVE, UNIT, Direction, Metric
from metrics.scoring.terms import Term, row_term
from metrics.settings import Settings
from metrics.tasks.regression.outputs import AmountModel
from metrics.tasks.regression.ranges.interval_score import IntervalScore
from metrics.tasks.regression.ranges.outputs import Range, ends_of
from metrics.tasks.regression.scorer import AmountScorer, OtherOutputs

_NO_ROWS = "No row has all its quantiles."
_UNSTATED = "Give interval_level where the bounds do not state one."


@dataclass(frozen=True)
class Levels:
    """What the models are compared at."""

    quantiles: tuple[float, ...] = ()
    interval: float | None = None
    promised: float | None = None  # by the user, for bounds that state no level

    @classmethod
    def shared_by(cls, models: Sequence[AmountModel], asked: float | None) -> "Levels":
        ranges = [model.range.promising(asked) for model in models if model.range]
        intervals = _commonest([[level for level in one.bands() if level] for one in ranges])
        is_offered = asked is not None and any(round(asked, 6) in one.bands() for one in ranges)
        interval = round(asked, 6) if asked and is_offered else max(intervals, default=None)
        return cls(_commonest([list(one.quantiles) for one in ranges], too_few={0.5}), interval, asked)


def _commonest(each: Sequence[Sequence[float]], too_few: Set[float] = frozenset()) -> tuple[float, ...]:
    """The levels that all have. Where those are `too_few`, those that the most models have together."""
    sets = [frozenset(levels) for levels in each if levels]
    shared = frozenset.intersection(*sets) if sets else frozenset()
    if sets and shared <= too_few:
        counts = Counter(level for levels in sets for level in levels if level not in too_few)
        best = max(counts, key=lambda level: (counts[level], abs(level - 0.5), level), default=0.5)
        shared = frozenset.intersection(*(levels for levels in sets if best in levels))
    return tuple(sorted(shared))


def _range(model: AmountModel, promised: float | None) -> Range | None:
    return model.range and model.range.promising(promised)


def _quantiles(levels: Sequence[float], promised: float | None, model: AmountModel) -> list[Floats] | None:
    own = _range(model, promised)
    has_all = own is not None and levels and own.quantiles.keys() >= set(levels)
    return [own.quantiles[level] for level in levels] if own and has_all else None


def _bounds(level: float | None, promised: float | None, model: AmountModel) -> list[Floats] | None:
    own = _range(model, promised)
    band = own and own.bands().get(level)
    return [band.lower, band.upper] if band else None


def _term(need: OtherOutputs, of_rows: Callable[..., Array]) -> Term:
    """`of_rows` gets the actual values, and then each output that the metric reads."""

    def of_part(scorer: AmountScorer, part: slice) -> Array:
        actual, outputs = scorer.data.actual[part], need.of(scorer.model)
        if outputs is None:
            return np.full(len(actual), np.nan)
        terms = of_rows(actual, *(values[part] for values in outputs))
        own = scorer.model.range
        return terms if own is None or own.is_scored[part].all() else np.where(own.is_scored[part], terms, 0.0)

    return row_term(of_part)


def _rows(need: OtherOutputs) -> Term:
    return _term(need, lambda actual, *_: np.ones(len(actual)))


def _pinball(levels: Sequence[float], actual: Floats, *quantiles: Floats) -> Floats:
    total = np.zeros(len(actual))
    for level, quantile in zip(levels, quantiles, strict=True):
        error = actual - quantile
        total += np.maximum(level * error, (level - 1) * error)
    return total / len(levels)


def _caveat(scorer: AmountScorer, shared: Sequence[float] = ()) -> str | None:
    if (own := scorer.model.range) is None:
        return "It has no quantiles, so its prediction is taken for this one."
    said = []
    if shared and len(own.quantiles) > len(shared):
        said.append(f"At the levels that the models share: {_named(shared)}.")
    if lacking := int(np.count_nonzero(~own.is_scored)):
        said.append(f"Leaves out {counted(lacking, 'row')} in which a quantile is missing.")
    return " ".join(said) or None


def _named(levels: Sequence[float]) -> str:
    return listing([f"{level:g}" for level in levels])


@lru_cache(maxsize=32)  # results are cached by metric, so each must stay the same object
def _of_quantiles(levels: tuple[float, ...], promised: float | None) -> tuple[Metric, Metric]:
    reason = f"Needs the quantiles {_named(levels)}." if levels else f"Needs quantiles. {_UNSTATED}"
    need = OtherOutputs(reason, of=partial(_quantiles, levels, promised))
    loss, size = _term(need, partial(_pinball, levels)), _term(need, lambda actual, *_: np.abs(actual))
    pinball = Metric(
        key="pinball",
        name="Pinball loss",
        aliases=("quantile loss",),
        formula="mean of max(q·e, (q − 1)·e) over rows and levels q, where e = y − the q quantile",
        estimator=Mean(loss, per=_rows(need)),
        range=POSITIVE,
        direction=Direction.LOWER,
        needs=need,
        caveat=partial(_caveat, shared=levels),
        meaning="how far the quantiles are from the truth, in the data's units. The true quantiles score best.",
        prefer="to rank whole ranges. With a median and central intervals, twice it is the weighted interval score.",
        misleads="between files with different levels: outer quantiles have smaller losses.",
        undefined=_NO_ROWS,
        lesson="outliers",
    )
    wql = replace(
        pinball,
        key="wql",
        name="WQL",
        aliases=("weighted quantile loss", "scaled CRPS"),
        formula="2 × pinball loss / mean of |y|",
        estimator=FromSums(lambda s: 2 * ratio(s[loss], s[size])),
        meaning="the pinball loss relative to the actual amounts. At the median alone it is WMAPE.",
        prefer="for a figure without units, as GluonTS and AutoGluon report it.",
        misleads="when small series matter as much as large ones, which carry most of it.",
        undefined="Every actual value with quantiles is zero.",
        lesson="percentage-errors",
    )
    return pinball, wql


@lru_cache(maxsize=256)
def of_interval(level: float | None, promised: float | None) -> tuple[Metric, Metric, Metric]:
    """Coverage, width and score. A row whose bounds cross covers nothing, and has no width."""
    size = f"{100 * level:g}% interval" if level else "Interval"
    reason = f"Needs the bounds of the {size}." if level else "Needs the bounds of an interval."
    need = OtherOutputs(reason, of=partial(_bounds, level, promised))
    rows = _rows(need)
    coverage = replace(
        _share(need, lambda y, low, high: (low <= y) & (y <= high)),
        key="interval_coverage",
        name=f"{size} coverage",
        aliases=("PICP",),
        formula="share of rows with lower ≤ y ≤ upper",
        caveat=_caveat,
        is_percent=True,
        meaning="how often the interval holds the truth. It should be near the promised level, and not above it.",
        prefer="to check a promise, such as 80%.",
        misleads="on its own: a very wide interval covers everything. With counts, values on a bound raise it.",
        undefined=_NO_ROWS,
        lesson="estimators",
    )
    width = Metric(
        key="interval_width",
        name=f"{size} width",
        aliases=("sharpness",),
        formula="mean of upper − lower",
        estimator=Mean(_term(need, lambda _, low, high: np.maximum(high - low, 0)), per=rows),
        range=POSITIVE,
        direction=Direction.LOWER,
        is_one_sided=True,
        needs=need,
        caveat=_caveat,
        meaning="how wide the interval is on average, in the data's units.",
        prefer="between models whose intervals cover equally often.",
        misleads="on its own: the narrowest interval may hold the truth least often.",
        undefined=_NO_ROWS,
        lesson="estimators",
    )
    # Winkler's score is the pinball loss at the two bounds, on another scale. That also holds where they cross.
    ends = ends_of(level or 0)
    stated = need if level else OtherOutputs(f"Needs an interval with a level. {_UNSTATED}", of=lambda _: None)
    score = replace(
        width,
        key="interval_score",
        name=f"{size} score",
        aliases=("Winkler score",),
        formula="mean of (upper − lower) + 2 / (1 − level) × the distance from y to the interval",
        estimator=IntervalScore(
            _term(stated, lambda *values: 2 / ends[0] * _pinball(ends, *values)),
            _term(stated, lambda y, low, high: (np.maximum(low - y, 0) + np.maximum(y - high, 0)) / ends[0]),
            rows,
        ),
        is_one_sided=False,
        needs=stated,
        meaning="the interval's width, plus a charge for each miss by its size. Honest bounds score best.",
        prefer="to rank intervals, since it weighs width against coverage.",
        misleads="between levels: an 80% and a 95% interval are on different scales.",
        lesson="outliers",
    )
    if level:  # so that a name without the level finds these too
        coverage, width, score = (
            replace(one, aliases=(one.key.replace("_", " "), *one.aliases)) for one in (coverage, width, score)
        )
    return coverage, width, score


@lru_cache(maxsize=256)
def strictly_inside(level: float | None, promised: float | None) -> Metric:
    return _share(OtherOutputs(of=partial(_bounds, level, promised)), lambda y, low, high: (low < y) & (y < high))


@lru_cache(maxsize=256)
def shares_below(level: float, promised: float | None) -> tuple[Metric, Metric]:
    """Of the actual values: at or under a quantile, and strictly under it."""
    need = OtherOutputs(of=partial(_quantiles, (level,), promised))
    return _share(need, np.less_equal), _share(need, np.less)


def _share(need: OtherOutputs, counts: Callable[..., Array]) -> Metric:
    counting, rows = _term(need, counts), _rows(need)
    estimator = Proportion(lambda s: s[counting], lambda s: s[rows])
    return Metric(key="share", name="Share", estimator=estimator, range=UNIT, direction=Direction.NONE, needs=need)


def _pinball_at(level: float, promised: float | None = None) -> Metric:
    if not 0 < level < 1:
        raise ValueError("The level of a quantile is between 0 and 1, as in pinball@0.9.")

    def read(model: AmountModel) -> list[Floats] | None:
        is_point = model.range is None and not model.guess
        return [model.predicted] if is_point else _quantiles((round(level, 7),), promised, model)

    need = OtherOutputs(f"Needs the {level:g} quantile.", of=read)
    return replace(
        _of_quantiles((), None)[0],
        name=f"Pinball loss at {level:g}",
        aliases=(),
        formula="mean of max(q·e, (q − 1)·e), where e = y − the q quantile",
        estimator=Mean(_term(need, partial(_pinball, (level,))), per=_rows(need)),
        needs=need,
        caveat=_caveat,
        meaning="the loss of one quantile q: each unit too low costs q, and each unit too high 1 − q.",
        prefer="when one quantile makes the decision, such as the stock that meets demand nine times in ten.",
        misleads="between levels, and as a verdict on the rest of the range.",
    )


@lru_cache(maxsize=8)
def _pinball_factory(promised: float | None) -> Factory:
    return Factory("pinball", partial(_pinball_at, promised=promised), 0.9)


def range_metrics(models: Sequence[AmountModel], settings: Settings) -> list[Metric]:
    """Empty where no model has a range."""
    if not any(model.range for model in models):
        return []
    levels = Levels.shared_by(models, settings.interval_level)
    found = [*_of_quantiles(levels.quantiles, levels.promised), *of_interval(levels.interval, levels.promised)]
    # Bounds are quantiles only at the level that the user gives them.
    ends = ends_of(levels.promised) if levels.promised and levels.promised < 1 else ()
    named = (_pinball_factory(levels.promised).at(end) for end in ends)
    return found + [metric for metric in named if metric.key in (settings.metric, *(settings.show or ()))]


PINBALL_AT = _pinball_factory(None)
RANGE_METRICS = (*_of_quantiles((), None), *of_interval(None, None))  # as they are listed, and where there is no range
