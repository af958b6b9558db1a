"""Periods in which no row could be scored. Their predictions need no outcome to be looked at."""

from dataclasses import dataclass

import numpy as np

from metrics.analyses.breakdown.columns import cut_like
from metrics.analyses.breakdown.levels import Level, Levels
from metrics.base.arrays import Ints
from metrics.base.memo import memo
from metrics.base.text import named
from metrics.intake.predictions import Predictions, gaps_of

_MOST_NAMED = 6


@dataclass(frozen=True, eq=False)
class Unscored:
    label: str
    rows: Ints  # among the unscored ones
    data: Predictions

    def predicted_by(self, model: str) -> Predictions:
        """That model alone, on the rows that it predicts."""
        alone = self.data.of_models([model])
        return alone.take(np.flatnonzero(~alone.models[0].gaps()))

    def is_predicted(self) -> bool:
        return not all(model.gaps().all() for model in self.data.models)

    def lack(self) -> str:
        if gaps_of(self.data.actual).all():
            return "no outcomes"
        return "predictions missing" if self.is_predicted() else "no predictions"


@memo
def every_period(levels: Levels) -> list[Level | Unscored]:
    """The scored ones, and in their places those that the rows which were left out would add."""
    data, rest = levels.study.data, levels.study.data.unscored
    if rest is None:
        return list(levels.each)
    rows = np.concatenate([one.table_rows(np.arange(len(one))) for one in (data, rest)])
    if (found := cut_like(data.table.column(levels.column), rows, levels.unit)) is None:
        return list(levels.each)
    codes: Ints = np.where(found.codes < 0, len(found.parts), found.codes)
    places: dict[Level | Unscored, int] = {level: int(codes[level.rows[0]]) for level in levels.each}
    scored, left_out = (np.bincount(own, minlength=len(found.parts)) for own in np.split(codes, [len(data)]))
    members = np.split(np.argsort(codes[len(data) :], kind="stable"), np.cumsum(left_out)[:-1])
    for code, part in enumerate(found.parts):
        if not scored[code] and part.conditions != (f"{levels.column}=",):
            places[Unscored(part.label, members[code], rest.take(members[code]))] = code
    return sorted(places, key=places.__getitem__)


def in_words(periods: list[Unscored]) -> str:
    by_lack: dict[str, list[str]] = {}
    for period in periods:
        by_lack.setdefault(period.lack(), []).append(period.label)
    return " ".join(f"{named(own, _MOST_NAMED)} could not be scored, with {lack}." for lack, own in by_lack.items())
