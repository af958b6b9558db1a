"""SST = SSR + SSE holds only for least squares on its own rows, so the remainder is shown."""

from metrics.base.text import number
from metrics.evaluation import Evaluation
from metrics.present.tables import Cell, FigureTable, Heading, Row

_HINTS = {"sst": "total", "ssr": "spread of the predictions", "sse": "error left"}


def sums_of_squares(result: Evaluation) -> FigureTable:
    metrics, rows = [result.metrics[key] for key in _HINTS], []
    for scorer in result.leading():
        sst, ssr, sse = (scorer.value(metric) or 0.0 for metric in metrics)
        remainder = 0.0 if abs(sst - ssr - sse) <= 1e-9 * sst else sst - ssr - sse
        cells = [Cell(number(value, 4), value) for value in (sst, ssr, sse, remainder)]
        rows.append(Row(scorer.name, cells, result.colour(scorer)))
    headings = [Heading(metric.name, metric.help, _HINTS[metric.key]) for metric in metrics]
    return FigureTable("Model", [*headings, Heading("Remainder", hint="SST − SSR − SSE")], rows)
