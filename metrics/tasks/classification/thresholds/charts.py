"""Charts along the threshold."""

from collections.abc import Mapping
from typing import Any

from metrics.base.arrays import Floats
from metrics.base.escaping import for_chart
from metrics.base.text import number
from metrics.charts import labels, theme
from metrics.charts.drawable import Histogram
from metrics.charts.theme import Figure
from metrics.tasks.classification.log_odds.charts import chance_axis, placed, written
from metrics.tasks.classification.log_odds.scale import LogOdds


def score_histograms(
    title: str, by_class: Mapping[str, Histogram], threshold: float | None, x: str, scale: LogOdds | None = None
) -> Figure:
    """`by_class` has the negative class first, with counts as shares of each class, and bins that lie on `scale`."""
    names = labels.short_names(list(by_class), 36)
    traces = [
        {
            "type": "bar",
            "x": bars.centres,
            "y": bars.counts,
            "width": bars.width,
            "name": f"Actually {for_chart(name)}",
            "marker": {"color": theme.faded(colour, 0.55), "line": {"width": 0}},
            "customdata": bars.centres if scale is None else scale.chance_at(bars.centres),
            "hovertemplate": "%{y:.1%} of the class near %{customdata:.4~g}<extra></extra>",
        }
        for name, bars, colour in zip(names, by_class.values(), (theme.NEUTRAL, theme.WRONG), strict=True)
    ]
    subtitle, shapes = "", []
    if threshold is not None:
        shown = number(threshold) if scale is None else written(threshold)
        subtitle = f"Positive from the line ({shown}) up"
        shapes = [theme.rule(x=float(placed(threshold, scale)), dash="solid")]
    return theme.figure(
        title,
        traces,
        chance_axis(x, scale),
        theme.axis("Share of the class", tickformat="~%"),
        subtitle=subtitle,
        height=360,
        in_full=labels.in_full(list(by_class), names),
        barmode="overlay",
        shapes=shapes,
    )


def threshold_chart(
    title: str,
    thresholds: Floats,
    measures: Mapping[str, Floats],
    chosen: float,
    near: tuple[float, float],
    colour: str,
    scale: LogOdds | None,
) -> Figure:
    hover: dict[str, Any] = {
        "customdata": thresholds,
        "hovertemplate": "%{customdata:.4~g}: %{y:,.4~g}<extra>%{fullData.name}</extra>",
    }
    traces = [
        theme.line(placed(thresholds, scale), values, name, shade, hoverinfo=None, **hover)
        for (name, values), shade in zip(measures.items(), (colour, theme.NEUTRAL), strict=False)
    ]
    left, right = placed(near, scale)
    return theme.figure(
        title,
        traces,
        chance_axis("Threshold", scale),
        theme.axis(" and ".join(measures), rangemode="tozero"),
        subtitle=f"Shaded: within 5% of the best, {number(near[0])} to {number(near[1])}",
        height=320,
        shapes=[
            theme.rule(x=float(placed(chosen, scale)), colour=theme.WRONG, dash="solid"),
            theme.stripe(left, right, colour),
        ],
        showlegend=len(measures) > 1,
    )
