"""The flags of `predlens check`, and its lines."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass

from metrics.base.errors import InputError
from metrics.base.escaping import for_terminal
from metrics.cli.words import as_json, check_first
from metrics.evaluation import Evaluation
from metrics.gate.check import check
from metrics.gate.condition import Condition
from metrics.gate.requirements import Requirement
from metrics.present.blocks import Bullets
from metrics.present.terminal import as_text, paragraphs

FAILED = 1


@dataclass(frozen=True)
class Gate:
    requirements: Sequence[Requirement]
    reference: str | None
    prints_json: bool

    @classmethod
    def of(cls, given: argparse.Namespace) -> "Gate":
        if not given.require and not given.against:
            raise InputError('There is nothing to check. Pass --require "auc>=0.8", --against MODEL, or both.')
        if len(given.against) > 1:
            raise InputError("A check has one reference. Run it once for each --against.")
        if given.margin is not None and not given.against:
            raise InputError("A margin is how far a model may be behind the reference. Name that with --against.")
        return cls(list(map(Requirement.of, given.require)), next(iter(given.against), None), given.json)

    def run(self, result: Evaluation) -> tuple[str, int]:
        """What to print, and the exit status."""
        found = check(result, self.requirements, self.reference)
        status = 0 if found.passed else FAILED
        if self.prints_json:
            return as_json(found.to_dict()), status
        lines = "\n".join(map(_line, found.conditions))
        return paragraphs([check_first(found.doubts), lines, as_text([Bullets(found.notes)], "Notes")]), status


def _line(condition: Condition) -> str:
    about = ", ".join(filter(None, [condition.target, condition.model]))
    return for_terminal(f"{condition.outcome.upper()}  {about}{': ' if about else ''}{condition.text}")
