"""A deck of glossary entries, in which a missed card comes round again."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from metrics.base.text import counted
from metrics.teaching.entry import GlossaryEntry

COMES_BACK_AFTER = 4  # other cards


@dataclass(frozen=True)
class Deck:
    waiting: tuple[GlossaryEntry, ...]
    size: int
    missed: frozenset[GlossaryEntry] = frozenset()
    is_turned: bool = False

    @classmethod
    def of(cls, entries: Sequence[GlossaryEntry], seed: int | None = None) -> "Deck":
        return cls(tuple(random.Random(seed).sample(entries, len(entries))), len(entries))

    @property
    def known(self) -> int:
        return self.size - len(self.waiting)

    @property
    def progress(self) -> float:
        return self.known / self.size

    def turned(self) -> "Deck":
        return replace(self, is_turned=True)

    def answered(self, knew_it: bool) -> "Deck":
        """A card that has not been turned cannot be answered, so a double click skips nothing."""
        if not self.is_turned or not self.waiting:
            return self
        card, rest = self.waiting[0], self.waiting[1:]
        if knew_it:
            return Deck(rest, self.size, self.missed)
        return Deck((*rest[:COMES_BACK_AFTER], card, *rest[COMES_BACK_AFTER:]), self.size, self.missed | {card})

    def result(self) -> str:
        return f"You knew {self.size - len(self.missed)} of {counted(self.size, 'card')} at the first try."


def clue(entry: GlossaryEntry) -> str:
    """The meaning, without the names that would give the answer away."""
    names = "|".join(re.escape(name) for name in (entry.term, *entry.aliases))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", "…", entry.meaning, flags=re.IGNORECASE)
