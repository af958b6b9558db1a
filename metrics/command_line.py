"""Options as command-line flags, in both directions."""

import csv
import io
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from metrics.settings import OPTIONS, ModelChoice, Settings, flag
from metrics.text import exact

_PER_MODEL = ("threshold", "predictors")


def options_from_flags(given: Mapping[str, Any]) -> dict[str, Any]:
    """`given` maps each keyword to its flag's text, or a list of texts where the flag repeats."""
    options = {name: given[name] for name in OPTIONS if given.get(name) is not None}
    if "models" in options:
        options["models"] = [_model(text) for text in options["models"]]
    for name in set(_PER_MODEL) & set(options):
        named = [text.rpartition("=") for text in options[name]]
        options[name] = options[name][0] if len(named) == 1 and not named[0][1] else {model: n for model, _, n in named}
    return options


def command_for(command: str, files: Sequence[str], settings: Settings) -> str:
    """The command that gives the same numbers, quoted for a POSIX shell."""
    flags = [f"{flag(name)}={text}" for name, text in written_options(settings)]
    return shlex.join(["predlens", command, *(f"./{file}" if file.startswith("-") else file for file in files), *flags])


def written_options(settings: Settings) -> Iterator[tuple[str, str]]:
    for name in OPTIONS:
        value = getattr(settings, name)
        for item in value if isinstance(value, tuple) else [] if value is None else [value]:
            if name == "models":
                yield name, _written_model(item)
            else:
                yield name, "=".join(map(_written, item)) if isinstance(item, tuple) else _written(item)


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return exact(value) if isinstance(value, float) else str(value)


def _written_model(model: ModelChoice) -> str:
    name, columns = model
    listed = _joined(columns, ",")
    return _joined([columns[0]] if name is None else [name, listed], "=")


def _model(text: str) -> str | tuple[str, list[str]]:
    """A name or column that holds = or a comma goes in double quotes, as in CSV."""
    name, *columns = next(csv.reader([text], delimiter="="), [""])
    if not columns:
        return name
    return text if name.count("(") > name.count(")") else (name, next(csv.reader(["=".join(columns)])))  # P (Churn=yes)


def _joined(cells: Sequence[str], separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator, lineterminator="").writerow(cells)
    return line.getvalue()
