"""Charts of one quantity against another."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from metrics.base.escaping import for_chart
from metrics.base.text import counted
from metrics.charts import labels, theme
from metrics.charts.drawable import Box, Cloud, Histogram
from metrics.charts.theme import Figure

Trace = dict[str, Any]


def cloud_traces(points: Cloud, colour: str) -> list[Trace]:
    is_dense = points.density is not None
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": points.x,
        "y": points.y,
        "customdata": points.positions,
        "marker": {"color": colour, "size": 4 if points.total > 800 else 6, "opacity": 0.7 if is_dense else 0.55},
        "hovertemplate": "%{x:,.5~g}, %{y:,.5~g}<extra></extra>",
        "showlegend": False,
    }
    if points.density is None:
        return [dots]
    density = {
        "type": "heatmap",
        "x": points.density.x,
        "y": points.density.y,
        "z": points.density.rows.astype(np.float32),
        "zmin": 0,
        # Steep at first, so that a cell with one row still shows.
        "colorscale": [
            [at, theme.faded(colour, opacity)] for at, opacity in ((0, 0.14), (0.02, 0.28), (0.2, 0.6), (1, 1))
        ],
        "showscale": False,
        "hoverongaps": False,
        "hovertemplate": "%{z:,} rows near %{x:,.3~g}, %{y:,.3~g}<extra></extra>",
    }
    return [density, dots]


def how_drawn(points: Cloud) -> str:
    if points.density is None:
        return counted(points.total, "row")
    return f"{points.total:,} rows as a density; the {len(points.x):,} most extreme as points"


def trend_line(x: Any, y: Any, name: str) -> Trace:
    return theme.line(x, y, name, theme.WRONG, mode="lines+markers", marker={"size": 5})


def scatter(
    title: str,
    points: Cloud,
    colour: str,
    x: str,
    y: str,
    *,
    extras: Sequence[Trace] = (),
    zero_line: bool = False,
    dated: bool = False,
) -> Figure:
    traces = [*cloud_traces(points, colour), *extras]
    if dated:
        for trace in traces:
            trace.pop("hovertemplate", None)
    return theme.figure(
        title,
        traces,
        theme.axis(x, type="date" if dated else "linear"),
        theme.axis(y),
        subtitle=how_drawn(points),
        shapes=[theme.rule(y=0)] if zero_line else [],
        showlegend=bool(extras),
    )


def diagonal(span: tuple[float, float], name: str) -> Trace:
    return theme.line(span, span, name, dash="dash")


def residual_plot(title: str, points: Cloud, trend: Trace, bars: Histogram, colour: str, x: str) -> Figure:
    """With the residuals' histogram beside it, on the same axis."""
    side = {
        "type": "bar",
        "orientation": "h",
        "x": bars.counts,
        "y": bars.centres,
        "width": bars.width,
        "xaxis": "x2",
        "marker": {"color": theme.faded(colour, 0.55), "line": {"width": 0}},
        "hovertemplate": "%{x:,.4~g} near %{y:,.3~g}<extra></extra>",
        "showlegend": False,
    }
    return theme.figure(
        title,
        [*cloud_traces(points, colour), trend, side],
        theme.axis(x, domain=[0, 0.85]),
        theme.axis("Residual (above 0: predicted too low)"),
        subtitle=how_drawn(points),
        height=420,
        xaxis2=theme.axis("Rows", domain=[0.87, 1], showgrid=False, nticks=3),
        shapes=[theme.rule(y=0) | {"xref": "paper"}],
        showlegend=True,
        dragmode="select",
    )


def box_trace(boxes: Sequence[Box], colour: str) -> Trace:
    q1, median, q3 = zip(*(box.quartiles for box in boxes), strict=True)
    lower, upper = zip(*(box.whiskers for box in boxes), strict=True)
    figures = {"q1": q1, "median": median, "q3": q3, "lowerfence": lower, "upperfence": upper}
    return {
        "type": "box",
        **figures,
        "line": {"color": colour},
        "fillcolor": theme.faded(colour, 0.25),
        "name": "",
        "showlegend": False,
    }


def boxes_by_category(title: str, boxes: Sequence[Box], colour: str, x: str, y: str, subtitle: str) -> Figure:
    names = [box.label for box in boxes]
    short = labels.short_names(names, 22)
    ticks = [f"{for_chart(name)} ({box.rows:,})" for name, box in zip(short, boxes, strict=True)]
    return theme.figure(
        title,
        [box_trace(boxes, colour) | {"x": list(range(len(boxes)))}],
        theme.named_axis(x, names, ticktext=ticks),
        theme.axis(y),
        subtitle=subtitle,
        height=380 + 5 * max(map(len, short)),
        in_full=labels.in_full(names, short),
        is_wide=len(boxes) > 12,
        shapes=[theme.rule(y=0)],
    )
