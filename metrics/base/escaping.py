"""Users' text stays text: one helper for each medium that would otherwise interpret it.

HTML needs none, since its templates escape every value.
"""

import html
import re

import pandas as pd

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_FORMULA_START = re.compile(r"^(?=\s*[=+\-@＝＋－＠]|[\t\r])(?![+-]?[\d.,]+(?:[eE][+-]?\d+)?%?$)")


def for_markdown(text: object) -> str:
    """A code span, the only Markdown in which `www.` does not become a link."""
    line = " ".join(str(text).split())
    fence = "`" * (1 + max((len(run) for run in re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line or not line else f"`{line}`"


def for_chart(text: object) -> str:
    """Plotly reads tags and entities in every label, and %{...} in hover templates."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;")


def for_terminal(text: object) -> str:
    """Control characters are spelled out, so that a cell cannot move the cursor or start a line."""
    return _CONTROL.sub(lambda found: found.group().encode("unicode_escape").decode(), str(text))


def for_spreadsheet(frame: pd.DataFrame) -> bytes:
    """CSV in which no cell can run as a formula. The byte-order mark tells Excel that it is UTF-8."""
    safe = frame.apply(_defused_column) if len(frame) else frame
    header = [str(_defused(str(name))) for name in frame.columns]
    return safe.to_csv(index=False, header=header).encode("utf-8-sig")


def _defused_column(column: pd.Series) -> pd.Series:
    return column if pd.api.types.is_numeric_dtype(column) else column.astype(object).map(_defused)


def _defused(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Spreadsheets in decimal-comma locales split on semicolons, which would start a new cell.
    return re.sub(r"([;\t\r\n])(?=\s*[=+@]|\s*-(?![\d.,]+(?:;|$)))", r"\1'", _FORMULA_START.sub("'", cell))
