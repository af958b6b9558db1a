"""Every condition, for every model of every target."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from metrics.analyses.across_targets import separate_targets
from metrics.analyses.as_json import FORMAT
from metrics.base.errors import InputError
from metrics.base.text import listing, named, quoted
from metrics.evaluation import Evaluation
from metrics.gate import caveats
from metrics.gate.condition import Condition, Outcome
from metrics.gate.reference import against, references_in
from metrics.gate.requirements import COVERAGE, Bound, Requirement, bounds_on, coverage_of
from metrics.intake.receipt import Entry, doubt


@dataclass(frozen=True)
class Check:
    conditions: Sequence[Condition]
    doubts: Sequence[Entry]
    notes: Sequence[str]  # what was not checked

    @property
    def passed(self) -> bool:
        return all(one.outcome == Outcome.PASS for one in self.conditions)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "passed": self.passed,
            "conditions": list(map(asdict, self.conditions)),
            "warnings": [entry.note for entry in self.doubts],
            "notes": list(self.notes),
        }


def check(result: Evaluation, requirements: Sequence[Requirement], reference: str | None) -> Check:
    """Raises `InputError` for a name that fits no target, and where there is nothing to check."""
    outcomes = _by_target(result)
    scored = [one for one in outcomes.values() if isinstance(one, Evaluation)]
    _require_metrics(scored, requirements)
    _require_reference(scored, reference)
    conditions: list[Condition] = []
    doubts: list[Entry] = []
    notes = _other_targets(result)
    for target, one in outcomes.items():
        if isinstance(one, InputError):
            conditions.append(Condition(Outcome.UNDEFINED, f"it cannot be scored. {one}", target=target))
            continue
        bounds = bounds_on(one, requirements)
        own = [
            *_not_as_asked(one, reference),
            *_judged(one, bounds, reference),
            *_covering(one, requirements, reference),
        ]
        if not own and len(outcomes) == 1:
            raise InputError(f"There is nothing to check: {quoted(reference)} is the only model, and the reference.")
        own = own or [
            Condition(Outcome.UNDEFINED, "no condition applies to it. Add one, or open another with --target")
        ]
        conditions += [replace(condition, target=target) for condition in own]
        about = f"{target}: " if len(outcomes) > 1 else ""
        cautions = dict.fromkeys(caveats.warnings(one, bounds, own))
        doubts += [replace(entry, note=about + entry.note) for entry in (*one.doubts(), *map(doubt, cautions))]
        notes += [about + note for note in caveats.notes(one, requirements)]
    return Check(conditions, doubts, notes)


def _by_target(result: Evaluation) -> Mapping[str | None, Evaluation | InputError]:
    if (targets := separate_targets(result)) is None or targets.asked.target is not None:
        return {result.data.spec.target: result}
    return {name: one for name, one in targets.outcomes().items()}  # noqa: C416, for the type of the keys


def _other_targets(result: Evaluation) -> list[str]:
    """A saved analysis may open one without anybody's noticing."""
    targets, opened = result.targets(), result.data.spec.target
    if targets is None or targets.asked.target is None:
        return []
    return [f"Only {quoted(opened)} is checked, and not {named([name for name in targets if name != opened])}."]


def _require_metrics(scored: Sequence[Evaluation], requirements: Sequence[Requirement]) -> None:
    for wanted in requirements:
        if wanted.key != COVERAGE and not any(one.metrics.has(wanted.key) for one in scored):
            try:
                scored[0].metrics.find(wanted.key)
            except ValueError as error:
                raise InputError(f"{quoted(wanted.key)} cannot be worked out. {error}") from None
            keys = list(dict.fromkeys(key for one in scored for key in one.metrics.with_every_kind()))
            raise InputError(f"{quoted(wanted.key)} is not a metric here. The metrics are {listing(keys, len(keys))}.")


def _require_reference(scored: Sequence[Evaluation], reference: str | None) -> None:
    known = dict.fromkeys(name for one in scored for name in (*one.names, *_set_aside(one), *references_in(one)))
    if reference is not None and reference not in known:
        raise InputError(f"There is no model {quoted(reference)}.", option="against", choices=known)


def _set_aside(result: Evaluation) -> list[str]:
    entries = result.data.receipt
    return list(dict.fromkeys(name for entry in entries if entry.serious for name in entry.unscored_models))


def _not_as_asked(result: Evaluation, reference: str | None) -> Iterator[Condition]:
    for name in _set_aside(result):
        yield Condition(Outcome.FAIL, "it was set aside, and so cannot be checked", name)
    if any(entry.serious for entry in result.origin.receipt):
        yield Condition(Outcome.UNDEFINED, "the saved analysis does not apply as it was saved")
    if result.settings.filter != result.asked().filter:
        yield Condition(Outcome.UNDEFINED, "the filter does not fit it")
    if reference is not None and result.settings.margin != result.asked().margin:
        yield Condition(Outcome.UNDEFINED, "the margin is for a metric that does not fit it")


def _covering(result: Evaluation, requirements: Sequence[Requirement], reference: str | None) -> list[Condition]:
    models = [model for model in result.data.models if model.name != reference]
    return [coverage_of(model, wanted) for wanted in requirements if wanted.key == COVERAGE for model in models]


def _judged(result: Evaluation, bounds: Sequence[Bound], reference: str | None) -> Iterator[Condition]:
    anchor = None if reference is None or reference in _set_aside(result) else references_in(result).get(reference)
    for scorer in result.scorers:
        if scorer.name == reference:
            continue
        yield from (bound.judged(result, scorer) for bound in bounds)
        if anchor is not None:
            yield against(result, scorer, anchor)
        elif reference is not None:
            yield Condition(Outcome.UNDEFINED, f"{quoted(reference)} is not scored", scorer.name, against=reference)
