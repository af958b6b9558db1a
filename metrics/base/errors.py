"""The one error that users are meant to read, and the ways out of a doubt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Remedy:
    """Options that settle a doubt when they are added to the others: a button on a page, or flags for the command."""

    label: str
    options: Mapping[str, Any]
    subject: str | None = None  # a name from the file, which follows the label

    @property
    def title(self) -> str:
        return f"{self.label} {self.subject}" if self.subject else self.label


class InputError(ValueError):
    """Bad or ambiguous input. The message names the cause and the remedy.

    When setting an option would resolve it, `option` is that keyword and `choices` its possible
    values, so that a page can ask the question and the command can name the flag.
    """

    def __init__(
        self, message: str, *, option: str | None = None, choices: Iterable[str] = (), remedies: Iterable[Remedy] = ()
    ) -> None:
        super().__init__(message)
        self.option = option
        self.choices = tuple(choices)
        self.remedies = tuple(remedies)


class NoRoomError(InputError):
    """The input may be sound, but is too large. Trying another reading of it would hide the cause."""
