"""What every task's audit shares. An audit looks for readings on which the arithmetic is right and the answer absurd.

It reads values and roles, never names, and each warning names the likely cause.
"""

from typing import TypeVar

import numpy as np

from metrics.base.arrays import Floats, evenly_spaced
from metrics.base.errors import Remedy
from metrics.base.text import amount, counted
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import Entry, accepting, doubt

Data = TypeVar("Data", bound=Predictions)

FEWEST_ROWS = 8
_GLANCE = 5_000  # rows


def glance_at(data: Data) -> Data:
    return data if len(data) <= _GLANCE else data.take(evenly_spaced(len(data), _GLANCE))


def may_mark_gaps(data: Predictions, code: float, rows: int) -> Entry:
    """For a true value such as −100 or 9999, which stands apart from all others and from every prediction."""
    return doubt(
        f"{data.actual_name} is {amount(code)} in {counted(rows, 'row')}, which no model predicts. That "
        "may mark rows without a true value, but they are scored.",
        Remedy("Leave them out", {"ignore_label": f"{code:.15g}"}),
        accepting("ignore_label", "It is a real value"),
    )


def stands_apart(code: float, rest: Floats, predicted: Floats, least_gap: float = 0.0) -> bool:
    """Far outside the other true values, or the only negative one by more than `least_gap`; and never predicted."""
    if not np.ptp(rest):
        return False
    gap = np.abs(rest - code).min()
    is_only_negative = code < 0 <= rest.min() and gap > least_gap
    return bool((gap > 3 * np.ptp(rest) or is_only_negative) and np.abs(predicted - code).min() > gap / 2)
