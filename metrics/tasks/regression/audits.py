"""Amounts that are no observations, and predictions that are not on the truth's scale."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from metrics.base.arrays import largest, ratio
from metrics.base.errors import Remedy
from metrics.base.text import counted
from metrics.intake.audit import FEWEST_ROWS, glance_at, may_mark_gaps, stands_apart
from metrics.intake.cells.units import unit_key
from metrics.intake.columns.evidence import correlation, r_squared
from metrics.intake.placeholders import USUAL_CODES, may_hold_places
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.intake.values import UNDO
from metrics.roles import OF_AMOUNTS, Role, Scale
from metrics.tasks.regression.outputs import AmountModel, Amounts
from metrics.tasks.regression.time.audits import audit_series, copied_past

_MOST_TOTALS = 3
_FEWEST_PLACEHOLDERS = 5
_MOSTLY = 0.9  # of the rows; so many crossed bounds are probably swapped columns
_STALE = 0.3  # how far from the sum a total may be


def audit(data: Amounts) -> list[Entry]:
    glance = glance_at(data)
    of_models = (_other_unit(glance, model) or _other_scale(glance, model) for model in glance.models)
    of_rows = [*_stale_totals(data), *_gap_codes(data), *audit_series(data), *copied_past(glance)]
    codes = {model.name: code for model in glance.models if (code := _placeholder(glance, model)) is not None}
    placeholders = may_hold_places(data, codes, f"and far from {data.actual_name}")
    return [*of_rows, *placeholders, *filter(None, of_models), *_crossed_quantiles(data)]


def _placeholder(data: Amounts, model: AmountModel) -> float | None:
    """A usual code that the model gives far more often than it comes true, and with far larger errors."""
    codes, counts = np.unique(model.predicted[np.isin(model.predicted, (0, *USUAL_CODES))], return_counts=True)
    if not len(codes) or not _FEWEST_PLACEHOLDERS <= counts.max() <= len(data) - FEWEST_ROWS:
        return None
    code = float(codes[counts.argmax()])
    is_code, errors = model.predicted == code, np.abs(model.predicted - data.actual)
    is_unreal = counts.max() > 4 * np.count_nonzero(data.actual == code)
    return code if is_unreal and np.median(errors[is_code]) > 3 * errors[~is_code].mean() else None


def _other_unit(data: Amounts, model: AmountModel) -> Entry | None:
    (use,) = data.spec.having(Role.PREDICTION, model=model.name)
    amounts = [data.table.column(name).amounts() for name in (use.column, data.actual_name)]
    ours, theirs = (found and found.unit for found in amounts)
    if not ours or not theirs or unit_key(ours) == unit_key(theirs):
        return None
    sentence = f"{use.column} is in {ours}, but {data.actual_name} is in {theirs}. The numbers are compared as written."
    return doubt(sentence, accepting(f"unit:{model.name}"))


def _other_scale(data: Amounts, model: AmountModel) -> Entry | None:
    actual, predicted = data.actual, model.predicted
    if len(data) < FEWEST_ROWS or (as_written := r_squared(actual, predicted)) > 0:
        return None
    (use,), truth = data.spec.having(Role.PREDICTION, model=model.name), data.spec.having(Role.TRUTH)[0]
    readings = {}
    with np.errstate(all="ignore"):
        for scale in OF_AMOUNTS:
            readings[use, truth, scale] = r_squared(actual, UNDO[scale](predicted))
            readings[truth, use, scale] = r_squared(UNDO[scale](actual), predicted)
    (odd, other, scale), best = max(
        readings.items(), key=lambda reading: round(reading[1], 3)
    )  # of equals, the plainest
    keep = accepting(f"scale:{model.name}")
    is_far_off = max(actual.std(), predicted.std()) > 4 * min(actual.std(), predicted.std()) and as_written < -0.3
    # Even a model without skill lands in the truth's range once its logs are undone.
    least = -0.3 if odd is use and scale == Scale.LOG and as_written < -1 else 0.1
    is_as_spread = actual.std() / 1.5 < predicted.std() < 1.5 * actual.std()  # then it is merely biased
    if odd.scale == Scale.AS_WRITTEN and not is_as_spread and best > max(as_written + 0.25, least):
        sentence = f"{odd.column} seems to be in {OF_AMOUNTS[scale]}, but {other.column} does not."
        return doubt(
            f"{sentence} It is scored as written.", Remedy("Convert it", {"scale_of": {odd.column: scale}}), keep
        )
    if is_far_off and correlation(actual, predicted) > 0.6:
        return doubt(f"{use.column} follows {truth.column}, but seems to be in other units, or standardised.", keep)
    return None


def _crossed_quantiles(data: Amounts) -> Iterator[Entry]:
    for model in data.models:
        if model.range is not None and len(rows := np.flatnonzero(model.range.crossed())):
            place, lines = data.table.place, data.table.lines[data.table_rows(rows)]
            note = (
                f"The quantiles or bounds of {model.name} cross in {counted(len(rows), 'row')} ({place.at(lines)}): "
                "a higher one is below a lower one. They are scored as written."
            )
            entry = Entry(note, file=place.file, lines=lines, parts=place.parts)
            is_swapped = len(rows) > _MOSTLY * len(data)
            yield replace(entry, serious=True, remedies=(accepting("crossed"),)) if is_swapped else entry


def _stale_totals(data: Amounts) -> Iterator[Entry]:
    """Exact totals are gone by now. One that was not updated is still about the sum of the other rows."""
    if len(data) <= _MOST_TOTALS:
        return
    if max(data.actual.max(), -data.actual.min()) < abs(data.actual.sum()) / (2 * _MOST_TOTALS):
        return
    sizes, columns = np.abs(data.actual), (data.actual, data.models[0].predicted)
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


def _gap_codes(data: Amounts) -> Iterator[Entry]:
    actual = data.actual
    for code in dict.fromkeys([actual.min(), actual.max()]):
        is_flag_but_for_it = set(actual[:100]) <= {0, 1, code} and code not in (0, 1, 2)
        if code in USUAL_CODES or is_flag_but_for_it:
            rest = actual[actual != code]
            if len(rest) >= FEWEST_ROWS and stands_apart(code, rest, data.models[0].predicted, least_gap=rest.std()):
                yield may_mark_gaps(data, code, len(actual) - len(rest))
