"""Putting results on a page. Anything that may hold a user's text goes through here, never into Markdown."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from metrics.base.escaping import for_spreadsheet
from metrics.base.text import as_file_name, counted, shared_decimals
from metrics.charts.theme import Figure
from metrics.present import html
from metrics.present.blocks import Charts, Headline, Tone
from metrics.present.panes import Pane
from metrics.present.rows import Rows, Selection
from metrics.present.tables import FigureTable
from pages.shared import session
from pages.shared.panes import pane

ROWS_SHOWN = 200


def title(name: str, subject: Sequence[str] = ()) -> None:
    st.html(html.fragment("page_title", name, subject))


def sentence(words: str, tone: Tone, opening: str = "") -> None:
    st.html(html.fragment("sentence", words, tone, opening))


def lead(words: str) -> None:
    sentence(words, Tone.LEAD)


def text(words: str, opening: str = "") -> None:
    sentence(words, Tone.PLAIN, opening)


def quiet(words: str) -> None:
    sentence(words, Tone.QUIET)


def notice(words: str, tone: Tone = Tone.NOTICE) -> None:
    sentence(words, tone)


def picture(svg: bytes) -> None:
    st.html(html.fragment("picture", b64encode(svg).decode()))


def headlines(figures: Sequence[Headline], across: int | None = None, compact: bool = False) -> None:
    st.html(html.fragment("cards", figures, across, compact))


def charts(side_by_side: Sequence[Figure]) -> None:
    pane.draw(Pane.of([Charts(lambda: side_by_side)]))


def chart(figure: Figure, can_pick: bool = False) -> Selection:
    return pane.draw(Pane.of([Charts(lambda: [figure])]), can_pick)


def figures(table: FigureTable, name: str, caption: str = "", beside: Callable[[], None] | None = None) -> None:
    """`beside` draws another control next to the download."""
    st.html(table.to_html())
    download(table.to_frame, name, caption, beside=beside)


def frame(
    shown: pd.DataFrame,
    name: str,
    *,
    whole: Callable[[], pd.DataFrame] | None = None,
    caption: str = "",
    percents: Sequence[str] = (),
    aligns_decimals: bool = False,
    missing: str = "",
    in_full: Sequence[str] = (),
    on_row: Callable[[Any], None] | None = None,
) -> None:
    """`whole` is what the download holds, where that is more than is shown. `in_full` columns keep every digit.

    `on_row` gets the first cell of a row that the user clicks.
    """
    floats = shown.select_dtypes("float").columns
    formats = {column: st.column_config.NumberColumn(format="%.15g") for column in in_full if column in floats}
    # A step would cut the digits off instead of rounding them.
    formats |= {column: st.column_config.NumberColumn(format="percent") for column in percents}
    clicks = _row_clicks(shown, name, on_row) if on_row else {}
    drawn = shown
    if aligns_decimals:
        drawn = shown.assign(**{column: 100 * shown[column] for column in floats if column in percents})
        for column in floats:
            pattern = f"%,.{shared_decimals(drawn[column].tolist())}f" + "%%" * (column in percents)
            formats[column] = st.column_config.NumberColumn(format=pattern)
    st.dataframe(drawn, hide_index=True, column_config=formats, placeholder=missing, alt=name, **clicks)
    download(whole or (lambda: shown), name, caption)


def _row_clicks(shown: pd.DataFrame, name: str, on_row: Callable[[Any], None]) -> dict[str, Any]:
    key, firsts = f"clicked {name}", session.lend(f"rows of {name}", lambda: shown.iloc[:, 0])

    def clicked() -> None:
        for row, _ in st.session_state[key]["selection"]["cells"]:
            on_row(firsts().iloc[row])

    return {"key": key, "on_select": clicked, "selection_mode": "single-cell"}


def rows(found: Rows, name: str, about: str) -> None:
    if not len(found):
        quiet(f"{about}: no rows.")
        return
    text(counted(len(found), "row"), f"{about}:")
    caption = f"The first {ROWS_SHOWN} are shown; the download has them all." if len(found) > ROWS_SHOWN else ""
    shown = found.to_frame(ROWS_SHOWN)
    written = [column for column in shown.columns if column not in found.extras]
    frame(shown, name, whole=found.to_frame, caption=caption, in_full=written)


def download(
    table: Callable[[], pd.DataFrame],
    name: str,
    caption: str = "",
    label: str = "Download CSV",
    beside: Callable[[], None] | None = None,
) -> None:
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right"):
        if caption:
            quiet(caption)
        if beside:
            beside()
        st.download_button(
            label,
            session.lend(name, lambda: for_spreadsheet(table())),
            f"{as_file_name(name)}.csv",
            "text/csv",
            key=f"download {name}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )


def copy_button(label: str, text: str) -> None:
    """Streamlit's own goes with the grids' export, which is switched off. `browsing.js` does the copying."""
    st.html(html.fragment("copy_button", label, text), width="content")
