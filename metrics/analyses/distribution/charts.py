"""Charts of one column."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.distribution.numbers import QQ
from metrics.base.arrays import Floats
from metrics.base.text import number, shortened
from metrics.charts import labels, theme
from metrics.charts.drawable import Box, Histogram
from metrics.charts.scatter import box_trace
from metrics.charts.theme import Figure


def histogram_chart(
    name: str, bars: Histogram, normal: tuple[Floats, Floats] | None, colour: str, marks: dict[str, float]
) -> Figure:
    """`marks` are vertical lines, such as the mean and the median."""
    traces = [
        {
            "type": "bar",
            "x": bars.centres,
            "y": bars.counts,
            "width": bars.width * 0.96,
            "marker": {"color": theme.faded(colour, 0.6), "line": {"width": 0}},
            "hovertemplate": "%{y:,} rows near %{x:,.4~g}<extra></extra>",
            "showlegend": False,
        },
        *([] if normal is None else [theme.line(*normal, "Normal fit", theme.WRONG)]),
        *(
            theme.line([at, at], [0, bars.counts.max()], f"{mark} {number(at)}", dash=dash)
            for (mark, at), dash in zip(marks.items(), ("solid", "dot", "dash"), strict=False)
        ),
    ]
    return theme.figure(f"Histogram of {shortened(name, 28)}", traces, theme.axis(name), theme.axis("Rows"))


def qq_chart(name: str, qq: QQ, colour: str) -> Figure:
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": qq.expected,
        "y": qq.observed,
        "marker": {"color": colour, "size": 5},
        "hovertemplate": "%{y:,.5~g} at z = %{x:.2f}<extra></extra>",
        "showlegend": False,
    }
    return theme.figure(
        f"Q-Q plot of {shortened(name, 28)}",
        [
            *theme.band(qq.expected, qq.low, qq.high, "Pointwise 95% band"),
            theme.line(qq.expected, qq.line, "Normal", theme.WRONG),
            dots,
        ],
        theme.axis("Normal quantile (z)"),
        theme.axis(name),
        subtitle=f"{len(qq.observed):,} of {qq.total:,} quantiles, with both tails whole"
        if len(qq.observed) < qq.total
        else "",
    )


def box_chart(box: Box, limits: tuple[float, float], outliers: Floats, colour: str, subtitle: str) -> Figure:
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": outliers,
        "y": np.zeros(len(outliers), np.int8),
        "marker": {"color": theme.WRONG, "size": 7, "opacity": 0.6},
        "hovertemplate": "%{x:,.5~g}<extra></extra>",
    }
    notes = [
        {"x": at, "y": 1, "yref": "y domain", "yanchor": "bottom", "text": number(at), "showarrow": False}
        for at in limits
    ]
    return theme.figure(
        f"Box plot of {shortened(box.label, 28)}",
        [box_trace([box], colour) | {"y": [0], "orientation": "h", "width": 0.9}, dots],
        theme.axis(box.label),
        theme.axis(visible=False, range=[-1, 1]),
        subtitle=subtitle,
        height=250,
        margin={"l": 10, "r": 14, "t": 82, "b": 10},
        shapes=[theme.rule(x=at, colour=theme.WRONG) for at in limits],
        annotations=notes,
        showlegend=False,
    )


def bar_chart(
    title: str, names: Sequence[str], values: Sequence[float], x: str, colour: str, subtitle: str = ""
) -> Figure:
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": list(values),
        "y": list(range(len(names))),
        "marker": {"color": theme.faded(colour, 0.55)},
        "texttemplate": "%{x:,.6~r}",
        "hoverinfo": "skip",
    }
    short = labels.short_names(names, 70)
    ticks = [labels.wrapped(name, 36) for name in short]
    lines = 1 + max((tick.count("<br>") for tick in ticks), default=0)
    return theme.figure(
        title,
        [bars],
        theme.axis(x),
        theme.named_axis("", names, ticktext=ticks, range=[len(names) - 0.5, -0.5]),
        subtitle=subtitle,
        height=140 + (10 + 16 * lines) * len(names),
        in_full=labels.in_full(names, short),
    )
