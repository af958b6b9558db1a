"""Findings for any task: no skill at all, and skill that does not survive new rows."""

import math

from metrics.finding import EVIDENCE, Finding
from metrics.inference.spread import Uncertainty, spreads
from metrics.scoring.catalogue import CATALOGUE
from metrics.scoring.metric import Metric, Needs
from metrics.scoring.scorer import Scorer
from metrics.study import Contest
from metrics.task_names import TaskName
from metrics.tasks.classification.baselines import DESCRIPTIONS
from metrics.tasks.classification.catalogue import labels

# Skill is the share of the baseline's distance from a perfect score that a model closes.
NO_SKILL = 0.02
SOME_SKILL = {
    TaskName.REGRESSION: 0.15,
    TaskName.BINARY: 0.45,
    TaskName.MULTICLASS: 0.3,
}  # what the interval must rule out
OVERFIT_RATIO = 1.25  # held-out over training distance from a perfect score
OVERFIT_GAP = 0.05  # and for classifiers, the least drop


def skill_metric(scorer: Scorer) -> Metric:
    """One on which guessing cannot look good."""
    metrics = CATALOGUE[scorer.data.task]
    if scorer.data.task == TaskName.REGRESSION:
        return metrics["rmse"]
    return metrics["auc"] if scorer.supplies(Needs.SCORES) else labels.BALANCED_ACCURACY


def no_better_than_baseline(scorer: Scorer, contest: Contest) -> Finding | None:
    metric = skill_metric(scorer)
    baseline = contest.baselines()[1 if metric.needs == Needs.SCORES else 0]
    value, guessed = scorer.value(metric), baseline.value(metric)
    if value is None or guessed is None or not (room := _shortfall(metric, guessed)):
        return None
    skill = 1 - _shortfall(metric, value) / room
    if skill >= SOME_SKILL[scorer.data.task]:
        return None
    (gap,) = contest.against(metric, [scorer], baseline)
    reach = 0.0 if gap.low is None or gap.high is None else (gap.high - gap.low) / 2 / room
    has_no_skill = skill < NO_SKILL or skill - reach <= 0
    if gap.p is None or not has_no_skill or skill + reach >= SOME_SKILL[scorer.data.task]:
        return None
    standing = "not shown to be better than"
    if abs(skill) > reach:
        standing = "worse than" if skill < 0 else "only slightly better than"
    elif not reach:
        standing = "no better than"
    text = (
        f"It is {standing} {DESCRIPTIONS[baseline.name]}: "
        f"{metric.in_sentence} {metric.show(value)} against {metric.show(guessed)}."
    )
    return Finding("no_better_than_baseline", scorer.name, text)


def overfitting(scorer: Scorer, contest: Contest) -> Finding | None:
    if (training := contest.training()) is None:
        return None
    trained = training.counterpart(scorer)
    metric = skill_metric(scorer)
    held_out, fitted = scorer.value(metric), trained.value(metric)
    if held_out is None or fitted is None:
        return None
    drop = _shortfall(metric, held_out) - _shortfall(metric, fitted)
    is_large = _shortfall(metric, held_out) > OVERFIT_RATIO * _shortfall(metric, fitted)
    if not is_large or (scorer.data.task != TaskName.REGRESSION and drop < OVERFIT_GAP):
        return None
    first, second = (
        Uncertainty.of(spreads(metric, one, of.design())) for one, of in ((scorer, contest), (trained, training))
    )
    if first is None or second is None:
        return None
    both = Uncertainty(math.hypot(first.error, second.error), min(first.degrees, second.degrees), first.units)
    if both.p_value(drop) >= 2 * EVIDENCE:  # only one direction counts
        return None
    text = (
        f"Its {metric.in_sentence} is {metric.show(fitted)} on the training rows, "
        f"but {metric.show(held_out)} on the held-out ones."
    )
    return Finding("overfitting", scorer.name, text)


def _shortfall(metric: Metric, value: float) -> float:
    return 1 - value if math.isfinite(metric.range[1]) else value
