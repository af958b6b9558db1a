"""Rows that are scored, but may be no observations."""

from collections.abc import Iterator

import numpy as np

from metrics.base.arrays import Floats, largest, ratio
from metrics.base.errors import Remedy
from metrics.base.text import amount, counted
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.task_names import TaskName
from metrics.tasks.classification.audits import class_numbers

_MOST_TOTALS = 3
_STALE = 0.3  # how far from the sum a total may be
_USUAL_CODES = (-1, -9, -99, -100, -999, -9999, -99999, 99, 255, 999, 9999, 99999)


def stale_totals(data: Predictions) -> Iterator[Entry]:
    """Exact totals are gone by now. One that was not updated is still about the sum of the other rows."""
    if data.task != TaskName.REGRESSION or data.table is None or len(data) <= _MOST_TOTALS:
        return
    if max(data.actual.max(), -data.actual.min()) < abs(data.actual.sum()) / (2 * _MOST_TOTALS):
        return
    sizes, columns = np.abs(data.actual), (data.actual, np.asarray(data.models[0].predicted))
    order = largest(sizes, _MOST_TOTALS + 1)
    for count in range(1, len(order)):
        rows = order[:count]
        shares = np.array([ratio(values[rows], values.sum() - values[rows].sum()) for values in columns])
        dwarfs = sizes[rows[-1]] > 3 * sizes[order[count]]  # else only a near-exact sum is remarkable
        if (np.abs(shares - 1) < (_STALE if dwarfs else 0.002)).all():
            lines = np.sort(data.of_these_rows(data.table.lines)[rows])
            yield doubt(
                f"There may be a total on {data.table.place.at(lines)}: the truth and the prediction there are about "
                f"the sum of the other {counted(len(data) - count, 'row')}. It is scored as data.",
                Remedy("Leave it out", {"leave_out": lines.tolist()}),
                accepting("total", "It is data"),
            )
            return


def ignore_labels(data: Predictions) -> Iterator[Entry]:
    """A code such as −100 or 9999, apart from all other true values and from every prediction."""
    is_amounts = data.task == TaskName.REGRESSION
    values = data.actual if is_amounts else class_numbers(data)
    for code in dict.fromkeys([values.min(), values.max()]):
        is_flag_but_for_it = set(values[:100]) <= {0, 1, code} and code not in (0, 1, 2)
        if np.isnan(code) or not (code in _USUAL_CODES or is_flag_but_for_it or not is_amounts):
            continue
        if _stands_apart(code, values[values != code], _predicted_numbers(data), is_amounts):
            rows = np.count_nonzero((data.actual if is_amounts else values[data.actual]) == code)
            yield doubt(
                f"{data.actual_name} is {amount(code)} in {counted(int(rows), 'row')}, which no model predicts. That "
                "may mark rows without a true value, but they are scored.",
                Remedy("Leave them out", {"ignore_label": f"{code:.15g}"}),
                accepting("ignore_label", "It is a real value"),
            )


def _stands_apart(code: float, rest: Floats, predicted: Floats, is_amounts: bool) -> bool:
    if len(rest) < (8 if is_amounts else 2) or not np.ptp(rest):
        return False
    gap = np.abs(rest - code).min()
    is_only_negative = code < 0 <= rest.min() and (not is_amounts or gap > rest.std())
    return bool((gap > 3 * np.ptp(rest) or is_only_negative) and np.abs(predicted - code).min() > gap / 2)


def _predicted_numbers(data: Predictions) -> Floats:
    if data.task == TaskName.REGRESSION:
        return np.asarray(data.models[0].predicted)
    is_called = np.zeros(len(data.classes), bool)
    for model in data.models:
        if model.predicted is not None:
            is_called[model.predicted] = True
        if model.scores is not None:
            is_called |= model.scores.any(axis=1) if model.scores.ndim > 1 else True
    return np.append(class_numbers(data)[is_called], np.inf)
