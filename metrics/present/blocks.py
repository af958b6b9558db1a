"""What a section is made of. A page, the report, the terminal, a notebook and Markdown each have one renderer."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Flag, StrEnum, auto

import pandas as pd

from metrics.charts.theme import Figure
from metrics.present.rows import Rows
from metrics.present.tables import FigureTable


class Medium(Flag):
    PAGE = auto()
    REPORT = auto()
    TERMINAL = auto()  # also a notebook and Markdown


EVERYWHERE = Medium.PAGE | Medium.REPORT | Medium.TERMINAL


class Tone(StrEnum):
    """The value is its class in the style sheet."""

    LEAD = "lead"
    PLAIN = "said"
    QUIET = "quiet"
    NOTICE = "notice"
    WARNING = "notice warning"
    PROBLEM = "notice problem"


@dataclass(frozen=True)
class Headline:
    """One figure, on a card."""

    label: str
    text: str
    detail: str = ""
    help: str = ""
    _: KW_ONLY
    model: str = ""


@dataclass(frozen=True)
class Block:
    _: KW_ONLY
    shown_in: Medium = EVERYWHERE


@dataclass(frozen=True)
class Title(Block):
    """Of what follows, in a summary."""

    text: str


@dataclass(frozen=True)
class Sentence(Block):
    text: str
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Bullets(Block):
    items: Sequence[str]
    most: int = 100  # in the report


@dataclass(frozen=True)
class Figures(Block):
    """A table of figures."""

    table: FigureTable
    name: str  # of its download
    caption: str = ""


@dataclass(frozen=True)
class Charts(Block):
    """Side by side on a page, unless stacked. They are drawn only on demand, since a terminal has no use for them."""

    draw: Callable[[], Sequence[Figure]]
    is_stacked: bool = False


@dataclass(frozen=True)
class Cards(Block):
    """On a page only, like the two that follow."""

    headlines: Sequence[Headline]
    across: int | None = None
    is_compact: bool = False


@dataclass(frozen=True)
class SourceRows(Block):
    rows: Rows
    name: str
    about: str


@dataclass(frozen=True)
class SortableTable(Block):
    frame: pd.DataFrame
    name: str
    caption: str
    percents: Sequence[str]


@dataclass(frozen=True)
class Beside(Block):
    """Two columns on a page. Elsewhere the aside, which is words, comes first."""

    main: Sequence[Block]
    aside: Sequence[Block]
    widths: tuple[int, int]


def chart(draw: Callable[[], Figure], shown_in: Medium = EVERYWHERE) -> Charts:
    return Charts(lambda: [draw()], shown_in=shown_in)


def in_one_column(blocks: Sequence[Block], medium: Medium) -> list[Block]:
    """Those that this medium shows."""
    found: list[Block] = []
    for block in blocks:
        if medium in block.shown_in:
            found += in_one_column([*block.aside, *block.main], medium) if isinstance(block, Beside) else [block]
    return found
