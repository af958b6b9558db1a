"""Charts of lines: over thresholds, probabilities, lags and time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from metrics.base.arrays import Array, Floats, as_numbers
from metrics.base.text import number
from metrics.charts import theme
from metrics.charts.theme import Figure
from metrics.tasks.classification.calibration.fit import Calibration
from metrics.tasks.classification.curves.charts import NamedCurve, legend_layout, legend_names
from metrics.tasks.classification.log_odds.charts import chance_axis, placed
from metrics.tasks.classification.log_odds.scale import LogOdds

_SHARE = {"range": [-0.01, 1.02], "tickformat": ".0%"}


def _hoverable(trace: dict[str, Any]) -> dict[str, Any]:
    return trace | {"hoverinfo": None, "hovertemplate": "%{x}: %{y:,.4~g}<extra>%{fullData.name}</extra>"}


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


def gain_and_lift(curves: Sequence[NamedCurve]) -> tuple[Figure, Figure]:
    gains = [theme.line([0, 1], [0, 1], "Guessing", dash="dash")]
    lifts = [theme.line([0, 1], [1, 1], "Guessing", dash="dash")]
    for named, name in zip(curves, legend_names(curves), strict=True):
        if (curve := named.curve) is not None:
            style = (name, theme.colour(named.position), theme.dash(named.position))
            gains.append(_hoverable(theme.line(curve.flagged, curve.recall, *style)))
            lifts.append(_hoverable(theme.line(curve.flagged, curve.lift, *style)))
    x = theme.axis("Share of rows flagged, highest scores first", hoverformat=".1%", **_SHARE)
    layout = legend_layout(curves)
    return (
        theme.figure("Gain", gains, x, theme.axis("Share of positives found", **_SHARE), **layout),
        theme.figure(
            "Lift", lifts, x, theme.axis("Times as many positives as by chance", rangemode="tozero"), **layout
        ),
    )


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
        chance_axis(x, scale, is_percent=True, **_SHARE),
        chance_axis(y, up, is_percent=True, **_SHARE),
        subtitle="" if scale is None else "0% and 100% are drawn at the edges",
        height=400,
    )


def time_chart(
    title: str,
    times: Array,
    lines: Sequence[tuple[str, Floats, str]],
    x: str,
    y: str,
    *,
    subtitle: str = "",
    band: tuple[str, Floats, Floats] | None = None,
    zero_line: bool = False,
) -> Figure:
    """Each line is a name, its values and its colour. The band takes the last line's."""
    is_dated = times.dtype.kind == "M"
    at = as_numbers(times)
    shaded = [] if band is None else theme.band(at, band[1], band[2], band[0], lines[-1][2])
    return theme.figure(
        title,
        [*shaded, *(_hoverable(theme.line(at, values, name, colour)) for name, values, colour in lines)],
        theme.axis(x, type="date" if is_dated else "linear"),
        theme.axis(y),
        subtitle=subtitle,
        height=300 if zero_line else 380,
        shapes=[theme.rule(y=0)] if zero_line else [],
        showlegend=len(lines) > 1,
    )


def autocorrelation_chart(title: str, correlations: Floats, are_clear: Sequence[bool], colour: str) -> Figure:
    bars = {
        "type": "bar",
        "x": np.arange(1, len(correlations) + 1),
        "y": correlations,
        "marker": {"color": [theme.faded(colour, 0.9 if is_clear else 0.3) for is_clear in are_clear]},
        "hovertemplate": "Lag %{x}: %{y:.2f}<extra></extra>",
    }
    return theme.figure(
        title,
        [bars],
        theme.axis("Lag (steps apart)"),
        theme.axis("Correlation", range=[-1, 1]),
        subtitle="Pale bars are within chance (p ≥ 0.05)",
        height=300,
        shapes=[theme.rule(y=0)],
    )
