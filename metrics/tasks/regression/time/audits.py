"""Series that are not what they seem: a total of the others, and demand without its zeros."""

from collections.abc import Iterator

import numpy as np

from metrics.base.arrays import Ints, add_up
from metrics.base.errors import Remedy
from metrics.base.text import listing, percent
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
    filters = [f"{column}!={value}" for column, value in name.items()]
    filters = [one for one in filters if (meeting(data, [one]) != is_own).all()]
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
