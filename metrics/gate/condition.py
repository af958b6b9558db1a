"""One line of a check."""

import math
from dataclasses import dataclass
from enum import StrEnum

from metrics.base.text import in_digits

_FEWEST_DIGITS, _MOST_DIGITS = 3, 17


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNDEFINED = "undefined"


@dataclass(frozen=True)
class Condition:
    outcome: Outcome
    text: str
    model: str | None = None
    metric: str | None = None
    require: str | None = None
    against: str | None = None
    value: float | None = None  # the model's; or against a reference, the model's less the reference's
    low: float | None = None
    high: float | None = None
    target: str | None = None


def outcome_of(holds: bool) -> Outcome:
    return Outcome.PASS if holds else Outcome.FAIL


def told_from(value: float, bound: float, is_percent: bool = False) -> str:
    """With enough digits to show on which side of the bound it lies, so that no line seems to contradict itself."""
    scale = 100 if is_percent else 1
    value, bound = scale * value, scale * bound
    digits = next(
        count
        for count in range(_FEWEST_DIGITS, _MOST_DIGITS + 1)
        if side(float(f"{value:.{count}g}"), bound) == side(value, bound)
    )
    whole_digits = len(f"{abs(value):.0f}")
    return in_digits(value, max(digits, whole_digits)).replace("-", "−", value < 0) + ("%" if is_percent else "")


def side(value: float, bound: float) -> int:
    """−1, 0 or 1. The rounding of a sum does not take 8 in 10 below 0.8."""
    return 0 if math.isclose(value, bound, rel_tol=1e-12) else 1 if value > bound else -1
