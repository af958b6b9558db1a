"""Quoting a command's words for each shell."""

import os
import re
import shlex
from collections.abc import Iterable
from enum import StrEnum

_PLAIN = re.compile(r"[\w./:=+-]+", re.ASCII)


class Shell(StrEnum):
    POSIX = "macOS, Linux"
    POWERSHELL = "PowerShell"
    CMD = "Command Prompt"

    @classmethod
    def here(cls) -> "Shell":
        """On Windows, double quotes are what both shells understand."""
        return cls.CMD if os.name == "nt" else cls.POSIX

    def join(self, words: Iterable[str]) -> str:
        quote = {Shell.POSIX: shlex.quote, Shell.POWERSHELL: _for_powershell, Shell.CMD: _for_cmd}[self]
        return " ".join(word if _PLAIN.fullmatch(word) else quote(word) for word in words)


def _for_powershell(word: str) -> str:
    """It takes curly single quotes for straight ones."""
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"


def _for_cmd(word: str) -> str:
    """A % names a variable even within quotes, so it stands outside them. Backslashes double before a quote."""
    parts = (re.sub(r'(\\+)(?="|\Z)', r"\1\1", part).replace('"', '""') for part in word.split("%"))
    return "^%".join(f'"{part}"' if part else "" for part in parts) or '""'
