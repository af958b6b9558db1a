"""Options as command-line flags, in both directions."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from metrics.base.shells import Shell
from metrics.base.text import exact
from metrics.settings import OPTIONS, PER_MODEL, ModelChoice, Settings, flag


def options_from_flags(given: Mapping[str, Any]) -> dict[str, Any]:
    """`given` maps each keyword to its flag's text, or a list of texts where the flag repeats."""
    options = {name: given[name] for name in OPTIONS if given.get(name) is not None}
    if "models" in options:
        options["models"] = [_model(text) for text in options["models"]]
    for name in set(PER_MODEL) & set(options):
        given_as = options[name]
        is_for_all = len(given_as) == 1 and "=" not in given_as[0]
        by_model = {model: number for model, _, number in (text.rpartition("=") for text in given_as)}
        options[name] = given_as[0] if is_for_all else by_model
    for name in [name for name in options if OPTIONS[name].is_per_column]:
        options[name] = [_column_and_value(text) for text in options[name]]
    return options


def command_for(command: str, files: Sequence[str], settings: Settings, shell: Shell = Shell.POSIX) -> str:
    """The command that gives the same numbers."""
    paths = [f"./{file}" if file.startswith("-") else file for file in files]
    return shell.join(["predlens", command, *paths, *_flags(settings)])


def commands_for(command: str, files: Sequence[str], settings: Settings) -> dict[str, str]:
    """Each different spelling, under the names of its shells; without a name where every shell takes the same."""
    shells: dict[str, list[str]] = {}
    for shell in Shell:
        shells.setdefault(command_for(command, files, settings, shell), []).append(shell.value)
    return {", ".join(names) if len(shells) > 1 else "": spelling for spelling, names in shells.items()}


def flags_for(settings: Settings) -> str:
    return Shell.here().join(_flags(settings))


def _flags(settings: Settings) -> list[str]:
    return [f"{flag(name)}={text}" for name, text in written_options(settings)]


def written_options(settings: Settings) -> Iterator[tuple[str, str]]:
    for name in OPTIONS:
        value = getattr(settings, name)
        for item in value if isinstance(value, tuple) else [] if value is None else [value]:
            if name == "models":
                yield name, _written_model(item)
            elif OPTIONS[name].is_per_column:
                yield name, joined(item, "=")
            else:
                yield name, "=".join(map(_written, item)) if isinstance(item, tuple) else _written(item)


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return exact(value) if isinstance(value, float) else str(value)


def _written_model(model: ModelChoice) -> str:
    name, columns = model
    listed = joined(columns, ",")
    return joined([columns[0]] if name is None else [name, listed], "=")


def parted(text: str) -> tuple[str, ...]:
    """A list with commas, as `joined` writes it."""
    return tuple(next(csv.reader([text]), []))


def _column_and_value(text: str) -> tuple[str, ...]:
    """A column that holds = goes in double quotes, as in CSV."""
    column, *value = next(csv.reader([text], delimiter="="), [""])
    return (column, "=".join(value)) if value else (column,)


def _model(text: str) -> str | tuple[str, list[str]]:
    """A name or column that holds = or a comma goes in double quotes, as in CSV."""
    name, *columns = next(csv.reader([text], delimiter="="), [""])
    if not columns:
        return name
    if name.count("(") > name.count(")"):  # a sign inside brackets is part of a column's name, as in P (Churn=yes)
        return text
    return name, next(csv.reader(["=".join(columns)]))


def joined(cells: Sequence[str], separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator, lineterminator="").writerow(cells)
    return line.getvalue()
