"""Figures by level: marks with intervals, or over periods lines with bands."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from metrics.base.escaping import for_chart
from metrics.charts import theme
from metrics.charts.estimates import Mark
from metrics.charts.labels import in_full, short_names
from metrics.charts.theme import Figure

_MOST_BANDS = 4
_MOST_TICKS = 24
_BASELINE_DASHES = ("12px,5px", "2px,3px", "9px,3px,2px,3px")  # they share a colour


def line_chart(
    title: str, groups: Mapping[str, Sequence[Mark]], x: str, y: str, is_percent: bool, subtitle: str
) -> Figure:
    """Groups along the bottom, and a line through the marks that have the same place in each."""
    series = list(zip(*groups.values(), strict=True))
    names = [marks[0].name for marks in series]
    short, places = short_names(names), list(range(len(groups)))
    traces: list[dict[str, Any]] = []
    dashes = cycle(_BASELINE_DASHES)
    for place, (name, marks) in enumerate(zip(short, series, strict=True)):
        colour, is_baseline = marks[0].colour, marks[0].is_baseline
        known = [(at, mark.low, mark.high) for at, mark in enumerate(marks) if mark.low is not None]
        if known and place < _MOST_BANDS and not is_baseline:
            across, low, high = zip(*known, strict=True)
            edges = theme.band(across, low, high, name, colour)
            traces += [edge | {"showlegend": False, "legendgroup": name} for edge in edges]
        line = theme.line(
            places, [mark.value for mark in marks], name, colour, next(dashes) if is_baseline else "solid"
        )
        hover = [for_chart(f"{name}, {group}: {mark.text}") for group, mark in zip(groups, marks, strict=True)]
        marker = {"size": 7, "symbol": theme.symbol(place)}
        traces.append(
            line
            | {"mode": "lines+markers", "marker": marker, "hovertext": hover, "hoverinfo": "text", "legendgroup": name}
        )
    axis = theme.named_axis(
        x,
        list(groups),
        range=[-0.3, len(groups) - 0.7],
        tickangle=-45 if len(groups) > 6 and max(map(len, groups)) > 3 else None,
    )
    step = -(-len(groups) // _MOST_TICKS)
    return theme.figure(
        title,
        traces,
        axis | {key: axis[key][::step] for key in ("tickvals", "ticktext")},
        theme.axis(y, tickformat="~%" if is_percent else ""),
        subtitle=subtitle,
        in_full=in_full(names, short),
        is_wide=len(groups) > 12,
        showlegend=True,
        has_legend_above=True,
    )
