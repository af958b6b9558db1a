"""Charts over time, and over lags."""

from collections.abc import Sequence

import numpy as np

from metrics.base.arrays import Array, Floats, as_numbers
from metrics.charts import theme
from metrics.charts.theme import Figure


def time_chart(
    title: str,
    times: Array,
    lines: Sequence[tuple[str, Floats, str]],
    x: str,
    y: str,
    *,
    subtitle: str = "",
    band: tuple[str, Floats, Floats] | None = None,
    zero_line: bool = False,
) -> Figure:
    """Each line is a name, its values and its colour. The band takes the last line's."""
    is_dated = times.dtype.kind == "M"
    at = as_numbers(times)
    shaded = [] if band is None else theme.band(at, band[1], band[2], band[0], lines[-1][2])
    return theme.figure(
        title,
        [*shaded, *(theme.hoverable(theme.line(at, values, name, colour)) for name, values, colour in lines)],
        theme.axis(x, type="date" if is_dated else "linear"),
        theme.axis(y),
        subtitle=subtitle,
        height=300 if zero_line else 380,
        shapes=[theme.rule(y=0)] if zero_line else [],
        showlegend=len(lines) > 1,
    )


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
        theme.axis("Lag (steps apart)"),
        theme.axis("Correlation", range=[-1, 1]),
        subtitle="Pale bars are within chance (p ≥ 0.05)",
        height=300,
        shapes=[theme.rule(y=0)],
    )
