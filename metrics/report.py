"""One self-contained page, with the same sentences and figures as the dashboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import plotly.io
import plotly.offline

from metrics.analyses.across_targets import AcrossTargets, separate_targets
from metrics.analyses.column_table import ColumnTable
from metrics.analyses.sections import SCOREBOARD
from metrics.analyses.summary import answer
from metrics.base.errors import InputError
from metrics.base.escaping import for_terminal
from metrics.base.text import listing, shortened
from metrics.command_line import commands_for, written_options
from metrics.evaluation import Evaluation
from metrics.present import html
from metrics.present.blocks import Block, Bullets, Charts, Figures, Medium, in_one_column
from metrics.settings import OPTIONS

ROWS_INCLUDED = 100
_MOST_COLUMNS = 30
_MOST_IN_FULL = 12  # targets; the rest get their verdict and scoreboard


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
    return html.document(
        "report.html",
        title=f"Predlens report: {listing(files, 3)}",
        parts=[_chapter(heading, blocks) for heading, blocks in _contents(result) if blocks],
        rows=_worst_rows(result) if include_rows else None,
        target=data.spec.target,
        used=len(data),
        read=data.rows_read,
        receipt=[entry.note for entry in result.entries()],
        columns=ColumnTable(data.table, data.spec).summary(),
        chosen=[f"{OPTIONS[name].label}: {text}" for name, text in written_options(result.asked())],
        commands=commands_for("score", files, result.asked()),
        plotly_script=plotly.offline.get_plotlyjs(),
        shortened=shortened,
        is_a=lambda block, kind: type(block).__name__ == kind,
    )


def _contents(result: Evaluation) -> list[tuple[str, Sequence[Block]]]:
    """Each chapter's heading and blocks. Several targets come side by side, and then one by one."""
    if (targets := separate_targets(result)) is None:
        return _in_full(result)
    contents: list[tuple[str, Sequence[Block]]] = [("", AcrossTargets(targets).blocks())]
    scored = {name: one for name, one in targets.outcomes().items() if not isinstance(one, InputError)}
    for place, (name, one) in enumerate(scored.items()):
        is_open = name == result.data.spec.target
        brief = [*answer(one), *(block for block in SCOREBOARD.blocks_for(one) if isinstance(block, Figures))]
        (_, opening), *rest = _in_full(one) if is_open or place < _MOST_IN_FULL else [("", brief)]
        contents += [(name, opening), *((heading and f"{name}: {heading}", blocks) for heading, blocks in rest)]
        if notes := [note for note in one.notes if note not in one.warnings()]:
            contents.append((f"{name}: Notes", [Bullets(notes)]))
    return contents


def _in_full(result: Evaluation) -> list[tuple[str, Sequence[Block]]]:
    sections = [(section.heading, section.blocks_for(result)) for section in result.sections(Medium.REPORT)]
    return [("", answer(result)), *sections]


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
