"""Whether a model is worse than the reference, on the ranking metric."""

from metrics.base.text import in_digits, p_value, quoted
from metrics.evaluation import Evaluation
from metrics.gate.condition import Condition, Outcome, outcome_of, side, told_from
from metrics.inference.significance import ALPHA
from metrics.scoring.differences import Difference, Verdict
from metrics.scoring.metric import Direction
from metrics.scoring.scorer import Scorer


def references_in(result: Evaluation) -> dict[str, Scorer]:
    """A model takes its name from a baseline."""
    return {one.name: one for one in (*result.study.baselines(), *result.scorers)}


def against(result: Evaluation, model: Scorer, reference: Scorer) -> Condition:
    if result.settings.metric is None and result.origin.metric is None:
        result = _by_their_own_metric(result, model, reference)
        model, reference = (references_in(result)[one.name] for one in (model, reference))
    metric = result.metric
    if reference.is_baseline:
        (gap,) = result.study.differences(metric, [(model, reference)])
    else:
        gap = result.between(model.name, reference.name)
    if gap.difference is None:
        why = next(filter(None, (one.note(metric) for one in (model, reference))), "")
        outcome, text = (
            Outcome.UNDEFINED,
            f"{metric.key} cannot be compared with that of {quoted(gap.b)}. {why}".strip(),
        )
    elif gap.is_identical:
        outcome, text = Outcome.PASS, f"{metric.key} is the same as that of {quoted(gap.b)}, on every row"
    elif result.margin is None:
        outcome, text = _by_test(gap)
    else:
        outcome, text = _by_interval(gap, _most_behind(result, gap, model, reference), result.margin)
    return Condition(outcome, text, model.name, metric.key, None, reference.name, gap.difference, gap.low, gap.high)


def _by_their_own_metric(result: Evaluation, model: Scorer, reference: Scorer) -> Evaluation:
    """A third model that gives labels alone would else make two others be compared by their labels."""
    usual = result.default_metric([one for one in (model, reference) if not one.is_baseline])
    return result if usual == result.metric else result.changed(metric=usual.key, margin=result.settings.margin)


def _standing(gap: Difference, size: str) -> str:
    how = f"{'better' if gap.a_leads else 'worse'} by {size} than" if gap.lead else "the same as"
    return f"{gap.metric.key} is {how} that of {quoted(gap.b)}"


def _by_test(gap: Difference) -> tuple[Outcome, str]:
    said = _standing(gap, told_from(gap.lead, 0))
    if gap.a_leads or not gap.lead:
        return Outcome.PASS, said
    if gap.p_adjusted is None:
        return Outcome.UNDEFINED, f"{said}, and there is no test of that, for this metric or so few rows"
    is_worse = gap.verdict == Verdict.B_BETTER
    p = f"p = {told_from(gap.p_adjusted, ALPHA)}" if gap.p_adjusted >= 0.001 else p_value(gap.p_adjusted)
    why = "more than chance would explain" if is_worse else "which chance could explain"
    if gap.rests_on_tuning and not is_worse:
        why = "which the tuning of thresholds could explain"
    return outcome_of(not is_worse), f"{said}, {why} ({p})" + ("" if is_worse else ". To bound that, give a --margin")


def _by_interval(gap: Difference, most_behind: float | None, margin: float) -> tuple[Outcome, str]:
    said, allowed = _standing(gap, told_from(gap.lead, margin)), f"the margin of {in_digits(margin, 15)}"
    if most_behind is None:
        return Outcome.UNDEFINED, f"{said}, and there is no interval to hold against {allowed}"
    if most_behind < 0:
        return Outcome.PASS, f"{said}, and its interval rules out being worse"
    holds = side(most_behind, margin) <= 0
    reach = f"its interval reaches {told_from(most_behind, margin)} worse"
    return outcome_of(holds), f"{said}; {reach}, {'within' if holds else 'beyond'} {allowed}"


def _most_behind(result: Evaluation, gap: Difference, model: Scorer, reference: Scorer) -> float | None:
    """How much worse than the reference the model may be, by the 95% interval."""
    if gap.low is None or gap.high is None:
        return None
    if (ideal := gap.metric.direction.ideal) is None:
        return -gap.low if gap.metric.direction == Direction.HIGHER else gap.high
    # It may be further from the ideal on the reference's side, or on the other: |a| − |b| ≤ max(a − b, −a − b).
    a, b = (result.study.estimate(gap.metric, one) for one in (model, reference))
    if a.low is None or a.high is None or b.low is None or b.high is None or b.value is None:
        return None
    if b.value >= ideal:
        return min(max(gap.high, 2 * ideal - a.low - b.low), max(gap.high, -gap.low))
    return min(max(-gap.low, a.high + b.high - 2 * ideal), max(gap.high, -gap.low))
