"""The cost of a model's mistakes, as a metric at the costs that the user gives."""

from dataclasses import replace
from functools import lru_cache

from metrics.base.arrays import Floats
from metrics.base.sums import Sums
from metrics.scoring.estimators import FromSums
from metrics.scoring.metric import POSITIVE, Direction, Metric, Need
from metrics.settings import Goal
from metrics.tasks.classification.counts import fn, fp, tn, tp
from metrics.tasks.classification.scorer import LABELS
from metrics.tasks.classification.thresholds.tuning import CASES, Aim

_GIVEN = Need(reads_setting=True, can_be_given=True)  # so that it is shown without being asked for


def _estimator(aim: Aim) -> FromSums:
    def cost(s: Sums) -> Floats:
        return aim.cost(aim.outcomes(tp(s), fp(s), tp(s) + fn(s), fp(s) + tn(s)))

    return FromSums(cost)


COST = Metric(
    key="cost",
    name="Cost",
    aliases=("expected cost",),
    formula=f"cost of a miss × FN + cost of a false alarm × FP, per {CASES:,} cases",
    estimator=_estimator(Aim(Goal.COST)),
    range=POSITIVE,
    needs=LABELS,
    gives_way=True,
    direction=Direction.LOWER,
    meaning=f"what the mistakes cost in {CASES:,} cases. Each costs 1 until you choose a threshold for the least cost.",
    prefer="when you can put a price on a miss and on a false alarm.",
    misleads="if positives will be rarer or commoner in use, unless you give that share.",
    undefined="Only one class occurs among the actual values.",
    lesson="threshold",
)


@lru_cache(maxsize=16)
def cost_for(aim: Aim) -> Metric:
    """The same object for the same aim, since results are cached by metric."""
    return replace(COST, estimator=_estimator(aim), needs=_GIVEN)
