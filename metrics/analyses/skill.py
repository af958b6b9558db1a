"""Findings for any task: no skill at all, and skill that does not survive new rows.

Skill is the share of a baseline's distance from a perfect score that a model closes.
"""

import math
from dataclasses import dataclass

from metrics.finding import EVIDENCE, Example, Fault, Finding
from metrics.inference.spread import Uncertainty
from metrics.scoring.metric import Direction, Metric
from metrics.study import Scored, Study

LEAST_SKILL = 0.02
OVERFIT_RATIO = 1.25  # held-out over training distance from a perfect score
OVERFITTING = Fault("overfitting", "Overfitting", "training", Example("overfitting"))


def no_skill(example: Example) -> Fault:
    return Fault("no_better_than_baseline", "No better than guessing", "differences", example)


@dataclass(frozen=True)
class Yardstick:
    """How a task measures skill."""

    metric: Metric  # one on which guessing cannot look good
    fault: Fault  # for having none
    some_skill: float  # what the interval must rule out for that
    least_drop: float = 0.0  # from training to held-out rows, for overfitting


def skill_findings(study: Study[Scored], scorer: Scored, baseline: Scored, yardstick: Yardstick) -> list[Finding]:
    texts = {
        yardstick.fault: _no_better(study, scorer, baseline, yardstick),
        OVERFITTING: _overfitting(study, scorer, yardstick),
    }
    return [Finding(fault, scorer.name, text) for fault, text in texts.items() if text]


def _no_better(study: Study[Scored], scorer: Scored, baseline: Scored, yardstick: Yardstick) -> str | None:
    metric = yardstick.metric
    value, guessed = scorer.value(metric), baseline.value(metric)
    if value is None or guessed is None or not (room := _shortfall(metric, guessed)):
        return None
    skill = 1 - _shortfall(metric, value) / room
    if skill >= yardstick.some_skill:
        return None
    (gap,) = study.differences(metric, [(scorer, baseline)])
    reach = 0.0 if gap.low is None or gap.high is None else (gap.high - gap.low) / 2 / room
    has_no_skill = skill < LEAST_SKILL or skill - reach <= 0
    if gap.p is None or not has_no_skill or skill + reach >= yardstick.some_skill:
        return None
    standing = "not shown to be better than"
    if abs(skill) > reach:
        standing = "worse than" if skill < 0 else "only slightly better than"
    elif not reach:
        standing = "no better than"
    figures = f"{metric.in_sentence} {metric.show(value)} against {metric.show(guessed)}"
    return f"It is {standing} {baseline.model.guess}: {figures}."


def _overfitting(study: Study[Scored], scorer: Scored, yardstick: Yardstick) -> str | None:
    if (training := study.training()) is None:
        return None
    metric, trained = yardstick.metric, training.counterpart(scorer)
    held_out, fitted = scorer.value(metric), trained.value(metric)
    if held_out is None or fitted is None:
        return None
    drop = _shortfall(metric, held_out) - _shortfall(metric, fitted)
    if _shortfall(metric, held_out) <= OVERFIT_RATIO * _shortfall(metric, fitted) or drop < yardstick.least_drop:
        return None
    first, second = (Uncertainty.of(one.spreads(metric)) for one in (scorer, trained))
    if first is None or second is None:
        return None
    both = Uncertainty(math.hypot(first.error, second.error), min(first.degrees, second.degrees), first.units)
    if both.p_value(drop) >= 2 * EVIDENCE:  # only one direction counts
        return None
    return (
        f"Its {metric.in_sentence} is {metric.show(fitted)} on the training rows, "
        f"but {metric.show(held_out)} on the held-out ones."
    )


def _shortfall(metric: Metric, value: float) -> float:
    return metric.range[1] - value if metric.direction == Direction.HIGHER else value
