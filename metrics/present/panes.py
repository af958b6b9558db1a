"""Blocks as the browser draws them by itself: rows of charts and HTML, the same for a run and for a slider's frame."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from metrics.base.memo import memo
from metrics.base.text import as_file_name
from metrics.charts.theme import Figure
from metrics.present import html
from metrics.present.blocks import Block, Cards, Charts, Figures, Sentence


@dataclass(frozen=True, eq=False)
class Pane:
    """A chart names its layout and traces by their digests, so that those that stay need not be sent again."""

    rows: list[dict[str, Any]]
    parts: dict[str, str]  # JSON, by digest

    @classmethod
    def of(cls, blocks: Sequence[Block]) -> "Pane":
        rows = []
        parts: dict[str, str] = {}
        for block in blocks:
            charts = [_written(figure) for figure in block.draw()] if isinstance(block, Charts) else []
            rows.append({"charts": [chart.outline for chart in charts], "html": _words(block, charts).strip()})
            for chart in charts:
                parts |= chart.parts
        return cls(rows, parts)


@dataclass(frozen=True, eq=False)
class _Chart:
    outline: dict[str, Any]
    parts: dict[str, str]
    in_full: dict[str, str]


@memo
def _written(figure: Figure) -> _Chart:
    spec = figure.to_dict()
    layout, meta = spec["layout"], spec["layout"]["meta"]
    texts = [to_json_plotly(part) for part in (layout, *spec["data"])]
    digests = [hashlib.sha256(text.encode()).hexdigest()[:20] for text in texts]
    outline = {"title": meta["title"], "file": as_file_name(meta["title"]), "parts": digests}
    outline |= {"height": layout["height"], "isWide": meta["is_wide"]}
    return _Chart(outline, dict(zip(digests, texts, strict=True)), dict(meta["in_full"]))


def _words(block: Block, charts: Sequence[_Chart]) -> str:
    match block:
        case Sentence():
            return html.fragment("sentence", block.text, block.tone)
        case Cards():
            return html.fragment("cards", block.headlines, block.across, block.is_compact)
        case Figures():
            return block.table.to_html()
        case Charts():
            names = {short: name for chart in charts for short, name in chart.in_full.items()}
            return html.fragment("names_in_full", names) if names else ""
    raise TypeError(f"A pane cannot hold {type(block).__name__}.")


def chart_library() -> str:
    return str(get_plotlyjs())
