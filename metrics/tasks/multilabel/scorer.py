"""One model of several labels on one set of rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, add_up
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.sums import Partition
from metrics.scoring.metric import Metric, Need
from metrics.scoring.row_metric import OWN_PROBABILITIES
from metrics.scoring.scorer import Scorer
from metrics.tasks.classification.ranking import Ranking
from metrics.tasks.classification.ranks import AREA_UNDER_PRECISION, AREA_UNDER_ROC, RankStatistic
from metrics.tasks.classification.scorer import PROBABILITIES, SCORES
from metrics.tasks.multilabel.outputs import LabelSets, Tagger


@dataclass(frozen=True, eq=False)
class Areas:
    """Under one kind of curve."""

    values: Floats  # for each label; NaN where every row has it, or none
    errors: Floats  # their standard errors, if the rows are independent
    influence: Floats  # of each row on their sum


class SetScorer(Scorer):
    data: LabelSets
    model: Tagger

    def supplies(self, need: Need) -> bool:
        return need is not SCORES or self.model.scores is not None

    def output(self, metric: Metric) -> Array | None:
        return self.model.scores if metric.needs in (SCORES, OWN_PROBABILITIES) else self.model.flags

    def by_row(self, function: Callable[[Array, Array], Floats], reads_probabilities: bool) -> Floats:
        if not reads_probabilities:
            return function(self.data.flags.T.astype(np.int64), self.model.flags.T.astype(np.int64))
        if self.model.scores is None or not self.model.are_probabilities:
            raise InputError(PROBABILITIES.reason)
        return function(self.data.flags.T.astype(np.float64), self.model.scores.T)

    @memo
    def mistakes(self) -> Ints:
        """How many labels are missed or falsely given in each row."""
        found = np.zeros(len(self.data), np.int32)
        for actual, called in zip(self.data.flags, self.model.flags, strict=True):  # the whole matrix may be huge
            found += actual != called
        return found

    def losses(self) -> Floats:
        return self.mistakes() / len(self.data.labels)

    @memo
    def counts(self, partition: Partition) -> Floats:
        """Hits, misses and false alarms, each as parts × labels."""
        found = np.empty((3, partition.count, len(self.data.labels)))
        places = 4 * partition.codes
        for code, (actual, called) in enumerate(zip(self.data.flags, self.model.flags, strict=True)):
            cells = add_up(places + (2 * actual + called), self.data.weights, 4 * partition.count)
            found[..., code] = cells.reshape(-1, 4).T[:0:-1]
        return found

    @memo
    def areas(self) -> dict[RankStatistic, Areas]:
        """Both kinds while each label's sort is at hand, since a thousand sorts would fill the memory."""
        data, scores, count = self.data, self.model.scores, len(self.data.labels)
        found = {
            one: Areas(np.full(count, np.nan), np.full(count, np.nan), np.zeros(len(data)))
            for one in (AREA_UNDER_ROC, AREA_UNDER_PRECISION)
        }
        if scores is None:
            return found
        rarer = data.rarer_rows()
        for code in np.flatnonzero(rarer):
            ranking = Ranking.of(scores[code], data.flags[code] == 1, data.weights)
            for statistic, areas in found.items():
                influence = statistic.influence(ranking)
                areas.values[code], areas.errors[code] = statistic.value(ranking), np.sqrt(np.square(influence).sum())
                # Influence understates the pull of a few rows, so it is widened as deleting one would widen it.
                areas.influence[:] += ranking.unsorted(influence) * np.sqrt(rarer[code] / max(1, rarer[code] - 1))
        # A label that rests on one row has no scatter of its own, so its distance from the others stands in.
        for code in np.flatnonzero(rarer == 1):
            row = np.argmax(data.flags[code] == (data.label_rows()[code] == 1))
            for areas in found.values():
                areas.influence[row] += areas.values[code] - np.nanmean(areas.values)
        return found
