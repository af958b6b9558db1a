"""The mean of item scores. An evaluation takes the form of it that suits its scale."""

from dataclasses import replace

from metrics.scoring.catalogue import Catalogue
from metrics.scoring.estimators import Mean
from metrics.scoring.metric import UNIT, Direction, Metric
from metrics.scoring.terms import WEIGHT, row_term
from metrics.tasks.classification.catalogue.estimators import ShareRight
from metrics.tasks.item_scores.outputs import Scale

_SCORE = row_term(lambda scorer, part: scorer.scores[part])

MEAN = Metric(
    key="mean",
    name="Mean score",
    aliases=("pass rate",),
    formula="Σ score / n",
    estimator=Mean(_SCORE),
    direction=Direction.HIGHER,
    meaning="the average of a model's item scores. For passes and fails, it is the share of items passed.",
    prefer="when each item has been judged already, by tests, people or another model.",
    misleads="when the items are unlike those met in use, or the judge favours one model's style.",
    lesson="central-limit",
)
_PASS_RATE = replace(
    MEAN,
    name="Pass rate",
    aliases=("mean score",),
    formula="passes / n",
    estimator=ShareRight(lambda sums: sums[_SCORE], lambda sums: sums[WEIGHT]),
    range=UNIT,
    is_percent=True,
    meaning="the share of items that a model passes. With several tries, it is the share of tries.",
)
_FAILURE_RATE = replace(
    _PASS_RATE,
    name="Failure rate",
    formula="failures / n",
    direction=Direction.LOWER,
    meaning="the share of items that a model fails. With several tries, it is the share of tries.",
)
_MEAN_COST = replace(
    MEAN,
    name="Mean",
    aliases=("mean score",),
    direction=Direction.LOWER,
    meaning="the average of a model's loss, cost or time over the items.",
)

METRICS = Catalogue([MEAN])


def mean_on(scale: Scale) -> Metric:
    if scale.are_passes:
        return _FAILURE_RATE if scale.is_lower_better else _PASS_RATE
    return _MEAN_COST if scale.is_lower_better else MEAN
