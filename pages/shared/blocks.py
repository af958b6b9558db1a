"""A section's blocks on a page."""

from collections.abc import Sequence

import streamlit as st

from metrics.present.blocks import (
    Beside,
    Block,
    Bullets,
    Cards,
    Charts,
    Figures,
    Medium,
    Sentence,
    SortableTable,
    SourceRows,
)
from pages.shared import show


def draw(blocks: Sequence[Block]) -> None:
    for block in blocks:
        if Medium.PAGE in block.shown_in:
            _draw(block)


def _draw(block: Block) -> None:
    match block:
        case Sentence():
            show.sentence(block.text, block.tone)
        case Bullets():
            for item in block.items:
                show.text(item)
        case Figures():
            show.figures(block.table, block.name, block.caption)
        case Charts():
            figures = block.draw()
            if block.is_stacked or len(figures) == 1:
                for figure in figures:
                    show.chart(figure)
            else:
                show.charts(figures)
        case Cards():
            show.headlines(block.headlines, block.across, block.is_compact)
        case SourceRows():
            show.rows(block.rows, block.name, block.about)
        case SortableTable():
            show.frame(block.frame, block.name, percents=block.percents, missing="undefined", caption=block.caption)
        case Beside():
            main, aside = st.columns(block.widths, gap="large")
            has_table = any(isinstance(one, Figures) for one in block.aside)
            with main:
                draw(block.main)
            with aside, st.container(key="table-aside" if has_table else None):
                draw(block.aside)
