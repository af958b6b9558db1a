"""Charts of values with their intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from metrics.base.escaping import for_chart
from metrics.charts import theme
from metrics.charts.labels import in_full, short_names, wrapped
from metrics.charts.theme import Figure

_NAME_ROOM = 28  # characters in a line
_MOST_LINES = 3


@dataclass(frozen=True)
class Mark:
    name: str
    value: float | None
    low: float | None
    high: float | None
    colour: str
    text: str  # the value, or why there is none
    is_baseline: bool = False
    remark: str = ""  # under its name
    is_hollow: bool = False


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
    fixed = [end for end in (reference, margin, margin and -margin) if end is not None]
    window = _window(marks, fixed)
    shapes = [] if reference is None else [theme.rule(x=reference)]
    if margin:
        shapes.append(theme.stripe(-margin, margin))
    names = [mark.name for mark in marks]
    short = short_names(names, _MOST_LINES * _NAME_ROOM)
    ticks = [wrapped(name, _NAME_ROOM) for name in short]
    ticks = [f"{t}<br><i>{for_chart(m.remark)}</i>" if m.remark else t for t, m in zip(ticks, marks, strict=True)]
    lines = max((tick.count("<br>") + 1 for tick in ticks), default=1)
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
        [
            _overflowing(row, mark, window) or _trace(row, mark)
            for row, mark in enumerate(marks)
            if mark.value is not None
        ],
        theme.axis(x, tickformat="~%" if is_percent else "", range=window),
        theme.named_axis("", names, ticktext=ticks, range=[len(marks) - 0.5, -0.7], fixedrange=True),
        subtitle=subtitle,
        height=130 + max(48 if len(marks) < 12 else 36, 10 + 16 * lines) * len(marks),
        shapes=shapes,
        annotations=notes,
        in_full=in_full(names, short),
        showlegend=False,
    )


def grouped_interval_chart(
    title: str, groups: Mapping[str, Sequence[Mark]], x: str, y: str, is_percent: bool, subtitle: str
) -> Figure:
    """Groups along the bottom, with the same marks side by side in each."""
    series = list(zip(*groups.values(), strict=True))
    names = [marks[0].name for marks in series]
    short = short_names(names, _NAME_ROOM)
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": for_chart(short[place]),
            "x": [group + 0.5 * ((place + 0.5) / len(series) - 0.5) for group in range(len(groups))],
            "y": [mark.value for mark in marks],
            "error_y": {
                "array": [_distance(mark.high, mark.value) for mark in marks],
                "arrayminus": [_distance(mark.value, mark.low) for mark in marks],
                "width": 0,
                "thickness": 2.5,
            },
            "marker": {"color": marks[0].colour, "size": 10, "symbol": theme.symbol(place)},
            "hovertext": [f"{for_chart(short[place])}: {mark.text}" for mark in marks],
            "hoverinfo": "text",
        }
        for place, marks in enumerate(series)
    ]
    across = theme.named_axis(x, list(groups), range=[-0.5, len(groups) - 0.5])
    up = theme.axis(y, tickformat="~%" if is_percent else "")
    return theme.figure(
        title,
        traces,
        across,
        up,
        subtitle=subtitle,
        height=380 if len(series) < 5 and len(groups) < 10 else 560,
        in_full=in_full(names, short),
        is_wide=len(groups) > 10,
        showlegend=len(series) <= 12,
    )


def _ends(mark: Mark) -> list[float]:
    return [end for end in (mark.low, mark.value, mark.high) if end is not None]


def _window(marks: Sequence[Mark], fixed: Sequence[float]) -> tuple[float, float] | None:
    """A range in which the models keep most of the width; None where all the marks leave them that anyway."""
    models = [mark for mark in marks if not mark.is_baseline and mark.value is not None]
    ends = [*fixed, *(end for mark in models for end in _ends(mark))]
    if len(models) + len(fixed) < 2 or not models or min(ends) == max(ends):  # a lone model is set against baselines
        return None
    low, high, width = min(ends), max(ends), max(ends) - min(ends)
    baselines = [mark.value for mark in marks if mark.is_baseline and mark.value is not None]
    if all(low - width / 2 <= value <= high + width / 2 for value in baselines):
        return None
    return low - width / 8, high + width / 8


def _overflowing(row: int, mark: Mark, window: tuple[float, float] | None) -> dict[str, Any] | None:
    """An arrow at the edge, for a mark that lies beyond it."""
    if window is None or mark.value is None or window[0] <= mark.value <= window[1]:
        return None
    inset = (window[1] - window[0]) / 40
    left, right = (window[0] + inset, "left", "right"), (window[1] - inset, "right", "left")
    edge, side, text_side = left if mark.value < window[0] else right
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": [edge],
        "y": [row],
        "marker": {"color": mark.colour, "size": 14, "symbol": f"triangle-{side}"},
        "text": [f"{for_chart(mark.text)}, off the scale"],
        "textposition": f"middle {text_side}",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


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
            "symbol": "diamond" if mark.is_baseline else "circle-open" if mark.is_hollow else "circle",
            "line": {"width": 2 if mark.is_hollow else 0},
        },
        "text": ["", for_chart(mark.text), ""],
        "textposition": "top center",
        "cliponaxis": False,
        "hovertemplate": f"{theme.label(mark.name, 60)}: %{{x:,.5~g}}<extra></extra>",
    }
