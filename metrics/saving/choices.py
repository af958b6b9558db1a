"""Options as a saved file holds them, and one by one."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, get_type_hints

from metrics.base.errors import InputError
from metrics.saving.document import Choices, Document
from metrics.saving.plain import Malformed, from_plain, to_plain
from metrics.settings import OPTIONS, PER_MODEL, Settings

ACCEPTED = "saved"  # the key of the warnings about a saved analysis, which is itself never saved

_KINDS = get_type_hints(Settings)
_ONE_LINE = re.compile(r"(.*:)?\d+", re.DOTALL)


class UnknownOption(Malformed):
    pass


def written(settings: Settings, names: Iterable[str] | None = None) -> Choices:
    """Those that are set, or else those named."""
    names = [name for name, _ in given_in(settings)] if names is None else names
    values = {name: getattr(settings, name) for name in names}
    return {name: dict(one) if _has_pairs(name, one) else to_plain(one) for name, one in values.items()}


def read(choices: Choices) -> Settings:
    if unknown := [name for name in choices if name not in OPTIONS]:
        raise UnknownOption(unknown[0])
    listed = {name: list(map(list, one.items())) if isinstance(one, dict) else one for name, one in choices.items()}
    values = {name: from_plain(_KINDS[name], one, name) for name, one in listed.items()}
    if not all(map(_ONE_LINE.fullmatch, values.get("leave_out") or ())):  # spans could stand for billions of lines
        raise Malformed("leave_out")
    try:
        return Settings().changed(**values)
    except InputError as error:
        raise Malformed(error.option) from None


def given_in(settings: Settings) -> Iterator[tuple[str, Any]]:
    return ((name, value) for name in OPTIONS if (value := getattr(settings, name)) is not None)


def each_changed(settings: Settings, change: Callable[[str, Any], Any]) -> Settings:
    """`change` gets each option's name with its value, or with each item of one that repeats. None drops it."""
    changed = {}
    for name, value in given_in(settings):
        if not isinstance(value, tuple):
            changed[name] = change(name, value)
        elif (items := tuple(new for item in value if (new := change(name, item)) is not None)) != value:
            changed[name] = items or None
    return replace(settings, **changed)


def in_document(document: Document, change: Callable[[str, Any], Any]) -> Document:
    """As `each_changed`, for the choices of every target."""

    def changed(given: Choices) -> Choices:
        return written(each_changed(read(given), change))

    resolved = (one if one.choices is None else replace(one, choices=changed(one.choices)) for one in document.resolved)
    return replace(document, choices=changed(document.choices), resolved=tuple(resolved))


def only(settings: Settings, is_kept: Callable[[str, Any], bool]) -> Settings:
    return each_changed(settings, lambda name, item: item if is_kept(name, item) else None)


def by_name(settings: Settings, option: str) -> dict[str, Any]:
    """What an option says of single columns or models."""
    value = getattr(settings, option)
    return dict(value) if _has_pairs(option, value) else {}


def holds(settings: Settings, name: str, item: Any) -> bool:
    value = getattr(settings, name)
    return item in value if isinstance(value, tuple) else bool(item == value)


def _has_pairs(name: str, value: Any) -> bool:
    return isinstance(value, tuple) and (OPTIONS[name].is_per_column or name in PER_MODEL)
