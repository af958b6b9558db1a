"""The rows of each level, as a study of their own."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import special

from metrics.analyses.breakdown.columns import cut
from metrics.analyses.grouping import Grouping
from metrics.analyses.segments.lens import Lens
from metrics.base.arrays import Floats, Ints, add_up, as_numbers, weighted
from metrics.base.memo import Memo, memo
from metrics.inference.design import FEW_ROWS
from metrics.inference.intervals import Estimate
from metrics.intake.table import unique_name
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.study import Study

MOST_KEPT = 3  # columns whose levels a study keeps
_RUNS = 8  # of time in each level, whose scatter shows whether errors close in time are alike
_EVIDENCE = 0.02  # the p-value below which they are taken to be
_MOST_MODELS = 12  # whose errors are looked at for that


@dataclass(frozen=True, eq=False)
class Level:
    label: str
    conditions: tuple[str, ...]  # none where no filter selects it
    rows: Ints  # among the scored ones
    levels: "Levels"

    def study(self) -> Study[Any]:
        return _studies(self.levels.study, self.levels).get(self, self._new_study)

    def _new_study(self) -> Study[Any]:
        whole = self.levels.study
        data = whole.data.take(self.rows)
        if data.time is not None and data.time.is_unit and not self.levels.keeps_time(self):
            data = replace(data, time=replace(data.time, is_unit=False))
        return whole.of(data)

    def scorer(self, scorer: Scorer) -> Scorer | None:
        """A model keeps its setting, and a baseline is that of these rows."""
        if scorer.is_baseline:
            return next((one for one in self.study().baselines() if one.name == scorer.name), None)
        own: Scorer = self.study().counterpart(scorer)
        return own

    def estimate(self, metric: Metric, scorer: Scorer) -> Estimate:
        own = self.scorer(scorer)
        return Estimate(None, note=metric.undefined) if own is None else self.study().estimate(metric, own)


class Levels:
    """Those that hold rows, in order. One sort parts the rows, so all levels together cost what the whole does."""

    def __init__(self, study: Study[Any], lens: Lens[Any], grouping: Grouping) -> None:
        codes, parts = grouping.codes, grouping.parts
        self.column, self.unit = grouping.column, grouping.unit
        self.study = study
        self._lens = lens
        sizes = np.bincount(codes, minlength=len(parts))
        self.codes = codes if sizes.all() else (np.cumsum(sizes > 0) - 1)[codes]
        members = np.split(np.argsort(codes.astype(np.int16), kind="stable"), np.cumsum(sizes)[:-1])
        self.each: list[Level] = []
        for part, rows in zip(parts, members, strict=True):
            if len(rows):
                label = unique_name(part.label, [level.label for level in self.each])
                self.each.append(Level(label, part.conditions, rows, self))

    def keeps_time(self, level: Level) -> bool:
        """Figures about one period make no claim about others, so its units are those inside it.

        They are runs of time where errors close in time are alike, and else its rows or groups.
        """
        first, last = self._spans()[level]
        spans = sorted(span for span in self._spans().values() if span[0] <= span[1])
        are_periods = len(spans) > 1 and all(early[1] <= late[0] for early, late in pairwise(spans))
        return first < last and (not are_periods or self._errors_persist())

    @memo
    def _times(self) -> Floats:
        time = self.study.data.time
        return np.zeros(0) if time is None else as_numbers(time.values)

    @memo
    def _spans(self) -> dict[Level, tuple[float, float]]:
        """NaN for rows without a time."""
        times = ((level, self._times()[level.rows]) for level in self.each)
        return {level: (float(np.fmin.reduce(own)), float(np.fmax.reduce(own))) for level, own in times}

    @memo
    def _errors_persist(self) -> bool:
        """Runs of time within the levels scatter more than their rows explain, or the rows are too few to tell."""
        data = self.study.data
        errors = sum(self._errors(self.study.scorer(name)) for name in sorted(data.names)[:_MOST_MODELS])
        scatter = degrees = 0.0
        for level, (first, last) in self._spans().items():
            if len(level.rows) < FEW_ROWS or not first < last:
                continue
            weights = None if data.weights is None else data.weights[level.rows]
            own = np.asarray(errors)[level.rows]
            own = weighted(own - np.average(own, weights=weights), weights)
            places = np.nan_to_num((self._times()[level.rows] - first) / (last - first))
            runs = np.minimum(places * _RUNS, _RUNS - 1).astype(np.int64)
            sizes = add_up(runs, weights, _RUNS)
            if expected := np.sum(own**2) * (1 - np.sum((sizes / sizes.sum()) ** 2)):
                degrees += np.count_nonzero(sizes) - 1
                scatter += (np.count_nonzero(sizes) - 1) * np.sum(add_up(runs, own, _RUNS) ** 2) / expected
        return not degrees or bool(special.chdtrc(degrees, scatter) < _EVIDENCE)

    def _errors(self, scorer: Scorer) -> Floats:
        outlook = self._lens.outlook(scorer)
        return outlook.observed - outlook.predicted if outlook and outlook.mean_predicted else scorer.losses()


@memo(most=1)
def _studies(study: Study[Any], levels: Levels) -> Memo[Level, Study[Any]]:
    """Together they hold a copy of the rows, so only the latest breakdown's are kept."""
    return Memo(len(levels.each))


@memo(most=MOST_KEPT)
def levels_of(study: Study[Any], lens: Lens[Any], column: str) -> Levels:
    return Levels(study, lens, cut(study.data.table.column(column), study.data))
