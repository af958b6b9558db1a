"""What can be found wrong with a model of amounts."""

from metrics.analyses.breakdown.change import CHANGED
from metrics.analyses.skill import OVERFITTING, Yardstick, no_skill
from metrics.finding import Example, Fault
from metrics.tasks.regression.catalogue import METRICS


def _planted(fault: str) -> Example:
    return Example("residuals", {"fault": fault})


COPIED = Fault("equal_to_truth", "Suspiciously perfect", "fit", Example("overfitting", {"noise": 35, "training": 40}))
NO_SKILL = no_skill(Example("r-squared", {"slope": 0.0, "height": 20.0}))
BIAS = Fault("bias", "Bias", "residuals", _planted("Bias"))
CURVATURE = Fault("curvature", "Curvature", "residuals", _planted("Curvature"))
FEW_ROWS = Fault("few_rows_carry_error", "A few rows carry the error", "worst-rows", Example("outliers"))
UNEVEN_SPREAD = Fault("growing_spread", "Uneven spread", "spread", _planted("Growing spread"))
PERSISTENCE = Fault(
    "correlated_errors",
    "Errors persist over time",
    "error-over-time",
    Example("correlation", {"view": "Errors over time"}),
)
LOSES_TO_LAST_VALUE = Fault("loses_to_last_value", "Worse than the last value", "last-value", Example("naive-forecast"))

FAULTS = (
    COPIED,
    NO_SKILL,
    LOSES_TO_LAST_VALUE,
    OVERFITTING,
    CHANGED,
    BIAS,
    CURVATURE,
    FEW_ROWS,
    UNEVEN_SPREAD,
    PERSISTENCE,
)
YARDSTICK = Yardstick(METRICS["rmse"], NO_SKILL, some_skill=0.15)
