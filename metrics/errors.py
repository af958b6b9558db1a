"""The one error that users are meant to read."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad or ambiguous input. The message names the cause and the remedy.

    When setting an option would resolve it, `option` is that keyword and `choices` its possible
    values, so that a page can ask the question and the command can name the flag.
    """

    def __init__(self, message: str, *, option: str | None = None, choices: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.option = option
        self.choices = tuple(choices)
