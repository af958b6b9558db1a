"""The finding that a model changed over time: in some periods, or from one period on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from scipy import special

from metrics.analyses.breakdown.columns import period_names
from metrics.analyses.breakdown.levels import MOST_KEPT, Level, Levels, levels_of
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
LEAST_SHIFT = 0.2  # of the errors' SD; for probabilities, about this much in the logit; for counts, of their mean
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


def periods_of(study: Study[Any], lens: Lens[Any], column: str) -> Levels | None:
    """None where their dates cannot be read: the breakdown then asks how."""
    try:
        return levels_of(study, lens, column)
    except InputError:
        return None


def checked(levels: Levels) -> list[Level]:
    """Small periods are not looked at, nor rows that have none."""
    found = [
        one for one in levels.each if len(one.rows) >= FEW_ROWS and one.conditions and one.conditions[0][-1] != "="
    ]
    return found if len(found) > 1 else []


def changes(study: Study[Any], lens: Lens[Any], scorer: Scorer) -> list[Finding]:
    if (column := changed_column(study, lens, scorer)) is None:
        return []
    which = f" The periods are those of {quoted(column)}." if len(period_names(study.data)) > 1 else ""
    return [Finding(CHANGED, scorer.name, change_by(study, lens, scorer, column) + which)]


def changed_column(study: Study[Any], lens: Lens[Any], scorer: Scorer) -> str | None:
    """The first that shows a change, of the likeliest few that say when."""
    return next((name for name in period_names(study.data)[:MOST_KEPT] if change_by(study, lens, scorer, name)), None)


def change_by(study: Study[Any], lens: Lens[Any], scorer: Scorer, column: str) -> str:
    return _change(study, lens, study.scorer_for(lens.watched(scorer)[0], scorer), column)


@memo(most=MOST_KEPT * limits.MODELS.most)
def _change(study: Study[Any], lens: Lens[Any], scorer: Scorer, column: str) -> str:
    levels = periods_of(study, lens, column)
    if levels is None or not (periods := checked(levels)):
        return ""
    shifted, rest = _shifted(periods, lens, scorer)
    return f"{shifted} {_worsened(rest, lens, scorer)}".strip()


def _shifted(periods: list[Level], lens: Lens[Any], scorer: Scorer) -> tuple[str, list[Level]]:
    """In words, and the periods that did not."""
    outlook = lens.outlook(scorer)
    if outlook is None or outlook.mean_predicted is None:
        return "", periods
    means, errors = (outlook.mean_predicted, outlook.mean_observed), outlook.observed - outlook.predicted
    variance = _variance(errors, scorer.data.weights)
    size = variance if outlook.mean_observed.is_percent else np.sqrt(variance)
    if not outlook.mean_observed.is_percent and outlook.adds_up():
        expected, observed = (scorer.value(mean) or 0 for mean in means)
        if expected > 0 and observed < size:  # as with counts, which can double within a fraction of their SD
            errors, size = outlook.observed - outlook.predicted * observed / expected, observed
    stretches, rest = _all_standing_out(periods, errors, LEAST_SHIFT * size, is_two_sided=True)
    if not stretches:
        return "", periods
    first, *others, usual = (
        " against ".join(outlook.mean_observed.show(own.value(mean)) for mean in means)
        for own in (_on(one, scorer) for one in (*stretches, rest))
    )
    what, truth = ("prediction", "observed") if outlook.ranks_outcomes else ("confidence", "right")
    said = [f"{_when(stretches[0])} its mean {what} is {first} {truth}."]
    said += [f"{_when(stretch)} it is {own}." for stretch, own in zip(stretches[1:], others, strict=True)]
    otherwise = _otherwise(stretches, rest)
    return " ".join([*said, f"{otherwise[0].upper()}{otherwise[1:]} it is {usual}."]), rest


def _worsened(periods: list[Level], lens: Lens[Any], scorer: Scorer) -> str:
    if scorer.data.cutoff is not None:  # later times lie further ahead, so their errors are rightly larger
        return ""
    metric, compute = lens.watched(scorer)
    values = compute()

    def matters(stretch: list[Level], rest: list[Level]) -> bool:
        there, elsewhere = (_on(one, scorer).value(metric) for one in (stretch, rest))
        return there is not None and elsewhere is not None and _is_much_worse(metric, there, elsewhere)

    least = 0.05 * np.sqrt(_variance(values, scorer.data.weights))
    stretches, rest = _all_standing_out(periods, values, least, is_two_sided=False, matters=matters)
    if not stretches:
        return ""
    first, *others, usual = (metric.show(_on(one, scorer).value(metric)) for one in (*stretches, rest))
    said = f"{_when(stretches[0])} its {metric.in_sentence} is {first}, against {usual} {_otherwise(stretches, rest)}."
    return said + "".join(f" {_when(one)} it is {own}." for one, own in zip(stretches[1:], others, strict=True))


def _is_much_worse(metric: Metric, there: float, elsewhere: float) -> bool:
    if metric.direction != Direction.HIGHER:
        return there > WORSE_BY * elsewhere
    return 1 - there > WORSE_BY * (1 - elsewhere) or elsewhere - there > _LEAST_DROP


def _variance(values: Floats, weights: Floats | None) -> float:
    return float(np.average((values - np.average(values, weights=weights)) ** 2, weights=weights))


def _periods(chosen: list[Level], values: Floats) -> _Periods:
    levels = chosen[0].levels
    weights, count = levels.study.data.weights, len(levels.each)
    places = [levels.each.index(level) for level in chosen]
    sizes, totals = (add_up(levels.codes, terms, count) for terms in (weights, weighted(values, weights)))
    squares = sizes if weights is None else add_up(levels.codes, weights**2, count)
    variance = _variance(values, weights)
    errors = np.sqrt(variance * squares) / sizes
    return _Periods(chosen, values, (totals / sizes)[places], sizes[places], variance, errors[places])


def _all_standing_out(
    periods: list[Level],
    values: Floats,
    least: float,
    is_two_sided: bool,
    matters: Callable[[list[Level], list[Level]], bool] = lambda stretch, rest: True,
) -> tuple[list[list[Level]], list[Level]]:
    """The stretches in order, and the other periods. Each is set aside once found, so that it hides no other."""
    found: list[list[Level]] = []
    rest = periods
    while len(rest) > (2 if found else 1) and len(found) < len(rest) - 1:
        stretches = np.array(list(_stretches(len(rest), with_runs=all(len(one) == 1 for one in found))))
        if (inside := _standing_out(_periods(rest, values), stretches, least, is_two_sided)) is None:
            break
        stretch, others = (list(compress(rest, side)) for side in (inside, ~inside))
        if not matters(stretch, others):
            break
        found, rest = [*found, stretch], others
    return sorted(found, key=lambda stretch: periods.index(stretch[0])), rest


def _stretches(count: int, with_runs: bool) -> Iterator[Mask]:
    """Each period, and each run of them to the end. Of two periods, it is the later that changed."""
    places = np.arange(count)
    yield from (places == place for place in range(count == 2, count))
    yield from (places >= place for place in range(2, count - 1) if with_runs)


def _standing_out(periods: _Periods, stretches: Mask, least: float, is_two_sided: bool) -> Mask | None:
    """The stretch that differs most clearly from the other periods, if by at least so much and beyond chance."""
    there, elsewhere = (side * periods.weights for side in (stretches, ~stretches))
    contrasts = there / there.sum(axis=1, keepdims=True) - elsewhere / elsewhere.sum(axis=1, keepdims=True)
    gaps = contrasts @ periods.means
    gaps = np.abs(gaps) if is_two_sided else gaps
    clarity = np.nan_to_num(ratio(gaps, np.sqrt(contrasts**2 @ periods.least_errors**2)))
    tries = len(stretches) * len(period_names(periods.levels[0].levels.study.data)[:MOST_KEPT])
    best, needed = int(clarity.argmax()), (_SHIFT_EVIDENCE if is_two_sided else 2 * EVIDENCE) / tries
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


def _on(periods: list[Level], scorer: Scorer) -> Scorer:
    study, rows = periods[0].levels.study, np.concatenate([period.rows for period in periods])
    own: Scorer = study.of(study.data.of_models([scorer.name]).take(rows)).counterpart(scorer)
    return own


def _when(stretch: list[Level]) -> str:
    return f"From {_named(stretch[0])} on," if len(stretch) > 1 else f"In {_named(stretch[0])},"


def _otherwise(stretches: list[list[Level]], rest: list[Level]) -> str:
    if len(stretches) == 1 and len(stretches[0]) > 1:
        return "before that"
    return "in the other periods" if len(rest) > 1 else f"in {_named(rest[0])}"


def _named(period: Level) -> str:
    column = period.levels.study.data.table.column(period.levels.column)
    noun = f"{column.name} " if is_numeric(column) and not column.is_dated() else ""  # as in week 49
    return noun + quoted(period.label)
