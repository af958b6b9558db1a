"""What a check's lines do not show: reasons to doubt them, and what they leave out."""

from collections.abc import Iterator, Sequence

from metrics.base.text import listing, named, percent, quoted
from metrics.evaluation import Evaluation
from metrics.gate.condition import Condition, Outcome
from metrics.gate.requirements import COVERAGE, Bound, Requirement
from metrics.roles import Role


def warnings(result: Evaluation, bounds: Sequence[Bound], conditions: Sequence[Condition]) -> Iterator[str]:
    yield from filter(None, (bound.caution() for bound in bounds))
    passed = [one for one in conditions if one.outcome == Outcome.PASS and one.model]
    for model in result.data.models:
        if model.coverage < 1 and not any(one.metric == COVERAGE for one in conditions):
            yield (
                f"{quoted(model.name)} has no usable prediction for {percent(1 - model.coverage)} of the rows. "
                "They may be the hard ones, and no model is checked on them. "
                f'To fail on that, add --require "{COVERAGE}>=100%".'
            )
    for one in passed:
        scorer, metric = result.scorer(one.model), result.metrics.find(one.metric or "")
        if metric and metric.needs.reads_setting and (note := scorer.note(metric)):
            yield f"{metric.key} of {quoted(one.model)}: {note}"
        if one.against in result.names and result.settings.metric is None:
            usual = result.default_metric([result.scorer(one.against)])
            if usual.key != one.metric and (why := scorer.obstacle(usual)):
                yield f"{quoted(one.model)} is compared on {one.metric}, and not on {usual.key}. {why}"


def notes(result: Evaluation, requirements: Sequence[Requirement]) -> Iterator[str]:
    yield from result.cautions()
    warned = result.warnings()
    yield from (note for note in result.notes if note not in warned)
    if result.settings.filter or len(result.data) < result.data.rows_read:
        yield f"Checked: {' · '.join(result.subject())}."
    if idle := [one for one in requirements if one.key != COVERAGE and not result.metrics.has(one.key)]:
        yield f"Not for a {result.task.name} task, and so not applied: {listing(idle)}."
    features = [use.column for use in result.data.spec.having(Role.FEATURE)]
    if features and result.settings.models is None:
        yield f"Not taken for models, and so not checked: {named(features, 8)}. Name the models with --model."
