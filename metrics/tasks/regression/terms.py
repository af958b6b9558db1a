"""The sums that the metrics of amounts are written over."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Array, Floats
from metrics.scoring.terms import ROWS, Term, of_truth, row_term
from metrics.tasks.regression.scorer import AmountScorer


@dataclass(frozen=True)
class Stretch:
    """Consecutive rows. Squares are taken around the centres, so that a large offset costs no precision."""

    actual: Floats
    predicted: Floats
    actual_centre: float
    predicted_centre: float

    @property
    def error(self) -> Floats:
        return self.actual - self.predicted

    @property
    def centred_actual(self) -> Floats:
        return self.actual - self.actual_centre

    @property
    def centred_predicted(self) -> Floats:
        return self.predicted - self.predicted_centre

    @property
    def centred_error(self) -> Floats:
        return self.error - (self.actual_centre - self.predicted_centre)


def _share(part: Floats, whole: Floats) -> Floats:
    """A row whose whole is zero adds nothing."""
    with np.errstate(all="ignore"):
        shares = part / whole
    shares[whole == 0] = 0
    return shares


def amount_term(of_rows: Callable[[Stretch], Array]) -> Term:
    def of_part(scorer: AmountScorer, part: slice) -> Array:
        return of_rows(Stretch(scorer.data.actual[part], scorer.predicted[part], *scorer.centres()))

    return row_term(of_part)


ERROR = amount_term(lambda rows: rows.error)
ABSOLUTE_ERROR = amount_term(lambda rows: np.abs(rows.error))
SQUARED_ERROR = amount_term(lambda rows: rows.error**2)
ABSOLUTE_ACTUAL = of_truth(amount_term(lambda rows: np.abs(rows.actual)))
NONZERO_ACTUAL = of_truth(amount_term(lambda rows: rows.actual != 0))
RELATIVE_ERROR = amount_term(lambda rows: _share(rows.error, np.abs(rows.actual)))
ABSOLUTE_RELATIVE_ERROR = amount_term(lambda rows: np.abs(_share(rows.error, rows.actual)))
SYMMETRIC_ERROR = amount_term(lambda rows: _share(2 * np.abs(rows.error), np.abs(rows.actual) + np.abs(rows.predicted)))
CENTRED_ACTUAL = of_truth(amount_term(lambda rows: rows.centred_actual))
CENTRED_ACTUAL_SQUARED = of_truth(amount_term(lambda rows: rows.centred_actual**2))
CENTRED_PREDICTED = amount_term(lambda rows: rows.centred_predicted)
CENTRED_PREDICTED_SQUARED = amount_term(lambda rows: rows.centred_predicted**2)
CENTRED_ERROR = amount_term(lambda rows: rows.centred_error)
CENTRED_ERROR_SQUARED = amount_term(lambda rows: rows.centred_error**2)
CENTRED_PRODUCT = amount_term(lambda rows: rows.centred_actual * rows.centred_predicted)
# A sum over rows, so that it survives adding and removing blocks.
PREDICTORS_IN_EACH_ROW = Term(lambda scorer, partition: (scorer.predictors or 0) * ROWS.summed(scorer, partition))
