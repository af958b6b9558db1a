"""One series' forecasts as they were made. Every point that is drawn is in the file."""

from itertools import pairwise

import numpy as np

from metrics.base.arrays import Floats, Ints, as_numbers, crossed, evenly_spaced
from metrics.inference.design import time_steps
from metrics.intake.predictions import Predictions
from metrics.tasks.regression.time.record import record_of

MOST_TIMES = 1_500
MOST_PATHS = 24
_ENDS = (np.argmin, np.argmax)


def by_origin(data: Predictions, rows: Ints) -> list[Ints]:
    """These dated rows of one series: a path for each cutoff and repeat, in time order.

    Where each cutoff forecasts just one time, they make one path together.
    """
    record, places = record_of(data)
    steps = record.steps[places[rows]]
    origins = np.zeros(len(rows), np.int64)
    if record.horizons is not None and len(np.unique(ahead := record.horizons[places[rows]])) > 1:
        origins = time_steps(as_numbers(data.cutoff.values[rows]) if data.cutoff else steps - ahead)[0]
    elif data.fold and not data.repeat and len(np.unique(steps)) < len(steps):
        origins = data.fold.values[rows]
    paths = crossed(origins, data.repeat.values[rows]) if data.repeat else origins + 1
    order = np.lexsort((steps, paths))
    return np.split(rows[order], np.flatnonzero(np.diff(paths[order])) + 1) if len(rows) else []


def spaced(paths: list[Ints]) -> list[Ints]:
    """Paths that follow one another all fit. Those that overlap would hide each other."""
    return [paths[place] for place in evenly_spaced(len(paths), MOST_PATHS)]


def extremes(values: Floats, most: int = MOST_TIMES) -> Ints:
    """Where there are too many to draw, the places of the lowest and the highest in each stretch."""
    if len(values) <= most:
        return np.arange(len(values))
    edges = np.linspace(0, len(values), max(1, most // 2) + 1).astype(np.int64)
    return np.unique([start + pick(values[start:end]) for start, end in pairwise(edges) for pick in _ENDS])
