"""One self-contained page, with the same sentences and figures as the dashboard."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.io
import plotly.offline

from metrics.analyses.column_table import ColumnTable
from metrics.analyses.merged import merged
from metrics.base.escaping import for_html
from metrics.base.text import shortened
from metrics.charts.theme import Figure
from metrics.command_line import commands_for, written_options
from metrics.evaluation import Evaluation
from metrics.finding import NO_FINDINGS
from metrics.inference import intervals
from metrics.present.rows import Rows
from metrics.present.tables import STYLE
from metrics.settings import OPTIONS
from metrics.task_names import TaskName
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.confusion.multiclass import CURVES_SHOWN

ROWS_INCLUDED = 100
_MOST_FINDINGS = 20
_MOST_NOTES = 100
_MOST_COLUMNS = 30
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
_DRAW = """
for (const box of document.querySelectorAll(".chart")) {
  const {data, layout} = JSON.parse(box.firstElementChild.textContent);
  layout.font = {family: getComputedStyle(box).fontFamily, color: "#1C2430"};
  layout.dragmode = "zoom";
  const modeBarButtons = [["toImage", "resetScale2d"]];
  Plotly.newPlot(box, data, layout, {responsive: true, displaylogo: false, modeBarButtons});
}
"""


def report_html(result: Evaluation, files: Sequence[str], include_rows: bool = False) -> str:
    title = f"Predlens report: {', '.join(files)}"
    body = [
        f"<h1>{for_html(title)}</h1>",
        _paragraph(" · ".join(result.subject()), "quiet"),
        *_answer(result),
        *(_residuals(result) if result.data.task == TaskName.REGRESSION else _classes(result)),
        *(_rows(result) if include_rows else ()),
        *_provenance(result, files),
    ]
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{for_html(title)}</title><style>{_style()}</style></head>\n<body>{''.join(body)}\n"
        f"<script>{plotly.offline.get_plotlyjs()}</script><script>{_DRAW}</script></body></html>"
    )


def _answer(result: Evaluation) -> Iterator[str]:
    board, comparison = result.scoreboard(), result.comparison()
    yield from (_paragraph(warning, "notice warning") for warning in result.warnings())
    yield _paragraph(result.verdict(), "lead")
    notices = (*result.cautions(), comparison.depends_on_metric())
    yield from (_paragraph(notice, "notice") for notice in notices if notice)
    yield _section("Scoreboard", board.table().to_html(), _paragraph(f"{board.legend()} {intervals.HELP}", "quiet"))
    yield _chart(board.chart())
    found = [f"{one.first.about.title}. {one.text}" for one in merged(result.findings())]
    yield _section("Findings", _list(found, _MOST_FINDINGS) if found else _paragraph(NO_FINDINGS))
    if len(result.names) > 1:
        yield _section("Differences", _paragraph(comparison.closest_call() or ""), _chart(comparison.forest_chart()))


def _residuals(result: Evaluation) -> Iterator[str]:
    residuals = result.residuals()
    yield _section("Residuals", _paragraph(residuals.sentence()), _chart(residuals.chart()))
    yield _chart(residuals.fit_chart())
    if (forecast := result.forecast()) is not None:
        yield _section("Over time", _chart(forecast.chart()))
    if (coverage := result.coverage()).bands:
        yield _section(
            "Prediction intervals", _paragraph(coverage.sentence(residuals.name)), coverage.table().to_html()
        )


def _classes(result: Evaluation) -> Iterator[str]:
    view = result.classification()
    yield _section("Classification", _paragraph(view.sentence()), _chart(view.matrix_chart()))
    if view.has_curves and isinstance(view, BinaryClassification):
        yield from map(_chart, (view.roc_chart(), view.precision_recall_chart()))
    elif view.has_curves and not isinstance(view, BinaryClassification):
        yield from map(_chart, view.curve_charts(tuple(view.weakest_classes()[:CURVES_SHOWN])))
    names = [scorer.name for scorer in result.in_order()]
    if choice := next(filter(None, map(result.threshold_choice, names)), None):
        yield _section(
            "Threshold", _paragraph(choice.sentence()), choice.table().to_html(), _paragraph(choice.caption(), "quiet")
        )
    if reliability := next(filter(None, map(result.calibration, names)), None):
        yield _section("Calibration", _paragraph(reliability.sentence()), _chart(reliability.chart()))


def _rows(result: Evaluation) -> Iterator[str]:
    rows: Rows = (
        result.residuals().worst_rows()
        if result.data.task == TaskName.REGRESSION
        else result.classification().mistakes()
    )
    frame = rows.to_frame(ROWS_INCLUDED).iloc[:, :_MOST_COLUMNS].astype(object)
    cells = frame.apply(lambda column: column.map(partial(_cell, digits=10 if column.name in rows.extras else 15)))
    table = f'<div class="figures">{cells.to_html(index=False, border=0)}</div>'
    yield _section(f"Rows that {result.scorer().name} gets most wrong", table)


def _cell(cell: Any, digits: int) -> str:
    return "" if pd.isna(cell) else f"{cell:.{digits}g}" if isinstance(cell, float) else shortened(str(cell), 40)


def _provenance(result: Evaluation, files: Sequence[str]) -> Iterator[str]:
    data = result.data
    counts = _paragraph(f"{len(data):,} of the {data.rows_read:,} rows that were read are scored.")
    yield _section("Data receipt", counts, _list([entry.note for entry in data.receipt], _MOST_NOTES))
    yield _section("Columns", _list(ColumnTable(data.table, data.spec).summary(), _MOST_NOTES)) if data.table else ""
    chosen = [f"{OPTIONS[name].label}: {text}" for name, text in written_options(result.settings)]
    yield _section(
        "Settings",
        _list(chosen, _MOST_NOTES),
        _paragraph(
            f"{'Everything else' if chosen else 'Everything'} was detected from the data. To reproduce these figures:"
        ),
        *(
            f"{_paragraph(shell, 'quiet') if shell else ''}<pre>{for_html(shortened(command, 20_000))}</pre>"
            for shell, command in commands_for("score", files, result.settings).items()
        ),
    )


def _section(heading: str, *parts: str) -> str:
    return f"<section><h2>{for_html(heading)}</h2>{''.join(parts)}</section>"


def _paragraph(text: str, kind: str = "said") -> str:
    return f'<p class="{kind}">{for_html(text)}</p>'


def _list(items: Sequence[str], most: int) -> str:
    shown: Iterable[str] = [*items[:most], *([f"and {len(items) - most:,} more"] if len(items) > most else [])]
    return f"<ul>{''.join(f'<li>{for_html(shortened(item, 600))}</li>' for item in shown)}</ul>"


def _chart(figure: Figure) -> str:
    # Plotly's JSON spells < as an escape, so no label can close the script.
    drawn = f'<script type="application/json">{plotly.io.to_json(figure, validate=False)}</script>'
    names = [_paragraph(f"{short}: {name}", "quiet") for short, name in figure.layout.meta["in_full"]]
    return f'<div class="chart">{drawn}</div>{"".join(names)}'


@cache
def _style() -> str:
    return STYLE.read_text("utf-8") + (Path(__file__).parent / "report.css").read_text("utf-8")
