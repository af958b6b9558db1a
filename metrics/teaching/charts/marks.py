"""The marks that lessons draw with."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metrics.charts import theme
from metrics.charts.drawable import Histogram
from metrics.charts.scatter import Trace

BLUE, ORANGE, GREEN, PINK = theme.PALETTE[:4]
GREY, RED = theme.NEUTRAL, theme.WRONG
NO_HOVER: Trace = {"hoverinfo": "skip", "hovertemplate": None}  # for marks whose coordinates mean nothing


def curve(x: ArrayLike, y: ArrayLike, name: str = "", colour: str = BLUE, dash: str = "solid", **line: Any) -> Trace:
    """Like every mark here, it is in the legend only if it has a name."""
    style = {"color": colour, "width": 3, "dash": dash, **line}
    return theme.line(np.asarray(x), np.asarray(y), name, showlegend=bool(name)) | {"line": style}


def area(x: ArrayLike, y: ArrayLike, name: str = "", colour: str = BLUE, opacity: float = 0.45) -> Trace:
    return curve(x, y, name, colour, width=0) | {"fill": "tozeroy", "fillcolor": theme.faded(colour, opacity)}


def dots(x: ArrayLike, y: ArrayLike, name: str = "", colour: str = BLUE, size: int = 9, **marker: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": np.atleast_1d(x),
        "y": np.atleast_1d(y),
        "name": theme.label(name, 44),
        "showlegend": bool(name),
        "marker": {"color": colour, "size": size, **marker},
        "hovertemplate": "%{x:,.4~g}, %{y:,.4~g}<extra></extra>",
    }


def here(x: ArrayLike, y: ArrayLike, colour: str = BLUE, name: str = "") -> Trace:
    """Where the controls stand on a curve."""
    return dots(x, y, name, colour, 15, line={"color": "white", "width": 2}) | {"cliponaxis": False}


def tracked(x: ArrayLike, y: ArrayLike, position: int, name: str, colour: str, dash: str = "solid") -> list[Trace]:
    """A curve with one of its points marked."""
    return [curve(x, y, name, colour, dash), here(np.asarray(x)[position], np.asarray(y)[position], colour)]


def sticks(
    x: ArrayLike, start: ArrayLike, end: ArrayLike, name: str = "", colour: str = RED, width: float = 2
) -> Trace:
    """Vertical segments."""
    across, low, high = np.broadcast_arrays(np.atleast_1d(x), start, end)
    gaps = np.full(len(across), np.nan)
    xs, ys = np.column_stack([across, across, gaps]), np.column_stack([low, high, gaps])
    return curve(xs.ravel(), ys.ravel(), name, colour, width=width)


def upright(x: float, top: float, name: str = "", colour: str = GREY, dash: str = "solid") -> Trace:
    return curve([x, x], [0, top], name, colour, dash)


def bars(x: ArrayLike, y: ArrayLike, name: str = "", colour: str | Sequence[str] = BLUE, **options: Any) -> Trace:
    fill = theme.faded(colour, 0.6) if isinstance(colour, str) else [theme.faded(one, 0.7) for one in colour]
    return {
        "type": "bar",
        "x": np.asarray(x),
        "y": np.asarray(y),
        "name": theme.label(name, 44),
        "showlegend": bool(name),
        "marker": {"color": fill, "line": {"width": 0}},
        "hovertemplate": "%{y:,.4~g}<extra></extra>",
        **options,
    }


def histogram(counted: Histogram, name: str = "", colour: str | Sequence[str] = BLUE) -> Trace:
    return bars(counted.centres, counted.counts, name, colour, width=counted.width * 0.94)
