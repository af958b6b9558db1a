"""Blocks as GitHub's Markdown, for a pull request. All text stays text, and nothing in it links or mentions."""

import re
from collections.abc import Iterable, Sequence

from metrics.base.escaping import for_markdown, for_terminal
from metrics.present.blocks import Block, Bullets, Figures, Medium, Sentence, Title, Tone, in_one_column
from metrics.present.tables import Cell, FigureTable, Row, Standing
from metrics.present.terminal import paragraphs

_WORD = re.compile(r"[^\s“”]+")
# An underscore inside a word, and a < before a space, mean nothing.
_MEANINGFUL = re.compile(r"[\\`*\[\]&|~$@#]|<.|(?<![^\W_])_|_(?![^\W_])|www\.|://|:[\w+-]+:|gh-\d", re.IGNORECASE)
_STARTS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+>=]))")


def as_markdown(blocks: Sequence[Block]) -> str:
    parts = []
    for block in in_one_column(blocks, Medium.TERMINAL):
        match block:
            case Title():
                parts.append(f"### {_text(block.text)}")
            case Sentence():
                parts.append(f"> **Warning:** {_text(block.text)}" if block.tone == Tone.WARNING else _line(block.text))
            case Figures():
                parts += [*_table(block.table), _line(block.caption)]
            case Bullets():
                parts.append("\n".join(f"- {_line(item)}" for item in block.items))
    return paragraphs(parts)


def _text(text: str) -> str:
    """Only the words that need it are set as code, so that the rest reads as prose."""
    plain = for_terminal(text).strip()
    return _WORD.sub(lambda word: for_markdown(word[0]) if _MEANINGFUL.search(word[0]) else word[0], plain)


def _line(text: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\", _text(text))


def _table(table: FigureTable) -> list[str]:
    notes = table.footnotes()

    def cell(one: Cell) -> str:
        figure = _stressed(_text(one.text), one.standing)
        mark = f"\\[{notes.index(one.note) + 1}\\]" if one.note else ""
        return " ".join(filter(None, [figure, one.interval and f"({_text(one.interval)})", mark]))

    lines = [
        _row(map(_text, [table.corner, *(heading.name for heading in table.headings)])),
        _row([":--", *["--:"] * len(table.headings)]),
        *(_row([_name(row), *map(cell, row.cells)]) for row in table.rows),
    ]
    return ["\n".join(lines), *(f"\\[{number}\\] {_text(note)}" for number, note in enumerate(notes, 1))]


def _name(row: Row) -> str:
    return f"{_text(row.name)} {_stressed(f'({row.standing})', row.standing)}" if row.standing else _text(row.name)


def _stressed(text: str, standing: Standing | None) -> str:
    return f"**{text}**" if text and standing in (Standing.BEST, Standing.CONTENDER) else text


def _row(cells: Iterable[str]) -> str:
    """A bar ends a cell even inside code."""
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
