"""Promised against observed shares."""

from collections.abc import Mapping, Sequence

from metrics.base.escaping import for_chart
from metrics.base.text import percent
from metrics.charts import theme
from metrics.charts.labels import in_full, short_names
from metrics.charts.theme import Figure
from metrics.tasks.regression.ranges.coverage import Share


def promise_chart(title: str, subtitle: str, y: str, models: Mapping[str, tuple[str, Sequence[Share]]]) -> Figure:
    """Each model has its colour and its shares. They stand a little apart, so that their intervals can be seen."""
    names = list(models)
    short = short_names(names, 28)
    traces = [theme.line([0, 1], [0, 1], "As promised", dash="dash", showlegend=False)]
    for place, (colour, shares) in enumerate(models.values()):
        found = [share.with_ties for share in shares]
        shift = min(0.012, 0.04 / len(names)) * (place - (len(names) - 1) / 2)
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "name": for_chart(short[place]),
                "x": [(share.promised or 0) + shift for share in shares],
                "y": [one.value for one in found],
                "error_y": {
                    "array": [(one.high or one.value or 0) - (one.value or 0) for one in found],
                    "arrayminus": [0 if one.low is None else (one.value or 0) - one.low for one in found],
                    "width": 0,
                    "thickness": 2,
                    "color": colour,
                },
                "line": {"color": theme.faded(colour, 0.4), "width": 1.5},
                "marker": {"color": colour, "size": 8, "symbol": theme.symbol(place)},
                "hovertext": [
                    f"{for_chart(short[place])}: {percent(one.with_ties.value)}, for {percent(one.promised)} promised"
                    for one in shares
                ],
                "hoverinfo": "text",
            }
        )
    across, up = theme.axis("Promised", **theme.SHARE_AXIS), theme.axis(y, **theme.SHARE_AXIS)
    return theme.figure(title, traces, across, up, subtitle=subtitle, in_full=in_full(names, short), showlegend=True)
