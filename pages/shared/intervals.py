"""The tab of prediction intervals, which is on the Forecast page where the rows are dated, and else on Residuals."""

from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.tasks.regression.sections import INTERVALS
from pages.shared import blocks, choose
from pages.shared.session import Visit


def prediction_intervals(visit: Visit, result: RegressionEvaluation, model: str) -> None:
    sentence, *rest = INTERVALS.blocks_for(result, model)
    blocks.draw([sentence])
    if result.coverage().needs_level:
        choose.percentage(visit, "interval_level", visit.settings.interval_level, placeholder="Such as 80")
    blocks.draw(rest)
