"""Predicted amounts that are not on the truth's scale."""

import numpy as np

from metrics.base.errors import Remedy
from metrics.intake.cells.units import unit_key
from metrics.intake.columns.evidence import correlation, r_squared
from metrics.intake.predictions import Model, Predictions
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.intake.values import UNDO
from metrics.roles import OF_AMOUNTS, Role, Scale

_FEWEST_ROWS = 8


def other_unit(data: Predictions, model: Model) -> Entry | None:
    assert data.table is not None
    (use,) = data.spec.having(Role.PREDICTION, model=model.name)
    amounts = [data.table.column(name).amounts() for name in (use.column, data.actual_name)]
    ours, theirs = (found and found.unit for found in amounts)
    if not ours or not theirs or unit_key(ours) == unit_key(theirs):
        return None
    sentence = f"{use.column} is in {ours}, but {data.actual_name} is in {theirs}. The numbers are compared as written."
    return doubt(sentence, accepting(f"unit:{model.name}"))


def other_scale(data: Predictions, model: Model) -> Entry | None:
    actual, predicted = data.actual, np.asarray(model.predicted)
    if len(data) < _FEWEST_ROWS or (as_written := r_squared(actual, predicted)) > 0:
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
