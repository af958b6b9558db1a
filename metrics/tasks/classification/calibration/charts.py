"""The reliability diagram."""

import numpy as np

from metrics.charts import theme
from metrics.charts.theme import Figure
from metrics.tasks.classification.calibration.fit import Calibration
from metrics.tasks.classification.log_odds.charts import chance_axis, placed
from metrics.tasks.classification.log_odds.scale import LogOdds


def reliability_chart(title: str, found: Calibration, colour: str, x: str, y: str, scale: LogOdds | None) -> Figure:
    up = scale and scale.widened(np.concatenate([found.observed, *found.band[1:]]))
    ends = (0, 1) if scale is None else (scale.low, scale.high)
    stated, low, high = found.band
    fit = theme.line(
        placed(found.stated, scale),
        placed(found.observed, up),
        "Observed (isotonic fit)",
        colour,
        mode="lines+markers",
        marker={"size": 3},
        customdata=np.column_stack([found.stated, found.observed]),
        hoverinfo=None,
        hovertemplate="%{customdata[0]:.3~p} stated, %{customdata[1]:.3~p} observed<extra></extra>",
    )
    traces = [
        *theme.band(placed(stated, scale), placed(low, up), placed(high, up), "Range if calibrated (95%)"),
        theme.line(placed(ends, scale), placed(ends, up), "Perfect", dash="dash"),
        fit,
    ]
    return theme.figure(
        title,
        traces,
        chance_axis(x, scale, is_percent=True, **theme.SHARE_AXIS),
        chance_axis(y, up, is_percent=True, **theme.SHARE_AXIS),
        subtitle="" if scale is None else "0% and 100% are drawn at the edges",
        height=400,
    )
