"""Each segment's figure beside the one that it is measured against."""

from collections.abc import Sequence
from dataclasses import dataclass

from metrics.base.escaping import for_chart
from metrics.charts import labels, theme
from metrics.charts.theme import Figure

_LINE = 44  # characters that fit across a phone


@dataclass(frozen=True)
class Gap:
    name: str
    remark: str
    colour: str
    value: float
    reference: float
    texts: tuple[str, str]  # of the value and the reference


def gap_chart(title: str, subtitle: str, gaps: Sequence[Gap], x: str) -> Figure:
    """Names stand above their rows, since an axis would leave a long one no room. Each mark carries its figure."""
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers+text",
            "x": [gap.value, gap.reference],
            "y": [row, row],
            "line": {"color": theme.faded(theme.NEUTRAL, 0.5), "width": 2},
            "marker": {
                "color": [gap.colour, theme.NEUTRAL],
                "symbol": ["circle", "diamond"],
                "size": [14, 10],
                "opacity": 1,
            },
            "text": [for_chart(text) for text in gap.texts],
            "textposition": ["middle right", "middle left"]
            if gap.value >= gap.reference
            else ["middle left", "middle right"],
            "cliponaxis": False,
            "hoverinfo": "skip",
        }
        for row, gap in enumerate(gaps)
    ]
    names = labels.short_names([gap.name for gap in gaps], 2 * _LINE - 12)
    notes = [
        {
            "text": f"{labels.wrapped(name, _LINE)}<br>{_quiet(gap.remark)}",
            "x": 0,
            "xref": "x domain",
            "xanchor": "left",
            "y": row,
            "yanchor": "bottom",
            "xshift": 6,
            "yshift": 8,
            "align": "left",
            "showarrow": False,
        }
        for row, (name, gap) in enumerate(zip(names, gaps, strict=True))
    ]
    # Between two lines, a name could belong to either. A panel ties it to its own.
    panel = theme.stripe(0, 1) | {"xref": "x domain", "yref": "y", "fillcolor": theme.faded(theme.NEUTRAL, 0.09)}
    panels = [panel | {"y0": row - 0.74, "y1": row + 0.2} for row in range(len(gaps))]
    ends = [end for gap in gaps for end in (gap.value, gap.reference)]
    room = (max(ends) - min(ends)) / 4 or 0.1  # for the figures beside the outermost marks
    return theme.figure(
        title,
        traces,
        theme.axis(x, showticklabels=False, showgrid=False, range=[min(ends) - room, max(ends) + room]),
        theme.axis(visible=False, range=[len(gaps) - 0.7, -0.8], fixedrange=True),
        subtitle=subtitle,
        height=110 + 96 * len(gaps),
        annotations=notes,
        shapes=panels,
        showlegend=False,
    )


def _quiet(text: str) -> str:
    return f'<span style="color:{theme.NEUTRAL}">{theme.label(text, _LINE)}</span>'
