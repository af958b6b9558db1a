"""The ranking metric for many parts at once, such as each series or each time."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.base.sums import Partition
from metrics.scoring.estimators import FromSums
from metrics.scoring.metric import Metric
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.time.scaled import ScaledError

if TYPE_CHECKING:
    from metrics.tasks.regression.evaluation import RegressionEvaluation


def metric_for_parts(result: RegressionEvaluation) -> Metric:
    """MAE stands in for one that would need a pass over the rows for each part."""
    is_quick = isinstance(result.metric.estimator, FromSums | ScaledError) and not result.metric.needs.reads_setting
    return result.metric if is_quick and result.ranked() else result.metrics["mae"]


@memo(most=8)
def values_in(scorer: AmountScorer, metric: Metric, parts: Partition) -> Floats:
    """NaN where it is undefined."""
    values = metric.estimator.values_by(scorer, parts) if scorer.supplies(metric.needs) else None
    return np.full(parts.count, np.nan) if values is None else np.where(np.isfinite(values), values, np.nan)
