"""The finding that a model changed over time: in one period, or from one period on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from metrics.analyses.breakdown.columns import period_column
from metrics.analyses.breakdown.levels import Level, Levels, levels_of
from metrics.analyses.segments.lens import Lens
from metrics.base.arrays import Floats, Mask, add_up, ratio, weighted
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.sums import Sums
from metrics.base.text import quoted
from metrics.finding import EVIDENCE, Example, Fault, Finding
from metrics.inference.design import FEW_ROWS, Blocks
from metrics.inference.spread import Uncertainty, uncertainty_of
from metrics.intake import limits
from metrics.intake.filters import is_numeric
from metrics.scoring.metric import Direction, Metric
from metrics.scoring.scorer import Scorer
from metrics.study import Study

BY_PERIOD = "by-period"  # the section that shows it
CHANGED = Fault("changed_over_time", "Changed over time", BY_PERIOD, Example("residuals", {"fault": "Bias"}))
LEAST_SHIFT = 0.2  # of the errors' SD; for probabilities, about this much in the logit
_SHIFT_EVIDENCE = 0.03  # over all stretches. It is laxer than other findings', since one period has few rows
WORSE_BY = 1.5  # times as far from a perfect score,
_LEAST_DROP = 0.08  # or this far down a scale that ends at 1
_FEWEST_TO_SCATTER = 6  # periods, before their own scatter is a yardstick
_RESTLESS = 2.2  # times the scatter that the periods' units explain


@dataclass(frozen=True, eq=False)
class _Periods:
    """Those with enough rows, in order, and the mean of one number for each row in them."""

    levels: list[Level]
    values: Floats
    means: Floats
    weights: Floats
    variance: float  # of one row
    least_errors: Floats  # of the means, were the rows independent and alike


def periods_of(study: Study[Any], lens: Lens[Any]) -> Levels | None:
    """None also where their dates cannot be read: the breakdown then asks how."""
    column = period_column(study.data)
    try:
        return levels_of(study, lens, column.name) if column else None
    except InputError:
        return None


def checked(levels: Levels) -> list[Level]:
    """Small periods are not looked at, nor rows that have none."""
    found = [
        one for one in levels.each if len(one.rows) >= FEW_ROWS and one.conditions and one.conditions[0][-1] != "="
    ]
    return found if len(found) > 1 else []


def changes(study: Study[Any], lens: Lens[Any], scorer: Scorer) -> list[Finding]:
    if period_column(study.data) is None:
        return []
    text = _change(study, lens, study.scorer_for(lens.watched(scorer)[0], scorer))
    return [Finding(CHANGED, scorer.name, text)] if text else []


@memo(most=limits.MODELS.most)
def _change(study: Study[Any], lens: Lens[Any], scorer: Scorer) -> str | None:
    levels = periods_of(study, lens)
    if levels is None or not checked(levels):
        return None
    return _shifted(levels, lens, scorer) or _worsened(levels, lens, scorer)


def _shifted(levels: Levels, lens: Lens[Any], scorer: Scorer) -> str | None:
    outlook = lens.outlook(scorer)
    if outlook is None or outlook.mean_predicted is None:
        return None
    periods, show = _periods(levels, outlook.observed - outlook.predicted), outlook.mean_observed.show
    least = LEAST_SHIFT * (periods.variance if outlook.mean_observed.is_percent else np.sqrt(periods.variance))
    if (inside := _standing_out(periods, least, is_two_sided=True)) is None:
        return None
    (predicted, observed), (usually_predicted, usually_observed) = (
        [show(own.value(metric)) for metric in (outlook.mean_predicted, outlook.mean_observed)]
        for own in _there_and_elsewhere(periods, inside, scorer)
    )
    what, truth = ("prediction", "observed") if outlook.ranks_outcomes else ("confidence", "right")
    when, otherwise = _when(periods, inside)
    return (
        f"{when} its mean {what} is {predicted} against {observed} {truth}. "
        f"{otherwise[0].upper()}{otherwise[1:]} it is {usually_predicted} against {usually_observed}."
    )


def _worsened(levels: Levels, lens: Lens[Any], scorer: Scorer) -> str | None:
    if scorer.data.cutoff is not None:  # later times lie further ahead, so their errors are rightly larger
        return None
    metric, values = lens.watched(scorer)
    periods = _periods(levels, values())
    if (inside := _standing_out(periods, 0.05 * np.sqrt(periods.variance), is_two_sided=False)) is None:
        return None
    there, elsewhere = (own.value(metric) for own in _there_and_elsewhere(periods, inside, scorer))
    if there is None or elsewhere is None or not _is_much_worse(metric, there, elsewhere):
        return None
    when, otherwise = _when(periods, inside)
    return f"{when} its {metric.in_sentence} is {metric.show(there)}, against {metric.show(elsewhere)} {otherwise}."


def _is_much_worse(metric: Metric, there: float, elsewhere: float) -> bool:
    if metric.direction != Direction.HIGHER:
        return there > WORSE_BY * elsewhere
    return 1 - there > WORSE_BY * (1 - elsewhere) or elsewhere - there > _LEAST_DROP


def _periods(levels: Levels, values: Floats) -> _Periods:
    weights, count, chosen = levels.study.data.weights, len(levels.each), checked(levels)
    places = [levels.each.index(level) for level in chosen]
    sizes, totals = (add_up(levels.codes, terms, count) for terms in (weights, weighted(values, weights)))
    squares = sizes if weights is None else add_up(levels.codes, weights**2, count)
    variance = float(np.average((values - totals.sum() / sizes.sum()) ** 2, weights=weights))
    errors = np.sqrt(variance * squares) / sizes
    return _Periods(chosen, values, (totals / sizes)[places], sizes[places], variance, errors[places])


def _stretches(count: int) -> Iterator[Mask]:
    """Each period, and each run of them to the end. Of two periods, it is the later that changed."""
    places = np.arange(count)
    yield from (places == place for place in range(count == 2, count))
    yield from (places >= place for place in range(2, count - 1))


def _standing_out(periods: _Periods, least: float, is_two_sided: bool) -> Mask | None:
    """The stretch that differs most clearly from the other periods, if by at least so much and beyond chance."""
    stretches = np.array(list(_stretches(len(periods.levels))))
    there, elsewhere = (side * periods.weights for side in (stretches, ~stretches))
    contrasts = there / there.sum(axis=1, keepdims=True) - elsewhere / elsewhere.sum(axis=1, keepdims=True)
    gaps = contrasts @ periods.means
    gaps = np.abs(gaps) if is_two_sided else gaps
    clarity = np.nan_to_num(ratio(gaps, np.sqrt(contrasts**2 @ periods.least_errors**2)))
    best, needed = int(clarity.argmax()), (_SHIFT_EVIDENCE if is_two_sided else 2 * EVIDENCE) / len(stretches)
    if gaps[best] <= least or 2 * special.ndtr(-clarity[best]) >= needed:  # which spares most files the slower test
        return None
    each = [_uncertainty(periods, place) for place in range(len(periods.levels))]
    errors, degrees = np.array([(one.error, one.degrees) for one in each]).T
    shares = (contrasts[best] * errors) ** 2
    found = Uncertainty(np.sqrt(shares.sum()), shares.sum() ** 2 / (shares**2 / degrees).sum(), len(periods.values))
    if (restlessness := _restlessness(periods.means, errors, stretches[best])) > _RESTLESS:
        found = Uncertainty(found.error * restlessness, min(found.degrees, len(errors) - 2), found.units)
    return stretches[best] if found.p_value(gaps[best]) < needed else None


def _uncertainty(periods: _Periods, place: int) -> Uncertainty:
    """From the period's own units. Rare events can leave those without any spread, hence the floor."""
    level, floor = periods.levels[place], periods.least_errors[place]
    design, weights = level.study().design(), level.study().data.weights
    terms = {"total": weighted(periods.values[level.rows], weights), "size": weights}

    def by_block(blocks: Blocks) -> Sums:
        return Sums(lambda term: add_up(blocks.codes, terms[term], blocks.count))

    found = None
    if min(blocks.count for blocks in design.blockings) > 1:
        found = uncertainty_of(lambda s: s["total"] / s["size"], list(map(by_block, design.blockings)), design)
    if found is None:  # one unit, which may be as odd as one row
        return Uncertainty(np.sqrt(periods.variance), 1, 1)
    return Uncertainty(max(found.error, floor), found.degrees, found.units)


def _restlessness(means: Floats, errors: Floats, inside: Mask) -> float:
    """Where every period differs from the next, one more that does is no change. The median ignores a few odd ones."""
    if len(means) < _FEWEST_TO_SCATTER:
        return 1.0
    apart = [(means[side] - np.median(means[side])) / errors[side] for side in (inside, ~inside) if side.sum() > 1]
    return float(np.median(np.abs(np.concatenate(apart))) / special.ndtri(0.75))


def _there_and_elsewhere(periods: _Periods, inside: Mask, scorer: Scorer) -> Iterator[Scorer]:
    """Elsewhere is in the periods that were looked at."""
    study = periods.levels[0].levels.study
    for side in (inside, ~inside):
        rows = np.concatenate([periods.levels[place].rows for place in np.flatnonzero(side)])
        yield study.of(study.data.of_models([scorer.name]).take(rows)).counterpart(scorer)


def _when(periods: _Periods, inside: Mask) -> tuple[str, str]:
    column = period_column(periods.levels[0].levels.study.data)
    noun = f"{column.name} " if column and is_numeric(column) and not column.is_dated() else ""  # as in week 49
    first, earliest = (noun + quoted(periods.levels[place].label) for place in (int(inside.argmax()), 0))
    if inside.sum() > 1:
        return f"From {first} on,", "before that"
    return f"In {first},", "in the other periods" if len(inside) > 2 else f"in {earliest}"
