"""Findings about predicted amounts. Each needs both evidence and a size that matters."""

from dataclasses import dataclass

import numpy as np

from metrics.base.text import counted, listing, number, percent, quoted
from metrics.finding import EVIDENCE, Finding
from metrics.inference.intervals import Estimate
from metrics.scoring.terms import WEIGHT
from metrics.tasks.regression import faults, terms
from metrics.tasks.regression.residuals.patterns import FEWEST_ROWS, Pattern, Patterns
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.time.timeline import Timeline

BIAS = 0.25  # of the RMSE
BOW, S_SHAPE, TILT = 0.06, 0.10, 0.05  # of the residuals' variance
SPREAD = 1.5  # the wider end's errors over the narrower end's
CARRIED = 0.5  # of the squared error, by the worst 2% of rows; normal errors give 14%
PERSISTENCE = 0.3  # correlation with the previous error
_COPIED = 0.9
_LEVELS_NEEDED = {"curvature": 3, "growing spread": 2}  # bins of the predictions


@dataclass(frozen=True)
class _Remark:
    """It can open a summary, under the model's name, or stand as a sentence of its own."""

    clause: str
    alone: str = ""  # where that is not "Its" and the clause

    @property
    def text(self) -> str:
        return self.alone or f"Its {self.clause}"


def residual_findings(patterns: Patterns, timeline: Timeline | None) -> list[Finding]:
    scorer = patterns.scorer
    remarks = {faults.BIAS: _bias, faults.CURVATURE: _curvature, faults.UNEVEN_SPREAD: _spread}
    texts = {
        **{fault: remark.text for fault, check in remarks.items() if (remark := check(patterns))},
        faults.FEW_ROWS: _few_rows(patterns),
        faults.PERSISTENCE: _persistence(patterns, timeline) if timeline and not patterns.is_flat() else None,
    }
    return [Finding(fault, scorer.name, text) for fault, text in texts.items() if text]


def residual_summary(patterns: Patterns, bias: Estimate) -> str:
    """Bias, curvature and growing spread: each is large, small but certain, not established, or not checked.

    `bias` is the scoreboard's, so that the two never disagree.
    """
    name = quoted(patterns.scorer.name)
    if patterns.is_flat():
        residual = float(patterns.scorer.residuals()[0])
        is_exact = abs(residual) <= patterns.scorer.rounding()
        return f"{name} matches every actual value." if is_exact else f"Every residual of {name} is {number(residual)}."
    large = {"bias": _bias(patterns), "curvature": _curvature(patterns), "growing spread": _spread(patterns)}
    lesser = {
        "bias": _lesser_bias(patterns, bias),
        "curvature": _slight_curvature(patterns),
        "growing spread": _slight_spread(patterns),
    }
    found = filter(None, (*large.values(), _tilt(patterns), *(lesser[what] for what in large if not large[what])))
    said = [f"For {name}, the {one.clause}" if place == 0 else one.text for place, one in enumerate(found)]
    if patterns.mixes_sizes:
        why = "The series differ in size, so curvature and spread are not judged: filter to one series for those."
        return " ".join([*(said or [f"The residuals of {name} do not establish bias."]), why])
    if not patterns.can_judge:
        return " ".join([*said, f"There are too few rows or groups to judge the shape of the residuals of {name}."])
    levels = len(patterns.trend().x)
    unchecked = [what for what, needs in _LEVELS_NEEDED.items() if levels < needs]
    if unsettled := [what for what in large if not (large[what] or lesser[what] or what in unchecked)]:
        whose = "These rows" if said else f"The residuals of {name}"
        said.append(f"{whose} do not establish {listing(unsettled, last='or')}.")
    if unchecked:
        said.append(f"Its predictions vary too little to check for {listing(unchecked, last='or')}.")
    return " ".join(said)


def _matters(pattern: Pattern, size: float) -> bool:
    return abs(pattern.size) >= size and pattern.p < EVIDENCE


def copied_truth(scorer: AmountScorer) -> Finding | None:
    losses, actual = scorer.losses(), scorer.data.actual
    share = np.count_nonzero(losses <= max(scorer.rounding(), 1e-6 * float(np.ptp(actual)))) / len(losses)
    if share < _COPIED or len(losses) < 10:
        return None
    unusual = actual != np.median(actual)  # predicting zero for mostly zero counts is no leak
    if unusual.sum() < 5 or np.mean(np.isclose(actual[unusual], scorer.predicted[unusual], rtol=1e-5)) < _COPIED:
        return None
    text = f"Its predictions equal the truth in {percent(share)} of rows. Check for a leak or a copied column."
    return Finding(faults.COPIED, scorer.name, text)


def _bias(patterns: Patterns) -> _Remark | None:
    bias = patterns.bias()
    if not _matters(bias, BIAS):
        return None
    totals = patterns.scorer.totals()
    mean = abs(float(totals[terms.ERROR] / totals[WEIGHT]))
    side, verb = ("low", "under-predicts") if bias.size > 0 else ("high", "over-predicts")
    return _Remark(
        f"predictions run {number(mean)} too {side} on average, {percent(abs(bias.size), 2)} of the RMSE: it {verb}."
    )


def _lesser_bias(patterns: Patterns, bias: Estimate) -> _Remark | None:
    """One whose interval excludes zero, though it is too small or too uncertain for a finding."""
    if bias.value is None or bias.low is None or bias.high is None or bias.low <= 0 <= bias.high:
        return None
    totals = patterns.scorer.totals()
    share = abs(bias.value) / float(np.sqrt(totals[terms.SQUARED_ERROR] / totals[WEIGHT]))
    near, far = sorted([abs(bias.low), abs(bias.high)])
    standing = "a small bias" if share < BIAS else "though the evidence is modest"
    return _Remark(
        f"predictions run {number(abs(bias.value))} too {'low' if bias.value > 0 else 'high'} on average "
        f"(95% interval {number(near)} to {number(far)}): {percent(share, 2)} of the RMSE, {standing}."
    )


def _slight_curvature(patterns: Patterns) -> _Remark | None:
    sizes = [abs(shape.size) for shape in map(patterns.shape, (2, 3)) if shape.p < EVIDENCE]
    if not sizes:
        return None
    return _Remark(f"residuals curve slightly, which explains {percent(sum(sizes), 2)} of their variance.")


def _curvature(patterns: Patterns) -> _Remark | None:
    bow, s_shape = patterns.shape(2), patterns.shape(3)
    if _matters(bow, BOW):
        ends, middle = ("low", "high") if bow.size > 0 else ("high", "low")
        return _Remark(
            f"residuals curve: predictions run {ends} at the ends of the range and {middle} in the middle, "
            f"which explains {percent(abs(bow.size), 2)} of their variance."
        )
    if _matters(s_shape, S_SHAPE):
        return _Remark(
            f"residuals follow an S-shaped curve, which explains {percent(abs(s_shape.size), 2)} of their variance."
        )
    return None


def _tilt(patterns: Patterns) -> _Remark | None:
    tilt = patterns.shape(1)
    if not _matters(tilt, TILT):
        return None
    spread = f"predictions spread too {'little' if tilt.size > 0 else 'widely'}."
    return _Remark(f"residuals slope: the {spread}", f"The residuals slope: its {spread}")


def _spread(patterns: Patterns) -> _Remark | None:
    growth = patterns.growth()
    if 1 / SPREAD < growth.size < SPREAD or growth.p >= EVIDENCE:
        return None
    return _Remark(f"errors scatter {number(max(growth.size, 1 / growth.size), 2)} times as widely {_where(patterns)}.")


def _slight_spread(patterns: Patterns) -> _Remark | None:
    growth = patterns.growth()
    if growth.p >= EVIDENCE:
        return None
    times = number(max(growth.size, 1 / growth.size))
    return _Remark(f"errors scatter {times} times as widely {_where(patterns)}, a small difference.")


def _where(patterns: Patterns) -> str:
    """The wider third of the predictions, against the narrower."""
    edges = patterns.trend().edges
    low, high = number(edges[patterns.third - 1]), number(edges[-patterns.third])
    if patterns.growth().size > 1:
        return f"above a prediction of {high} as below {low}"
    return f"below a prediction of {low} as above {high}"


def _few_rows(patterns: Patterns) -> str | None:
    count, share = patterns.worst_rows()
    if share < CARRIED or len(patterns.scorer.data) < FEWEST_ROWS or patterns.is_flat():
        return None
    if patterns.mixes_sizes and patterns.worst_scaled_share() < CARRIED:
        return None
    return (
        f"{percent(share, 2)} of its squared error comes from its worst {counted(count, 'row')}. "
        "RMSE, R² and their intervals rest on those rows; MAE is steadier."
    )


def _persistence(patterns: Patterns, timeline: Timeline) -> str | None:
    (found,) = timeline.autocorrelations(patterns.comparable_residuals(), [1])
    if not _matters(found, PERSISTENCE) or found.size < 0:
        return None
    return f"Each error resembles the one before (correlation {number(found.size, 2)}), so errors come in runs."
