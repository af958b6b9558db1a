"""Series that are not what they seem: a total of the others, demand without its zeros, and a rewritten past."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from metrics.base.arrays import Ints, Mask, add_up
from metrics.base.errors import InputError, Remedy
from metrics.base.text import listing, percent
from metrics.intake.audit import FEWEST_ROWS
from metrics.intake.filters import meeting
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.tasks.regression.outputs import Amounts
from metrics.tasks.regression.time.record import Record, record_of

_TOTAL = "total_series"
_FEWEST_TIMES = 3
_MANY_MISSING = 0.2


def audit_series(data: Amounts) -> Iterator[Entry]:
    if data.time is None:
        return
    record, rows = record_of(data)
    if record.named_by and record.has_several_series():
        yield from _total(data, record, rows)
        yield from _omitted_zeros(data, record)


def copied_past(data: Amounts) -> Iterator[Entry]:
    """Planners overwrite the forecasts of closed periods with what happened."""
    if data.time is None:
        return
    for model in data.models:
        is_exact = model.predicted == data.actual
        if is_exact.all() or not is_exact.any():
            continue
        start = np.fmin.reduce(data.time.values[~is_exact])
        is_past = data.time.values < start
        if len(np.unique(data.actual[is_past])) >= FEWEST_ROWS and is_exact[~is_past].mean() < 0.5:
            key, first = f"copied:{model.name}", data.table_rows(np.flatnonzero(data.time.values == start)[:1])
            (written,) = data.table.column(data.time.name).written(first)
            later = _filter_for(data, f"{data.time.name}>={str(start).partition('T')[0]}", ~is_past)
            yield doubt(
                f"Before {written}, {model.name} equals {data.actual_name} in every row. Its forecasts may have been "
                "overwritten with the truth, which flatters it.",
                *(Remedy("Score only the later times", {"filter": one, "accept": key}) for one in later),
                accepting(key),
            )


def _filter_for(data: Amounts, condition: str, rows: Mask) -> list[str]:
    """The condition, if it keeps just these rows."""
    with suppress(InputError):
        if (meeting(data, [condition]) == rows).all():
            return [condition]
    return []


def _total(data: Amounts, record: Record, rows: Ints) -> Iterator[Entry]:
    """With subtotals among them, the others add up to it once for each level."""
    series, steps = record.series[rows], record.steps[rows] + 1
    sums = add_up(series, data.actual, record.count)
    is_own = series == sums.argmax()
    levels = round(sums.sum() / sums.max()) - 1 if sums.max() > 0 else 0
    if not 1 <= levels < record.count / 2:
        return
    own, others = (add_up(steps[part], data.actual[part], int(steps.max()) + 1) for part in (is_own, ~is_own))
    if len(np.unique(own[own != 0])) < _FEWEST_TIMES or not np.allclose(others, levels * own, rtol=2e-3, atol=0):
        return
    name = {column.name: column.written(rows[is_own][:1])[0] for column in record.named_by}
    filters = [one for column, value in name.items() for one in _filter_for(data, f"{column}!={value}", ~is_own)]
    yield doubt(
        f"The series {' '.join(name.values())} is the sum of others. It is scored as one more, so they count twice.",
        *(Remedy("Leave it out", {"filter": one, "accept": _TOTAL}) for one in filters[:1]),
        accepting(_TOTAL, "Score it too"),
    )


def _omitted_zeros(data: Amounts, record: Record) -> Iterator[Entry]:
    if data.actual.min() != 1 or (data.actual % 1).any() or (missing := record.share_missing()) < _MANY_MISSING:
        return
    lack = "" if record.is_forecast() else " They have too many gaps for scaled errors."
    yield Entry(
        f"The series in {listing([column.name for column in record.named_by])} lack {percent(missing)} of their times, "
        f"and {data.actual_name} is never 0.{lack} If rows of zeros were omitted, add them with their forecasts."
    )
