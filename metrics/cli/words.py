"""Errors, warnings and data as the command writes them."""

import json
from collections.abc import Sequence
from typing import Any

from metrics.base.errors import InputError, Remedy
from metrics.base.escaping import for_terminal
from metrics.base.text import listing
from metrics.command_line import flags_for
from metrics.intake.receipt import Entry
from metrics.settings import OPTIONS, Settings, flag


def remedy_for(error: InputError) -> str:
    offered = "".join(f" {_as_flags(remedy)}" for remedy in error.remedies)
    is_answered = any(error.option in remedy.options for remedy in error.remedies)
    if error.option is None or is_answered or (offered and not error.choices):
        return offered
    name = flag(error.option) if error.option in OPTIONS else f"--{error.option}"
    choices = listing([f'"{choice}"' for choice in error.choices], 8, "or")
    return f" Pass {name} with {choices}.{offered}" if choices else f" See {name}."


def check_first(doubts: Sequence[Entry]) -> str:
    """Each warning, and under it the flags that settle it."""
    lines = []
    for entry in doubts:
        lines += [f"- {entry.note}", *(f"    {_as_flags(remedy)}" for remedy in entry.remedies)]
    return "\n".join(["Check first", *map(for_terminal, lines)]) if lines else ""


def as_json(data: dict[str, Any]) -> str:
    """In ASCII, which every code page holds."""
    return json.dumps(data, indent=2, allow_nan=False)


def _as_flags(remedy: Remedy) -> str:
    return f"{remedy.title}: {flags_for(Settings().changed(**remedy.options))}"
