"""Blocks as plain text."""

from collections.abc import Iterable, Sequence

from metrics.base.escaping import for_terminal
from metrics.present.blocks import Block, Bullets, Figures, Medium, Sentence, Title, Tone, in_one_column


def as_text(blocks: Sequence[Block], heading: str = "") -> str:
    """Only a list needs its heading."""
    parts = []
    for block in in_one_column(blocks, Medium.TERMINAL):
        match block:
            case Title():
                parts.append(for_terminal(f"== {block.text} =="))
            case Sentence():
                parts.append(for_terminal(f"Warning: {block.text}" if block.tone == Tone.WARNING else block.text))
            case Figures():
                parts += [block.table.to_text(), for_terminal(block.caption)]
            case Bullets() if block.items:
                parts.append("\n".join([heading, *(f"- {for_terminal(item)}" for item in block.items)]))
    return paragraphs(parts)


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))
