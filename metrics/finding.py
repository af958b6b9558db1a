"""A fault that was found in a model. Each task declares its own kinds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from metrics.base.errors import Remedy
from metrics.base.text import named, quoted
from metrics.intake.spec import ColumnSpec, Use

# Several checks run on every model, so each must be strict for healthy data to pass them all.
EVIDENCE = 0.005
NO_FINDINGS = "None of the checks found a fault that is both clear and large enough to matter."
_NO_CHECKS = "No checks for faults apply to these data. Segments shows where each model does worse."
_MOST_NAMED = 4


@dataclass(frozen=True)
class Example:
    """A lesson, with the view and the values of its controls at which it shows a fault."""

    lesson: str
    state: Mapping[str, object] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Fault:
    """A kind of finding."""

    key: str
    title: str
    section: str  # the key of the section that shows it
    example: Example
    # For one that stands above the answer: given the columns of the models that have it, what would settle it.
    remedy: Callable[[ColumnSpec, Sequence[Use]], Remedy | None] | None = None


@dataclass(frozen=True)
class Finding:
    fault: Fault
    model: str
    text: str

    @property
    def kind(self) -> str:
        return self.fault.key


@dataclass(frozen=True)
class Merged:
    """The findings of one fault in several models, said once. The first model's figures stand for it."""

    findings: tuple[Finding, ...]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def fault(self) -> Fault:
        return self.first.fault

    @property
    def text(self) -> str:
        said = f"{quoted(self.first.model)}: {self.first.text}"
        others = [finding.model for finding in self.findings[1:]]
        return f"{said} Also found in {named(others, _MOST_NAMED)}." if others else said


def none_found(faults: Sequence[Fault]) -> str:
    """In place of the findings. `faults` are those that were looked for."""
    return NO_FINDINGS if faults else _NO_CHECKS


def merged(findings: Iterable[Finding]) -> list[Merged]:
    by_fault: dict[Fault, list[Finding]] = {}
    for finding in findings:
        by_fault.setdefault(finding.fault, []).append(finding)
    return [Merged(tuple(same)) for same in by_fault.values()]
