"""One self-contained page, with the same sentences and figures as the dashboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import plotly.io
import plotly.offline

from metrics.analyses.column_table import ColumnTable
from metrics.base.escaping import for_terminal
from metrics.base.text import shortened
from metrics.command_line import commands_for, written_options
from metrics.evaluation import Evaluation
from metrics.present import html
from metrics.present.blocks import Block, Charts, Figures, Medium, Sentence, Tone, in_one_column
from metrics.settings import OPTIONS

ROWS_INCLUDED = 100
_MOST_COLUMNS = 30


@dataclass(frozen=True)
class Drawn(Block):
    """One chart."""

    json: str
    in_full: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class _Chapter:
    heading: str
    opening: Sequence[Block]  # stays on one printed page with the heading
    rest: Sequence[Block]


def report_html(result: Evaluation, files: Sequence[str], include_rows: bool = False) -> str:
    data = result.data
    sections = [(section.heading, section.blocks_for(result)) for section in result.sections(Medium.REPORT)]
    return html.document(
        "report.html",
        title=f"Predlens report: {', '.join(files)}",
        parts=[_chapter(heading, blocks) for heading, blocks in [("", _answer(result)), *sections] if blocks],
        rows=_worst_rows(result) if include_rows else None,
        used=len(data),
        read=data.rows_read,
        receipt=[entry.note for entry in data.receipt],
        columns=ColumnTable(data.table, data.spec).summary(),
        chosen=[f"{OPTIONS[name].label}: {text}" for name, text in written_options(result.settings)],
        commands=commands_for("score", files, result.settings),
        plotly_script=plotly.offline.get_plotlyjs(),
        shortened=shortened,
        is_a=lambda block, kind: type(block).__name__ == kind,
    )


def _answer(result: Evaluation) -> list[Block]:
    notices = filter(None, [*result.cautions(), result.comparison().depends_on_metric()])
    return [
        Sentence(" · ".join(result.subject()), Tone.QUIET),
        *(Sentence(warning, Tone.WARNING) for warning in result.warnings()),
        Sentence(result.verdict(), Tone.LEAD),
        *(Sentence(notice, Tone.NOTICE) for notice in notices),
    ]


def _chapter(heading: str, blocks: Sequence[Block]) -> _Chapter:
    shown = [one for block in in_one_column(blocks, Medium.REPORT) for one in _drawn(block)]
    end = next((place for place, block in enumerate(shown, 1) if isinstance(block, Drawn | Figures)), len(shown))
    return _Chapter(heading, shown[:end], shown[end:])


def _drawn(block: Block) -> list[Block]:
    if not isinstance(block, Charts):
        return [block]
    return [Drawn(plotly.io.to_json(one, validate=False), one.layout.meta["in_full"]) for one in block.draw()]


def _worst_rows(result: Evaluation) -> dict[str, Any]:
    rows = result.worst_rows()
    frame = rows.to_frame(ROWS_INCLUDED).iloc[:, :_MOST_COLUMNS].astype(object)
    columns = [[_cell(cell, 10 if name in rows.extras else 15) for cell in frame[name]] for name in frame]
    return {"model": result.scorer().name, "columns": list(frame), "cells": zip(*columns, strict=True)}


def _cell(cell: Any, digits: int) -> str:
    if pd.isna(cell):
        return ""
    if isinstance(cell, float):
        return f"{cell:.{digits}g}"
    return for_terminal(shortened(str(cell), 40))  # a line break is spelled out
