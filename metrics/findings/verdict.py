"""Which model to use, in a sentence."""

from metrics.inference.contest import Contest
from metrics.inference.paired import Difference, Verdict
from metrics.scores import labels, probabilities
from metrics.scores.catalogue import CATALOGUE
from metrics.scores.class_scorer import ClassScorer
from metrics.scores.metric import Metric
from metrics.scores.scorer import Scorer
from metrics.text import listing, number, p_value, percent

_MOST_NAMED = 3


def who_wins(metric: Metric, leader: str, against_others: list[Difference]) -> str:
    """`against_others` has the leader as a."""
    beaten, equal, unsettled = (
        [gap.b for gap in against_others if gap.verdict == verdict]
        for verdict in (Verdict.A_BETTER, Verdict.EQUIVALENT, Verdict.UNDECIDED)
    )
    best = f"the {metric.superlative} {metric.in_sentence}"
    if not beaten and not unsettled:
        why = (
            "their predictions are the same"
            if all(gap.is_identical for gap in against_others)
            else "any gap is within your margin"
        )
        return f"{listing([leader, *equal], _MOST_NAMED + 1)} are equivalent on {metric.in_sentence}: {why}."
    is_tied = any(gap.difference == 0 for gap in against_others)
    clauses = [f"{leader} {'shares' if is_tied else 'has'} {best}"]
    if beaten:
        everyone = len(beaten) == len(against_others) > _MOST_NAMED
        clauses.append(f"beats {'every other model' if everyone else listing(beaten, _MOST_NAMED)}")
    if equal:
        clauses.append(f"is equivalent to {listing(equal, _MOST_NAMED)}")
    if not unsettled:
        return f"{listing(clauses)}{'' if equal else ' by more than chance would explain'}."
    return f"{listing(clauses)}, but these rows do not establish that it beats {listing(unsettled, _MOST_NAMED, 'or')}."


def how_good(subject: str, scorer: Scorer, contest: Contest) -> str:
    """The model in everyday terms, beside what guessing achieves."""
    baseline = contest.baselines()[0]
    if not isinstance(scorer, ClassScorer):
        mae = CATALOGUE[scorer.data.task]["mae"]
        miss, guessed = scorer.value(mae) or 0.0, baseline.value(mae)
        if not guessed or not scorer.value(CATALOGUE[scorer.data.task]["sst"]):
            return f"{subject} misses by {number(miss)} on average."
        change = miss / guessed - 1
        than = (
            f"{percent(abs(change), 2)} {'more' if change > 0 else 'less'} than"
            if abs(change) >= 0.005
            else "the same as"
        )
        than = f"{number(miss / guessed, 2)} times as much as" if change > 1 else than
        return f"{subject} misses by {number(miss)} on average, {than} guessing the mean."
    auc = scorer.value(probabilities.AUC) if scorer.is_binary else None
    if auc is not None:
        negative, positive = scorer.classes
        return (
            f"{subject} scores a row of class {positive} above one of class {negative} {percent(auc)} of the time; "
            "guessing would manage 50%."
        )
    return (
        f"{subject} labels {percent(scorer.value(labels.ACCURACY))} of the rows correctly; "
        f"always guessing the commonest class would get {percent(baseline.value(labels.ACCURACY))}."
    )


def explained(gap: Difference, rows: int, unit_is_row: bool) -> str:
    """One pair's result, and what would settle it."""
    if gap.a_leads is False and gap.difference is not None:
        gap = gap.flipped()
    metric = gap.metric
    if gap.difference is None:
        return f"{gap.a} and {gap.b} cannot be compared: {metric.in_sentence} is undefined for one of them."
    if gap.is_identical:
        return f"{gap.a} and {gap.b} make the same predictions."
    size = metric.show_difference(gap.lead)
    lead = f"{gap.a} leads {gap.b} by {size} in {metric.in_sentence}" if gap.lead else f"{gap.a} and {gap.b} tie"
    if gap.verdict == Verdict.EQUIVALENT:
        return f"{lead}. The whole interval is inside your margin, so they are equivalent."
    if gap.p_adjusted is None:
        return f"{lead}. There is no test of that, for this metric or so few rows."
    if gap.verdict != Verdict.UNDECIDED:
        return f"{lead}, more than chance would explain ({p_value(gap.p_adjusted)})."
    said = [f"{lead}, which chance could explain ({p_value(gap.p_adjusted)})."]
    if gap.excludes_zero:
        said.append(
            "The interval excludes zero, but the test is stricter: it allows for picking the best of several models, "
            "and for resting on few disagreements."
        )
    if gap.rows_needed is not None and gap.rows_needed > rows:
        needed = f"{float(f'{gap.rows_needed:.2g}'):,.0f}"
        more = "" if unit_is_row else ", from new groups or times,"
        said.append(f"About {needed} rows{more} would settle a difference of this size; you have {rows:,}.")
    return " ".join(said)
