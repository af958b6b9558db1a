"""One view of a result, declared once for its page, the report and the command."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from metrics.present.blocks import Block, Medium

# Both get the task's evaluation and the name of the model in view. That is None in the report and the terminal.
Blocks = Callable[[Any, str | None], Sequence[Block]]
Condition = Callable[[Any, str | None], bool]


@dataclass(frozen=True, eq=False)
class Section:
    key: str
    blocks: Blocks | None = None  # None where it is all controls, which its page draws by hand
    _: KW_ONLY
    page: str = ""  # the key of the page that has it as a tab,
    tab: str = ""  # and that tab's label
    heading: str = ""  # in the report and the terminal; without one, it runs on from the section before
    also_in: Medium = Medium(0)  # noqa: RUF009
    applies: Condition | None = None  # always, without one

    def blocks_for(self, result: object, model: str | None = None) -> Sequence[Block]:
        return self.blocks(result, model) if self.blocks else []
