"""How a returned object shows itself at a prompt and in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from metrics.present import html
from metrics.present.blocks import Block, Medium, in_one_column
from metrics.present.terminal import as_text


class Displayed(ABC):
    @abstractmethod
    def summary(self) -> Sequence[Block]:
        """Its words and tables."""

    def __repr__(self) -> str:
        return as_text(self.summary(), "Notes")

    def _repr_html_(self) -> str:
        blocks = in_one_column(self.summary(), Medium.TERMINAL)
        return html.document("notebook.html", blocks=[(type(block).__name__, block) for block in blocks])
