"""The options that bring detection back to what was saved, for other rows or other choices.

Detection still runs, so every audit does. It is overruled only where it differs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from metrics.command_line import joined
from metrics.intake.columns.propose import Proposal
from metrics.intake.spec import ColumnSpec, Use
from metrics.intake.table import folded
from metrics.roles import ROLES, Role
from metrics.saving import choices
from metrics.settings import OPTIONS, Better, Settings

Options = dict[str, Any]

_SETTLED_BY_JOIN = (Role.MODEL_NAME, Role.TARGET_NAME, Role.OTHER_TARGET)


@dataclass(frozen=True)
class Corrections:
    made: Settings
    refused: Settings  # by these data, as a binary task is by three classes


def corrections_for(
    saved: ColumnSpec, settings: Settings, propose: Callable[[Settings], Proposal], are_same_bytes: bool
) -> Corrections:
    """`settings` are the saved choices. How numbers are written is a fact of the bytes, so it holds only for those."""
    made = refused = Settings()
    proposal = propose(settings)
    scales = [_scales] if are_same_bytes else []
    # Roles come twice, since giving one column its role may change how another is judged.
    for step in (_truth, _task, _roles, _roles, _models, _classes, *scales, _positive, _direction):
        if not (options := {name: value for name, value in step(saved, proposal.spec).items() if value}):
            continue
        more = _over(made, options)
        tried = propose(_over(settings, dict(choices.given_in(more))))
        if tried.question is None or proposal.question is not None:
            made, proposal = more, tried
        else:
            refused = _over(refused, options)
    return Corrections(made, refused)


def beneath(settings: Settings, corrections: Settings, saved: Settings, spec: ColumnSpec) -> Settings:
    """With the corrections that nothing chosen since the saving contradicts."""
    since = {name for name in OPTIONS if getattr(settings, name) != getattr(saved, name)}
    new = choices.only(settings, lambda name, item: not choices.holds(saved, name, item))
    touched = {value for _, value in choices.given_in(new) if isinstance(value, str)}
    touched |= {item[0] for name, value in choices.given_in(new) if OPTIONS[name].is_per_column for item in value}
    touched |= {column for _, columns in new.models or () for column in columns}
    retaken = {role for _, role in new.role_of or () if ROLES[Role(role)].option}
    for use in spec.uses:
        facts = ROLES[use.role]
        if (
            use.role in retaken
            or (facts.option in since and use.role != Role.TRUTH)
            or (facts.has_model and "models" in since)
        ):
            touched.add(use.column)

    def stands(name: str, item: Any) -> bool:
        return item[0] not in touched if OPTIONS[name].is_per_column else name not in since

    return _over(settings, dict(choices.given_in(choices.only(corrections, stands))))


def _over(settings: Settings, options: Options) -> Settings:
    pairs = {
        name: dict(getattr(settings, name) or ()) | dict(value)
        for name, value in options.items()
        if OPTIONS[name].is_per_column
    }
    return settings.changed(**options | pairs)


def _pairs(saved: ColumnSpec, found: ColumnSpec) -> Iterator[tuple[Use, Use]]:
    """A header may have changed its case, spacing or accents."""
    now = found.by_column()
    alike = {folded(name): use for name, use in now.items()}
    pairs = ((use, now.get(name) or alike.get(folded(name))) for name, use in saved.by_column().items())
    return ((then, use) for then, use in pairs if use is not None)


def _truth(saved: ColumnSpec, found: ColumnSpec) -> Options:
    """To name one of several targets would drop the others."""
    truths = [(then.column, now.role) for then, now in _pairs(saved, found) if then.role == Role.TRUTH]
    if (saved.targets and found.targets) or (not found.targets and all(role == Role.TRUTH for _, role in truths)):
        return {}
    return {"actual": truths[0][0]} if len(truths) == 1 else {"role_of": {name: Role.TRUTH for name, _ in truths}}


def _task(saved: ColumnSpec, found: ColumnSpec) -> Options:
    return {"task": saved.task} if saved.task != found.task else {}


def _roles(saved: ColumnSpec, found: ColumnSpec) -> Options:
    differing = (then for then, now in _pairs(saved, found) if then.role != now.role and now.role != Role.TRUTH)
    return {"role_of": {use.column: use.role for use in differing if use.role not in _SETTLED_BY_JOIN}}


def _models(saved: ColumnSpec, found: ColumnSpec) -> Options:
    pairs = [(then, now) for then, now in _pairs(saved, found) if then.model and now.model]
    moved = {then.model for then, now in pairs if then.model != now.model}
    return {"model_of": {then.column: then.model for then, _ in pairs if then.model in moved}}


def _classes(saved: ColumnSpec, found: ColumnSpec) -> Options:
    """Only among the same classes, since a column's class may follow from its place."""
    pairs = [(then, now) for then, now in _pairs(saved, found) if then.role == now.role == Role.SCORE and then.classes]
    moved = {then.model for then, now in pairs if then.classes != now.classes and saved.classes == found.classes}
    return {"class_of": {then.column: _as_option(then.classes) for then, _ in pairs if then.model in moved}}


def _as_option(classes: tuple[str, ...]) -> str:
    return classes[0] if len(classes) == 1 else joined(classes, ",")


def _scales(saved: ColumnSpec, found: ColumnSpec) -> Options:
    return {"scale_of": {then.column: then.scale for then, now in _pairs(saved, found) if then.scale != now.scale}}


def _direction(saved: ColumnSpec, found: ColumnSpec) -> Options:
    is_turned = saved.task == found.task and saved.is_lower_better != found.is_lower_better
    return {"better": Better.of(saved.is_lower_better)} if is_turned else {}


def _positive(saved: ColumnSpec, found: ColumnSpec) -> Options:
    return {"positive": saved.positive} if found.positive not in (None, saved.positive) else {}
