"""A forecast that does worse than no forecast."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrics.finding import Finding
from metrics.inference.significance import ALPHA
from metrics.tasks.regression.catalogue import METRICS
from metrics.tasks.regression.faults import LOSES_TO_LAST_VALUE
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.time.naive import LAST_VALUE
from metrics.tasks.regression.time.record import record_of
from metrics.tasks.regression.time.scaled import RMSSE

if TYPE_CHECKING:
    from metrics.tasks.regression.study import RegressionStudy

_WORSE = 1.05  # times the last value's error


def loses_to_last_value(study: RegressionStudy, scorer: AmountScorer) -> list[Finding]:
    last = next((one for one in study.naive() if one.kind == LAST_VALUE), None)
    if last is None:
        return []
    metric = RMSSE if study.ranks_by_scaled_error() else METRICS["rmse"]
    alike = last.on_its_rows(scorer)
    own, naive = alike.value(metric), last.value(metric)
    if own is None or naive is None or own <= _WORSE * naive:
        return []
    (gap,) = study.differences(metric, [(scorer, last)])
    if gap.p is None or gap.p >= ALPHA:
        return []
    figures = f"{metric.in_sentence} {metric.show(naive)} against its {metric.show(own)}"
    figures += "" if alike is scorer else ", on the rows that have a last value"
    text = f"Repeating the last value before each cutoff does better: {figures}."
    if not record_of(study.data)[0].knows_horizons:
        text = (
            f"Repeating the last value does better: {figures}. That matters if it forecasts one step ahead. "
            "If it looks further, add a cutoff column for a fair comparison."
        )
    return [Finding(LOSES_TO_LAST_VALUE, scorer.name, text)]
