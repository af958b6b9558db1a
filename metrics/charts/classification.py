"""The confusion matrix, curves and score histograms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.arrays import Floats, largest
from metrics.charts import theme
from metrics.charts.theme import Figure
from metrics.diagnostics.curves import Curve
from metrics.diagnostics.drawable import Histogram
from metrics.text import amount, number, percent

_MOST_WRITTEN = 21  # classes whose cells have room for text
_MOST_CLICKABLE = 1_500
_MOST_IN_LEGEND = 12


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
    written = [
        f"<b>{text}</b><br>{captions[a][p]}" if captions else text for text, (a, p) in zip(shown, cells, strict=True)
    ]
    # A click on a heatmap selects nothing, so invisible points lie on top.
    targets = {
        "type": "scatter",
        "mode": "markers+text" if size <= _MOST_WRITTEN else "markers",
        "x": across.tolist(),
        "y": down.tolist(),
        "text": written if size <= _MOST_WRITTEN else None,
        "textfont": {"size": 15 if size <= 5 else 12 if size <= 12 else 10},
        "marker": {"size": max(4, 240 // size), "symbol": "square", "color": "rgba(0,0,0,0)"},
        "hovertext": [
            f"{theme.label(rows[1][a], 18)} → {theme.label(columns[1][p], 18)}: {text}"
            for text, (a, p) in zip(shown, cells, strict=True)
        ],
        "hoverinfo": "text",
    }
    ticks: dict[str, Any] = {"fixedrange": True, "tickfont": {"size": 12 if size <= 30 else 8}}
    return theme.figure(
        title,
        [*layers, targets],
        theme.named_axis(*columns, range=[-0.5, size - 0.5], **ticks),
        theme.named_axis(*rows, range=[size - 0.5, -0.5], **ticks),
        subtitle=subtitle,
        height=360 if size <= 5 else min(1100, max(460, 200 + 9 * size, 160 + 20 * min(size, 22))),
        showlegend=False,
    )


def roc_chart(title: str, curves: Sequence[NamedCurve]) -> Figure:
    traces = [theme.line([0, 1], [0, 1], "Guessing", dash="dash", showlegend=False)]
    for named in curves:
        if (curve := named.curve) is not None:
            traces.append(_curve(named, curve.fpr, curve.recall, f"AUC {number(curve.auc)}"))
        traces += _point(named, 0, 1)
    return _unit_square(title, traces, curves, "False positive rate (1 − specificity)", "Recall (sensitivity)")


def precision_recall_chart(title: str, curves: Sequence[NamedCurve], prevalence: float | None) -> Figure:
    traces = (
        [] if prevalence is None else [theme.line([0, 1], [prevalence] * 2, "Guessing", dash="dash", showlegend=False)]
    )
    for named in curves:
        if (curve := named.curve) is not None:
            trace = _curve(named, curve.recall, curve.precision, f"AP {number(curve.average_precision)}")
            trace["line"]["shape"] = "vh"  # the steps whose area is the average precision
            traces.append(trace)
        traces += _point(named, 1, 2)
    return _unit_square(title, traces, curves, "Recall", "Precision")


def _curve(named: NamedCurve, x: Floats, y: Floats, area: str) -> dict[str, Any]:
    assert named.curve is not None
    return theme.line(
        x.astype(np.float32), y.astype(np.float32), "", theme.colour(named.position), theme.dash(named.position)
    ) | {
        "name": f"{theme.label(named.name, 22)} · {area}",
        "customdata": named.curve.thresholds,
        "hoverinfo": None,
        "hovertemplate": f"{theme.label(named.name)}<br>%{{x:.1%}}, %{{y:.1%}} at %{{customdata:.4~g}}<extra></extra>",
    }


def _point(named: NamedCurve, x: int, y: int) -> list[dict[str, Any]]:
    if named.point is None:
        return []
    return [
        {
            "type": "scatter",
            "mode": "markers",
            "x": [named.point[x]],
            "y": [named.point[y]],
            "name": theme.label(named.name),
            "marker": {"color": theme.colour(named.position), "size": 12, "line": {"color": "white", "width": 1.5}},
            "hovertemplate": f"{theme.label(named.name)}<br>%{{x:.1%}}, %{{y:.1%}}<extra></extra>",
            "showlegend": named.curve is None,
            "cliponaxis": False,
        }
    ]


def _unit_square(title: str, traces: list[dict[str, Any]], curves: Sequence[NamedCurve], x: str, y: str) -> Figure:
    said = ["Dots mark the current thresholds"] if any(named.point for named in curves) else []
    said += ["thinned for drawing"] if any(named.curve and named.curve.is_thinned for named in curves) else []
    share = {"range": [-0.01, 1.02], "tickformat": ".0%"}
    subtitle = "; ".join(said).capitalize()
    showlegend = len(curves) <= _MOST_IN_LEGEND
    return theme.figure(
        title,
        traces,
        theme.axis(x, **share),
        theme.axis(y, **share),
        subtitle=subtitle,
        height=400,
        showlegend=showlegend,
    )


def score_histograms(title: str, by_class: Sequence[tuple[str, Histogram]], threshold: float | None, x: str) -> Figure:
    """`by_class` has the negative class first, with counts as shares of each class."""
    traces = [
        {
            "type": "bar",
            "x": bars.centres,
            "y": bars.counts,
            "width": bars.width,
            "name": theme.label(name, 40),
            "marker": {"color": theme.faded(colour, 0.55), "line": {"width": 0}},
            "hovertemplate": "%{y:.1%} of the class near %{x:.3~g}<extra></extra>",
        }
        for (name, bars), colour in zip(by_class, (theme.NEUTRAL, theme.WRONG), strict=True)
    ]
    return theme.figure(
        title,
        traces,
        theme.axis(x),
        theme.axis("Share of the class", tickformat="~%"),
        subtitle="" if threshold is None else f"At or right of the line ({number(threshold)}) is called positive",
        height=360,
        barmode="overlay",
        shapes=[] if threshold is None else [theme.rule(x=threshold, dash="solid")],
    )
