"""Which target is open."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from metrics.base.errors import InputError
from metrics.base.text import listing, quoted
from metrics.intake.columns.draft import Draft
from metrics.intake.table import Table
from metrics.settings import Settings


@dataclass(frozen=True)
class Opened:
    targets: tuple[str, ...]
    target: str

    def mark(self, table: Table) -> Table:
        return replace(table, targets=self.targets, target=self.target)

    def settle(self, draft: Draft, side_by_side: bool = True) -> None:
        draft.are_targets_side_by_side = side_by_side
        draft.settle(targets=self.targets, target=self.target)


def opened_among(targets: Sequence[str], settings: Settings, columns: Sequence[str] = ()) -> Opened:
    """The first, unless one was chosen: by its name in any case, or by its truth's among `columns`."""
    if (wanted := settings.target) is None or wanted in targets:
        return Opened(tuple(targets), wanted or targets[0])
    for spellings in (targets, columns):
        for target, spelling in zip(targets, spellings, strict=False):
            if spelling.casefold().split() == wanted.casefold().split():
                return Opened(tuple(targets), target)
    message = f"There is no target {quoted(wanted)}. The targets are {listing(targets, 12)}."
    raise InputError(message, option="target", choices=targets)


def refuse_idle_choice(draft: Draft) -> None:
    if (wanted := draft.settings.target) is not None and not draft.whole.targets:
        message = (
            f"There is no target {quoted(wanted)} to open, since {draft.truth.name} is the only one that is scored."
        )
        if draft.settings.actual is None and draft.table.find(wanted):
            raise InputError(f"{message} Name it as the truth instead.", option="actual", choices=[wanted])
        raise InputError(message, option="target")
