"""Figures of one height and text size, so that every lesson fits the same screen."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from metrics.base.arrays import Array
from metrics.charts import theme
from metrics.charts.scatter import Trace
from metrics.charts.theme import Figure

HEIGHT = 430
_TICKS, _TITLES = {"size": 14}, {"size": 15}
_LEGEND = {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom", "font": {"size": 14}}
_MARGIN = {"l": 4, "r": 14, "t": 40, "b": 4, "pad": 3}
_SIZED: dict[str, Any] = {"height": HEIGHT, "legend": _LEGEND, "dragmode": False}

Axis = dict[str, Any]


def axis(title: str = "", span: Sequence[float] | Array | None = None, **options: Any) -> Axis:
    """A fixed `span` keeps the scale still while a control moves."""
    return theme.axis(title, **options) | ({} if span is None else {"range": list(span)})


def share_axis(title: str = "", span: Sequence[float] | None = (-0.02, 1.03), **options: Any) -> Axis:
    return axis(title, span, tickformat="~%", **options)


def density_axis(top: float | None = None) -> Axis:
    return axis("", None if top is None else (0, top), showticklabels=False, showgrid=False, rangemode="tozero")


def plot(title: str, traces: Sequence[Trace], x: Axis | str, y: Axis | str, **layout: Any) -> Figure:
    has_legend = any(trace.get("showlegend") for trace in traces)
    common: dict[str, Any] = _SIZED | {"showlegend": has_legend, "barmode": "overlay"}
    return theme.figure(title, traces, _legible(x), _legible(y), margin=_MARGIN, **common | layout)


def enlarged(figure: Figure, title: str = "") -> Figure:
    """A copy of one of the dashboard's own charts, at a lesson's size. A shorter title keeps any subtitle."""
    spec = figure.layout.to_plotly_json()
    if title:
        _, divider, subtitle = spec["title"]["text"].partition("<br>")
        spec["title"]["text"] = theme.label(title, 80) + divider + subtitle
    axes = {name: _legible(spec[name]) for name in spec if name.startswith(("xaxis", "yaxis"))}
    sized = _SIZED | {"margin": _MARGIN | spec["margin"]}
    return go.Figure([trace.to_plotly_json() for trace in figure.data], spec | axes | sized)


def _legible(given: Axis | str) -> Axis:
    plain = axis(given) if isinstance(given, str) else given
    return plain | {
        "tickfont": _TICKS,
        "ticklabelstandoff": 3,
        "title": plain["title"] | {"font": _TITLES, "standoff": 6},
    }
