"""A chart's marks without its axes, as a small SVG."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from metrics.base.arrays import Floats
from metrics.charts.theme import Figure

_WIDTH, _HEIGHT, _EDGE = 220, 76, 4


def thumbnail(figure: Figure) -> str:
    traces = [trace for trace in figure.data if trace.type in ("scatter", "bar") and not trace.xaxis and len(trace.x)]
    xs, ys = ([np.asarray(trace[side], np.float64) for trace in traces] for side in "xy")
    floor = [np.zeros(1)] if any(trace.type == "bar" for trace in traces) else []
    across, up = _span(xs), _span(ys + floor)

    def height(y: Floats | float) -> Any:
        return np.interp(y, up, (_HEIGHT - _EDGE, _EDGE))

    shapes = (
        shape
        for trace, x, y in zip(traces, xs, ys, strict=True)
        for shape in _shapes(trace, np.interp(x, across, (_EDGE, _WIDTH - _EDGE)), height(y), height(0))
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(shapes)}</svg>'


def _span(arrays: list[Floats]) -> tuple[float, float]:
    values = np.concatenate(arrays)
    return float(np.nanmin(values)), float(np.nanmax(values))


def _shapes(trace: Any, x: Floats, y: Floats, floor: float) -> Iterator[str]:
    if trace.type == "bar":
        colours = np.broadcast_to(trace.marker.color, len(x))
        width = 0.85 * abs(x[1] - x[0])
        for at, top, colour in zip(x, y, colours, strict=True):
            yield f'<path d="M{at:.1f} {floor:.1f}V{top:.1f}" stroke="{colour}" stroke-width="{width:.1f}"/>'
    elif trace.mode == "markers":
        spots = "".join(f"M{a:.1f} {b:.1f}h0" for a, b in zip(x, y, strict=True) if np.isfinite(a + b))
        style = f'stroke-width="{0.5 * trace.marker.size if len(x) < 50 else 2.6}" stroke-linecap="round"'
        yield f'<path d="{spots}" stroke="{trace.marker.color}" {style}/>'
    elif trace.fill:
        yield f'<path d="{_path(x, y)}V{floor:.1f}H{x[0]:.1f}Z" fill="{trace.fillcolor}"/>'
    else:
        yield f'<path d="{_path(x, y)}" fill="none" stroke="{trace.line.color}" stroke-width="1.6"/>'


def _path(x: Floats, y: Floats) -> str:
    """The pen lifts at each gap."""
    known = np.isfinite(x + y)
    commands = np.where(np.append(False, known[:-1]), "L", "M")
    return "".join(f"{commands[i]}{x[i]:.1f} {y[i]:.1f}" for i in np.flatnonzero(known))
