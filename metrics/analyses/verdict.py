"""Which model to use, in a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from metrics.base.text import digits_to_tell_apart, named, p_value, quoted
from metrics.scoring.differences import Difference, Verdict
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.study import Study

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_MOST_NAMED = 4
_NOTICEABLE = 0.1  # of the gap to a baseline


def verdict_on(result: Evaluation) -> tuple[str, str]:
    """Who leads and by how much; and then the details."""
    metric, ranked = result.metric, result.ranked()
    if not ranked:
        return f"No model can be ranked by {metric.in_sentence}. {result.scorers[0].note(metric)}", ""
    leader, *rivals = ranked
    said = [_who_contends(leader.name, [result.between(leader.name, one.name) for one in rivals])] if rivals else []
    has_won = bool(rivals) and len(result.contenders()) == 1
    said.append(_how_good(metric, ranked, result.study, has_won))
    if unranked := [scorer.name for scorer in result.scorers if scorer not in ranked]:
        said.append(f"{named(unranked)} cannot be ranked by {metric.in_sentence}.")
    return " ".join(said), " ".join(result.remarks())


def _who_contends(leader: str, against_others: Sequence[Difference]) -> str:
    """`against_others` has the leader as a."""
    unbeaten = [gap for gap in against_others if gap.verdict != Verdict.A_BETTER]
    contenders = named([leader, *(gap.b for gap in unbeaten)], _MOST_NAMED)
    if not unbeaten:
        beaten = quoted(against_others[0].b) if len(against_others) == 1 else f"the other {len(against_others)} models"
        return f"{contenders} is best: it beats {beaten} by more than chance would explain."
    is_everyone = len(unbeaten) == len(against_others)
    if all(gap.verdict == Verdict.EQUIVALENT for gap in unbeaten):
        is_copy = all(gap.is_identical for gap in unbeaten)
        why = "their predictions are the same" if is_copy else "any gap is within your margin"
        return f"{contenders} are {'equivalent' if is_everyone else 'best, and equivalent'}: {why}."
    why = "these rows cannot tell which is best"
    if all(gap.rests_on_tuning for gap in unbeaten):
        why = "the gap between them may come from the thresholds alone"
    if is_everyone and len(unbeaten) >= _MOST_NAMED:
        return f"All {len(unbeaten) + 1} models are contenders: {why}."
    return f"The contenders are {contenders}: {why}."


def _how_good(metric: Metric, ranked: Sequence[Scorer], study: Study[Any], has_won: bool) -> str:
    """The leader on the ranking metric, beside the baseline that does best on it."""
    leader, *rivals = ranked
    value = leader.value(metric)
    hardest = study.hardest_baseline(metric)
    guessed = None if hardest is None else hardest.value(metric)
    digits = digits_to_tell_apart([value, guessed])
    figure = metric.show(value, digits)
    if has_won:
        said = f"Its {metric.in_sentence} is {figure}"
    elif rivals:
        verb = "shares" if any(rival.value(metric) == value for rival in rivals) else "has"
        said = f"{quoted(leader.name)} {verb} the {metric.superlative} {metric.in_sentence}: {figure}"
    else:
        said = f"The {metric.in_sentence} of {quoted(leader.name)} is {figure}"
    if hardest is None:
        return f"{said}."
    alike = study.on_rows_of(hardest, leader).value(metric)
    if alike is not None and value is not None and guessed is not None:  # said only where it changes the picture
        is_different = abs(alike - value) > _NOTICEABLE * abs(guessed - value)
        said += f". On the rows that can be compared it is {metric.show(alike, digits)}" if is_different else ""
    return f"{said}, against {metric.show(guessed, digits)} for {hardest.model.guess}."


def explained(gap: Difference, rows: int, unit_is_row: bool) -> str:
    """One pair's result, and what would settle it."""
    if not gap.a_leads and gap.difference is not None:
        gap = gap.flipped()
    metric, a, b = gap.metric, quoted(gap.a), quoted(gap.b)
    if gap.difference is None:
        return f"{a} and {b} cannot be compared: {metric.in_sentence} is undefined for one of them."
    if gap.is_identical:
        return f"{a} and {b} make the same predictions."
    size = metric.show_difference(gap.lead)
    lead = f"{a} leads {b} by {size} in {metric.in_sentence}" if gap.lead else f"{a} and {b} tie"
    if gap.verdict == Verdict.EQUIVALENT:
        return f"{lead}. The whole interval is inside your margin, so they are equivalent."
    if gap.p_adjusted is None:
        return f"{lead}. There is no test of that, for this metric or so few rows."
    if gap.verdict != Verdict.UNDECIDED:
        return f"{lead}, more than chance would explain ({p_value(gap.p_adjusted)})."
    if gap.rests_on_tuning:
        return (
            f"{lead}, but the tuning of thresholds on these rows could explain that: "
            f"the lead is not established once both are cut alike ({p_value(gap.p_adjusted)})."
        )
    said = [f"{lead}, which chance could explain ({p_value(gap.p_adjusted)})."]
    if gap.excludes_zero:
        said.append(
            "The interval excludes zero, but the test is stricter: it allows for picking the best of several models, "
            "and for resting on few disagreements."
        )
    if gap.rows_needed is not None and gap.rows_needed > rows:
        needed = f"{round(gap.rows_needed, 2 - len(str(gap.rows_needed))):,}"  # to two digits
        more = "" if unit_is_row else ", from new groups or times,"
        said.append(f"About {needed} rows{more} would settle a difference of this size; you have {rows:,}.")
    return " ".join(said)
