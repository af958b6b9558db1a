"""One look for every chart. Text and background are left to the host, so light and dark both work."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import plotly.graph_objects as go

from metrics.base.escaping import for_chart
from metrics.base.text import shortened
from metrics.charts.labels import short_names, wrapped

Figure: TypeAlias = Any  # plotly.graph_objects.Figure, which has no type annotations

# Four after Okabe and Ito, then eight that lie furthest from the rest with any colour vision, on white and near-black.
PALETTE = (
    *("#2F7ED8", "#E08A00", "#009E73", "#CC79A7"),
    *("#8C3C0A", "#6E32BE", "#3CC8DC", "#B40064"),
    *("#006482", "#8C7800", "#AABE78", "#A096FA"),
)
# Colour alone cannot carry twelve, so every four lines share a dash, and every mark has a shape.
DASHES = ("solid", "9px,3px", "3px,2px", "9px,3px,2px,3px", "14px,4px", "9px,2px,2px,2px,2px,2px", "2px,6px")
SYMBOLS = ("circle", "square", "triangle-up", "cross", "triangle-down", "x", "star")
NEUTRAL = "#8A919E"
STRONG_NEUTRAL = "#737B8A"  # as far from white as from near-black
RIGHT = "#2A9D8F"
WRONG = "#E4572E"
SHARE_AXIS: dict[str, Any] = {"range": [-0.01, 1.02], "tickformat": ".0%"}
GRID = "rgba(138,145,158,0.18)"


def colour(position: int) -> str:
    return PALETTE[position % len(PALETTE)]


def dash(position: int) -> str:
    return DASHES[position // 4 % len(DASHES)]


def symbol(position: int) -> str:
    return SYMBOLS[position % len(SYMBOLS)]


def faded(hex_colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def label(text: object, most: int = 28) -> str:
    return for_chart(shortened(str(text), most))


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    text = wrapped(shortened(title, 90), 42)
    return {"title": {"text": text}, "gridcolor": GRID, "zeroline": False, "automargin": True, **options}


def named_axis(title: str, names: Sequence[str], **options: Any) -> dict[str, Any]:
    """Names at 0, 1, 2 and so on. Plotly would merge equal names, and space '1', '2', '10' as numbers."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": [for_chart(name) for name in short_names(names, 30)]}
    return axis(title, **{"showgrid": False, **ticks, **options})


def rule(
    *, x: float | None = None, y: float | None = None, colour: str = NEUTRAL, dash: str = "dash"
) -> dict[str, Any]:
    """A vertical line at x, or a horizontal one at y."""
    vertical = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "y domain"}
    horizontal = {"y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "x domain"}
    return {
        "type": "line",
        "line": {"color": colour, "width": 1.5, "dash": dash},
        **(horizontal if x is None else vertical),
    }


def stripe(left: float, right: float, colour: str = NEUTRAL) -> dict[str, Any]:
    area = {"x0": left, "x1": right, "y0": 0, "y1": 1, "yref": "y domain", "layer": "below"}
    return {"type": "rect", **area, "fillcolor": faded(colour, 0.15), "line": {"width": 0}}


def line(x: Any, y: Any, name: str, colour: str = NEUTRAL, dash: str = "solid", **options: Any) -> dict[str, Any]:
    style = {"color": colour, "width": 2, "dash": dash}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "name": label(name, 44),
        "line": style,
        "hoverinfo": "skip",
        **options,
    }


def hoverable(trace: dict[str, Any]) -> dict[str, Any]:
    return trace | {"hoverinfo": None, "hovertemplate": "%{x}: %{y:,.4~g}<extra>%{fullData.name}</extra>"}


def band(x: Any, low: Any, high: Any, name: str, colour: str = NEUTRAL) -> list[dict[str, Any]]:
    edge = {"line": {"width": 0}}
    return [
        line(x, low, name, showlegend=False) | edge,
        line(x, high, name, fill="tonexty", fillcolor=faded(colour, 0.2)) | edge,
    ]


def figure(
    title: str,
    traces: Sequence[dict[str, Any]],
    x: dict[str, Any],
    y: dict[str, Any],
    *,
    subtitle: str = "",
    height: int = 380,
    in_full: Mapping[str, str] | None = None,
    is_wide: bool = False,
    has_legend_above: bool = False,
    **layout: Any,
) -> Figure:
    """The title is part of the figure, so that a saved picture carries it.

    The host spells out the shortened names of `in_full` beneath it, and lets a wide one scroll sideways on a phone.
    """
    heading: dict[str, Any] = {
        "text": label(title, 80),
        "font": {"size": 15},
        "x": 0,
        "xref": "container",
        "xanchor": "left",
    }
    heading |= {"y": 1, "yref": "container", "yanchor": "top", "pad": {"t": 20 if subtitle else 9, "l": 6}}
    if subtitle:  # Plotly's own subtitle sits too far below a title of this size
        heading["text"] += (
            f'<br><span style="font-size:12px;font-weight:400;color:{NEUTRAL}">{label(subtitle, 110)}</span>'
        )
    top = 56 if subtitle else 44
    defaults = {
        "template": {"layout": {"plot_bgcolor": "rgba(0,0,0,0)"}},
        "title": heading,
        "meta": {"title": title, "in_full": list((in_full or {}).items()), "is_wide": is_wide},
        "xaxis": x,
        "yaxis": y,
        "height": height,
        "margin": {"l": 10, "r": 14, "t": top, "b": 10},
        "legend": {
            "orientation": "h",
            "xref": "container",
            "x": 0,
            "y": 1 - (top - 8) / height if has_legend_above else 0,
            "yref": "container",
            "yanchor": "top" if has_legend_above else "bottom",
            "maxheight": 0.6,
            "tracegroupgap": 0,
        },
        "hovermode": "closest",
    }
    return go.Figure(list(traces), defaults | layout)
