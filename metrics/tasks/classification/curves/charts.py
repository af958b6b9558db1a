"""ROC and precision-recall curves, gain and lift."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.base.arrays import Floats
from metrics.base.escaping import for_chart
from metrics.base.text import number
from metrics.charts import labels, theme
from metrics.charts.theme import Figure
from metrics.tasks.classification.curves.curve import Curve

_MOST_IN_LEGEND = 24


@dataclass(frozen=True)
class NamedCurve:
    name: str
    position: int  # picks the colour
    curve: Curve | None  # None for a model that has only labels
    point: tuple[float, float, float] | None = None  # false positive rate, recall and precision at its threshold


def _legend_names(curves: Sequence[NamedCurve]) -> list[str]:
    return labels.short_names([named.name for named in curves], 24)


def _legend_layout(curves: Sequence[NamedCurve]) -> dict[str, Any]:
    """Room for a line each, which a narrow chart needs."""
    if len(curves) > _MOST_IN_LEGEND:
        return {"height": 400, "showlegend": False}
    in_full = labels.in_full([named.name for named in curves], _legend_names(curves))
    return {"height": 400 + 19 * max(0, len(curves) - 3), "showlegend": True, "in_full": in_full}


def roc_chart(title: str, curves: Sequence[NamedCurve]) -> Figure:
    traces = [theme.line([0, 1], [0, 1], "Guessing", dash="dash", showlegend=False)]
    for named, name in zip(curves, _legend_names(curves), strict=True):
        if (curve := named.curve) is not None:
            traces.append(_curve(named, name, curve.fpr, curve.recall))
        traces.append(_point(named, name, 0, 1, f"AUC {number(curve.auc)}" if curve else ""))
    return _unit_square(title, traces, curves, "False positive rate (1 − specificity)", "Recall (sensitivity)")


def precision_recall_chart(title: str, curves: Sequence[NamedCurve], prevalence: float | None) -> Figure:
    traces = (
        [] if prevalence is None else [theme.line([0, 1], [prevalence] * 2, "Guessing", dash="dash", showlegend=False)]
    )
    for named, name in zip(curves, _legend_names(curves), strict=True):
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
    subtitle = "; ".join(said).capitalize()
    return theme.figure(
        title,
        traces,
        theme.axis(x, **theme.SHARE_AXIS),
        theme.axis(y, **theme.SHARE_AXIS),
        subtitle=subtitle,
        **_legend_layout(curves),
    )


def gain_and_lift(curves: Sequence[NamedCurve]) -> tuple[Figure, Figure]:
    gains = [theme.line([0, 1], [0, 1], "Guessing", dash="dash")]
    lifts = [theme.line([0, 1], [1, 1], "Guessing", dash="dash")]
    for named, name in zip(curves, _legend_names(curves), strict=True):
        if (curve := named.curve) is not None:
            style = (name, theme.colour(named.position), theme.dash(named.position))
            gains.append(theme.hoverable(theme.line(curve.flagged, curve.recall, *style)))
            lifts.append(theme.hoverable(theme.line(curve.flagged, curve.lift, *style)))
    x = theme.axis("Share of rows flagged, highest scores first", hoverformat=".1%", **theme.SHARE_AXIS)
    layout = _legend_layout(curves)
    return (
        theme.figure("Gain", gains, x, theme.axis("Share of positives found", **theme.SHARE_AXIS), **layout),
        theme.figure(
            "Lift", lifts, x, theme.axis("Times as many positives as by chance", rangemode="tozero"), **layout
        ),
    )
