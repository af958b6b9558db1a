"""A figure with its interval, along a numeric parameter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.base.escaping import for_chart
from metrics.base.text import in_digits
from metrics.charts import theme
from metrics.charts.labels import in_full, short_names
from metrics.charts.theme import Figure

_MOST_TICKS = 10


@dataclass(frozen=True)
class Point:
    x: float
    value: float | None
    low: float | None
    high: float | None
    text: str
    is_filled: bool


def parameter_chart(
    title: str, lines: Mapping[str, Sequence[Point]], x: str, y: str, is_percent: bool, subtitle: str
) -> Figure:
    """Each line's points are in order."""
    short = short_names(list(lines), 40)
    traces = [one for at, points in enumerate(lines.values()) for one in _traces(points, short[at], at)]
    tried = sorted({point.x for points in lines.values() for point in points})
    is_log = _is_spaced_in_ratios(tried)
    ticks = {"tickvals": tried, "ticktext": [in_digits(value, 3) for value in tried]}
    across = theme.axis(
        f"{x} (log scale)" if is_log else x,
        type="log" if is_log else "linear",
        **(ticks if len(tried) <= _MOST_TICKS else {}),
    )
    up = theme.axis(y, tickformat="~%" if is_percent else "")
    spelled = in_full(list(lines), short)
    return theme.figure(title, traces, across, up, subtitle=subtitle, in_full=spelled, showlegend=len(lines) > 1)


def _is_spaced_in_ratios(values: list[float]) -> bool:
    if len(values) < 3 or values[0] <= 0 or values[-1] < 20 * values[0]:
        return False
    plain, logs = np.diff(values), np.diff(np.log(values))
    return bool(logs.max() / logs.sum() < plain.max() / plain.sum())


def _traces(points: Sequence[Point], name: str, position: int) -> list[dict[str, Any]]:
    colour, edge = theme.colour(position), {"line": {"width": 0}, "showlegend": False, "legendgroup": str(position)}
    x = [point.x for point in points]
    dots = {
        "mode": "lines+markers",
        "marker": {"size": 9, "symbol": ["circle" if point.is_filled else "circle-open" for point in points]},
        "hovertext": [for_chart(point.text) for point in points],
        "hoverinfo": "text",
        "legendgroup": str(position),
    }
    return [
        theme.line(x, [point.low for point in points], name) | edge,
        theme.line(x, [point.high for point in points], name, fill="tonexty", fillcolor=theme.faded(colour, 0.15))
        | edge,
        theme.line(x, [point.value for point in points], name, colour, theme.dash(position)) | dots,
    ]
