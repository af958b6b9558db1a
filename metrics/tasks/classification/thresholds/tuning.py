"""Choosing a threshold for a goal, at the file's prevalence or another."""

import math
from dataclasses import dataclass

import numpy as np

from metrics.base.arrays import Floats, Ints
from metrics.base.memo import memo
from metrics.base.sums import Partition, Sums
from metrics.settings import Goal, Settings
from metrics.tasks.classification import counts
from metrics.tasks.classification.catalogue import labels
from metrics.tasks.classification.ranking import Ranking
from metrics.tasks.classification.ranks import TwoClassRanks
from metrics.tasks.classification.scorer import CutScorer

CASES = 1_000  # outcomes are given per this many
FOLDS = 5
NEAR_BEST = 0.05


@dataclass(frozen=True)
class Aim:
    goal: Goal
    required: float = 0.9
    miss_cost: float = 1.0
    false_alarm_cost: float = 1.0
    prevalence: float | None = None

    @classmethod
    def of(cls, settings: Settings) -> "Aim | None":
        """Naming a cost is enough to ask for the least cost."""
        given = {name: getattr(settings, name) for name in ("required", "miss_cost", "false_alarm_cost", "prevalence")}
        has_cost = settings.miss_cost is not None or settings.false_alarm_cost is not None
        goal = settings.goal or (Goal.COST if has_cost else None)
        return cls(goal, **{name: value for name, value in given.items() if value is not None}) if goal else None

    def options(self) -> list[str]:
        """Those that this goal reads."""
        own = {Goal.COST: ["miss_cost", "false_alarm_cost"], Goal.RECALL: ["required"], Goal.PRECISION: ["required"]}
        return ["prevalence", *own.get(self.goal, [])]

    def outcomes(
        self, tp: Floats | float, fp: Floats | float, positives: Floats | float, negatives: Floats | float
    ) -> Sums:
        """The confusion counts per 1,000 cases. Recall and specificity carry over to any prevalence."""
        prevalence = self.prevalence or positives / (positives + negatives)
        with_it, without = CASES * prevalence, CASES * (1 - prevalence)
        found, flagged = with_it * (tp / positives), without * (fp / negatives)
        return counts.confusion_sums(found, flagged, with_it - found, without - flagged)

    def cost(self, s: Sums) -> Floats:
        return self.miss_cost * counts.fn(s) + self.false_alarm_cost * counts.fp(s)

    def measures(self, s: Sums) -> dict[str, Floats]:
        """What the goal looks at. With two, the first is the one that is required."""
        if self.goal == Goal.COST:
            return {f"Cost per {CASES:,} cases": self.cost(s)}
        if self.goal == Goal.F1:
            return {"F1": labels.class_f1(s)[..., 1]}
        if self.goal == Goal.YOUDEN:
            return {"Recall + specificity − 1": labels.class_recall(s).sum(axis=-1) - 1}
        both = {"Recall": labels.class_recall(s)[..., 1], "Precision": labels.class_precision(s)[..., 1]}
        return both if self.goal == Goal.RECALL else dict(reversed(both.items()))

    def merit(self, s: Sums) -> Floats:
        """Higher is better. A threshold that misses a requirement is below zero, by as much as it misses."""
        first, *others = map(np.nan_to_num, self.measures(s).values())
        if not others:
            return -first if self.goal == Goal.COST else first
        return np.where(first >= self.required - 1e-12, others[0], first - self.required)


class Tuning:
    def __init__(self, ranking: Ranking, aim: Aim) -> None:
        self.ranking = ranking
        self.aim = aim

    def at(self, steps: Ints | int) -> Sums:
        ranking = self.ranking
        return self.aim.outcomes(ranking.tp[steps], ranking.fp[steps], ranking.positives, ranking.negatives)

    @memo
    def best_step(self) -> int:
        return self._best(self.ranking.tp, self.ranking.fp)

    def is_met(self) -> bool:
        is_requirement = self.aim.goal in (Goal.RECALL, Goal.PRECISION)
        return not is_requirement or bool(self.aim.merit(self.at(self.best_step())) >= 0)

    @memo
    def threshold(self) -> float:
        """The shortest decimal that flags exactly the best step's rows, so that it can be copied by hand."""
        scores, step = self.ranking.thresholds, self.best_step()
        margin = float(scores[0] - scores[-1]) / 100 or 1.0
        low = float(scores[step]) if step < len(scores) else float(scores[-1]) - margin
        high = float(scores[step - 1]) if step else float(scores[0]) + margin
        first = -math.ceil(math.log10(high - low))
        rounded = (round((low + high) / 2, decimals) for decimals in range(first, first + 4))
        return next((cut for cut in rounded if low < cut <= high), high) + 0.0

    @memo
    def near_best(self) -> tuple[float, float]:
        """The lowest and highest thresholds that come within 5% of the best."""
        merit = self.aim.merit(self.at(np.arange(len(self.ranking.tp))))
        near = np.flatnonzero(merit >= merit.max() - NEAR_BEST * abs(merit.max()))
        ends = self.ranking.thresholds[np.maximum(near[[-1, 0]] - 1, 0)]
        return min(float(ends[0]), self.threshold()), max(float(ends[1]), self.threshold())

    @memo
    def held_out(self, blocks: Partition) -> Sums | None:
        """Each fifth of the blocks, cut at the threshold that the other four chose. From the one sort."""
        ranking = self.ranking
        folds = blocks.codes % FOLDS
        found = flagged = 0.0
        for fold in range(FOLDS):
            tp, fp = ranking.counts_among(folds == fold)
            # A threshold cannot be tuned on the other parts if this one holds all the rows of a class.
            if min(1 - tp[-1] / ranking.positives, 1 - fp[-1] / ranking.negatives) < 1e-9:
                return None
            step = self._best(ranking.tp - tp, ranking.fp - fp)
            found, flagged = found + tp[step], flagged + fp[step]
        return self.aim.outcomes(found, flagged, ranking.positives, ranking.negatives)

    def _best(self, tp: Floats, fp: Floats) -> int:
        # Only flagging nobody, or stopping just after a positive, can be best.
        steps = np.flatnonzero(np.diff(tp, prepend=-1) > 0)
        return int(steps[np.argmax(self.aim.merit(self.aim.outcomes(tp[steps], fp[steps], tp[-1], fp[-1])))])


@memo(most=4)
def tuning_of(ranks: TwoClassRanks, aim: Aim) -> Tuning:
    return Tuning(ranks.ranking(), aim)


@memo(most=3)
def tuned_at(scorer: CutScorer, threshold: float) -> CutScorer:
    return scorer.at(threshold, is_tuned=True)
