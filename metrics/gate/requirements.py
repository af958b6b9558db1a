"""A bound on a metric, such as auc>=0.8, which a model meets or misses by its point value."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from metrics.base.errors import InputError
from metrics.base.text import in_digits, quoted
from metrics.evaluation import Evaluation
from metrics.gate.condition import Condition, Outcome, outcome_of, side, told_from
from metrics.intake.predictions import Model
from metrics.scoring.metric import Direction, Metric
from metrics.scoring.scorer import Scorer

COVERAGE = "coverage"  # no metric, but the share of rows that a model predicts
_WRITTEN = re.compile(r"([^<>=]+?) *([<>]=?) *([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?) *(%?)", re.IGNORECASE)
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "−": "-"})


@dataclass(frozen=True)
class Requirement:
    key: str
    sign: str
    number: str  # as written
    is_percent: bool

    @classmethod
    def of(cls, text: str) -> "Requirement":
        if found := _WRITTEN.fullmatch(text.translate(_SIGNS).strip()):
            return cls(found[1], found[2], found[3], bool(found[4]))
        problem = f'{quoted(text)} is not a requirement. Write a metric, a sign and a number: --require "auc>=0.8".'
        if not re.search("[<>=≤≥]", text):
            problem += " Without the quotes, a shell takes > for a redirection, and leaves a file such as =0.8."
        raise InputError(problem)

    def __str__(self) -> str:
        return f"{self.key}{self.sign}{self.written_bound}"

    @property
    def written_bound(self) -> str:
        return f"{self.number}%" if self.is_percent else self.number

    @property
    def bound(self) -> float:
        return float(self.number) / (100 if self.is_percent else 1)

    @property
    def allowed_side(self) -> int:
        return 1 if self.sign.startswith(">") else -1

    def holds_for(self, value: float) -> bool:
        return side(value, self.bound) == self.allowed_side or ("=" in self.sign and side(value, self.bound) == 0)


@dataclass(frozen=True)
class Bound:
    """A requirement, on the metric that it names."""

    requirement: Requirement
    metric: Metric
    has_opposite: bool  # another one bounds the same metric from the other side

    def judged(self, result: Evaluation, scorer: Scorer) -> Condition:
        wanted, metric = self.requirement, self.metric
        found = result.study.estimate(metric, scorer)
        needs = f"required {wanted.sign} {wanted.written_bound}"
        if found.value is None or not math.isfinite(found.value):
            outcome, text = Outcome.UNDEFINED, f"{metric.key} has no value, {needs}. {found.note or ''}".strip()
        else:
            outcome = outcome_of(wanted.holds_for(found.value))
            text = f"{metric.key} is {told_from(found.value, wanted.bound, wanted.is_percent)}, {needs}"
            if outcome == Outcome.PASS and (mirrored := self._passed_on_the_other_side(found.value)) is not None:
                outcome = Outcome.FAIL
                text += f", but {metric.direction.value}, and it is beyond {mirrored}. To allow that, bound both sides."
        return Condition(outcome, text, scorer.name, metric.key, str(wanted), None, found.value, found.low, found.high)

    def caution(self) -> str | None:
        """It may be meant, as auc<=0.99 is against a leak."""
        better = {Direction.HIGHER: 1, Direction.LOWER: -1}.get(self.metric.direction)
        if self.has_opposite or better in (None, self.requirement.allowed_side):
            return None
        return f"{self.requirement} lets any worse model pass: for {self.metric.key}, {self.metric.direction.value}."

    def _passed_on_the_other_side(self, value: float) -> str | None:
        """bias<=0.5 is not meant to let −10 through."""
        ideal, wanted = self.metric.direction.ideal, self.requirement
        if ideal is None or self.has_opposite or side(ideal, wanted.bound) != wanted.allowed_side:
            return None
        mirrored = 2 * ideal - wanted.bound
        return told_from(mirrored, value, wanted.is_percent) if side(value, mirrored) == wanted.allowed_side else None


def coverage_of(model: Model, wanted: Requirement) -> Condition:
    share = told_from(model.coverage, wanted.bound, wanted.is_percent)
    text = f"{COVERAGE} is {share}, required {wanted.sign} {wanted.written_bound}"
    return Condition(
        outcome_of(wanted.holds_for(model.coverage)), text, model.name, COVERAGE, str(wanted), None, model.coverage
    )


def bounds_on(result: Evaluation, requirements: Sequence[Requirement]) -> list[Bound]:
    """Of those whose metric this task has."""
    found = [
        (one, metric)
        for one in requirements
        if result.metrics.has(one.key) and (metric := result.metrics.find(one.key))
    ]
    sides = {(metric.key, one.allowed_side) for one, metric in found}
    for one, metric in found:
        _check_unit(one, metric)
    return [Bound(one, metric, (metric.key, -one.allowed_side) in sides) for one, metric in found]


def _check_unit(wanted: Requirement, metric: Metric) -> None:
    """mape<=10 would be 1,000%, which every model meets."""
    is_share = metric.is_percent or metric.range[1] == 1
    if wanted.is_percent and not is_share and metric.direction.ideal != 1:
        raise InputError(f"{wanted} has a percentage, but {metric.key} is not a share. Give the bound in its own unit.")
    size = wanted.bound * -wanted.allowed_side  # above 1, the bound lets nearly anything through
    is_lax = size > 1 or (size == 1 and metric.range[1] > 1)
    if is_share and is_lax and not wanted.is_percent and (metric.is_percent or wanted.allowed_side < 0):
        start = f"{wanted.key}{wanted.sign}"
        raise InputError(
            f"{metric.key} is a share, so {wanted} is unclear. "
            f"Write {start}{wanted.number}%, or if you mean it {start}{in_digits(100 * wanted.bound, 15)}%."
        )
