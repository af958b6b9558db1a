"""Charts over time, and over lags."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.base.arrays import Floats
from metrics.charts import theme
from metrics.charts.theme import Figure

_FEW_POINTS = 30  # up to this many, each is marked


@dataclass(frozen=True)
class TimeAxis:
    name: str
    is_dated: bool

    def drawn(self) -> dict[str, Any]:
        return theme.axis(self.name, type="date" if self.is_dated else "linear")


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    times: Floats
    values: Floats
    colour: str
    is_dashed: bool = False

    def drawn(self) -> dict[str, Any]:
        trace = theme.line(self.times, self.values, self.name, self.colour, "dash" if self.is_dashed else "solid")
        marks = {"mode": "lines+markers", "marker": {"size": 5}} if len(self.times) <= _FEW_POINTS else {}
        return theme.hoverable(trace | marks)


def time_chart(
    title: str,
    lines: Sequence[Line],
    x: TimeAxis,
    y: str,
    subtitle: str = "",
    *,
    zero_line: bool = False,
    is_percent: bool = False,
) -> Figure:
    return theme.figure(
        title,
        [line.drawn() for line in lines],
        x.drawn(),
        theme.axis(y, tickformat="~%" if is_percent else ""),
        subtitle=subtitle,
        height=300 if zero_line else 380,
        shapes=[theme.rule(y=0)] if zero_line else [],
        showlegend=len(lines) > 1,
        has_legend_above=True,
    )


def paths_chart(
    title: str,
    actual: Line,
    name: str,
    colour: str,
    paths: Sequence[tuple[Floats, Floats]],
    band: tuple[str, Sequence[tuple[Floats, Floats, Floats]]] | None,
    x: TimeAxis,
    y: str,
    subtitle: str,
) -> Figure:
    """A path is its times and values, and starts at a dot. The band has each path's times and two ends."""
    traces = []
    if band is not None:
        known = [(at[ok], low[ok], high[ok]) for at, low, high in band[1] if (ok := ~np.isnan(low + high)).any()]
        across = _with_breaks([np.append(at, at[::-1]) for at, _, _ in known])
        around = _with_breaks([np.append(low, high[::-1]) for _, low, high in known])
        shade = theme.faded(colour, 0.1 if len(paths) > 1 else 0.16)
        outline = theme.line(across, around, band[0], fill="toself", fillcolor=shade)
        traces.append(outline | {"line": {"width": 1, "color": shade}})
    predicted = Line(name, _with_breaks([at for at, _ in paths]), _with_breaks([one for _, one in paths]), colour)
    traces += [actual.drawn(), predicted.drawn()]
    if len(paths) > 1:
        sizes = np.nan_to_num(_with_breaks([6.0 * (np.arange(len(at)) == 0) for at, _ in paths]))
        traces[-1] |= {"mode": "lines+markers", "marker": {"size": sizes, "opacity": 1, "line": {"width": 0}}}
        # Among many paths, the actual line must be the bold one, and on top.
        traces[-1] |= {"line": {"color": colour, "width": 1.2}}
        traces[-2] |= {"line": {"color": theme.STRONG_NEUTRAL, "width": 3.5}, "mode": "lines", "zorder": 1}
    return theme.figure(
        title, traces, x.drawn(), theme.axis(y), subtitle=subtitle, showlegend=True, has_legend_above=True
    )


def _with_breaks(pieces: Sequence[Floats]) -> Floats:
    """As one line, which is broken at each NaN."""
    return np.concatenate([np.empty(0), *(np.append(piece, np.nan) for piece in pieces)])[:-1]


def autocorrelation_chart(title: str, correlations: Floats, are_clear: Sequence[bool], colour: str) -> Figure:
    bars = {
        "type": "bar",
        "x": np.arange(1, len(correlations) + 1),
        "y": correlations,
        "marker": {"color": [theme.faded(colour, 0.9 if is_clear else 0.3) for is_clear in are_clear]},
        "hovertemplate": "Lag %{x}: %{y:.2f}<extra></extra>",
    }
    return theme.figure(
        title,
        [bars],
        theme.axis("Lag (forecast times apart)"),
        theme.axis("Correlation", range=[-1, 1]),
        subtitle="Pale bars are within chance (p ≥ 0.05)",
        height=300,
        shapes=[theme.rule(y=0)],
    )
