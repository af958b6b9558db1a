"""A user's own metric: the mean of a function of each row. It comes from Python alone, never from a page or a file."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metrics.base.arrays import Array, Floats, read_only
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.text import listing, quoted
from metrics.scoring.estimators import Mean
from metrics.scoring.metric import Direction, Metric, Need
from metrics.scoring.scorer import Scorer
from metrics.scoring.terms import term_of

Function = Callable[[Any, Any], ArrayLike]

_DIRECTIONS = {direction.name.lower(): direction for direction in Direction}
OWN_PROBABILITIES = Need(can_be_given=True)  # as given, a user's metric is shown without being asked for
_READS = {"predictions": Need(reads_setting=True, can_be_given=True), "probabilities": OWN_PROBABILITIES}
_IN_WORDS = {"predictions": "predicted amounts or labels", "probabilities": "probabilities"}
_ROWS_TRIED_APART = 500


def row_metric(name: str, function: Function, direction: str = "lower", *, reads: str = "predictions") -> Metric:
    """The mean over rows of `function(actual, predicted)`, for `evaluate(extra_metrics=[...])`.

    The function gets NumPy arrays and returns one number for each row. For classes they hold the labels; with
    `reads="probabilities"`, 1 or 0 and the probability, for the positive class or as rows × classes.
    `direction` says which values are better: lower, higher, nearest_zero, nearest_one or none.
    """
    if not isinstance(name, str) or not name or name != name.strip() or not name.isprintable() or set(name) & set(",@"):
        raise InputError(f"A metric's name is text with no comma, no @ and no space at either end, not {name!r}.")
    if not callable(function):
        raise InputError(f"{quoted(name)} needs a function of (actual, predicted), not a {type(function).__name__}.")
    for option, given, known in (("direction", direction, _DIRECTIONS), ("reads", reads, _READS)):
        if not isinstance(given, str) or given not in known:
            raise InputError(f"For {quoted(name)}, {option} is {listing(list(known), last='or')}, not {given!r}.")
    estimator = RowMean(name, function, reads == "probabilities")
    return Metric(
        key=name,
        name=name,
        is_named_after_someone=True,  # so that it stays as it was written
        estimator=estimator,
        obstacle=estimator.obstacle,
        direction=_DIRECTIONS[direction],
        needs=_READS[reads],
        meaning=f"the mean over the rows of your own function of the truth and the {_IN_WORDS[reads]}.",
        undefined=f"The function of {quoted(name)} gives no finite number for some rows.",
    )


class RowMean(Mean):
    def __init__(self, name: str, function: Function, reads_probabilities: bool) -> None:
        self._subject = f"The function of {quoted(name)}"
        self._function = function
        self.reads_probabilities = reads_probabilities
        super().__init__(term_of(self.figures))

    def figures(self, scorer: Scorer) -> Floats:
        """For each row. Raises `InputError` where there are none."""
        return _figures(scorer, self)

    def obstacle(self, scorer: Scorer) -> str | None:
        try:
            self.figures(scorer)
        except InputError as error:
            return str(error)
        return None

    def applied(self, actual: Array, predicted: Array) -> Floats:
        """A number that hangs on other rows would make every interval and breakdown wrong, so that is tried."""
        figures = self._called(actual, predicted)
        some = np.arange(1, min(len(actual), 2 * _ROWS_TRIED_APART), 2)[::-1]
        try:
            is_alone = not len(some) or np.allclose(
                self._called(actual[some], predicted[some]), figures[some], 1e-9, 0, equal_nan=True
            )
        except InputError:
            is_alone = False
        if not is_alone:
            raise InputError(
                f"{self._subject} does not give the same numbers when it gets only some of the rows. "
                "Each row's number must follow from that row's actual and predicted values alone."
            )
        return figures

    def _called(self, actual: Array, predicted: Array) -> Floats:
        try:
            with np.errstate(all="ignore"):
                found = self._function(np.array(actual), np.array(predicted))  # copies, which it may change
        except Exception as error:
            raise InputError(
                f"{self._subject} raised {type(error).__name__}: {str(error).rstrip('.')}. It gets two NumPy arrays, "
                "actual and predicted; wrap a function of single values in np.vectorize."
            ) from error
        try:
            figures = np.asarray(found)
            if found is None or figures.dtype.kind not in "biufO":
                raise TypeError
            figures = figures.astype(np.float64)
        except (TypeError, ValueError):
            raise InputError(f"{self._subject} must return numbers, but gave {found!r:.60}.") from None
        if figures.shape != (len(actual),):
            gave = f"an array of shape {figures.shape} from arrays of length {len(actual)}"
            raise InputError(
                f"{self._subject} must return one number for each row, but gave "
                f"{gave if figures.ndim else 'a single number. Predlens takes the mean itself'}."
            )
        return figures


@memo(most=8)
def _figures(scorer: Scorer, estimator: RowMean) -> Floats:
    figures = scorer.by_row(estimator.applied, estimator.reads_probabilities)
    read_only(figures)
    return figures
