"""A model's scores, sorted once for each class. They are kept apart from its threshold, so moving that never sorts."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.tasks.classification.outputs import Classes
from metrics.tasks.classification.ranking import Ranking


@dataclass(frozen=True)
class RankStatistic:
    value: Callable[[Ranking], float]
    influence: Callable[[Ranking], Floats]  # of each row, in sorted order


AREA_UNDER_ROC = RankStatistic(Ranking.auc, Ranking.auc_influence)
AREA_UNDER_PRECISION = RankStatistic(Ranking.average_precision, Ranking.average_precision_influence)
_USUAL = (AREA_UNDER_ROC, AREA_UNDER_PRECISION)


class Ranks(ABC):
    def __init__(self, data: Classes, scores: Floats) -> None:
        self._data = data
        self._scores = scores

    @abstractmethod
    def ranked_classes(self) -> list[int]: ...

    @abstractmethod
    def against_rest(self, code: int) -> Ranking: ...

    @abstractmethod
    def values(self, statistic: RankStatistic) -> Floats:
        """For each of the ranked classes."""

    @abstractmethod
    def influence(self, statistic: RankStatistic, in_row_order: bool) -> Floats:
        """On the mean of those. A lone variance does not care about the order, and restoring it is the slow part."""


class TwoClassRanks(Ranks):
    @memo
    def ranking(self) -> Ranking:
        return Ranking.of(self._scores, self._data.actual == 1, self._data.weights)

    def ranked_classes(self) -> list[int]:
        return [1]

    def against_rest(self, code: int) -> Ranking:
        return self.ranking()

    def values(self, statistic: RankStatistic) -> Floats:
        return np.array([statistic.value(self.ranking())])

    def influence(self, statistic: RankStatistic, in_row_order: bool) -> Floats:
        influence = statistic.influence(self.ranking())
        return self.ranking().unsorted(influence) if in_row_order else influence


class ManyClassRanks(Ranks):
    def ranked_classes(self) -> list[int]:
        return [int(code) for code in np.flatnonzero(self._data.class_rows())]

    def against_rest(self, code: int) -> Ranking:
        """Not remembered, since a thousand rankings would fill the memory."""
        return Ranking.of(self._scores[code], self._data.actual == code, self._data.weights)

    def values(self, statistic: RankStatistic) -> Floats:
        return self._found(statistic)[0]

    def influence(self, statistic: RankStatistic, in_row_order: bool) -> Floats:
        return self._found(statistic)[1]

    def _found(self, statistic: RankStatistic) -> tuple[Floats, Floats]:
        return self._each_class(_USUAL if statistic in _USUAL else (statistic,))[statistic]

    @memo
    def _each_class(self, statistics: tuple[RankStatistic, ...]) -> dict[RankStatistic, tuple[Floats, Floats]]:
        """All of these and their influence, while each class's sort is at hand."""
        codes = self.ranked_classes()
        found = {one: (np.full(len(codes), np.nan), np.zeros(len(self._data))) for one in statistics}
        for position, code in enumerate(codes if len(codes) > 1 else []):
            ranking = self.against_rest(code)
            for statistic, (values, influence) in found.items():
                values[position] = statistic.value(ranking)
                influence += ranking.unsorted(statistic.influence(ranking)) / len(codes)
        return found
