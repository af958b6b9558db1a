"""The confusion matrix, curves and score histograms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.base.arrays import Floats, largest
from metrics.base.escaping import for_chart
from metrics.base.text import amount, number, percent
from metrics.charts import labels, theme
from metrics.charts.drawable import Histogram
from metrics.charts.theme import Figure
from metrics.tasks.classification.curves.curve import Curve
from metrics.tasks.classification.log_odds.charts import chance_axis, placed, written
from metrics.tasks.classification.log_odds.scale import LogOdds

_MOST_WRITTEN = 21  # classes whose cells have room for text
_MOST_CLICKABLE = 1_500
_MOST_IN_LEGEND = 24
_LONGEST_ABOVE_A_COLUMN = 14  # characters


@dataclass(frozen=True)
class NamedCurve:
    name: str
    position: int  # picks the colour
    curve: Curve | None  # None for a model that has only labels
    point: tuple[float, float, float] | None = None  # false positive rate, recall and precision at its threshold


def matrix_chart(
    title: str,
    values: Floats,
    rows: tuple[str, Sequence[str]],
    columns: tuple[str, Sequence[str]],
    *,
    are_shares: bool = False,
    captions: Sequence[Sequence[str]] | None = None,
    subtitle: str = "",
    colours: tuple[str, str] = (theme.RIGHT, theme.WRONG),
) -> Figure:
    """The diagonal and the other cells each have their own colour scale, so that mistakes stand out."""
    size = len(values)
    diagonal = np.eye(size, dtype=bool)
    layers = [
        {
            "type": "heatmap",
            "z": np.where(cells, np.nan_to_num(values), np.nan).astype(np.float32),
            "zmin": 0,
            "zmax": float(np.nan_to_num(values)[cells].max(initial=0)) or 1,
            "colorscale": [
                [0, theme.faded(theme.NEUTRAL, 0.06)],
                [1e-6, theme.faded(colour, 0.14)],
                [1, theme.faded(colour, 0.62)],
            ],
            "showscale": False,
            "hoverinfo": "skip",
            "xgap": 3 if size < 30 else 0,
            "ygap": 3 if size < 30 else 0,
        }
        for cells, colour in zip((diagonal, ~diagonal), colours, strict=True)
    ]
    filled = np.arange(size**2) if size <= 5 else np.flatnonzero(np.nan_to_num(values))
    down, across = np.divmod(filled[largest(np.nan_to_num(values).ravel()[filled], _MOST_CLICKABLE)], size)
    cells = list(zip(down.tolist(), across.tolist(), strict=True))
    shown = [percent(values[cell], 2 if size > 5 else 3) if are_shares else amount(values[cell]) for cell in cells]
    texts = [
        f'<b>{text}</b><br><span style="font-size:12px">{captions[a][p]}</span>' if captions else text
        for text, (a, p) in zip(shown, cells, strict=True)
    ]
    names = [for_chart(name) for name in labels.short_names(rows[1], 40)]
    # A click on a heatmap selects nothing, so invisible points lie on top.
    targets = {
        "type": "scatter",
        "mode": "markers+text" if size <= _MOST_WRITTEN else "markers",
        "x": across.tolist(),
        "y": down.tolist(),
        "text": texts if size <= _MOST_WRITTEN else None,
        "textfont": {"size": 15 if size <= 5 else 12 if size <= 12 else 10},
        "marker": {"size": max(4, 240 // size), "symbol": "square", "color": "rgba(0,0,0,0)"},
        "hovertext": [f"{names[a]} →<br>{names[p]}: {text}" for text, (a, p) in zip(shown, cells, strict=True)],
        "hoverinfo": "text",
    }
    short = labels.short_names(rows[1], 70)
    x, y, row_height = _matrix_axes(columns[0], rows[0], short)
    return theme.figure(
        title,
        [*layers, targets],
        x,
        y,
        subtitle=subtitle,
        height=360 if size <= 5 else max(460, 150 + row_height * size),
        in_full=labels.in_full(rows[1], short),
        is_wide=size > 3 and 20 * size + 6 * min(max(map(len, short)), 40) > 300,
        showlegend=False,
    )


def _matrix_axes(x: str, y: str, names: Sequence[str]) -> tuple[dict[str, Any], dict[str, Any], int]:
    """Both axes, and the height of a row. Names that are too long for a column stand by the rows, with a number."""
    size, longest = len(names), max(map(len, names))
    width = _LONGEST_ABOVE_A_COLUMN if size <= 3 else 40 if size <= 50 else longest
    down = across = [labels.wrapped(name, width) for name in names]
    is_crowded = size > 3 and size * longest > 36
    angle = 0 if not is_crowded else -45 if size <= 12 else -90
    if is_crowded and longest > _LONGEST_ABOVE_A_COLUMN:
        across = [str(place) for place in range(1, size + 1)]
        down = [f"{name} <b>({place})</b>" for name, place in zip(down, across, strict=True)]
        x, angle = f"{x}, numbered as the rows are", 0 if size <= _MOST_WRITTEN else -90
    font = 12 if size <= _MOST_WRITTEN else 10 if size <= 50 else 8
    ticks = {"fixedrange": True, "tickfont": {"size": font}, "ticklabeloverflow": "allow"}
    return (
        theme.named_axis(x, names, ticktext=across, range=[-0.5, size - 0.5], tickangle=angle, **ticks),
        theme.named_axis(y, names, ticktext=down, range=[size - 0.5, -0.5], **ticks),
        4 + round(1.25 * font) * (1 + max(name.count("<br>") for name in down)),
    )


def legend_names(curves: Sequence[NamedCurve]) -> list[str]:
    return labels.short_names([named.name for named in curves], 24)


def legend_layout(curves: Sequence[NamedCurve]) -> dict[str, Any]:
    """Room for a line each, which a narrow chart needs."""
    if len(curves) > _MOST_IN_LEGEND:
        return {"height": 400, "showlegend": False}
    in_full = labels.in_full([named.name for named in curves], legend_names(curves))
    return {"height": 400 + 19 * max(0, len(curves) - 3), "showlegend": True, "in_full": in_full}


def roc_chart(title: str, curves: Sequence[NamedCurve]) -> Figure:
    traces = [theme.line([0, 1], [0, 1], "Guessing", dash="dash", showlegend=False)]
    for named, name in zip(curves, legend_names(curves), strict=True):
        if (curve := named.curve) is not None:
            traces.append(_curve(named, name, curve.fpr, curve.recall))
        traces.append(_point(named, name, 0, 1, f"AUC {number(curve.auc)}" if curve else ""))
    return _unit_square(title, traces, curves, "False positive rate (1 − specificity)", "Recall (sensitivity)")


def precision_recall_chart(title: str, curves: Sequence[NamedCurve], prevalence: float | None) -> Figure:
    traces = (
        [] if prevalence is None else [theme.line([0, 1], [prevalence] * 2, "Guessing", dash="dash", showlegend=False)]
    )
    for named, name in zip(curves, legend_names(curves), strict=True):
        if (curve := named.curve) is not None:
            trace = _curve(named, name, curve.recall, curve.precision)
            trace["line"]["shape"] = "vh"  # the steps whose area is the average precision
            traces.append(trace)
        traces.append(_point(named, name, 1, 2, f"AP {number(curve.average_precision)}" if curve else ""))
    return _unit_square(title, traces, curves, "Recall", "Precision")


def _line(named: NamedCurve, x: Any, y: Any) -> dict[str, Any]:
    return theme.line(
        x,
        y,
        "",
        theme.colour(named.position),
        theme.dash(named.position),
        legendgroup=str(named.position),
        hoverinfo=None,
    )


def _curve(named: NamedCurve, name: str, x: Floats, y: Floats) -> dict[str, Any]:
    assert named.curve is not None
    return _line(named, x.astype(np.float32), y.astype(np.float32)) | {
        "customdata": named.curve.thresholds,
        "hovertemplate": f"{for_chart(name)}<br>%{{x:.1%}}, %{{y:.1%}} at %{{customdata:.4~g}}<extra></extra>",
        "showlegend": False,
    }


def _point(named: NamedCurve, name: str, x: int, y: int, area: str) -> dict[str, Any]:
    """It stands for the curve too in the legend, which then shows both its dash and its shape."""
    at = named.point or (None, None, None)
    return _line(named, [at[x]], [at[y]]) | {
        "mode": "lines" if named.point is None else "markers" if named.curve is None else "lines+markers",
        "name": " · ".join(filter(None, [for_chart(name), area])),
        "marker": {
            "color": theme.colour(named.position),
            "symbol": theme.symbol(named.position),
            "size": 11,
            "line": {"color": "white", "width": 1},
        },
        "hovertemplate": f"{for_chart(name)}<br>%{{x:.1%}}, %{{y:.1%}}<extra></extra>",
        "cliponaxis": False,
    }


def _unit_square(title: str, traces: list[dict[str, Any]], curves: Sequence[NamedCurve], x: str, y: str) -> Figure:
    said = ["Marks are the thresholds"] if any(named.point for named in curves) else []
    said += ["thinned for drawing"] if any(named.curve and named.curve.is_thinned for named in curves) else []
    share = {"range": [-0.01, 1.02], "tickformat": ".0%"}
    subtitle = "; ".join(said).capitalize()
    return theme.figure(
        title,
        traces,
        theme.axis(x, **share),
        theme.axis(y, **share),
        subtitle=subtitle,
        **legend_layout(curves),
    )


def score_histograms(
    title: str, by_class: Mapping[str, Histogram], threshold: float | None, x: str, scale: LogOdds | None = None
) -> Figure:
    """`by_class` has the negative class first, with counts as shares of each class, and bins that lie on `scale`."""
    names = labels.short_names(list(by_class), 36)
    traces = [
        {
            "type": "bar",
            "x": bars.centres,
            "y": bars.counts,
            "width": bars.width,
            "name": f"Actually {for_chart(name)}",
            "marker": {"color": theme.faded(colour, 0.55), "line": {"width": 0}},
            "customdata": bars.centres if scale is None else scale.chance_at(bars.centres),
            "hovertemplate": "%{y:.1%} of the class near %{customdata:.4~g}<extra></extra>",
        }
        for name, bars, colour in zip(names, by_class.values(), (theme.NEUTRAL, theme.WRONG), strict=True)
    ]
    subtitle, shapes = "", []
    if threshold is not None:
        shown = number(threshold) if scale is None else written(threshold)
        subtitle = f"Positive from the line ({shown}) up"
        shapes = [theme.rule(x=float(placed(threshold, scale)), dash="solid")]
    return theme.figure(
        title,
        traces,
        chance_axis(x, scale),
        theme.axis("Share of the class", tickformat="~%"),
        subtitle=subtitle,
        height=360,
        in_full=labels.in_full(list(by_class), names),
        barmode="overlay",
        shapes=shapes,
    )
