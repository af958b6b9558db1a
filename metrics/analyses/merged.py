"""Findings that repeat across models, said once."""

from collections.abc import Iterable
from dataclasses import dataclass

from metrics.base.text import named, quoted
from metrics.finding import Finding

_MOST_NAMED = 4


@dataclass(frozen=True)
class Merged:
    """One kind of finding. The first model's figures stand for it."""

    findings: tuple[Finding, ...]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def text(self) -> str:
        said = f"{quoted(self.first.model)}: {self.first.text}"
        others = [finding.model for finding in self.findings[1:]]
        return f"{said} Also found in {named(others, _MOST_NAMED)}." if others else said


def merged(findings: Iterable[Finding]) -> list[Merged]:
    by_kind: dict[str, list[Finding]] = {}
    for finding in findings:
        by_kind.setdefault(finding.kind, []).append(finding)
    return [Merged(tuple(same)) for same in by_kind.values()]
