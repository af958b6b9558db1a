"""Charts of values with their intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from metrics.charts import theme
from metrics.charts.theme import Figure
from metrics.escaping import for_chart


@dataclass(frozen=True)
class Mark:
    name: str
    value: float | None
    low: float | None
    high: float | None
    colour: str
    text: str  # the value, or why there is none
    is_diamond: bool = False
    remark: str = ""  # under its name


def interval_chart(
    title: str,
    marks: Sequence[Mark],
    x: str,
    *,
    subtitle: str = "",
    is_percent: bool = False,
    reference: float | None = None,
    margin: float | None = None,
) -> Figure:
    """One row for each mark. `reference` draws a line, and `margin` a band around it."""
    shapes = [] if reference is None else [theme.rule(x=reference)]
    if margin:
        shapes.append(theme.stripe(-margin, margin))
    names = [mark.name for mark in marks]
    ticks = [theme.label(mark.name, 30) + f"<br><i>{for_chart(mark.remark)}</i>" * bool(mark.remark) for mark in marks]
    notes = [
        {
            "text": theme.label(mark.text, 70),
            "x": 0.02,
            "xref": "x domain",
            "y": row,
            "xanchor": "left",
            "showarrow": False,
        }
        for row, mark in enumerate(marks)
        if mark.value is None
    ]
    return theme.figure(
        title,
        [_trace(row, mark) for row, mark in enumerate(marks) if mark.value is not None],
        theme.axis(x, tickformat="~%" if is_percent else ""),
        theme.named_axis("", names, ticktext=ticks, range=[len(marks) - 0.5, -0.7], fixedrange=True),
        subtitle=subtitle,
        height=130 + (48 if len(marks) < 12 else 36) * len(marks),
        shapes=shapes,
        annotations=notes,
        showlegend=False,
    )


def grouped_interval_chart(
    title: str, groups: Mapping[str, Sequence[Mark]], x: str, y: str, is_percent: bool
) -> Figure:
    """Groups along the bottom, with the same marks side by side in each."""
    series = list(zip(*groups.values(), strict=True))
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": theme.label(marks[0].name),
            "x": [group + 0.5 * ((place + 0.5) / len(series) - 0.5) for group in range(len(groups))],
            "y": [mark.value for mark in marks],
            "error_y": {
                "array": [_distance(mark.high, mark.value) for mark in marks],
                "arrayminus": [_distance(mark.value, mark.low) for mark in marks],
                "width": 0,
                "thickness": 2.5,
            },
            "marker": {"color": marks[0].colour, "size": 10},
            "hovertext": [f"{theme.label(mark.name)}: {mark.text}" for mark in marks],
            "hoverinfo": "text",
        }
        for place, marks in enumerate(series)
    ]
    across = theme.named_axis(x, list(groups), range=[-0.5, len(groups) - 0.5])
    up = theme.axis(y, tickformat="~%" if is_percent else "")
    return theme.figure(title, traces, across, up, subtitle="Lines are 95% intervals", showlegend=len(series) <= 12)


def _distance(upper: float | None, lower: float | None) -> float:
    return 0.0 if upper is None or lower is None else upper - lower


def _trace(row: int, mark: Mark) -> dict[str, Any]:
    ends = [mark.value if end is None else end for end in (mark.low, mark.high)]
    return {
        "type": "scatter",
        "mode": "lines+markers+text",
        "x": [ends[0], mark.value, ends[1]],
        "y": [row] * 3,
        "line": {"color": mark.colour, "width": 3},
        "marker": {
            "color": mark.colour,
            "size": [0, 12, 0],
            "opacity": 1,
            "symbol": "diamond" if mark.is_diamond else "circle",
            "line": {"width": 0},
        },
        "text": ["", for_chart(mark.text), ""],
        "textposition": "top center",
        "cliponaxis": False,
        "hovertemplate": f"{theme.label(mark.name, 60)}: %{{x:,.5~g}}<extra></extra>",
    }
