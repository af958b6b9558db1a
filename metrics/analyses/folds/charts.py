"""Each model's folds as dots, linked where they are the same fold."""

from collections.abc import Sequence
from dataclasses import dataclass

from metrics.charts import theme
from metrics.charts.labels import in_full, short_names, wrapped
from metrics.charts.theme import Figure
from metrics.scoring.metric import Metric

_MOST_LINKS = 100


@dataclass(frozen=True)
class Dots:
    name: str
    colour: str
    values: Sequence[float | None]
    mean: float | None


def linked_dots(metric: Metric, noun: str, folds: Sequence[str], models: Sequence[Dots]) -> Figure:
    places = list(range(len(models)))
    linked = range(min(len(folds), _MOST_LINKS))
    links = theme.line(
        [place for _ in linked for place in (*places, None)],
        [value for fold in linked for value in (*(model.values[fold] for model in models), None)],
        "",
        line={"color": theme.faded(theme.NEUTRAL, 0.4), "width": 1},
    )
    dots = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": [place] * len(folds),
            "y": list(model.values),
            "marker": {"color": model.colour, "size": 9 if len(folds) <= 10 else 7, "opacity": 0.8},
            "hovertext": [
                f"{theme.label(model.name)}, {theme.label(fold)}: {metric.show(value)}"
                for fold, value in zip(folds, model.values, strict=True)
            ],
            "hoverinfo": "text",
        }
        for place, model in enumerate(models)
    ]
    means = [
        theme.line([place - 0.22, place + 0.22], [model.mean] * 2, "", line={"color": model.colour, "width": 4})
        for place, model in enumerate(models)
    ]
    names = [model.name for model in models]
    short = short_names(names, 24)
    return theme.figure(
        f"{metric.name} by {noun}",
        [links, *dots, *means],
        theme.named_axis(
            "", names, ticktext=[wrapped(name, 12) for name in short], range=[-0.5, len(models) - 0.5], fixedrange=True
        ),
        theme.axis(metric.axis_title, tickformat="~%" if metric.is_percent else ""),
        subtitle=f"A line joins the same {noun}; a bar is the mean",
        height=420,
        in_full=in_full(names, short),
        is_wide=len(models) > 6,
        showlegend=False,
    )
