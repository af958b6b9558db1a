"""The confusion matrix, drawn."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from metrics.base.arrays import Floats, largest
from metrics.base.escaping import for_chart
from metrics.base.text import amount, percent
from metrics.charts import labels, theme
from metrics.charts.theme import Figure

_MOST_WRITTEN = 21  # classes whose cells have room for text
_MOST_CLICKABLE = 1_500
_LONGEST_ABOVE_A_COLUMN = 14  # characters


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
